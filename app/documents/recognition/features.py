"""Local features, and the homography between two sets of them."""

from dataclasses import dataclass

import cv2
import numpy as np

from app.core.arrays import Floats, Pixels
from app.documents.recognition.geometry import project

RATIO = 0.85  # A match must be this much nearer than the runner-up.
MIN_INLIERS = 7
TOLERANCE = 4  # px
_STORED = np.dtype([("point", "<f4", 2), ("descriptor", "u1", 128)])


@dataclass(frozen=True, eq=False)
class Features:
    points: Floats  # (n, 2)
    descriptors: Floats  # (n, 128) RootSIFT, of unit length; strongest first

    def to_bytes(self) -> bytes:
        rows = np.empty(len(self.points), _STORED)
        rows["point"], rows["descriptor"] = (
            self.points,
            (self.descriptors * 512).round().clip(0, 255),
        )
        return rows.tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Features:
        rows = np.frombuffer(data, _STORED)
        return cls(rows["point"], rows["descriptor"] / np.float32(512))

    def strongest(self, count: int) -> Features:
        return Features(self.points[:count], self.descriptors[:count])

    def moved(self, matrix: Floats) -> Features:
        return (
            Features(project(matrix, self.points), self.descriptors) if len(self.points) else self
        )


def describe(image: Pixels, most: int, mask: Pixels | None = None) -> Features:
    grey = cv2.createCLAHE(2, (4, 4)).apply(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY))
    sift = cv2.SIFT.create(most if mask is None else 0, contrastThreshold=0.03, sigma=1.4)
    keypoints, descriptors = sift.detectAndCompute(grey, mask)
    if not keypoints:
        return Features(np.empty((0, 2), np.float32), np.empty((0, 128), np.float32))
    # Small features are the first that a camera loses.
    order = np.argsort([-point.response * point.size**0.5 for point in keypoints])[:most]
    roots = np.sqrt(descriptors / np.maximum(descriptors.sum(axis=1, keepdims=True), 1))
    return Features(np.array([keypoints[i].pt for i in order], np.float32), roots[order])


def homography(specimen: Features, photo: Features) -> Floats | None:
    """From the specimen's pixels to the photo's, if enough features agree on it."""
    if min(len(specimen.points), len(photo.points)) < MIN_INLIERS:
        return None
    likeness = specimen.descriptors @ photo.descriptors.T
    rows, nearest = np.arange(len(likeness)), likeness.argmax(axis=1)
    best = likeness[rows, nearest]
    mutual = best >= likeness.max(axis=0)[nearest]
    likeness[rows, nearest] = 0
    ratios = (1.01 - best) / (1.01 - likeness.max(axis=1))  # of squared distances
    pairs = np.flatnonzero(mutual & (ratios < RATIO**2))
    if len(pairs) < MIN_INLIERS:
        return None
    matrix, inliers = cv2.findHomography(
        photo.points[nearest[pairs]],
        specimen.points[pairs],
        cv2.USAC_MAGSAC,
        TOLERANCE,
        maxIters=1500,
    )
    if matrix is None or inliers.sum() < MIN_INLIERS:
        return None
    return cv2.invert(matrix)[1]
