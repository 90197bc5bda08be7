"""A simulated person in front of a camera, who does what they are told."""

from pathlib import Path

import httpx2
import numpy as np

from bench.data import read, with_grain
from bench.heads import DIRECTIONS, SimulatedFace
from bench.server import send

STRIDE, FURTHEST = 5, 5  # degrees a frame, and strides


class Actor:
    def __init__(
        self, client: httpx2.Client, photo: Path, kind: str = "head", seed: int = 1
    ) -> None:
        self.portrait, self._rng = photo.read_bytes(), np.random.default_rng(seed)
        face = send(client, "detect", self.portrait).json()["faces"][0]
        self._puppet = SimulatedFace.of(kind, read(photo), np.array(face["landmarks"]), self._rng)
        self._pose = np.zeros(2)
        self._frames: dict[tuple[float, float], bytes] = {}

    def frame(self, prompt: str | None, strides: float = 1) -> bytes:
        """The next frame, so many strides nearer to what is asked."""
        way = np.multiply(DIRECTIONS.get(prompt or "", 0), FURTHEST) - self._pose
        self._pose += way.clip(-strides, strides)
        return self.posed(*self._pose)

    def posed(self, left: float, up: float) -> bytes:
        """In strides."""
        if (left, up) not in self._frames:
            self._frames[left, up] = self._puppet.frame(left * STRIDE, up * STRIDE, self._rng)
        return with_grain(self._frames[left, up])
