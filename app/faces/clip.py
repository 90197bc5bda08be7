"""The frames of one attempt: which is best, and whether they all show one person."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from app.faces.reading import Reading
from app.gallery.threshold import exceeded_at, one_to_one
from app.inference.manifest import Impostors
from app.reasons import Reason

TURNED_RATE = 1e-3  # A turned or covered face resembles its owner less, so it gets this laxer rate.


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
        """Why nothing can be decided from these frames. An unclear frame resembles nobody."""
        if not self.best:
            return self.gaps
        for frame in self.readings:
            if frame.clear and not self._alike(frame, self.best, turned=bool(frame.issues)):
                return [Reason.DIFFERENT_PEOPLE]
        return []

    def only(self, readings: list[Reading]) -> "Clip":
        return replace(self, readings=readings)

    def continues(self, frontal: "Clip") -> bool:
        """Whether each frame resembles one of `frontal`, or closely resembles the frame before."""
        clear = [frame for frame in self.readings if frame.clear]
        known = [frame for frame in frontal.readings if frame.clear]
        return all(
            self._alike(frame, before, turned=False)
            or any(self._alike(frame, other, turned=True) for other in known)
            for before, frame in pairwise(clear)
        )

    def _alike(self, one: Reading, other: Reading, turned: bool) -> bool:
        bar = exceeded_at(self.impostors, TURNED_RATE) if turned else one_to_one(self.impostors)
        return bool(one.vector @ other.vector >= bar)
