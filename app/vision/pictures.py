"""Pixels at the detail that a job needs, whether they come from a photo or from a video."""

from dataclasses import dataclass
from functools import cached_property

from app.core.arrays import Pixels
from app.vision.resize import halve


@dataclass(frozen=True)
class View:
    """A picture at some reduction. `scale` is pixels here per pixel of the full-size picture."""

    pixels: Pixels
    scale: float

    def coarsest(self, scale: float) -> View:
        """Halved for as long as that leaves it at `scale` or finer."""
        if self.scale < 2 * scale or min(self.pixels.shape[:2]) < 2:
            return self
        return self._half.coarsest(scale)

    @cached_property
    def _half(self) -> View:
        return View(halve(self.pixels), self.scale / 2)


class Picture:
    """An image that can be viewed at several scales.

    `width` and `height` are those of the full-size picture, of which `pixels` may be less.
    """

    def __init__(self, pixels: Pixels, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._view = View(pixels, max(pixels.shape[:2]) / max(width, height))

    def view(self, scale: float = 0) -> View:
        """The pixels at `scale` or finer, as far as the source allows."""
        return self._view
