"""Turn an aligned face into a vector. Vectors of one person point the same way."""

from dataclasses import dataclass

import numpy as np

from app.arrays import Floats, Pixels, unit
from app.faces.exposure import compensate
from app.inference.manifest import EmbedderManifest
from app.inference.registry import Model


@dataclass(frozen=True, eq=False)
class Embedding:
    vector: Floats  # of unit length
    distinctness: float  # 0 to 1: how much of a face the model could make out


def embed(embedder: Model[EmbedderManifest], aligned: Pixels) -> Embedding:
    raw = embedder.network(compensate(aligned))[0][0]
    strength = embedder.manifest.strength
    distinctness = np.interp(np.linalg.norm(raw), (strength.poor, strength.good), (0, 1))
    return Embedding(unit(raw), float(distinctness))
