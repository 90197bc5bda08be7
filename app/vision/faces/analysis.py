"""Everything that is measured on one face."""

from dataclasses import dataclass
from functools import cached_property

from app.core.arrays import Floats, Pixels
from app.core.metrics import stage
from app.core.reasons import Reason
from app.inference.manifest import Impostors
from app.inference.parallel import run_both
from app.inference.registry import Registry
from app.vision.faces.antispoof import liveness_score_of
from app.vision.faces.detected import DetectedFace
from app.vision.faces.embed import embed
from app.vision.faces.occlusion import occlusion
from app.vision.faces.quality import Quality, assess
from app.vision.faces.similarity import exceeded_at
from app.vision.faces.squeeze import unsqueezed

_UNSEEN = {Reason.TOO_SMALL, Reason.CROPPED, Reason.TOO_DARK, Reason.TOO_BRIGHT, Reason.BLURRED}


@dataclass(frozen=True, eq=False)
class FaceAnalysis:
    detected: DetectedFace
    vector: Floats
    crop: Pixels  # the aligned face that gave the vector
    quality: Quality
    position: int  # of its image in the request, or of its frame in the video
    liveness_score: float | None = None  # the liveness networks' score, if they were asked
    pose: Floats | None = None  # degrees to the person's left and upwards, in a challenge
    follows: FaceAnalysis | None = None  # the earlier frame that lends its vector and quality

    @cached_property
    def issues(self) -> list[Reason]:
        """List the quality issues, by the door's limits."""
        return self.quality.issues()

    @property
    def clear(self) -> bool:
        """Whether the picture is good, even if the face in it is turned or covered."""
        return _UNSEEN.isdisjoint(self.issues)

    def resembles(self, other: FaceAnalysis, impostors: Impostors, rate: float) -> bool:
        """More than all but `rate` of other people would."""
        return bool(self.vector @ other.vector >= exceeded_at(impostors, rate))


def read(
    models: Registry, detected: DetectedFace, position: int = 0, with_liveness: bool = False
) -> FaceAnalysis:
    """Embed a face, and assess it.

    With `with_liveness`, the liveness networks are asked too. They run beside the embedder.
    """

    def all_but_embed() -> tuple[float | None, Quality]:
        score = liveness_score_of(models.liveness, detected) if with_liveness else None
        with stage("quality"):
            return score, assess(detected, occlusion(models.occlusion, detected.aligned))

    face, rest = run_both(lambda: embed(models.embedder, detected.aligned), all_but_embed)
    score, quality = rest
    if wider := unsqueezed(models, detected, face):
        stretched, face = wider
        score = liveness_score_of(models.liveness, stretched) if with_liveness else None
    return FaceAnalysis(
        detected,
        face.vector,
        face.crop,
        quality.with_distinctness(face.distinctness),
        position,
        score,
    )
