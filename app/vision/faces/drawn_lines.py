"""Remove the boxes that a recorder draws round people, which look like the edge of a phone."""

from dataclasses import replace

import cv2
import numpy as np

from app.core.arrays import Pixels
from app.vision.faces.detected import DetectedFace

REACH = 5  # px; a drawn line is thinner than this
CONTRAST = 25  # levels by which it differs from what lies on both sides
STEADY = 40  # levels by which its colour may vary
SHORTEST = 0.8  # face sides


def without_lines(detected: DetectedFace) -> DetectedFace | None:
    """Paint out the drawn lines.

    None if there are none.

    A drawn line is thin, of one colour, and keeps to one row or column of pixels, with the scene
    going on unchanged behind it. The edge of a print or a phone parts two different scenes.
    """
    length = round(SHORTEST * detected.seen.box.side)
    pixels = detected.pixels
    if not (rows := _drawn_rows(pixels, length)).any():
        return None
    if not (columns := _drawn_rows(cv2.transpose(pixels), length)).any():
        return None
    drawn = cv2.dilate(cv2.max(rows, cv2.transpose(columns)), np.ones((REACH, REACH), np.uint8))
    return replace(detected, pixels=cv2.inpaint(pixels, drawn, 2, cv2.INPAINT_TELEA))


def _drawn_rows(pixels: Pixels, length: int) -> Pixels:
    padded = cv2.copyMakeBorder(pixels, REACH, REACH, 0, 0, cv2.BORDER_REPLICATE)
    above, below = padded[: -2 * REACH], padded[2 * REACH :]
    contrast = cv2.min(_difference(pixels, above), _difference(pixels, below))
    standing_out = contrast > np.maximum(_difference(above, below), CONTRAST)
    drawn = np.zeros(pixels.shape[:2], np.uint8)
    counts = cv2.reduce(standing_out.view(np.uint8), 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S)
    for y in np.flatnonzero(counts > 0.6 * length):
        colour = np.median(pixels[y, standing_out[y]], axis=0)
        alike = (np.abs(pixels[y] - colour).max(axis=1) < STEADY).astype(np.uint8)[None]
        runs = cv2.morphologyEx(alike, cv2.MORPH_OPEN, np.ones((1, length | 1), np.uint8))[0]
        if runs.any() and standing_out[y, runs > 0].mean() > 0.6:
            drawn[y] = runs
    return drawn


def _difference(one: Pixels, other: Pixels) -> Pixels:
    """In the channel that differs most."""
    red, green, blue = cv2.split(cv2.absdiff(one, other))
    return cv2.max(red, cv2.max(green, blue))
