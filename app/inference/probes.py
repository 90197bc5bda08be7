"""Fixed pictures on which builds of a model are timed and compared."""

import cv2
import numpy as np

from app.core.arrays import Pixels
from app.inference.manifest import Manifest

SIDE = 112
# Ovals of a face as it lies in an aligned crop: centre, radii, and brightness beside the skin's.
FEATURES = [
    ((56, 64), (42, 52), 1.0),
    ((56, 66), (5, 12), 1.1),
    ((56, 78), (9, 2), 0.6),
    ((56, 92), (15, 4), 0.65),
    ((56, 92), (14, 1), 0.3),
    *(((x, 42), (11, 2), 0.35) for x in (37, 75)),
    *(((x, 52), (9, 5), 0.7) for x in (38, 74)),
    *(((x, 52), (6, 2), 1.2) for x in (38, 74)),
    *(((x, 52), (3, 3), 0.15) for x in (38, 74)),
]


def probes(manifest: Manifest, count: int = 4) -> list[Pixels]:
    """Drawn faces. Activation ranges were measured on faces, so only these test them fairly."""
    extent = manifest.input.extent or (320, 320)
    rng = np.random.default_rng(0)
    return [cv2.resize(_face(rng), extent) for _ in range(count)]


def _face(rng: np.random.Generator) -> Pixels:
    def blotches(count: int, depth: float) -> Pixels:
        coarse = rng.normal(1, depth, (count, count))
        return cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)

    shade = np.full((SIDE, SIDE), 0.3)
    for centre, radii, brightness in FEATURES:
        cv2.ellipse(shade, centre, radii, 0, 0, 360, brightness, cv2.FILLED)
    shade = cv2.GaussianBlur(shade, (0, 0), 1.2) * blotches(4, 0.1) * blotches(28, 0.04)
    skin = rng.uniform(0.5, 1) * np.array([215, 165, 140])
    return np.asarray((shade[..., None] * skin).clip(0, 255), np.uint8)
