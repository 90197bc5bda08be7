"""Names for the arrays that pass between packages."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs erase dtypes, so these two document more than they check.
type Pixels = NDArray[Any]  # uint8; (height, width, 3) in RGB order, or (height, width)
type Floats = NDArray[Any]


def unit(vectors: Floats) -> Floats:
    """Scale to length one along the last axis."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), np.float32)


def cosine(first: Floats, second: Floats) -> float:
    return float(unit(first.ravel()) @ unit(second.ravel()))


def evenly[T](items: Sequence[T], most: int) -> list[T]:
    """Spread from the first to the last."""
    return [items[i] for i in np.linspace(0, len(items) - 1, min(most, len(items)), dtype=int)]
