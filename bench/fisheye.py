"""Fit our YOLOv5 detector to frames that are distorted as by a fisheye lens.

A frame is nine LFW photos. The detector in use labels them before they are distorted, and no person
is in both the frames that train and those that are held out.
"""

import subprocess
import tempfile
from pathlib import Path

import cv2
import numpy as np
import typer

from app.core.arrays import Floats
from app.core.settings import Settings
from app.inference.registry import Registry
from app.training.detector.folder import found_faces
from app.vision.faces.face import Box
from app.vision.photos import Photo, to_jpeg
from bench.data import read
from bench.detector_data import TAUGHT_FOLDS
from bench.pairs import read_pairs
from bench.server import COMMAND

PHOTO, SCENE, FRAME = 250, 750, 640  # px
FOCAL = 170  # px in the scene, for a view of 130° from edge to edge
ZOOM = FRAME / 2 / np.arctan(SCENE / 2 / FOCAL)  # px in the frame for each radian
_OUTLINE = np.exp(2j * np.pi * np.arange(24) / 24).view(float).reshape(-1, 2) / 2


def distorted(points: Floats) -> Floats:
    """From the scene to the frame, by the equidistant projection."""
    offsets = points - SCENE / 2
    radii = np.linalg.norm(offsets, axis=-1, keepdims=True) + 1e-9
    return np.asarray(FRAME / 2 + offsets / radii * ZOOM * np.arctan(radii / FOCAL))


def write_frames(paths: list[Path], folder: Path, part: str) -> None:
    detector = Registry(Settings()).detector
    offsets = np.dstack(np.meshgrid(*[np.arange(FRAME) + 0.5 - FRAME / 2] * 2))
    radii = np.linalg.norm(offsets, axis=2, keepdims=True)
    sources = SCENE / 2 - 0.5 + offsets / radii * FOCAL * np.tan(np.minimum(radii / ZOOM, 1.5))
    across, down = cv2.split(sources.astype(np.float32))
    for kind in "images", "labels":
        (folder / kind / part).mkdir(parents=True)
    for number in range(len(paths) // 9):
        scene, lines = np.zeros((SCENE, SCENE, 3), np.uint8), []
        for place, path in enumerate(paths[number :: len(paths) // 9][:9]):
            y, x = (PHOTO * each for each in divmod(place, 3))
            scene[y : y + PHOTO, x : x + PHOTO] = read(path)
            for face in found_faces(detector, Photo(path.read_bytes())):
                box = Box.around(distorted(face[:2] + _OUTLINE * face[2:4] + (x, y)))
                landmarks = distorted(face[4:].reshape(5, 2) + np.array([x, y]))
                values = np.r_[box.centre, box.width, box.height, landmarks.ravel()] / FRAME
                lines.append(" ".join(["0", *(f"{each:.5f}" for each in values.clip(0, 1))]))
        soft = cv2.GaussianBlur(scene, (0, 0), 0.7)
        frame = cv2.remap(soft, across, down, cv2.INTER_LINEAR)
        (folder / "images" / part / f"{number}.jpg").write_bytes(to_jpeg(frame))
        (folder / "labels" / part / f"{number}.txt").write_text("\n".join(lines))


def main(data: Path, steps: int = 1000) -> None:
    pairs, folds = read_pairs(data / "lfw")
    taught = len(pairs) * TAUGHT_FOLDS // folds
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for part, chosen, most in ("train", pairs[:taught], 1350), ("val", pairs[taught:], 450):
            write_frames(
                sorted({path for pair in chosen for path in pair})[:most], folder / "set", part
            )
        line = ["train", "detector", "set", "--steps", str(steps)]
        subprocess.run([COMMAND, *line], cwd=folder, check=True)


if __name__ == "__main__":
    typer.run(main)
