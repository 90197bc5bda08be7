"""How fit a face is to be recognised: a score to rank by, and issues that a person can fix.

The score extends KS-FQA (Bahroun et al., 2021) with head pose, occlusion, cropping and the
embedder's own confidence.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from app.arrays import Floats
from app.faces.align import INNER, TEMPLATE, similarity_transform
from app.faces.exposure import lighting
from app.faces.occlusion import Occlusion
from app.faces.pose import Pose, head_pose
from app.faces.sighting import Sighting
from app.reasons import Reason

_OUTLINE = np.mgrid[40:103:7, 26:87:6].reshape(2, -1)[::-1].T  # (x, y) all over an aligned face


@dataclass(frozen=True)
class Components:
    """Each from 0 (worst) to 1. The first four are KS-FQA's."""

    pose: float
    sharpness: float
    brightness: float
    resolution: float
    focus: float
    frontality: float
    mouth_visible: float
    eyes_visible: float
    in_frame: float
    distinctness: float = 0  # until the embedder has seen the face


@dataclass(frozen=True)
class Standard:
    side: float  # px
    in_frame: float
    darkest: float  # mean grey level
    brightest: float
    focus: float
    yaw: float  # degrees
    pitch: float
    visible: float
    distinctness: float


DOOR = Standard(48, 0.85, 30, 243, 0.3, yaw=38, pitch=28, visible=0.3, distinctness=0.1)
ENROLMENT = Standard(64, 0.93, 35, 238, 0.33, yaw=33, pitch=22, visible=0.4, distinctness=0.25)
MIN_HIGHLIGHT = 52  # grey level; a face with nothing brighter is dark whatever its mean


@dataclass(frozen=True)
class Quality:
    components: Components
    head: Pose
    side: float  # px in the full-size photo
    level: float  # mean grey level round the eyes and nose
    highlight: float

    def knowing(self, distinctness: float) -> "Quality":
        return replace(self, components=replace(self.components, distinctness=distinctness))

    @property
    def ks_fqa(self) -> float:
        c = self.components
        if c.pose < 0.3 or c.sharpness < 0.1 or not c.resolution:
            return 0
        return 0.3 * c.pose + 0.4 * c.sharpness + 0.1 * c.brightness + 0.2 * c.resolution

    @property
    def score(self) -> float:
        c = self.components
        merit = 0.75 * c.distinctness + 0.15 * self.ks_fqa + 0.05 * (c.frontality + c.focus)
        return merit * c.in_frame * (1 + c.mouth_visible * c.eyes_visible) / 2

    def issues(self, standard: Standard = DOOR) -> list[Reason]:
        """Root causes first: what cannot be seen properly is not also called blurred or covered."""
        c = self.components
        framing = {
            Reason.TOO_SMALL: self.side < standard.side,
            Reason.CROPPED: c.in_frame < standard.in_frame,
            Reason.TOO_DARK: self.level < standard.darkest or self.highlight < MIN_HIGHLIGHT,
            Reason.TOO_BRIGHT: self.level > standard.brightest,
        }
        view = {
            Reason.BLURRED: c.focus < standard.focus,
            Reason.TURNED: abs(self.head.yaw) > standard.yaw
            or abs(self.head.pitch) > standard.pitch,
        }
        cover = {
            Reason.MOUTH_COVERED: c.mouth_visible < standard.visible,
            Reason.EYES_COVERED: c.eyes_visible < standard.visible,
        }
        rest = {Reason.INDISTINCT: c.distinctness < standard.distinctness}
        found = ([issue for issue in tier if tier[issue]] for tier in (framing, view, cover, rest))
        return next(filter(None, found), [])


def assess(sighting: Sighting, covered: Occlusion) -> Quality:
    box, landmarks = sighting.face.box, sighting.face.landmarks
    head, light = head_pose(landmarks), lighting(sighting.aligned)
    level, shorter = float(light.mean()), min(box.width, box.height)
    grey = cv2.cvtColor(sighting.aligned, cv2.COLOR_RGB2GRAY).astype(np.float32)
    off_centre = np.linalg.norm(landmarks[2] - box.centre) / np.hypot(box.width, box.height)
    components = Components(
        pose=_share(1 - off_centre),
        sharpness=_share(np.abs(grey - cv2.GaussianBlur(grey, (5, 5), 1))[INNER].mean() / 6),
        brightness=1 - abs(level - 127.5) / 127.5 if 20 <= level <= 230 else 0,
        resolution=_share(shorter / 224) if shorter >= 48 and box.height <= 2.5 * box.width else 0,
        focus=_focus(grey),
        frontality=_share(1 - np.hypot(head.yaw, 2 * head.pitch) / 60),
        mouth_visible=1 - covered.mouth,
        eyes_visible=1 - covered.eyes,
        in_frame=_in_frame(sighting),
    )
    return Quality(components, head, box.side, level, highlight=float(light.max()))


def _focus(grey: Floats) -> float:
    """Fine detail against coarse, in the worst of four directions.

    Unlike KS-FQA's sharpness it does not fall with contrast or rise with noise, and it sees the
    smear of a moving face.
    """
    smooth = cv2.GaussianBlur(grey, (0, 0), 1)
    rows, columns = INNER

    def bend(down: int, across: int) -> float:
        ahead, behind = (
            smooth[rows.start + y : rows.stop + y, columns.start + x : columns.stop + x]
            for y, x in ((down, across), (-down, -across))
        )
        return float(cv2.meanStdDev(ahead + behind - 2 * smooth[INNER])[1].item())

    ratio = min(
        bend(y, x) / (bend(5 * y, 5 * x) + 0.5) / np.hypot(y, x)
        for y, x in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
    return _share((ratio - 0.05) / 0.06)


def _in_frame(sighting: Sighting) -> float:
    matrix = similarity_transform(TEMPLATE, sighting.face.landmarks)
    points = _OUTLINE @ matrix[:, :2].T + matrix[:, 2]
    inside = (points >= 0) & (points <= (sighting.frame.width, sighting.frame.height))
    return float(inside.all(axis=1).mean())


def _share(value: float | np.floating) -> float:
    return min(max(float(value), 0), 1)
