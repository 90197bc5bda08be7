"""Analyse one frame of an attempt, and keep so little of it that hundreds can be held."""

from collections import deque
from dataclasses import dataclass, replace
from itertools import islice

from app.core.levels import Level
from app.core.metrics import stage
from app.core.reasons import Reason
from app.inference.registry import Registry
from app.vision.faces.analysis import FaceAnalysis, read
from app.vision.faces.detect import DOMINANCE, find_largest, has_rival
from app.vision.faces.detected import DetectedFace
from app.vision.faces.follow import LONGEST, follow, is_worth_following
from app.vision.faces.pose import network_pose
from app.vision.pictures import Picture

MAX_FACES = 3
SMALLEST = 1 / 8  # of the largest face's area: a passer-by can be much nearer than the subject
FRONTAL = 30  # degrees of yaw, past which a frame of a challenge is not checked passively


@dataclass(frozen=True)
class Frame:
    faces: list[FaceAnalysis]  # largest first
    subject: FaceAnalysis | Reason
    time: float | None = None  # seconds; known in a video and on a stream

    @classmethod
    def of(cls, faces: list[FaceAnalysis], time: float | None) -> Frame:
        if has_rival([face.detected for face in faces]):
            return cls(faces, Reason.MULTIPLE_FACES, time)
        return cls(faces, faces[0] if faces else Reason.NO_FACE, time)


def analyse_subject(
    models: Registry, picture: Picture, level: Level, position: int, time: float | None = None
) -> Frame:
    """Analyse a frame's subject.

    Only a lone subject is analysed, which is all that an attempt without a challenge needs.
    """
    with stage("detect"):
        found = list(islice(find_largest(models.detector, picture, 1 / DOMINANCE), 2))
    if len(found) != 1:
        return Frame([], Reason.MULTIPLE_FACES if found else Reason.NO_FACE, time)
    return Frame.of([_read(models, found[0].trimmed(), level, position)], time)


class FrameReader:
    """Analyses a camera's frames in order, and the nearest few faces of each.

    One person can then be followed among them. Not thread-safe.
    """

    def __init__(self, models: Registry) -> None:
        self._models = models
        self._key = Frame.of([], None)  # the last that was analysed in full
        self._recent = deque([self._key] * 2, maxlen=2)

    def read(
        self, picture: Picture, level: Level, position: int, time: float | None, may_follow: bool
    ) -> Frame:
        if may_follow and (followed := self._followed(picture, time)):
            frame = Frame.of(followed, time)
        else:
            with stage("detect"):
                found = list(
                    islice(find_largest(self._models.detector, picture, SMALLEST), MAX_FACES)
                )
            faces = [_read(self._models, each.trimmed(), level, position) for each in found]
            frame = self._key = Frame.of(faces, time)
        self._recent.append(frame)
        return frame

    def _followed(self, picture: Picture, time: float | None) -> list[FaceAnalysis] | None:
        if time is None or self._key.time is None or time - self._key.time > LONGEST:
            return None
        before, last = self._recent
        if not all(map(is_worth_following, before.faces, last.faces, strict=False)):
            return None
        faces = [face for each in self._key.faces if (face := follow(self._models, each, picture))]
        return faces if len(faces) == len(self._key.faces) else None


def _read(models: Registry, detected: DetectedFace, level: Level, position: int) -> FaceAnalysis:
    pose = network_pose(models.pose, detected) if level == "challenge" else None
    with_liveness = level != "off" and (pose is None or abs(pose[0]) < FRONTAL)
    analysis = read(models, detected, position, with_liveness)
    return replace(analysis, detected=detected.compact(), pose=pose)
