"""Read a folder of pictures with their labels, and hold some of them out."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from app.core.arrays import Floats
from app.core.errors import Invalid, Refusal
from app.training.detector.examples import COLUMNS, Example, in_order, place_of
from app.training.detector.label_files import TEST, VALIDATION, is_in, is_yolo, label_files
from app.training.detector.labels import read_labelme, read_yolo
from app.vision.faces.detect import find_all
from app.vision.faces.detectors import Detector
from app.vision.faces.scan import FAR
from app.vision.folders import images_under, read_upload
from app.vision.photos import Photo, to_jpeg

HELD_OUT = 10  # One picture in so many, unless there is a `val` folder.
MODEL_LABELLED = "model-labelled"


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
    """What no file marks, be it the faces or only their landmarks, the `current` detector does."""
    folder = folder.absolute()
    paths = images_under(folder)
    files = label_files(folder, paths)
    paths = _without(paths, "in a test folder", lambda p: is_in(TEST, p.relative_to(folder)))
    kinds = {"YOLO" if is_yolo(files[path]) else "LabelMe" for path in paths if path in files}
    if "LabelMe" in kinds:
        paths = _without(paths, "with no label file", lambda path: path not in files)

    def faces(path: Path, photo: Photo) -> Floats:
        if not kinds:
            size = np.tile([photo.width, photo.height], 7)
            return np.asarray(found_faces(current(), photo) / size)
        if not (file := files.get(path)):  # In YOLO's layout, such a picture has no face.
            return np.empty((0, COLUMNS))
        return read_yolo(file) if is_yolo(file) else read_labelme(file, photo.width, photo.height)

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

    source = f"{' and '.join(sorted(kinds))} labels" if kinds else MODEL_LABELLED
    if kinds and not any(map(_has_landmarks, examples.values())):
        tqdm.write("No file marks landmarks, so they are model-labelled, by the detector in use.")
        examples = {path: _with_landmarks(current(), each) for path, each in examples.items()}
    data = DataSet(*_split(examples), source)
    for part, name in (data.taught, "to train on"), (data.held_out, "to hold out"):
        if not any(len(each.faces) for each in part):
            detail = f"{folder} has no face {name} ({source}). Add more pictures with faces."
            raise Invalid("too_few_faces", detail)
        if not any(map(_has_landmarks, part)):  # Recognition aligns every face by them.
            detail = f"No face {name} has landmarks. Mark the eyes, nose and mouth of some."
            raise Invalid("no_landmarks", detail)
    return data


def found_faces(detector: Detector, photo: Photo) -> Floats:
    """As the service finds them, in px."""
    faces = (each.as_sent[1] for each in find_all(detector, photo))
    rows = [np.r_[f.box.centre, f.box.width, f.box.height, f.landmarks.ravel()] for f in faces]
    return np.reshape(rows, (-1, COLUMNS))


def _split(examples: dict[Path, Example]) -> tuple[list[Example], list[Example]]:
    spare = {path for path in examples if is_in(VALIDATION, path)}
    if not spare:  # Frames come in runs, so a run is held out whole, and not every tenth frame.
        ordered, run = list(examples), min(max(len(examples) // (4 * HELD_OUT), 1), 25)
        spare = {path for place, path in enumerate(ordered) if place // run % HELD_OUT == 1}
    taught = [each for path, each in examples.items() if path not in spare]
    return taught, [each for path, each in examples.items() if path in spare]


def _without(paths: list[Path], why: str, is_left_out: Callable[[Path], bool]) -> list[Path]:
    kept = list(filterfalse(is_left_out, paths))
    if len(kept) < len(paths):
        tqdm.write(f"Left out {len(paths) - len(kept)} pictures {why}.")
    return kept


def _has_landmarks(example: Example) -> bool:
    return bool(np.isfinite(example.faces[:, 4:]).any())


def _with_landmarks(detector: Detector, example: Example) -> Example:
    faces = example.faces.copy()
    found = found_faces(detector, Photo(example.jpeg)) if len(faces) else faces
    for face in faces:
        if (same := place_of(face, found)) is not None:
            face[4:] = found[same, 4:]
    return Example(example.jpeg, faces)
