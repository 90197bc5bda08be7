"""Whether a file is what its manifest says. Each check gives the mismatch in words, or None."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from app.core.arrays import Floats
from app.inference.manifest import (
    DetectorManifest,
    DocumentManifest,
    EmbedderManifest,
    ExpressionManifest,
    Manifest,
    UvManifest,
)

if TYPE_CHECKING:  # Only the tuning process loads this large package.
    from onnx import ValueInfoProto

FLOAT = 1  # among ONNX's element types
YUNET_COLUMNS = [1] * 6 + [4] * 3 + [10] * 3
YOLO_COLUMNS = 16
EXPRESSIONS = 7


def input_mismatch(manifest: Manifest, inputs: Sequence[ValueInfoProto]) -> str | None:
    if len(inputs) != 1:
        return f"it has {len(inputs)} inputs, where one picture is needed"
    tensor, spec = inputs[0].type.tensor_type, manifest.input
    if tensor.elem_type != FLOAT:
        return "its input is not of 32-bit floats"

    found = [max(dimension.dim_value, 0) or None for dimension in tensor.shape.dim]
    width, height = spec.extent or (None, None)
    sizes = {"N": 1, "C": 1 if spec.channels == "grey" else 3, "H": height, "W": width}
    if isinstance(manifest, DetectorManifest) and manifest.family == "yunet" and not spec.size:
        found[2:] = None, None  # Tuning frees them.
    stated = [sizes[axis] for axis in spec.layout]
    if len(found) == 4 and all(a in (None, b) for a, b in zip(found, stated, strict=True)):
        return None
    return f"it takes {_shape(found)}, but [input] describes {_shape(stated)} ({spec.layout})"


def output_mismatch(manifest: Manifest, outputs: Sequence[Floats]) -> str | None:
    shapes = [output.shape for output in outputs]
    first, given = outputs[0], f"it gives {', '.join(map(_shape, shapes))}"
    match manifest:
        case EmbedderManifest() | DocumentManifest() if first.size != manifest.dimension:
            return f"{given}, but `dimension` is {manifest.dimension}"
        case ExpressionManifest() if first.size != EXPRESSIONS:
            return f"{given}, where {EXPRESSIONS} probabilities are needed"
        case UvManifest() if first.shape[1:2] != (4 + len(manifest.labels),):
            return f"{given}, which does not fit {len(manifest.labels)} `labels`"
        case DetectorManifest() if manifest.family != _family(shapes):
            return f"{given}, unlike the `family` {manifest.family}"
    return None


def _family(shapes: Sequence[tuple[int, ...]]) -> str | None:
    if [shape[-1] for shape in shapes] == YUNET_COLUMNS:
        return "yunet"
    forms = [(len(shape), shape[-1]) for shape in shapes]
    raw_heads = set(forms) == {(5, YOLO_COLUMNS)} and len(forms) in (3, 4)
    return "yolov5" if forms[0] == (3, YOLO_COLUMNS) or raw_heads else None


def _shape(sizes: Sequence[int | None]) -> str:
    return "×".join(str(size or "any") for size in sizes)
