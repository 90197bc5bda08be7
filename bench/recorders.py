"""What video recorders do to a picture, simulated on LFW's photos, whose face is about 110 px."""

from collections.abc import Callable

import cv2
import numpy as np

from app.core.arrays import Pixels
from app.vision.photos import to_jpeg


def _small(pixels: Pixels, factor: float) -> Pixels:
    return cv2.resize(pixels, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)


def _night(pixels: Pixels) -> Pixels:
    """Infrared is nearest to the red channel. It is soft and noisy."""
    grey = cv2.GaussianBlur(_small(pixels, 0.7)[..., 0], (0, 0), 0.8)
    noisy: Pixels = 0.8 * grey + np.random.default_rng(0).normal(10, 6, grey.shape)
    return cv2.cvtColor(noisy.clip(0, 255).astype(np.uint8), cv2.COLOR_GRAY2RGB)


def _boxed(pixels: Pixels) -> Pixels:
    drawn = cv2.rectangle(pixels.copy(), (72, 58), (178, 192), (255, 120, 0), 2)
    cv2.rectangle(drawn, (72, 42), (190, 58), (255, 120, 0), cv2.FILLED)
    return cv2.putText(drawn, "person 87%", (75, 54), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (0, 0, 0))


CHANGES: dict[str, Callable[[Pixels], Pixels]] = {
    "as it is": lambda pixels: pixels,
    "a tight crop": lambda pixels: pixels[66:188, 76:174],
    "night vision": _night,
    "a drawn box": _boxed,
    "squeezed": lambda pixels: cv2.resize(pixels, (130, 190), interpolation=cv2.INTER_AREA),
    "a face of 40 px": lambda pixels: _small(pixels, 0.36),
    "a face of 28 px": lambda pixels: _small(pixels, 0.25),
    "a face of 18 px": lambda pixels: _small(pixels, 0.16),
    "in motion": lambda pixels: cv2.blur(pixels, (13, 3)),
    "out of focus": lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 3.5),
}


def as_sent(pixels: Pixels, change: str) -> bytes:
    return to_jpeg(CHANGES[change](pixels), quality=70)
