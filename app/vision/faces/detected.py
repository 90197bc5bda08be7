"""A face with its pixels, so that every stage after detection judges the very same thing."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from app.core.arrays import Pixels
from app.vision.faces.align import align
from app.vision.faces.face import Box, Face
from app.vision.pictures import View

MAX_CONTEXT = 5  # No stage looks at a square of more than this many face sides.
HEAD, LEAST_SIDE = 1.7, 90  # face sides, and px for each, in a compact detected face


@dataclass(frozen=True, eq=False)
class DetectedFace:
    frame: Box  # the full-size picture, upright and without bars
    face: Face  # in that frame
    pixels: Pixels  # the face and its surroundings, fine enough to judge it by
    seen: Face  # in `pixels`
    source: tuple[Box, Face] | None = None  # the first two, before any correction

    @property
    def as_sent(self) -> tuple[Box, Face]:
        """The frame and the face in the coordinates that the caller knows."""
        return self.source or (self.frame, self.face)

    @cached_property
    def aligned(self) -> Pixels:
        return align(self.pixels, self.seen.landmarks)

    def surroundings(self, sides: float) -> Pixels:
        """A square of so many face sides round the face, shrunk and shifted to fit the picture."""
        x, y, side = self._square(sides)
        return self.pixels[y : y + side, x : x + side]

    def trimmed(self) -> DetectedFace:
        """Return a copy without the far parts of a large photo, which is cheaper to hold."""
        x, y, side = self._square(MAX_CONTEXT)
        if side == min(self.pixels.shape[:2]):
            return self
        kept = self.surroundings(MAX_CONTEXT).copy()
        return replace(self, pixels=kept, seen=self.seen.mapped(1, -np.array([x, y])))

    def compact(self) -> DetectedFace:
        """Return a copy with only the head, at no more detail than the aligned crop can use."""
        x, y, _ = self._square(HEAD)
        head = View(self.surroundings(HEAD).copy(), 1).coarsest(LEAST_SIDE / self.seen.box.side)
        corner = np.array([x, y]) + (1 / head.scale - 1) / 2  # the middle of the first pixel
        seen = self.seen.mapped(head.scale, -corner * head.scale)
        return replace(self, pixels=head.pixels, seen=seen)

    def _square(self, sides: float) -> tuple[int, int, int]:
        height, width = self.pixels.shape[:2]
        side = max(int(min(self.seen.box.side * sides, height, width)), 1)
        x, y = (
            int(min(max(middle - side / 2, 0), length - side))
            for middle, length in zip(self.seen.box.centre.tolist(), (width, height), strict=True)
        )
        return x, y, side
