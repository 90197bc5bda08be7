"""A face with its pixels, so that every stage after detection judges the very same thing."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from app.arrays import Pixels
from app.faces.align import align
from app.faces.face import Box, Face

MOST_CONTEXT = 5  # No stage looks at a square of more than this many face sides.


@dataclass(frozen=True, eq=False)
class Sighting:
    frame: Box  # the full-size photo
    face: Face  # in the full-size photo
    pixels: Pixels  # the face and its surroundings, fine enough to judge it by
    seen: Face  # in `pixels`

    @cached_property
    def aligned(self) -> Pixels:
        return align(self.pixels, self.seen.landmarks)

    def surroundings(self, sides: float) -> Pixels:
        """A square of so many face sides round the face, shrunk and shifted to fit the picture."""
        x, y, side = self._square(sides)
        return self.pixels[y : y + side, x : x + side]

    def trimmed(self) -> "Sighting":
        """Without the far parts of a large photo, so that thirty of these are cheap to hold."""
        x, y, side = self._square(MOST_CONTEXT)
        if side == min(self.pixels.shape[:2]):
            return self
        kept = self.surroundings(MOST_CONTEXT).copy()
        return replace(self, pixels=kept, seen=self.seen.mapped(1, -np.array([x, y])))

    def _square(self, sides: float) -> tuple[int, int, int]:
        height, width = self.pixels.shape[:2]
        side = max(int(min(self.seen.box.side * sides, height, width)), 1)
        x, y = (
            int(min(max(middle - side / 2, 0), length - side))
            for middle, length in zip(self.seen.box.centre.tolist(), (width, height), strict=True)
        )
        return x, y, side
