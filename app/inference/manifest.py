"""What we know about each model file, read from `models/*.toml`."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from app.bundled import bundled
from app.errors import Invalid, explain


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
    name: str = Field(pattern=r"^[\w.-]+$")
    folder: Path  # where the manifest was found
    file: str
    source: str | None = None  # None if the file lies beside the manifest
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


class DocumentManifest(Manifest):
    task: Literal["document"]
    dimension: int

    @property
    def space(self) -> str:
        return self.sha256[:16]


class UvManifest(Manifest):
    """A site's own YOLO11 detector of the UV features in one country's documents."""

    task: Literal["uv"]
    country: str = Field(coerce_numbers_to_str=True)  # its name or code in the library
    labels: list[str] = Field(min_length=1)
    min_score: float = 0.4


AnyManifest = Annotated[
    DetectorManifest
    | EmbedderManifest
    | LivenessManifest
    | OcclusionManifest
    | DocumentManifest
    | UvManifest,
    Field(discriminator="task"),
]


def read_manifests(folder: Path | None = None) -> list[Manifest]:
    """Ours, and those that a site has put in `folder`. Its document embedder replaces ours."""
    ours = [_read(path) for path in sorted(bundled("models").glob("*.toml"))]
    theirs = [_read(path) for path in sorted(folder.glob("[!.]*.toml"))] if folder else []
    if any(manifest.task == "document" for manifest in theirs):
        ours = [manifest for manifest in ours if manifest.task != "document"]
    names = [manifest.name for manifest in ours + theirs]
    embedders = [manifest for manifest in theirs if manifest.task != "uv"]
    if len(set(names)) < len(names) or [each.task for each in embedders] not in ([], ["document"]):
        raise Invalid(
            "invalid_manifest",
            f"The manifests in {folder} may name one document embedder and any number of UV"
            " detectors, each under a name of its own.",
        )
    return ours + theirs


def _read(path: Path) -> Manifest:
    try:
        fields = tomllib.loads(path.read_text("utf-8-sig")) | {"folder": path.parent.resolve()}
        return TypeAdapter(AnyManifest).validate_python(fields)
    except ValidationError as error:
        raise Invalid("invalid_manifest", f"{path} is not valid. {explain(error)}") from None
    except ValueError as error:
        raise Invalid("invalid_manifest", f"{path} is not TOML in UTF-8: {error}") from None
