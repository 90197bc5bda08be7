"""Simulate a photo of a flat document on a counter."""

from dataclasses import dataclass

import cv2
import numpy as np

from app.core.arrays import Floats, Pixels
from app.documents.generator.pen import Pen, write
from app.documents.recognition.geometry import corners_of


@dataclass(frozen=True, eq=False)
class Shot:
    """Where a document lies before the camera."""

    corners: Floats  # (4, 2), from the document's top left, clockwise
    size: tuple[int, int]

    @classmethod
    def random(cls, document: Pixels, pen: Pen, size: tuple[int, int] = (1280, 960)) -> Shot:
        """At any angle, in perspective, and spanning half to nine tenths of the frame."""
        flat = corners_of(document)
        flat = (flat - flat.mean(axis=0)) / flat.max()
        tilt = cv2.Rodrigues(np.append(pen.rng.uniform(-0.45, 0.45, 2), 0))[0]
        spin = cv2.Rodrigues(np.array([0, 0, pen.rng.uniform(0, 2 * np.pi)]))[0]
        placed = np.column_stack([flat, np.zeros(4)]) @ (spin @ tilt).T
        seen = placed[:, :2] / (1.8 + placed[:, 2:])
        seen -= seen.min(axis=0)
        seen *= (size / seen.max(axis=0)).min() * pen.rng.uniform(0.6, 0.95)
        return cls(seen + (size - seen.max(axis=0)) * pen.rng.uniform(0.1, 0.9, 2), size)

    def white(self, document: Pixels, pen: Pen) -> Pixels:
        """Among clutter, with uneven light, a colour cast and often glare."""
        scene = self._lay(document, _counter(self.size, pen)).astype(np.float32)
        light = pen.rng.uniform(0.7, 1.05, (3, 3, 1)) * pen.rng.normal(1, 0.04, 3)
        scene *= cv2.resize(light.astype(np.float32), self.size)
        if pen.chance(0.5):
            spot = pen.rng.dirichlet(np.ones(4)) @ self.corners / 16
            rows, columns = np.indices((self.size[1] // 16, self.size[0] // 16))
            spread = self.size[0] / 16 * pen.rng.uniform(0.03, 0.08)
            glare = pen.between(60, 170) * np.exp(
                -((np.hypot(columns - spot[0], rows - spot[1]) / spread) ** 2)
            )
            scene += cv2.resize(glare.astype(np.float32), self.size)[..., None]
        return _sensor(scene, pen)

    def uv(self, document: Pixels, pen: Pen) -> Pixels:
        """From the same spot, give or take a nudge, under an uneven lamp."""
        nudged = Shot(self.corners + pen.rng.normal(0, 1.5, 2), self.size)
        scene = nudged._lay(document, np.full((*self.size[::-1], 3), 6, np.uint8))
        lamp = pen.rng.uniform(0.6, 1.3) * pen.rng.uniform(0.8, 1.1, (3, 3)).astype(np.float32)
        return _sensor(scene * cv2.resize(lamp, self.size)[..., None], pen)

    def _lay(self, document: Pixels, counter: Pixels) -> Pixels:
        shrink = np.linalg.norm(self.corners[1] - self.corners[0]) / document.shape[1]
        smooth = cv2.GaussianBlur(document, (0, 0), 0.4 / shrink)
        matrix = cv2.getPerspectiveTransform(corners_of(document), self.corners.astype(np.float32))
        return cv2.warpPerspective(
            smooth, matrix, self.size, counter, borderMode=cv2.BORDER_TRANSPARENT
        )


def photocopy_under_uv(white: Pixels) -> Pixels:
    """Office paper glows blue all over, and toner stays dark."""
    return np.asarray(white.mean(axis=2, keepdims=True) * (0.55, 0.65, 1), np.uint8)


def _counter(size: tuple[int, int], pen: Pen) -> Pixels:
    grain = pen.rng.normal(0, pen.between(2, 14), (pen.between(4, 120), pen.between(4, 30), 1))
    tone = pen.between(30, 190) + pen.rng.normal(0, 15, 3)
    scene = cv2.resize((tone + grain).clip(0, 255).astype(np.uint8), size)
    scale = size[0] / 1280
    for _ in range(pen.between(0, 6)):
        x, y = pen.between(0, size[0]), pen.between(0, size[1])
        extent = (pen.rng.uniform(20, 500, 2) * scale).tolist()
        thing = cv2.boxPoints(((x, y), extent, pen.between(0, 90))).astype(np.int32)
        cv2.fillPoly(scene, [thing], pen.colour(20, 250), cv2.LINE_AA)
        write(scene, f"{pen.word()} {pen.digits(5)}", x, y, round(28 * scale), pen.colour(0, 90))
    return scene


def _sensor(scene: Floats, pen: Pen) -> Pixels:
    soft: Floats = cv2.GaussianBlur(scene.astype(np.float32), (0, 0), pen.rng.uniform(0.4, 1.3))
    soft += pen.rng.uniform(1, 4) * pen.rng.standard_normal((*soft.shape[:2], 1), np.float32)
    return np.asarray(soft.clip(0, 255), np.uint8)
