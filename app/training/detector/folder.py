"""Read a folder of pictures with their labels, and hold some of them out."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from app.core.arrays import Floats
from app.core.errors import Invalid, Refusal
from app.training.detector.examples import COLUMNS, Example, in_order
from app.training.detector.labels import read_labelme, read_yolo
from app.vision.faces.detect import find_all
from app.vision.faces.detectors import Detector
from app.vision.faces.scan import FAR
from app.vision.folders import images_under, read_upload
from app.vision.photos import Photo, to_jpeg

HELD_OUT = 10  # One picture in so many, unless there is a `val` folder.
VALIDATION, TEST = r"val(id|idation)?\d*", r"test(ing)?\d*"  # names of folders
LABEL_FOLDERS = ("labels", "annotations")


@dataclass(frozen=True)
class DataSet:
    taught: list[Example]
    held_out: list[Example]
    labels: str  # where they came from

    def digest(self) -> str:
        total = hashlib.sha256()
        for each in self.taught:
            total.update(each.jpeg + each.faces.round().tobytes())
        return total.hexdigest()


def read_data_set(folder: Path, current: Callable[[], Detector]) -> DataSet:
    """Labels are YOLO's, else LabelMe's, else those of the `current` detector."""
    folder = folder.absolute()
    paths = [path for path in images_under(folder) if not _is_in(TEST, path.relative_to(folder))]
    # The folder may itself be `images`, or lie in it, with the labels beside that.
    above = [each.parent for each in (folder, folder.parent) if each.name.casefold() == "images"]
    beside = [
        each for top in above for each in top.iterdir() if each.name.casefold() in LABEL_FOLDERS
    ]
    files = {_key(path): path for top in (folder, *beside) for path in top.rglob("*")}
    yolo, labelme = (
        {path: files[key] for path in paths for key in _label_keys(path, suffix) if key in files}
        for suffix in (".txt", ".json")
    )
    if labelme and not yolo and len(labelme) < len(paths):
        tqdm.write(f"Left out {len(paths) - len(labelme)} pictures that have no LabelMe file.")
        paths = list(labelme)

    def faces(path: Path, photo: Photo) -> Floats:
        if yolo:  # In this layout, a picture with no file has no face.
            return read_yolo(yolo[path]) if path in yolo else np.empty((0, COLUMNS))
        if labelme:
            return read_labelme(labelme[path], photo.width, photo.height)
        return np.asarray(found_faces(current(), photo) / np.tile([photo.width, photo.height], 7))

    examples = {}
    for path in tqdm(paths, "Reading", unit="picture"):
        try:
            photo = Photo(read_upload(path))
            pixels = photo.view(FAR / max(photo.width, photo.height)).pixels
        except Refusal as refusal:
            tqdm.write(f"Skipped {path}: {refusal}")
            continue
        if (shrink := FAR / max(pixels.shape)) < 1:
            pixels = cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        marked = in_order(faces(path, photo) * np.tile(pixels.shape[1::-1], 7))
        examples[path.relative_to(folder)] = Example(to_jpeg(pixels), marked)

    source = "YOLO labels" if yolo else "LabelMe labels" if labelme else "model-labelled"
    data = DataSet(*_split(examples), source)
    for part, name in (data.taught, "to train on"), (data.held_out, "to hold out"):
        if not any(len(each.faces) for each in part):
            raise Invalid(
                "too_few_faces",
                f"{folder} has no face {name} ({source}). Add more pictures with faces.",
            )
    return data


def found_faces(detector: Detector, photo: Photo) -> Floats:
    """As the service finds them, in px."""
    faces = (each.as_sent[1] for each in find_all(detector, photo))
    rows = [np.r_[f.box.centre, f.box.width, f.box.height, f.landmarks.ravel()] for f in faces]
    return np.reshape(rows, (-1, COLUMNS))


def _split(examples: dict[Path, Example]) -> tuple[list[Example], list[Example]]:
    spare = {path for path in examples if _is_in(VALIDATION, path)}
    if not spare:  # Frames come in runs, so a run is held out whole, and not every tenth frame.
        ordered, run = list(examples), min(max(len(examples) // (4 * HELD_OUT), 1), 25)
        spare = {path for place, path in enumerate(ordered) if place // run % HELD_OUT == 1}
    taught = [each for path, each in examples.items() if path not in spare]
    return taught, [each for path, each in examples.items() if path in spare]


def _is_in(folder_name: str, path: Path) -> bool:
    return any(re.fullmatch(folder_name, part) for part in _key(path.parent))


def _key(path: Path) -> tuple[str, ...]:
    return tuple(part.casefold() for part in path.parts)


def _label_keys(picture: Path, suffix: str) -> list[tuple[str, ...]]:
    """Beside the picture, or with `labels` in place of the last `images` of its path."""
    beside = _key(picture.with_suffix(suffix))
    places = [place for place, part in enumerate(beside) if part == "images"]
    return [
        beside,
        *((*beside[:at], name, *beside[at + 1 :]) for at in places[-1:] for name in LABEL_FOLDERS),
    ]
