"""What we know about each model file, read from `models/*.toml`."""

import tomllib
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from app.bundled import bundled


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Input(_Section):
    """The network takes `(pixel − mean) × scale`, as NCHW floats."""

    channels: Literal["RGB", "BGR"]
    size: int | None = None  # px, square; None if the network takes any multiple of 32
    mean: float = 0
    scale: float = 1


class Int8(_Section):
    ranges: str  # file beside the manifest: the span of each channel of each activation
    min_agreement: float  # cosine with the float build's outputs


class Impostors(_Section):
    """Similarities between different people, taken as normally distributed."""

    mean: float
    deviation: float


class Strength(_Section):
    """Lengths of the raw vector, which grows with how much of a face the model can make out."""

    poor: float
    good: float


class Manifest(_Section):
    name: str
    file: str
    source: str | None = None  # None for our own weights, which lie beside the manifest
    sha256: str
    licence: str
    authors: str
    task: str
    input: Input
    int8: Int8 | None = None
    threads: int = 1  # the most that one run can put to use


class DetectorManifest(Manifest):
    task: Literal["detector"]
    candidate_score: float  # in one pass, to deserve a second look
    min_score: float  # the mean of both looks, to count as a face
    min_score_tiny: float  # the same, for faces of so few pixels that most alarms are false
    max_overlap: float


class EmbedderManifest(Manifest):
    task: Literal["embedder"]
    space: str  # Vectors are comparable only within a space. All builds of a model share one.
    dimension: int
    impostors: Impostors
    strength: Strength


class LivenessManifest(Manifest):
    task: Literal["liveness"]
    context: float  # The network sees a square this many times the face's side.
    live_class: int


class OcclusionManifest(Manifest):
    """From an aligned face, the chances that its mouth and that its eyes are covered."""

    task: Literal["occlusion"]


AnyManifest = Annotated[
    DetectorManifest | EmbedderManifest | LivenessManifest | OcclusionManifest,
    Field(discriminator="task"),
]


def read_manifests() -> list[Manifest]:
    adapter: TypeAdapter[Manifest] = TypeAdapter(AnyManifest)
    return [
        adapter.validate_python(tomllib.loads(path.read_text("utf-8")))
        for path in sorted(bundled("models").glob("*.toml"))
    ]
