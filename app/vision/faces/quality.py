"""How fit a face is to be recognised: a score to rank by, and issues that a person can fix.

The score extends KS-FQA (Bahroun et al., 2021) with head pose, occlusion, cropping and the
embedder's own confidence.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from app.core.arrays import Floats
from app.core.reasons import Reason
from app.vision.faces.align import INNER, TEMPLATE, similarity_transform
from app.vision.faces.detected import DetectedFace
from app.vision.faces.exposure import lighting
from app.vision.faces.occlusion import Occlusion
from app.vision.faces.pose import Pose, head_pose

_OUTLINE = np.mgrid[40:103:7, 26:87:6].reshape(2, -1)[::-1].T  # (x, y) all over an aligned face


@dataclass(frozen=True)
class Components:
    """The parts of the quality score. Each from 0 (worst) to 1. The first four are KS-FQA's."""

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
class QualityLimits:
    side: float  # px
    in_frame: float
    darkest: float  # grey level of the highlights in and round the face
    brightest: float  # mean grey level of the face
    focus: float
    soft_focus: float  # enough, if the embedder makes the face out well
    yaw: float  # degrees
    pitch: float
    visible: float
    distinctness: float


DOOR = QualityLimits(48, 0.85, 40, 243, 0.3, 0.15, yaw=38, pitch=28, visible=0.3, distinctness=0.1)
ENROLMENT = QualityLimits(
    64, 0.93, 48, 238, 0.33, 0.3, yaw=33, pitch=22, visible=0.4, distinctness=0.25
)
SCENE, BRIGHTEST = 3, 20  # face sides; and how many samples of them, of 7,000, are highlights
WELL_MADE_OUT = 0.45  # distinctness
# A face's own level depends on its skin, so a low one is a fault only if little can be made out.
DIM, DIM_DISTINCTNESS = 35, 0.3
SMEARED, SMEARED_DISTINCTNESS = 0.05, 0.55  # focus; below both, strangers begin to look alike
SMALLEST_NAMED = 24  # px


@dataclass(frozen=True)
class Quality:
    components: Components
    head: Pose
    side: float  # px in the full-size photo
    level: float  # mean grey level round the eyes and nose
    highlight: float  # grey level of the brightest parts in and round the face

    def with_distinctness(self, distinctness: float) -> Quality:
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

    @property
    def unrecognisable(self) -> Reason | None:
        """Why the face cannot be compared with any other, if so. All such faces look alike."""
        c = self.components
        if c.focus < SMEARED and c.distinctness < SMEARED_DISTINCTNESS:
            return Reason.TOO_SMALL if self.side < DOOR.side else Reason.BLURRED
        return self.issues()[0] if c.distinctness < DOOR.distinctness else None

    def doubts(self, as_reference: bool = False) -> list[Reason]:
        """Why nobody may be named from this face, even where no door is at stake.

        Two blurred faces look alike, so one that others are compared with must be sharper.
        """
        if self.side < SMALLEST_NAMED:
            return [Reason.TOO_SMALL]
        if self.components.focus < (DOOR.soft_focus if as_reference else SMEARED):
            return [Reason.TOO_SMALL if self.side < DOOR.side else Reason.BLURRED]
        return [reason] if (reason := self.unrecognisable) else []

    def issues(self, limits: QualityLimits = DOOR) -> list[Reason]:
        """List what is wrong with the face.

        Root causes first: what cannot be seen properly is not also called blurred or covered.
        """
        c = self.components
        in_shadow = self.level < DIM and c.distinctness < DIM_DISTINCTNESS
        least_focus = limits.soft_focus if c.distinctness >= WELL_MADE_OUT else limits.focus
        framing = {
            Reason.TOO_SMALL: self.side < limits.side,
            Reason.CROPPED: c.in_frame < limits.in_frame,
            Reason.TOO_DARK: self.highlight < limits.darkest or in_shadow,
            Reason.TOO_BRIGHT: self.level > limits.brightest,
        }
        view = {
            Reason.BLURRED: c.focus < least_focus,
            Reason.TURNED: abs(self.head.yaw) > limits.yaw or abs(self.head.pitch) > limits.pitch,
        }
        cover = {
            Reason.MOUTH_COVERED: c.mouth_visible < limits.visible,
            Reason.EYES_COVERED: c.eyes_visible < limits.visible,
        }
        rest = {Reason.INDISTINCT: c.distinctness < limits.distinctness}
        found = ([issue for issue in tier if tier[issue]] for tier in (framing, view, cover, rest))
        return next(filter(None, found), [])


def assess(detected: DetectedFace, covered: Occlusion) -> Quality:
    box, landmarks = detected.face.box, detected.face.landmarks
    head, light = head_pose(landmarks), lighting(detected.aligned)
    level, shorter = float(light.mean()), min(box.width, box.height)
    grey = cv2.cvtColor(detected.aligned, cv2.COLOR_RGB2GRAY).astype(np.float32)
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
        in_frame=_in_frame(detected),
    )
    return Quality(components, head, box.side, level, _highlight(detected))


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


def _highlight(detected: DetectedFace) -> float:
    """How much light there is. Unlike the face's own level, it hardly depends on the skin."""
    scene = cv2.resize(detected.surroundings(SCENE), (48, 48))
    return float(np.partition(scene.ravel(), -BRIGHTEST)[-BRIGHTEST])


def _in_frame(detected: DetectedFace) -> float:
    matrix = similarity_transform(TEMPLATE, detected.face.landmarks)
    points = _OUTLINE @ matrix[:, :2].T + matrix[:, 2]
    inside = (points >= 0) & (points <= (detected.frame.width, detected.frame.height))
    return float(inside.all(axis=1).mean())


def _share(value: float | np.floating) -> float:
    return min(max(float(value), 0), 1)
