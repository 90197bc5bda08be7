"""The frames of one attempt: which is best, and whether they all show one person."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from app.faces.likeness import ONE_TO_ONE_RATE
from app.faces.reading import Reading
from app.inference.manifest import Impostors
from app.reasons import Reason

# How often another person's face would pass as the same. The worse the view, the laxer it must be.
TURNED_RATE, UNCLEAR_RATE = 1e-3, 0.05
LEGIBLE = 0.35  # the distinctness from which even an unclear frame says who it shows


@dataclass(frozen=True)
class Clip:
    readings: list[Reading]  # of the frames that have a subject, in order
    gaps: list[Reason]  # why the others have none
    impostors: Impostors

    @classmethod
    def of(cls, frames: Sequence[Reading | Reason], impostors: Impostors) -> "Clip":
        gaps = dict.fromkeys(frame for frame in frames if isinstance(frame, Reason))
        return cls([frame for frame in frames if isinstance(frame, Reading)], list(gaps), impostors)

    @cached_property
    def best(self) -> Reading | None:
        return max(
            self.readings, key=lambda r: (not r.issues, r.clear, r.quality.score), default=None
        )

    @cached_property
    def faults(self) -> list[Reason]:
        """Why nothing can be decided from these frames."""
        if not self.best:
            return self.gaps
        alike = all(self._alike(frame, self.best, turned=False) for frame in self.readings)
        return [] if alike else [Reason.DIFFERENT_PEOPLE]

    def only(self, readings: list[Reading]) -> "Clip":
        return replace(self, readings=readings)

    def continues(self, frontal: "Clip") -> bool:
        """Whether each frame resembles one of `frontal`, or closely resembles the frame before."""
        known = [frame for frame in frontal.readings if frame.clear]
        return all(
            (before.clear and self._alike(frame, before, turned=False))
            or any(self._alike(frame, other, turned=True) for other in known)
            for before, frame in pairwise(self.readings)
        )

    def _alike(self, frame: Reading, other: Reading, turned: bool) -> bool:
        if frame.clear:
            rate = TURNED_RATE if turned or frame.issues else ONE_TO_ONE_RATE
        elif frame.quality.components.distinctness >= LEGIBLE:
            rate = UNCLEAR_RATE
        else:
            return True  # The embedder can make out nobody in it, and it counts for nothing.
        return frame.resembles(other, self.impostors, rate)
