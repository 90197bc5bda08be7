"""The public data sets, as `docs/benchmarks.md` lays them out."""

import io
import random
import statistics
import timeit
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from app.core.arrays import Pixels
from app.vision.faces.face import Box
from app.vision.photos import to_jpeg

CLIENTS = 4
GRAIN = np.random.default_rng(0)


def in_parallel[T, R](job: Callable[[T], R], items: Iterable[T]) -> list[R]:
    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(job, items))


def median_ms[T](job: Callable[[T], object], items: Iterable[T]) -> float:
    """One at a time."""
    return 1000 * statistics.median(timeit.timeit(partial(job, item), number=1) for item in items)


def show(title: str, outcomes: Sequence[str]) -> None:
    print(f"{title} ({len(outcomes)})")
    for name, count in Counter(outcomes).most_common():
        print(f"  {count / len(outcomes):7.2%} {count:5}  {name}")


def photos(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.jpg"))


def posed(sitting: Path, direction: str, degrees: int) -> Path:
    """A photo of Pointing'04. Its pan is positive to the person's right."""
    tilt, pan = {"left": (0, -1), "right": (0, 1), "up": (1, 0), "down": (-1, 0)}[direction]
    return sitting / f"tilt{tilt * degrees:+}_pan{pan * degrees:+}.jpg"


def read(path: Path) -> Pixels:
    return np.asarray(Image.open(path).convert("RGB"))


def with_grain(image: bytes) -> bytes:
    """As a running camera would give it: never quite the same twice."""
    pixels = np.asarray(Image.open(io.BytesIO(image)).convert("RGB"))
    grain = GRAIN.integers(-3, 4, (*pixels.shape[:2], 1), dtype=np.int16)
    return to_jpeg((pixels + grain).clip(0, 255).astype(np.uint8))


def phone_sized(path: Path) -> bytes:
    """12 MP, with sensor noise so that the file is as costly to decode as a real one."""
    large = cv2.resize(read(path), (4000, 3000), interpolation=cv2.INTER_CUBIC)
    noise = np.random.default_rng(0).normal(0, 3, (3000, 4000, 1)).astype(np.float32)
    return to_jpeg((large + noise).clip(0, 255).astype(np.uint8))


def central(answer: dict[str, Any]) -> dict[str, Any] | None:
    """The face that an LFW photo is of: the one nearest the centre."""
    middle = Box(0, 0, **answer["image"]).centre
    return min(
        answer["faces"],
        key=lambda face: float(np.linalg.norm(Box(**face["box"]).centre - middle)),
        default=None,
    )


@dataclass(frozen=True)
class OpenSet:
    """LFW, split for a search. A photo's person is its folder's name."""

    gallery: list[Path]  # one for each enrolled person
    members: list[Path]  # their other photos
    strangers: list[Path]

    @classmethod
    def of(cls, data: Path, size: int = 1000, seed: int = 0) -> OpenSet:
        people = [photos(folder) for folder in sorted((data / "lfw").iterdir()) if folder.is_dir()]
        shuffler = random.Random(seed)
        for each in [*people, people]:
            shuffler.shuffle(each)  # type: ignore[arg-type]
        return cls(
            gallery=[own[0] for own in people[:size]],
            members=[photo for own in people[:size] for photo in own[1:]],
            strangers=[photo for own in people[size:] for photo in own],
        )
