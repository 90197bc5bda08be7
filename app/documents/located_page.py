"""A recognised page, and where it lies in its photo."""

from dataclasses import dataclass

import numpy as np

from app.core.arrays import Floats, Pixels
from app.documents.recognition.geometry import UNIT_SQUARE, corners_of, project, rectify, zoom
from app.documents.recognition.prepared import PreparedSpecimen
from app.documents.recognition.recognise import SpecimenKey
from app.vision.faces.face import Box
from app.vision.pictures import Picture


@dataclass(frozen=True, eq=False)
class LocatedPage:
    photo: Picture
    entry: SpecimenKey
    sheet: PreparedSpecimen
    score: float
    matrix: Floats  # from the sheet's pixels to the full-size photo's

    @property
    def corners(self) -> Floats:
        """Clockwise from the page's own top left."""
        return project(self.matrix, corners_of(self.sheet.picture))

    def page(self, enlarge: int = 1) -> Pixels:
        """Upright and flat, at so many times the sheet's size."""
        width, height = (enlarge * length for length in self.sheet.size)
        view = self.photo.view(
            width / float(np.linalg.norm(self.corners[1] - self.corners[0])) / 1.5
        )
        return rectify(
            view.pixels, zoom(view.scale) @ self.matrix @ zoom(1 / enlarge), (width, height)
        )

    def in_photo(self, box: Box) -> Box:
        """The upright box round one that is given in shares of the page."""
        return self._bounds(box).within(Box(0, 0, self.photo.width, self.photo.height))

    def holds(self, box: Box) -> bool:
        return self.in_photo(box).area >= 0.9 * self._bounds(box).area

    def _bounds(self, box: Box) -> Box:
        shares = UNIT_SQUARE * (box.width, box.height) + (box.x, box.y)
        points = project(self.matrix, shares * self.sheet.size)
        return Box.around(points)

    def seen_in(self, other: Picture) -> LocatedPage:
        """The same page in another photo from the same spot, perhaps at another resolution."""
        stretch = np.diag([other.width / self.photo.width, other.height / self.photo.height, 1])
        return LocatedPage(other, self.entry, self.sheet, self.score, stretch @ self.matrix)
