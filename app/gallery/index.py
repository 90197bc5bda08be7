"""Nearest-neighbour search over unit vectors. Not thread-safe: its owner takes the lock.

A small gallery is searched whole. In a large one, PQ codes give a shortlist. Either way, every
similarity that comes out is exact.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import faiss
import numpy as np
from numpy.typing import NDArray

from app.core.arrays import Floats
from app.gallery.pq_index import PQIndex

EXACT_UP_TO = 50_000  # faces
SHORTLIST = 128
GROWTH = 4096  # rows

# A label holds both numbers, so a search needs no second table to name the owner.
_FACE_BITS = 32


@dataclass(frozen=True)
class Hit:
    person: int
    similarity: float


class FaceIndex:
    """Faces and persons are known here by their numbers in the database."""

    def __init__(self, dimension: int) -> None:
        self.dimension = dimension
        self._size = 0
        self._vectors = np.empty((0, dimension), np.float32)
        self._labels = np.empty(0, np.int64)
        self._pq_index = PQIndex(dimension)

    def __len__(self) -> int:
        return self._size

    def add(self, persons: Sequence[int], faces: Sequence[int], vectors: Floats) -> None:
        rows = slice(self._size, self._size + len(vectors))
        if rows.stop > len(self._labels):
            # In place: the system remaps a large block and copies nothing. No view outlives a call.
            self._vectors.resize((rows.stop + GROWTH, self.dimension), refcheck=False)
            self._labels.resize(rows.stop + GROWTH, refcheck=False)
        self._vectors[rows], self._labels[rows] = vectors, _labels(persons, faces)
        self._pq_index.add(self._vectors[rows])
        self._size = rows.stop

    def remove(self, persons: Sequence[int], faces: Sequence[int]) -> None:
        doomed = np.isin(self._labels[: self._size], _labels(persons, faces))
        for row in np.flatnonzero(doomed)[::-1].tolist():
            self._size = last = self._size - 1
            self._vectors[row], self._labels[row] = self._vectors[last], self._labels[last]
            self._vectors[last] = 0
            self._pq_index.replace_with_last(row)

    def search(self, vector: Floats, faces: int) -> list[Hit]:
        """The owners of the nearest `faces` faces, once each, most similar first."""
        whole = self._size <= EXACT_UP_TO
        rows = (
            slice(self._size)
            if whole
            else self._pq_index.shortlist(vector, max(SHORTLIST, 2 * faces))
        )
        labels = self._labels[rows]
        if not len(labels):
            return []
        scores, places = faiss.knn(
            vector[None], self._vectors[rows], min(faces, len(labels)), faiss.METRIC_INNER_PRODUCT
        )
        best: dict[int, float] = {}
        for label, score in zip(labels[places[0]].tolist(), scores[0].tolist(), strict=True):
            best.setdefault(label >> _FACE_BITS, min(score, 1))
        return [Hit(person, similarity) for person, similarity in best.items()]

    def rows_of(self, persons: Sequence[int]) -> NDArray[np.intp]:
        owners = self._labels[: self._size if persons else 0] >> _FACE_BITS
        return np.flatnonzero(np.isin(owners, persons))

    def sample(self, size: int, without: Sequence[int] = ()) -> tuple[Floats, NDArray[np.int64]]:
        """One face each of so many people, evenly spread, and those people."""
        rows = np.delete(np.arange(len(self)), self.rows_of(without))
        rows = rows[np.linspace(0, len(rows) - 1, min(8 * size, len(rows)), dtype=np.int64)]
        firsts = np.unique(self._labels[rows] >> _FACE_BITS, return_index=True)[1]
        rows = rows[firsts[np.linspace(0, len(firsts) - 1, min(size, len(firsts)), dtype=np.int64)]]
        return self._vectors[rows], self._labels[rows] >> _FACE_BITS


def _labels(persons: Sequence[int], faces: Sequence[int]) -> NDArray[np.int64]:
    return np.asarray(np.array(persons, np.int64) << _FACE_BITS | np.array(faces, np.int64))
