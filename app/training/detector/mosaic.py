"""Make training pictures: faces pasted at many sizes onto other pictures, in changing light."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from app.core.arrays import Floats, Pixels
from app.training.detector.examples import COLUMNS, Example, box_of, in_order, sides
from app.vision.faces.face import Box

SIDES = (128, 128, 128, 192, 192, 320)  # px, of a batch's pictures; the service scans at many sizes
BATCH_PIXELS = 32 * 128**2
SMALLEST = 9  # px, of a face
# Pasted upside down or sideways, and not marked. Such a face must not be found, since its eyes
# would be placed on its mouth. The service then turns the picture.
UPTURNED = 0.12


class Mosaics:
    def __init__(self, examples: Sequence[Example], rng: np.random.Generator) -> None:
        self._rng = rng
        self._with_faces = [each for each in examples if len(each.faces)]
        self._backgrounds = [each for each in examples if not len(each.faces)]

    def batch(self) -> tuple[Pixels, Floats]:
        """Pictures, and a row for each face: its picture's place, then its fourteen columns."""
        side = int(self._rng.choice(SIDES))
        made = [self._picture(side) for _ in range(BATCH_PIXELS // side**2)]
        rows = [np.insert(faces, 0, place, axis=1) for place, (_, faces) in enumerate(made)]
        return np.array([pixels for pixels, _ in made]), np.concatenate(rows)

    def _picture(self, side: int) -> tuple[Pixels, Floats]:
        rng = self._rng
        canvas, faces = self._background(side), np.empty((0, COLUMNS))
        if rng.random() < 0.6:  # a face with all its own surroundings
            faces = self._paste(canvas, faces, self._log_uniform(side / 4, side), reach=side)
        for _ in range(rng.integers(side // 16)):
            size = self._log_uniform(SMALLEST, side / 2)
            faces = self._paste(canvas, faces, size, reach=rng.uniform(0.8, 1.5))
        if rng.random() < 0.15:  # as the service pads a picture
            edge, grey = rng.integers(side // 2, side), rng.choice([0, 114])
            axis = rng.integers(2)
            canvas.swapaxes(0, axis)[edge:] = grey
            faces = faces[faces[:, 1 - axis] < edge]
        return self._relit(canvas), in_order(faces[sides(faces) >= SMALLEST - 2])

    def _background(self, side: int) -> Pixels:
        rng = self._rng
        if not self._backgrounds or rng.random() < 0.15:
            blotches: Pixels = rng.integers(256, size=(*rng.integers(1, 24, 2), 3), dtype=np.uint8)
            return cv2.resize(blotches, (side, side), interpolation=int(rng.integers(3)))
        pixels = self._backgrounds[rng.integers(len(self._backgrounds))].pixels()
        centre = rng.random(2) * pixels.shape[1::-1]
        turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), self._log_uniform(0.4, 2))
        matrix = np.column_stack([turn[:, :2], side / 2 - turn[:, :2] @ centre])
        return cv2.warpAffine(pixels, matrix, (side, side), borderMode=cv2.BORDER_REFLECT)

    def _paste(self, canvas: Pixels, faces: Floats, size: float, reach: float) -> Floats:
        """Paste a face of `size` px with `reach` face sides round its centre, if it hides none."""
        rng, side = self._rng, len(canvas)
        centre = side / 2 + rng.uniform(-1, 1, 2) * (side - size / 2) / 2
        patch = Box.around(np.array([centre - reach * size, centre + reach * size]))
        patch = patch.within(Box(0, 0, side, side)).rounded()
        if any(patch.within(box_of(face, share=2 / 3)).area for face in faces):
            return faces

        example = self._with_faces[rng.integers(len(self._with_faces))]
        chosen = rng.choice(len(example.faces), p=(s := sides(example.faces)) / s.sum())
        upturned = rng.random() < UPTURNED
        angle = rng.uniform(85, 275) if upturned else np.clip(rng.normal(0, 14), -45, 45)
        stretch = math.exp(rng.normal(0, 0.06)) ** np.array([1, -1])
        stretch[0] *= rng.choice([-1, 1])
        scales = size / s[chosen] * stretch
        turn = cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2] * scales
        shift = centre - turn @ example.faces[chosen, :2]
        _blend(canvas[patch.slices], example.pixels(), turn, shift - (patch.x, patch.y), reach < 2)

        points = np.delete(example.faces, [2, 3], axis=1).reshape(-1, 6, 2) @ turn.T + shift
        moved = np.column_stack(
            [points[:, 0], example.faces[:, 2:4] * abs(scales), points[:, 1:].reshape(-1, 10)]
        )
        shown = [not upturned and patch.holds(face[:2]) for face in moved]
        return np.vstack([faces, moved[shown]])

    def _relit(self, pixels: Pixels) -> Pixels:
        rng = self._rng
        if rng.random() < 0.25:
            pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.4, 1.3))
        night = rng.random() < 0.15
        if night:
            pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
        gains = self._log_uniform(0.4, 1.4) * np.exp(rng.normal(0, 0 if night else 0.08, 3))
        levels = np.linspace(0, 1, 256)[:, None] ** math.exp(rng.normal(0, 0.3)) * gains * 255
        haze = rng.exponential(10)
        pixels = cv2.LUT(pixels, (levels + haze).clip(0, 255).astype(np.uint8)[None])
        if rng.random() < 0.3:
            grain = rng.integers(rng.integers(2, 20), size=pixels.shape, dtype=np.uint8)
            pixels = cv2.add(pixels, grain)
        return pixels

    def _log_uniform(self, least: float, most: float) -> float:
        return math.exp(self._rng.uniform(math.log(least), math.log(most)))


def _blend(target: Pixels, source: Pixels, turn: Floats, shift: Floats, oval: bool) -> None:
    """Draw `source` over `target`, with soft edges, which would otherwise give a face away."""
    shift = shift + (turn.sum(1) - 1) / 2  # Labels count from a pixel's corner, OpenCV its middle.
    while abs(np.linalg.det(turn)) < 0.25 and min(source.shape[:2]) > 4:
        source = cv2.resize(source, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        turn, shift = 2 * turn, shift + turn.sum(1) / 2
    matrix, (height, width) = np.column_stack([turn, shift]), target.shape[:2]
    drawn = target.copy()
    cv2.warpAffine(source, matrix, (width, height), drawn, borderMode=cv2.BORDER_TRANSPARENT)
    if oval:
        y, x = (np.linspace(-1, 1, each, dtype=np.float32) ** 4 for each in (height, width))
        opacity = (2.5 * (1 - y[:, None] - x)).clip(0, 1)
        drawn = cv2.blendLinear(drawn, target, opacity, 1 - opacity)
    target[:] = drawn
