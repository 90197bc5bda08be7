"""Read the shapes that a LabelMe file marks on an image."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from charset_normalizer import from_bytes
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from app.core.arrays import Floats
from app.core.errors import Invalid, explain
from app.vision.faces.face import Box

MAX_REGIONS = 200  # on one image


@dataclass(frozen=True)
class Region:
    label: str
    box: Box  # in shares of the image's width and height


@dataclass(frozen=True, eq=False)
class Shape:
    label: str
    group: int | None
    points: Floats  # in shares of the image; for a circle, two corners of its box


class _Shape(BaseModel):
    label: Annotated[str, Field(max_length=200)]
    points: Annotated[list[tuple[FiniteFloat, FiniteFloat]], Field(min_length=1)]
    shape_type: str | None = None
    group_id: int | None = None


class _File(BaseModel):
    shapes: Annotated[list[_Shape], Field(max_length=MAX_REGIONS)]
    width: float | None = Field(default=None, alias="imageWidth")
    height: float | None = Field(default=None, alias="imageHeight")


def decode(data: bytes) -> str | None:
    """UTF-8, or what Chinese Windows writes. None for anything else."""
    best = from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=9).best()
    return None if best is None else str(best)


def read_regions(data: bytes, width: int, height: int) -> list[Region]:
    shapes = read_shapes(data, width, height)
    regions = (Region(shape.label, Box.around(shape.points.clip(0, 1))) for shape in shapes)
    return [region for region in regions if region.box.area]


def read_shapes(data: bytes, width: int, height: int) -> list[Shape]:
    """`width` and `height` are the image's. The file's own win, since images get resized."""
    try:
        file = _File.model_validate_json(decode(data) or "")
    except ValidationError as error:
        raise Invalid("invalid_regions", f"Not a LabelMe file. {explain(error)}") from None

    shapes = []
    for shape in file.shapes:
        points = np.array(shape.points)
        if shape.shape_type == "circle":
            points = points[0] + np.linalg.norm(points[-1] - points[0]) * np.array([[-1], [1]])
        shares = points / (file.width or width, file.height or height)
        shapes.append(Shape(shape.label, shape.group_id, shares))
    return shapes
