"""Labelled faces, read from a folder that has a folder of crops for each expression."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from tqdm import tqdm

from app.core.arrays import Pixels
from app.core.errors import Invalid, Refusal
from app.core.text import fold
from app.vision.faces.expression import LABELS, SIDE, resize_crop
from app.vision.folders import images_by_folder
from app.vision.photos import Photo

# A label's folder starts with one of these, so "Anger", "happiness" and "surprised" will do.
STEMS = ("ang", "disgust", "fear", "happ", "neutral", "sad", "surpris")
HELD_OUT = 16  # One face in so many chooses the checkpoint, and is never taught.


@dataclass(frozen=True, eq=False)
class Examples:
    faces: Pixels  # (N, 48, 48)
    labels: NDArray[np.int64]  # places in LABELS

    def split(self) -> tuple[Examples, Examples]:
        """Taught and held out. Pixels decide, so copies of one picture fall on the same side."""
        spare = np.array([hashlib.sha256(face).digest()[0] % HELD_OUT == 0 for face in self.faces])
        taught, held_out = (Examples(self.faces[at], self.labels[at]) for at in (~spare, spare))
        return taught, held_out

    def tensors(self) -> tuple[Tensor, Tensor]:
        return torch.from_numpy(self.faces)[:, None].float(), torch.from_numpy(self.labels)

    def digest(self) -> str:
        return hashlib.sha256(self.faces.tobytes() + self.labels.tobytes()).hexdigest()


def read_labelled(folder: Path) -> Examples:
    paths = [
        (path, _label(each)) for each, images in images_by_folder(folder).items() for path in images
    ]
    if not paths:
        raise Invalid("no_faces", f"{folder} needs folders of faces named {', '.join(LABELS)}.")
    faces, labels = [], []
    for path, label in tqdm(paths, "Reading"):
        try:
            pixels = Photo(path.read_bytes()).view().pixels
        except Refusal as refusal:
            tqdm.write(f"Skipped {path}: {refusal}")
        else:
            faces.append(cv2.cvtColor(resize_crop(pixels, SIDE), cv2.COLOR_RGB2GRAY))
            labels.append(label)
    return Examples(np.array(faces), np.array(labels, np.int64))


def _label(folder: Path) -> int:
    for label, stem in enumerate(STEMS):
        if fold(folder.name).startswith(stem):
            return label
    raise Invalid("unknown_label", f"{folder} is not named for one of {', '.join(LABELS)}.")
