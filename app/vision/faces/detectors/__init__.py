"""One pass of a detector over one picture. Each family has a file that decodes its outputs."""

import cv2

from app.core.arrays import Pixels
from app.inference.manifest import DetectorManifest
from app.inference.registry import Model
from app.vision.faces.detectors import yolov5, yunet
from app.vision.faces.face import Box, Face

type Detector = Model[DetectorManifest]

FAMILIES = {"yunet": (yunet.decode, yunet.PADDING), "yolov5": (yolov5.decode, yolov5.PADDING)}


def run_detector(model: Detector, pixels: Pixels) -> list[Face]:
    """Run one pass of the detector. `pixels` must fit an input of fixed size."""
    manifest, (height, width) = model.manifest, pixels.shape[:2]
    decode, grey = FAMILIES[manifest.family]
    wide, high = manifest.input.extent or (width + -width % 32, height + -height % 32)
    padded = cv2.copyMakeBorder(
        pixels, 0, high - height, 0, wide - width, cv2.BORDER_CONSTANT, value=(grey,) * 3
    )
    # A row is the box's centre and size, the score, and the five landmarks.
    rows = decode(model.network(padded), wide, high, manifest.candidate_score)
    rows[:, :2] -= rows[:, 2:4] / 2
    kept = cv2.dnn.NMSBoxes(rows[:, :4].tolist(), rows[:, 4].tolist(), 0, manifest.max_overlap)
    return [
        Face(Box(*rows[i, :4].tolist()), float(rows[i, 4]), rows[i, 5:].reshape(5, 2)) for i in kept
    ]
