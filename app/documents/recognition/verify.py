"""Lay a specimen over a photo, and measure how much of its fixed print is there."""

from dataclasses import dataclass

import cv2
import numpy as np

from app.core.arrays import Floats, Pixels
from app.documents.recognition.features import Features, homography
from app.documents.recognition.geometry import corners_of, plausible, project, rectify
from app.documents.recognition.pattern import PRINTED, as_bytes, compare_cells, pattern_of
from app.documents.recognition.prepared import PreparedSpecimen

STRONG = 0.05  # contrast from which a cell counts in full
AGREES = (0.5, 0.8)  # correlations between which a cell goes from not counting to counting
MIN_CELLS = 40
WORTH_FLEXING = (0.2, 0.6)  # scores


@dataclass(frozen=True, eq=False)
class Overlay:
    sheet: PreparedSpecimen
    matrix: Floats  # from the sheet's pixels to the photo's
    picture: Pixels  # the photo, in the sheet's pixels
    pattern: Floats
    score: float  # the share of the sheet's fixed print that the photo shows


def overlay(sheet: PreparedSpecimen, photo: Pixels, features: Features) -> Overlay | None:
    """Align a specimen with a photo, and score it.

    None if no rectangle in the photo could be this specimen.
    """
    rough = homography(sheet.features, features)
    if rough is None or not plausible(project(rough, corners_of(sheet.picture))):
        return None
    matrix = rough @ _correction(sheet, pattern_of(rectify(photo, rough, sheet.size)))
    if not plausible(project(matrix, corners_of(sheet.picture))):
        return None
    picture = rectify(photo, matrix, sheet.size)
    pattern = pattern_of(picture)
    score = _agreement(sheet, pattern)
    if WORTH_FLEXING[0] < score < WORTH_FLEXING[1]:
        score = max(score, _agreement(sheet, _flexed(sheet, pattern)))
    return Overlay(sheet, matrix, picture, pattern, score)


def _flexed(sheet: PreparedSpecimen, pattern: Floats) -> Floats:
    """Pages curl and lenses distort, so whole blocks of print may shift. Single letters may not."""
    coarse = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    flow = coarse.calc(as_bytes(sheet.pattern), as_bytes(pattern), np.empty(0, np.float32))
    rows, columns = np.indices(pattern.shape, np.float32)
    return cv2.remap(pattern, columns + flow[..., 0], rows + flow[..., 1], cv2.INTER_LINEAR)


def _correction(sheet: PreparedSpecimen, pattern: Floats) -> Floats:
    """Features place the page to a few pixels. Tracking its print places it to less than one."""
    if len(start := sheet.corners_to_track) < 12:
        return np.eye(3)
    specimen, seen = as_bytes(sheet.pattern), as_bytes(pattern)
    end, found, _ = cv2.calcOpticalFlowPyrLK(
        specimen, seen, start, start.copy(), winSize=(17, 17), maxLevel=2
    )
    if found.sum() < 12:
        return np.eye(3)
    matrix, inliers = cv2.findHomography(
        start[found == 1], end[found == 1], cv2.USAC_MAGSAC, 1.5, maxIters=300
    )
    return matrix if matrix is not None and inliers.sum() >= 12 else np.eye(3)


def _agreement(sheet: PreparedSpecimen, pattern: Floats) -> float:
    contrast, correlation = compare_cells(sheet.pattern, pattern)
    weights = np.interp(contrast, (PRINTED, STRONG), (0, 1)) * sheet.fixed_cells
    weights[:2] = weights[-2:] = weights[:, :2] = weights[:, -2:] = 0  # Every card has an edge.
    return float(
        (weights * np.interp(correlation, AGREES, (0, 1))).sum() / max(weights.sum(), MIN_CELLS)
    )
