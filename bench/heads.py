"""Simulated footage: one photo, moved as a head or as a picture.

The shapes are drawn at random, and none is the average head that the service assumes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from app.core.arrays import Floats, Pixels
from app.vision.faces.align import TEMPLATE, similarity_transform
from app.vision.photos import to_jpeg

DIRECTIONS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}
PICTURES = ("tilted", "slid", "bent", "bent slantwise", "creased", "rippled")
COARSE = 4  # The motion is worked out at every fourth pixel.


@dataclass(frozen=True)
class SimulatedFace:
    pixels: Pixels
    centre: Floats  # of the face, in px
    unit: float  # the distance between the eyes, in px
    depth: Floats  # towards the camera, in units
    moving: Floats | float  # 1 where a pixel moves with the face, 0 where it stays
    turns: bool = True

    @classmethod
    def of(cls, kind: str, pixels: Pixels, landmarks: Floats, rng: Generator) -> SimulatedFace:
        """`kind` is "head", "dome" (an egg with no nose), "cone", or one of `PICTURES`."""
        placement = similarity_transform(TEMPLATE, landmarks)
        centre = placement @ (56, 62, 1)
        unit = float(np.hypot(*placement[0, :2])) * 35.2
        x, y = _grid(pixels, centre, unit)

        if kind in ("head", "dome"):
            radius = np.hypot(x / rng.uniform(1.15, 1.35), y / rng.uniform(1.6, 1.9))
            depth = rng.uniform(0.9, 1.3) * np.sqrt(np.clip(1 - radius**2, 0, 1))
            if kind == "head":
                nose, *eyes = (landmarks[[2, 0, 1]] - centre) / unit
                depth += rng.uniform(0.2, 0.4) * _bump(x, y, nose, (0.18, 0.3))
                depth -= sum(rng.uniform(0, 0.1) * _bump(x, y, eye, (0.25, 0.18)) for eye in eyes)
            smooth = cv2.GaussianBlur(depth, (0, 0), unit / 20 / COARSE)
            return cls(pixels, centre, unit, smooth, np.clip((1.5 - radius) * 2, 0, 1))

        angle = rng.uniform(0, np.pi) if kind != "bent" else rng.choice([0, 0, np.pi / 2])
        along = np.clip(x * np.cos(angle) + y * np.sin(angle), -2, 2)
        depth = {
            "creased": -rng.uniform(0.2, 0.7) * np.abs(np.clip(x - rng.normal(0, 0.1), -2, 2)),
            "cone": -rng.uniform(0.2, 0.6) * np.minimum(np.hypot(x, y - 0.2), 2.5),
            "rippled": rng.uniform(0.1, 0.3) * np.cos(along * rng.uniform(1.5, 3.5)),
        }.get(kind, -rng.uniform(0.15, 0.45) * along**2 * kind.startswith("bent"))
        return cls(pixels, centre, unit, depth, 1, turns=kind != "slid")

    def frame(self, yaw: float, pitch: float, rng: Generator, distance: float = 9) -> bytes:
        """Turned by degrees to its own left and upwards, `distance` units from the camera."""
        x, y = _grid(self.pixels, self.centre, self.unit)
        if self.turns:
            near = 1 - self.depth / distance
            rotation = cv2.Rodrigues(np.radians([pitch, yaw, rng.normal(0, 1)]))[0]
            points = np.stack([x * near, y * near, self.depth], axis=-1) @ rotation.T
            landed = points[..., :2] / np.maximum(1 - points[..., 2:] / distance, 0.3)
            shift = landed - np.stack([x, y], axis=-1)
        else:
            shift = np.broadcast_to(np.array([yaw, -pitch]) / 40, (*x.shape, 2))
        shift = (shift * np.asarray(self.moving)[..., None] * self.unit / COARSE).astype(np.float32)

        # Find where each pixel came from, by damped fixed-point steps.
        here = _places(x.shape)
        source = here.copy()
        for _ in range(25):
            source += 0.5 * (here - _sample(shift, source) - source)
        height, width = self.pixels.shape[:2]
        back = cv2.resize(source - here, (width, height)) * COARSE + rng.normal(0, 1, 2)
        full = _places((height, width)) + back
        grain = 1.5 * rng.standard_normal((height, width, 1), np.float32)
        moved = _sample(self.pixels, full.astype(np.float32), cv2.INTER_CUBIC) + grain
        return to_jpeg(moved.round().clip(0, 255).astype(np.uint8))

    def perform(self, steps: Sequence[str], rng: Generator, reach: float = 1) -> list[bytes]:
        """Frames of these movements, made as loosely as people make them."""
        swing = [(1,), (0.6, 1), (0.5, 1, 0.5), (0.4, 0.8, 1, 0.6)][rng.integers(4)]
        poses = [np.zeros(2)]
        for step in steps:
            peak = DIRECTIONS[step] * rng.uniform((15, 12), (30, 22)) * reach + rng.normal(0, 2, 2)
            poses += [peak * share for share in swing] + [rng.normal(0, 1.5, 2)]
        return [self.frame(yaw, pitch, rng) for yaw, pitch in poses]


def _grid(pixels: Pixels, centre: Floats, unit: float) -> tuple[Floats, Floats]:
    rows, columns = (np.indices(np.array(pixels.shape[:2]) // COARSE) + 0.5) * COARSE
    return (columns - centre[0]) / unit, (rows - centre[1]) / unit


def _places(shape: tuple[int, ...]) -> Floats:
    """Each pixel's own (x, y)."""
    return np.ascontiguousarray(np.indices(shape, np.float32)[::-1].transpose(1, 2, 0))


def _bump(x: Floats, y: Floats, at: Floats, spread: tuple[float, float]) -> Floats:
    return np.asarray(
        np.exp(-(((x - at[0]) / spread[0]) ** 2 + ((y - at[1]) / spread[1]) ** 2) / 2)
    )


def _sample(image: Floats, at: Floats, interpolation: int = cv2.INTER_LINEAR) -> Floats:
    return cv2.remap(image, at[..., 0], at[..., 1], interpolation, borderMode=cv2.BORDER_REPLICATE)
