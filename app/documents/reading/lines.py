"""Find the lines of a machine-readable zone in a picture, at any angle."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from app.core.arrays import Floats, Pixels
from app.documents.reading.contrast import normalise
from app.documents.recognition.geometry import fit
from app.inference.network import Network

CELL = 2  # px for each of the locator's outputs
PADDING = 16  # The locator takes multiples of this.
MAX_PIECES, MAX_LINES = 40, 10
MIN_SLENDERNESS = 22  # A line's length over its thickness is 50 or more, if all of it is found.
MAX_GAP = 0.5  # between two pieces of a line, as a share of the longer one


@dataclass(frozen=True, eq=False)
class TextLine:
    """The middle of a line of text. Which end is its start is not yet known."""

    points: Floats  # (n, 2), scattered along it
    cell: float  # the distance between neighbouring points

    @cached_property
    def axes(self) -> Floats:
        """Two unit vectors: along the line, and down from it."""
        x, y = np.linalg.eigh(np.cov(self.points.T))[1][:, 1]
        return np.array([[x, y], [-y, x]])

    @cached_property
    def extent(self) -> tuple[float, float]:
        along = self.points @ self.axes[0]
        return along.min() - self.cell / 2, along.max() + self.cell / 2

    @property
    def length(self) -> float:
        return self.extent[1] - self.extent[0]

    @property
    def thickness(self) -> float:
        return len(self.points) * self.cell**2 / self.length

    @cached_property
    def _curve(self) -> np.polynomial.Polynomial:
        """A passport's page is seldom flat."""
        along, down = self.axes @ self.points.T
        return np.polynomial.Polynomial.fit(along, down, 2)

    def at(self, shares: Floats) -> Floats:
        """Return points on the line, from share 0 at one end to 1 at the other."""
        along = self.extent[0] + shares * self.length
        return np.asarray(np.column_stack([along, self._curve(along)]) @ self.axes)

    def is_continued_by(self, other: TextLine) -> bool:
        along, down = self.axes @ other.points.T
        gap = max(along.min() - self.extent[1], self.extent[0] - along.max())
        offset = np.abs(down - (self.points @ self.axes[1]).mean()).mean()
        return bool(gap < MAX_GAP * self.length and offset < self.thickness + self.cell / 2)


def mark_lines(locator: Network, grey: Pixels, side: int) -> tuple[Floats, float]:
    """Run the locator at a size. Returns its logits, and the px of `grey` for each of them."""
    small = normalise(fit(grey, side))
    below, right = (-length % PADDING for length in small.shape)
    padded = cv2.copyMakeBorder(small, 0, below, 0, right, cv2.BORDER_REPLICATE)
    return locator(padded)[0][0], CELL * max(grey.shape) / side


def find_lines(logits: Floats, cell: float) -> list[TextLine]:
    """Join the marked pieces into lines, longest first. Glare or a stamp can break a line."""
    marked = (logits > 0).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marked, connectivity=8)
    pieces = []
    for label in 1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:MAX_PIECES]:
        x, y, width, height, _ = stats[label]
        if max(width, height) >= 5:
            rows, columns = np.nonzero(labels[y : y + height, x : x + width] == label)
            points = (np.column_stack([columns + x, rows + y]) + 0.5) * cell - 0.5
            pieces.append(TextLine(points, cell))
    # Two documents side by side have lines that seem to continue each other, so pieces count too.
    lines = pieces.copy()
    while pieces:
        line = first = pieces.pop(0)
        while more := next(filter(line.is_continued_by, pieces), None):
            pieces.remove(more)
            line = TextLine(np.vstack([line.points, more.points]), cell)
        if line is not first:
            lines.append(line)
            lines = [each for each in lines if each is not first or each.length < 0.6 * line.length]
    slender = (each for each in lines if each.length >= MIN_SLENDERNESS * max(each.thickness, cell))
    return sorted(slender, key=lambda each: -each.length)[:MAX_LINES]
