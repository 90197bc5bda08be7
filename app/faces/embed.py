"""Turn an aligned face into a vector. Vectors of one person point the same way."""

from app.arrays import Floats, Pixels, unit
from app.inference.manifest import EmbedderManifest
from app.inference.registry import Model


def embed(embedder: Model[EmbedderManifest], aligned: Pixels) -> Floats:
    return unit(embedder.network(aligned)[0][0])
