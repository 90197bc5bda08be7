"""A white-light specimen, prepared for matching."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from app.core.arrays import Floats, Pixels
from app.documents.labelme import Region
from app.documents.recognition.features import Features, describe
from app.documents.recognition.geometry import fit
from app.documents.recognition.pattern import as_bytes, cell_means, pattern_of
from app.vision.faces.face import Box
from app.vision.resize import halve

SIDE = 512  # px; specimens are described and compared with their long side at this size
FEATURES = 700
LARGEST_PORTRAIT = 0.2  # share of the page; a larger face is artwork
_PERSONAL = re.compile(
    r"portrait|photo|face|mrz|variable|holder|signature|人像|照片|头像|机读|签名", re.I
)


@dataclass(frozen=True, eq=False)
class PreparedSpecimen:
    picture: Pixels  # at `SIDE`
    features: Features
    personal: Sequence[Box]  # what differs from holder to holder, in shares of the page

    @property
    def size(self) -> tuple[int, int]:
        return self.picture.shape[1], self.picture.shape[0]

    @cached_property
    def fixed(self) -> Pixels:
        return outside(self.personal, self.picture)

    @cached_property
    def pattern(self) -> Floats:
        return pattern_of(self.picture)

    @cached_property
    def fixed_cells(self) -> Floats:
        return np.asarray(cell_means(self.fixed.astype(np.float32)) > 200)

    @cached_property
    def corners_to_track(self) -> Floats:
        half = halve(as_bytes(self.pattern))
        mask = cv2.resize(self.fixed, half.shape[::-1])
        corners = cv2.goodFeaturesToTrack(half, 90, 0.01, 10, mask=mask)
        return np.empty((0, 1, 2), np.float32) if corners is None else 2 * corners


def prepare_specimen(
    image: Pixels, faces: Iterable[Box], regions: Iterable[Region]
) -> PreparedSpecimen:
    """Compute what matching needs of a specimen. `faces` are in shares of the page."""
    picture = fit(image, SIDE)
    personal = [
        Box(face.x - face.width / 4, face.y - face.height / 3, 1.5 * face.width, 1.75 * face.height)
        for face in faces
        if face.area < LARGEST_PORTRAIT
    ]
    personal += [region.box for region in regions if _PERSONAL.search(region.label)]
    personal += _machine_zone(picture)
    return PreparedSpecimen(
        picture, describe(picture, FEATURES, outside(personal, picture)), personal
    )


def window(box: Box, image: Pixels) -> tuple[slice, slice]:
    """The rows and columns of a box that is given in shares of the image."""
    height, width = image.shape[:2]
    inner = box.within(Box(0, 0, 1, 1))
    return (
        slice(int(inner.y * height), int(np.ceil((inner.y + inner.height) * height))),
        slice(int(inner.x * width), int(np.ceil((inner.x + inner.width) * width))),
    )


def outside(boxes: Iterable[Box], image: Pixels) -> Pixels:
    mask = np.full(image.shape[:2], 255, np.uint8)
    for box in boxes:
        mask[window(box, image)] = 0
    return mask


def _machine_zone(picture: Pixels) -> list[Box]:
    """Two or three unbroken lines of dark print across the foot. All passports look alike there."""
    height, width = picture.shape[:2]
    ink = cv2.morphologyEx(picture.max(axis=2), cv2.MORPH_BLACKHAT, np.ones((7, 7))) > 60
    joined = cv2.morphologyEx(ink.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((1, 15)))
    across = cv2.morphologyEx(joined, cv2.MORPH_OPEN, np.ones((3, 31))).mean(axis=1) > 0.6
    starts = np.flatnonzero(across[1:] & ~across[:-1])
    starts = starts[starts > 0.55 * height]
    if width < height or not 2 <= len(starts) <= 4:
        return []
    top, bottom = (starts[0] - 6) / height, (np.flatnonzero(across)[-1] + 6) / height
    return [Box(0, float(top), 1, float(bottom - top))]
