"""What we know about a model file."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, model_validator

from app.core.errors import Unavailable

PerChannel = float | tuple[float, float, float]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Input(_Section):
    """The network takes `(pixel − mean) × scale`, as floats."""

    channels: Literal["RGB", "BGR", "grey"]
    size: int | None = Field(None, gt=0, le=4096)  # px; None if it takes any multiple of 32
    width: PositiveInt | None = None  # px, if it is not square
    mean: PerChannel = 0
    scale: PerChannel = 1
    layout: Literal["NCHW", "NHWC"] = "NCHW"

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.width and not (self.size and self.width <= self.size):
            raise ValueError("`width` needs a `size`, the height, that is at least as large")
        if self.channels == "grey" and tuple in (type(self.mean), type(self.scale)):
            raise ValueError("a grey input has one `mean` and one `scale`")
        return self

    @property
    def extent(self) -> tuple[int, int] | None:
        """Width and height, if they are fixed."""
        return (self.width or self.size, self.size) if self.size else None


class FixedInput(Input):
    size: int = Field(gt=0, le=4096)


class DetectorInput(Input):
    size: int | None = Field(None, ge=160, le=4096, multiple_of=32)
    width: int | None = Field(None, ge=160, multiple_of=32)
    layout: Literal["NCHW"] = "NCHW"


class Int8(_Section):
    ranges: str  # file beside the manifest: the span of each channel of each activation
    min_agreement: float  # cosine with the float build's outputs


class Impostors(_Section):
    """Similarities between different people, taken as normally distributed."""

    mean: float = Field(ge=-1, le=1)
    deviation: float = Field(gt=0)


class NormRange(_Section):
    """Lengths of the raw vector, which grows with how much of a face the model can make out."""

    poor: float
    good: float


class Manifest(_Section):
    name: str = Field(pattern=r"^[\w.-]+$")
    path: Path  # of the manifest
    ours: bool  # whether it ships with Doorsight
    file: str
    source: str | None = None  # None if the file lies beside the manifest
    mirror: str | None = None  # tried if `source` fails
    sha256: str
    licence: str
    authors: str
    task: str
    input: Input
    int8: Int8 | None = None
    threads: PositiveInt = 1  # the most that one run can put to use

    @property
    def folder(self) -> Path:
        return self.path.parent


class DetectorManifest(Manifest):
    task: Literal["detector"]
    family: Literal["yunet", "yolov5"]
    input: DetectorInput
    candidate_score: float = Field(0.5, gt=0, le=1)  # in one pass, to deserve a second look
    min_score: float = 0.68  # the mean of both looks, to count as a face
    min_score_tiny: float = 0.8  # the same, for faces of so few pixels that most alarms are false
    sure_score: float = 0.92  # which no face gets that is taken upside down
    max_overlap: float = 0.3
    threads: PositiveInt = 4


class EmbedderManifest(Manifest):
    task: Literal["embedder"]
    input: FixedInput
    space: str = ""  # Vectors are comparable only within a space. All builds of a model share one.
    dimension: PositiveInt
    evaluated: str | None = None  # the space in which the next two were measured
    impostors: Impostors | None = None
    strength: NormRange | None = None  # None if the length tells nothing
    threads: PositiveInt = 4

    @property
    def known_impostors(self) -> Impostors:
        """Every threshold follows from these, so without them no two faces can be compared."""
        if self.impostors is None:
            raise Unavailable(
                "embedder_not_evaluated",
                f"The embedder {self.name} has no impostor statistics for this file and input, so"
                f" no threshold is safe. Run `doorsight evaluate DIR --embedder {self.path}`.",
            )
        return self.impostors


class LivenessManifest(Manifest):
    task: Literal["liveness"]
    context: float  # The network sees a square this many times the face's side.
    live_class: int


class PoseManifest(Manifest):
    """From a head, its yaw, pitch and roll in degrees."""

    task: Literal["pose"]
    input: FixedInput
    context: float  # The network sees a square this many times the face's longer side.


class OcclusionManifest(Manifest):
    """From an aligned face, the chances that its mouth and that its eyes are covered."""

    task: Literal["occlusion"]


class ExpressionManifest(Manifest):
    """From a face cropped as in FER2013, the chance of each of its seven labels."""

    task: Literal["expression"]
    input: FixedInput


class DocumentManifest(Manifest):
    task: Literal["document"]
    dimension: int

    @property
    def space(self) -> str:
        return self.sha256[:16]


class MrzLocatorManifest(Manifest):
    """From a grey picture, where the lines of a machine-readable zone run."""

    task: Literal["mrz_locator"]
    threads: PositiveInt = 4


class MrzReaderManifest(Manifest):
    """From one line of a machine-readable zone, its characters."""

    task: Literal["mrz_reader"]
    threads: PositiveInt = 2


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
    | PoseManifest
    | OcclusionManifest
    | ExpressionManifest
    | DocumentManifest
    | MrzLocatorManifest
    | MrzReaderManifest
    | UvManifest,
    Field(discriminator="task"),
]
