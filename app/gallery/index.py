"""Exact nearest-neighbour search over unit vectors. Not thread-safe: its owner takes the lock."""

from collections.abc import Sequence
from dataclasses import dataclass

import faiss
import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats

# A Faiss label holds both numbers, so a search needs no second table to name the owner.
_FACE_BITS = 32


@dataclass(frozen=True)
class Hit:
    person: int
    similarity: float


class FaceIndex:
    """Faces and persons are known here by their row numbers."""

    def __init__(self, dimension: int) -> None:
        self.dimension = dimension
        self._vectors = faiss.IndexFlatIP(dimension)
        self._index = faiss.IndexIDMap(self._vectors)

    def __len__(self) -> int:
        return int(self._index.ntotal)

    def add(self, persons: Sequence[int], faces: Sequence[int], vectors: Floats) -> None:
        self._index.add_with_ids(vectors, _labels(persons, faces))

    def remove(self, persons: Sequence[int], faces: Sequence[int]) -> None:
        self._index.remove_ids(faiss.IDSelectorBatch(_labels(persons, faces)))

    def search(self, vector: Floats, faces: int) -> list[Hit]:
        """The owners of the nearest `faces` faces, once each, most similar first."""
        scores, labels = self._index.search(vector[None], faces)
        best: dict[int, float] = {}
        for label, score in zip(labels[0].tolist(), scores[0].tolist(), strict=True):
            if label >= 0:
                best.setdefault(label >> _FACE_BITS, min(score, 1))
        return [Hit(person, similarity) for person, similarity in best.items()]

    def sample(self, size: int) -> tuple[Floats, NDArray[np.int64]]:
        """Evenly spread vectors, and their owners."""
        rows = np.linspace(0, len(self) - 1, min(size, len(self)), dtype=np.int64)
        labels = np.array([self._index.id_map.at(row) for row in rows.tolist()], np.int64)
        return self._vectors.reconstruct_batch(rows), labels >> _FACE_BITS


def _labels(persons: Sequence[int], faces: Sequence[int]) -> NDArray[np.int64]:
    return np.asarray(np.array(persons, np.int64) << _FACE_BITS | np.array(faces, np.int64))
