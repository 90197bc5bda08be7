"""Pictures with their faces marked, as training keeps them."""

from dataclasses import dataclass

import cv2
import numpy as np

from app.core.arrays import Floats, Pixels
from app.vision.faces.face import Box

COLUMNS = 14  # of a face: centre, size and five landmarks
MIN_OVERLAP = 0.5  # of two boxes of one face


@dataclass(frozen=True, eq=False)
class Example:
    jpeg: bytes  # Decoded, a large set would not fit in memory.
    faces: Floats  # (N, 14), in px. Landmarks that are not known are NaN.

    def pixels(self) -> Pixels:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB))


def sides(faces: Floats) -> Floats:
    return np.asarray(np.sqrt(faces[:, 2] * faces[:, 3]))


def box_of(face: Floats, share: float = 1) -> Box:
    """`share` is that of its width and height, round its centre."""
    x, y, width, height = face[:4].tolist()
    return Box(x - share * width / 2, y - share * height / 2, share * width, share * height)


def place_of(face: Floats, faces: Floats) -> int | None:
    """Which of `faces` is the same one, by its box."""
    overlaps = [box_of(face).overlap(box_of(each)) for each in faces]
    return int(np.argmax(overlaps)) if max(overlaps, default=0) >= MIN_OVERLAP else None


def in_order(faces: Floats) -> Floats:
    """With each pair of landmarks from the left of the upright picture.

    Labellers differ on whose left is meant, and a mirrored face has its pairs swapped.
    """
    points = faces[:, 4:].reshape(-1, 5, 2).copy()
    down = points[:, 3:].mean(1) - points[:, :2].mean(1)
    for pair in np.s_[:2], np.s_[3:]:
        across = np.diff(points[:, pair], axis=1)[:, 0]
        swapped = across[:, 0] * down[:, 1] < across[:, 1] * down[:, 0]
        points[swapped, pair] = points[swapped, pair][:, ::-1]
    return np.column_stack([faces[:, :4], points.reshape(-1, 10)])
