"""Follow a face between frames. Finding and embedding it is most of what a frame costs.

A followed frame has a place and a pose of its own. It is never recognised or checked passively.
"""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from app.core.arrays import Pixels
from app.core.metrics import stage
from app.inference.registry import Registry
from app.vision.faces.analysis import FaceAnalysis
from app.vision.faces.detected import DetectedFace
from app.vision.faces.detectors import Detector
from app.vision.faces.face import Box
from app.vision.faces.pose import network_pose
from app.vision.faces.refine import LOOK_FACE, confirm
from app.vision.pictures import Picture

LONGEST = 0.19  # seconds from one frame that is analysed in full to the next
# How little a face may differ from that frame's:
TURN, OVERLAP, CORRELATION = 6, 0.7, 0.85  # degrees, of the boxes, and of the aligned pictures


def follow(models: Registry, key: FaceAnalysis, picture: Picture) -> FaceAnalysis | None:
    """The face in a later picture, with the analysis of `key`. None if it has changed too much."""
    if not (detected := _near(models.detector, key.detected, picture)):
        return None
    then, now = _thumbnail(key.crop), _thumbnail(detected.aligned)
    if cv2.matchTemplate(then, now, cv2.TM_CCOEFF_NORMED).item() < CORRELATION:
        return None
    pose = None if key.pose is None else network_pose(models.pose, detected)
    if pose is not None and np.abs(pose - key.pose).max() > TURN:
        return None
    crop, head = detected.aligned, detected.compact()
    return replace(key, detected=head, crop=crop, pose=pose, liveness_score=None, follows=key)


def is_worth_following(before: FaceAnalysis, last: FaceAnalysis) -> bool:
    """Not if the head, turning on as in these two frames, will be too far from its key frame."""
    if last.pose is None or before.pose is None:
        return True
    expected = 2 * last.pose - before.pose
    return bool(np.abs(expected - (last.follows or last).pose).max() <= TURN)


def key_frames(faces: Iterable[FaceAnalysis]) -> list[FaceAnalysis]:
    """The frames that were analysed in full, among these or just before them."""
    return list(dict.fromkeys(face.follows or face for face in faces))


def _near(detector: Detector, earlier: DetectedFace, picture: Picture) -> DetectedFace | None:
    """The face where it was, by the detector's second look alone."""
    whole = Box(0, 0, picture.width, picture.height)
    if earlier.source or earlier.frame != whole or detector.manifest.input.size:
        return None  # The picture had to be turned or cut, or there is no second look.
    view = picture.view(LOOK_FACE / earlier.face.box.side)
    with stage("detect"):
        if not (seen := confirm(detector, view, earlier.face)):
            return None
    shift = np.median(seen.landmarks - earlier.face.landmarks * view.scale, axis=0)
    seen = replace(seen, box=seen.mapped(1, shift).box)
    face = seen.mapped(1 / view.scale)
    moved = face.box.overlap(earlier.face.box) < OVERLAP
    return None if moved else DetectedFace(whole, face, view.pixels, seen)


def _thumbnail(aligned: Pixels) -> Pixels:
    grey = cv2.cvtColor(aligned, cv2.COLOR_RGB2GRAY)
    return cv2.resize(grey, (28, 28), interpolation=cv2.INTER_AREA)
