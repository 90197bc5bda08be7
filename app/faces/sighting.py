"""A face with its pixels, so that every stage after detection judges the very same thing."""

from dataclasses import dataclass
from functools import cached_property

from app.arrays import Pixels
from app.faces.align import align
from app.faces.face import Box, Face


@dataclass(frozen=True, eq=False)
class Sighting:
    frame: Box  # the full-size photo
    face: Face  # in the full-size photo
    pixels: Pixels  # the photo, fine enough to judge this face by
    seen: Face  # in `pixels`

    @cached_property
    def aligned(self) -> Pixels:
        return align(self.pixels, self.seen.landmarks)
