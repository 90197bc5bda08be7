"""YuNet: one pass of the detector over one picture."""

from itertools import chain

import cv2
import numpy as np

from app.arrays import Pixels
from app.faces.face import Box, Face
from app.inference.manifest import DetectorManifest
from app.inference.registry import Model

STRIDES = (8, 16, 32)


def run_yunet(model: Model[DetectorManifest], pixels: Pixels) -> list[Face]:
    """The faces of about 10 to 300 px in `pixels`, most of them several times over."""
    height, width = pixels.shape[:2]
    padded = cv2.copyMakeBorder(pixels, 0, -height % 32, 0, -width % 32, cv2.BORDER_CONSTANT)
    outputs = model.network(padded)

    rows = []
    for level, stride in enumerate(STRIDES):
        classes, objects, boxes, points = (output[0] for output in outputs[level::3])
        scores = np.sqrt(classes[:, 0] * objects[:, 0])
        hits = np.flatnonzero(scores >= model.manifest.candidate_score)
        if not len(hits):
            continue
        cells = np.stack(np.divmod(hits, padded.shape[1] // stride)[::-1], axis=1)
        sizes = np.exp(boxes[hits, 2:]) * stride
        corners = (cells + boxes[hits, :2]) * stride - sizes / 2
        landmarks = (np.tile(cells, 5) + points[hits]) * stride
        rows.append(np.column_stack([corners, sizes, scores[hits], landmarks]))
    return [
        Face(Box(*row[:4].tolist()), float(row[4]), row[5:].reshape(5, 2)) for row in chain(*rows)
    ]
