"""Find and decode PDF417 barcodes at any angle. ZXing alone reads only those that lie straight."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import zxingcpp

from app.core.arrays import Floats, Pixels
from app.documents.reading.row_order import is_mirrored
from app.documents.recognition.geometry import UNIT_SQUARE, fit, rectify

SIDE = 640  # px, at which a barcode is looked for
WIDEST_BAR = 25  # px there
GAPS = (5, 11)  # px there: the spaces that are filled, in a distant barcode and in a near one
MIN_AREA, MIN_FILL, MIN_ASPECT = 1200, 0.8, 1.8
FLAT, MARGIN = np.array([1400, 280]), np.array([180, 40])  # px, at which it is decoded


@dataclass(frozen=True)
class Barcode:
    text: str
    mirrored: bool


def read_barcodes(grey: Pixels, blocks: Iterable[Floats]) -> Iterator[Barcode]:
    """Decode each of the blocks of `find_blocks`, and then the picture as it lies."""
    target = (UNIT_SQUARE * FLAT + MARGIN).astype(np.float32)
    width, height = (FLAT + 2 * MARGIN).tolist()
    for corners in blocks:
        flat = rectify(grey, cv2.getPerspectiveTransform(target, corners), (width, height))
        yield from _decode(flat)
        yield from _decode(cv2.addWeighted(flat, 3, cv2.blur(flat, (9, 1)), -2, 0))
    yield from _decode(grey)


def _decode(grey: Pixels) -> list[Barcode]:
    only = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.PDF417)
    found = zxingcpp.read_barcodes(grey, only, try_downscale=False, try_invert=False)
    return [
        Barcode(each.bytes.decode("latin-1"), is_mirrored(grey, _corners(each.position)))
        for each in found
    ]


def _corners(position: zxingcpp.Position) -> Floats:
    points = position.top_left, position.top_right, position.bottom_right, position.bottom_left
    return np.array([(point.x, point.y) for point in points], np.float32)


def find_blocks(grey: Pixels) -> Iterator[Floats]:
    """Yield the corners of each oblong block of fine print: clockwise, along a long side first."""
    small = fit(grey, SIDE)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((WIDEST_BAR, WIDEST_BAR), np.uint8))
    ink = (small < 0.72 * paper).astype(np.uint8)
    for gap in GAPS:
        filled = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, _disc(gap))
        blocks = cv2.morphologyEx(filled, cv2.MORPH_OPEN, _disc(gap + 8))  # Lines of text go.
        contours = cv2.findContours(blocks, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        for contour in sorted(contours, key=cv2.contourArea, reverse=True)[:3]:
            if (corners := _oblong(contour)) is not None:
                yield ((corners + 0.5) * max(grey.shape) / SIDE).astype(np.float32)


def _oblong(contour: Floats) -> Floats | None:
    area, hull = cv2.contourArea(contour), cv2.convexHull(contour).astype(np.float32)
    if area < MIN_AREA or len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2)
    if len(corners) != 4 or area < MIN_FILL * cv2.contourArea(corners):
        return None
    corners = corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1]
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    first, second = sides[::2].sum(), sides[1::2].sum()
    if max(first, second) < MIN_ASPECT * min(first, second):
        return None
    return np.roll(corners, -int(first < second), axis=0)


def _disc(diameter: int) -> Pixels:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (diameter, diameter))
