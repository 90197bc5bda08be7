"""Read the faces that a YOLO keypoint file or a LabelMe file marks, in shares of the picture."""

import re
from itertools import chain
from pathlib import Path

import numpy as np

from app.core.arrays import Floats
from app.core.errors import Invalid
from app.core.text import fold
from app.documents.labelme import Shape, decode, read_shapes
from app.training.detector.examples import COLUMNS
from app.vision.faces.face import Box

UNKNOWN = np.full(10, np.nan)
PARTS = ("eye|眼", "nose|鼻", "mouth|lip|嘴")
FACE = r"face|脸|面|^\d*$"  # what a box is called
REACH = 1.5  # widths and heights from the centre of its box, within which a landmark lies
LINE = "a class, a centre and a size, then five landmarks as x y or as x y visibility"


def read_yolo(path: Path) -> Floats:
    if (text := decode(path.read_bytes())) is None:
        raise Invalid("invalid_labels", f"{path} cannot be read as text. Save it as UTF-8.")
    faces = []
    for number, line in enumerate(text.splitlines(), 1):
        if fields := re.findall(r"[^\s,;\"]+", line.partition("#")[0]):
            try:
                faces.append(_yolo_face(fields))
            except ValueError as error:
                raise Invalid("invalid_labels", f"{path}, line {number}: {error}.") from None
    return np.reshape(faces, (-1, COLUMNS))


def _yolo_face(fields: list[str]) -> Floats:
    if len(fields) not in (5, 15, 20):
        raise ValueError(f"it has {len(fields)} values, and needs {LINE}, with decimal points")
    kind, *values = map(float, fields)
    box, points = np.array(values[:4]), np.reshape(values[4:] or UNKNOWN, (5, -1))
    if kind != 0:
        raise ValueError(f"its class is {fields[0]}, and a face's is 0")
    if not ((np.abs(box - 0.5) <= 0.51).all() and (box[2:] > 0).all()):
        raise ValueError("positions and sizes must be shares of the picture, from 0 to 1")
    unmarked = (points[:, :2] < 0).all(1) | (points[:, 2:] == 0).any(1) | ~points.any(1)
    landmarks = np.where((unmarked | np.isnan(points).any(1))[:, None], np.nan, points[:, :2])
    if (np.abs(landmarks - box[:2]) > REACH * box[2:]).any():
        raise ValueError(
            "a landmark is far from its box; both are shares of the picture, from 0 to 1"
        )
    return np.append(box, landmarks)


def read_labelme(path: Path, width: int, height: int) -> Floats:
    """A face is a rectangle, polygon or circle. Its points share its group, or lie in it."""
    try:
        shapes = read_shapes(path.read_bytes(), width, height)
    except Invalid as refusal:
        raise Invalid("invalid_labels", f"{path}: {refusal}") from None
    marks: dict[Shape, list[Shape]] = {each: [] for each in shapes if len(each.points) > 1}
    for number, point in enumerate(shapes, 1):
        if point in marks:
            continue
        owners = [face for face in marks if _belongs(point, face)]
        if not owners:
            raise Invalid("invalid_labels", f"{path}, shape {number}: this point is in no face.")
        nearest = min(owners, key=lambda f: np.linalg.norm(f.points.mean(0) - point.points).item())
        marks[nearest].append(point)

    faces = []
    for face, points in marks.items():
        box, place = Box.around(face.points), f"{path}, shape {shapes.index(face) + 1}"
        if len(points) not in (0, 5):
            raise Invalid("invalid_labels", f"{place}: it has {len(points)} points, not 5 or none.")
        if not points and not re.search(FACE, fold(face.label)):
            raise Invalid(
                "invalid_labels", f"{place}: it is called {face.label!r}, and not 'face'."
            )
        if not box.area:
            raise Invalid("invalid_labels", f"{place}: it has no area.")
        landmarks = np.ravel([each.points for each in _in_order(points, place)] or UNKNOWN)
        faces.append(np.r_[box.centre, box.width, box.height, landmarks])
    return np.reshape(faces, (-1, COLUMNS))


def _belongs(point: Shape, face: Shape) -> bool:
    if point.group is not None:
        return point.group == face.group
    return Box.around(face.points).holds(point.points[0])


def _in_order(points: list[Shape], place: str) -> list[Shape]:
    """Eyes, nose, mouth: by their names, else by their numbers, else as they were drawn."""
    named = [[each for each in points if re.search(part, fold(each.label))] for part in PARTS]
    if list(map(len, named)) == [2, 1, 2]:
        return list(chain(*named))
    if any(named):
        raise Invalid(
            "invalid_labels", f"{place}: its points must be two eyes, a nose and two mouth corners."
        )
    return sorted(points, key=lambda each: re.findall(r"\d", each.label))
