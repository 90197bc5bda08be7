"""YuNet, of either size. It sees faces of about 10 to 300 px."""

from collections.abc import Iterator

import numpy as np

from app.arrays import Floats

PADDING = 0
STRIDES = (8, 16, 32)


def decode(outputs: list[Floats], width: int, min_score: float) -> Iterator[Floats]:
    for level, stride in enumerate(STRIDES):
        classes, objects, boxes, points = (output[0] for output in outputs[level::3])
        scores = np.sqrt(classes[:, 0] * objects[:, 0])
        hits = np.flatnonzero(scores >= min_score)
        if len(hits):
            cells = np.stack(np.divmod(hits, width // stride)[::-1], axis=1)
            centres, sizes = (cells + boxes[hits, :2]) * stride, np.exp(boxes[hits, 2:]) * stride
            landmarks = (np.tile(cells, 5) + points[hits]) * stride
            yield np.column_stack([centres, sizes, scores[hits], landmarks])
