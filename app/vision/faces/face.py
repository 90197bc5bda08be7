"""A detected face, and the geometry of boxes."""

from dataclasses import dataclass

import numpy as np

from app.core.arrays import Floats


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Floats) -> Box:
        return cls(*points.min(axis=0).tolist(), *np.ptp(points, axis=0).tolist())

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def side(self) -> float:
        """Of the square with the same area."""
        return float(self.area**0.5)

    @property
    def centre(self) -> Floats:
        return np.array([self.x + self.width / 2, self.y + self.height / 2])

    def within(self, other: Box) -> Box:
        """The part of this box that lies inside `other`."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Box(x, y, max(right - x, 0), max(bottom - y, 0))

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and columns. It must be rounded, and inside the picture."""
        return np.s_[self.y : self.y + self.height, self.x : self.x + self.width]

    def holds(self, point: Floats) -> bool:
        x, y = point.tolist()
        return bool(0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height)

    def scaled(self, factor: float) -> Box:
        return Box(self.x * factor, self.y * factor, self.width * factor, self.height * factor)

    def rounded(self) -> Box:
        """With each edge at the nearest whole pixel."""
        x, y = round(self.x), round(self.y)
        return Box(x, y, round(self.x + self.width) - x, round(self.y + self.height) - y)

    def overlap(self, other: Box) -> float:
        """Intersection over union."""
        shared = self.within(other).area
        return shared / (self.area + other.area - shared) if shared else 0


@dataclass(frozen=True, eq=False)
class Face:
    box: Box  # The whole face, so it may reach past the edge of the picture.
    score: float
    landmarks: Floats  # (5, 2): eyes, nose, mouth corners; each pair from the picture's left

    def mapped(self, scale: float, shift: float | Floats = 0) -> Face:
        """The same face where each point `p` has become `p × scale + shift`."""
        x, y = (np.array([self.box.x, self.box.y]) * scale + shift).tolist()
        box = Box(x, y, self.box.width * scale, self.box.height * scale)
        return Face(box, self.score, self.landmarks * scale + shift)

    def transformed(self, matrix: Floats) -> Face:
        """The same face under a 2×3 transform that keeps the axes square to the picture."""
        corner, size = np.array([self.box.x, self.box.y]), (self.box.width, self.box.height)
        points = np.vstack([corner, corner + size, self.landmarks]) @ matrix[:, :2].T + matrix[:, 2]
        return Face(Box.around(points[:2]), self.score, points[2:])
