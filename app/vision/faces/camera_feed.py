"""Turn a live camera's images into frames: only what its preview shows, and only while it runs."""

from collections import deque
from dataclasses import replace

import cv2
import numpy as np

from app.core.arrays import Floats, Pixels
from app.core.reasons import Reason
from app.vision.faces.analysis import FaceAnalysis
from app.vision.faces.face import Box
from app.vision.faces.frames import Frame
from app.vision.pictures import Picture, View

REMEMBERED = 3  # faces; a stalled driver may go on swapping its last buffers
NOISE = 0.25  # levels by which two views of a face differ at the least, if both are new
BLOCKS, CHANGE = 32, 10  # a side of a scene, and the levels by which any one must change
SEARCH_AGAIN = 2  # seconds, after which even an unchanged scene is searched


class RepeatDetector:
    """Notices a face that has been seen before, pixel for pixel."""

    def __init__(self) -> None:
        self._recent = deque[tuple[Box, Pixels]](maxlen=REMEMBERED)
        self._last_new = 0.0

    def repeating_for(self, frame: Frame, view: View) -> float | None:
        """Seconds since the picture last changed, or None if this frame is new."""
        now = frame.time or 0
        if frame.faces:
            # In the same place, since a face that is followed is not cut out quite as one found.
            if any(_is_same(view.pixels[box.slices], old) for box, old in self._recent):
                return now - self._last_new
            whole, face = frame.faces[0].detected.as_sent
            box = face.box.within(whole).scaled(view.scale).rounded()
            self._recent.append((box, view.pixels[box.slices].copy()))
        self._last_new = now
        return None


def _is_same(new: Pixels, old: Pixels) -> bool:
    return new.shape == old.shape and cv2.norm(new, old, cv2.NORM_L1) < NOISE * new.size


class EmptyScene:
    """Remembers a picture of nobody, so that it need not be searched again until it changes."""

    def __init__(self) -> None:
        self._picture: Pixels | None = None
        self._searched_at = 0.0

    def is_unchanged(self, picture: Picture, now: float) -> bool:
        if self._picture is None or now - self._searched_at > SEARCH_AGAIN:
            return False
        return bool(cv2.norm(_coarse(picture), self._picture, cv2.NORM_INF) < CHANGE)

    def remember(self, picture: Picture, frame: Frame) -> None:
        """Call it with each frame that has been searched."""
        self._picture = None if frame.faces else _coarse(picture)
        self._searched_at = frame.time or 0


def _coarse(picture: Picture) -> Pixels:
    view = picture.view().coarsest(BLOCKS / max(picture.width, picture.height))
    return cv2.resize(view.pixels, (BLOCKS, BLOCKS), interpolation=cv2.INTER_AREA)


def within(frame: Frame, preview: Box) -> Frame:
    """Drop the faces that the screen does not show.

    `preview` is in shares of the frame.
    """
    shown = Frame.of([face for face in frame.faces if preview.holds(_place(face))], frame.time)
    # Whoever stands in the middle takes the answer for their own, so it must be about them.
    middle = min(shown.faces, key=lambda face: _off_centre(face, preview), default=None)
    if isinstance(shown.subject, FaceAnalysis) and middle and middle is not shown.subject:
        off = _off_centre(shown.subject, preview)
        if off > 0.15 and Reason.TOO_SMALL not in middle.issues:
            return replace(shown, subject=Reason.MULTIPLE_FACES)
    return shown


def _place(face: FaceAnalysis) -> Floats:
    frame, found = face.detected.as_sent
    return np.asarray(found.box.centre / (frame.width, frame.height))


def _off_centre(face: FaceAnalysis, preview: Box) -> float:
    return float(abs(_place(face) - preview.centre)[0] / preview.width)
