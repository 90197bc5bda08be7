"""The frames of one attempt: which is best, and whether they all show one person."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from app.core.reasons import Reason
from app.inference.manifest import Impostors
from app.vision.faces.analysis import FaceAnalysis
from app.vision.faces.follow import key_frames
from app.vision.faces.frames import Frame
from app.vision.faces.similarity import ONE_TO_ONE_RATE, TURNED_RATE, UNCLEAR_RATE

LEGIBLE = 0.35  # the distinctness from which even an unclear frame says who it shows
PROFILE = 45  # degrees of yaw, past which no frame does


@dataclass(frozen=True)
class Clip:
    frames: list[Frame]
    impostors: Impostors
    start: FaceAnalysis | None = None  # On a stream, the face at which the challenge began.

    @cached_property
    def analyses(self) -> list[FaceAnalysis]:
        """The subjects of the frames that have one, and were analysed in full."""
        subjects = (frame.subject for frame in self.frames)
        return key_frames(each for each in subjects if isinstance(each, FaceAnalysis))

    @cached_property
    def best(self) -> FaceAnalysis | None:
        return best_of(self.analyses)

    @cached_property
    def faults(self) -> list[Reason]:
        """Why nothing can be decided from these frames."""
        if not self.best:
            subjects = (frame.subject for frame in self.frames)
            return list(dict.fromkeys(each for each in subjects if isinstance(each, Reason)))
        alike = all(self._alike(frame, self.best) for frame in self.analyses)
        return [] if alike else [Reason.DIFFERENT_PEOPLE]

    def _alike(self, frame: FaceAnalysis, best: FaceAnalysis) -> bool:
        if not is_recognisable(frame):
            return True  # The embedder can make out nobody in it, and it counts for nothing.
        if not frame.clear or Reason.TURNED in frame.issues:
            return frame.resembles(best, self.impostors, UNCLEAR_RATE)
        return frame.resembles(
            best, self.impostors, TURNED_RATE if frame.issues else ONE_TO_ONE_RATE
        )


def best_of(analyses: Iterable[FaceAnalysis]) -> FaceAnalysis | None:
    return max(analyses, key=lambda r: (not r.issues, r.clear, r.quality.score), default=None)


def is_recognisable(analysis: FaceAnalysis) -> bool:
    """Whether the embedder can tell who it shows."""
    quality = analysis.quality
    distinct = not analysis.issues or quality.components.distinctness >= LEGIBLE
    return distinct and abs(quality.head.yaw) < PROFILE
