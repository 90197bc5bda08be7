"""Everything that is measured on one face."""

from dataclasses import dataclass
from functools import cached_property

from app.arrays import Floats
from app.faces.embed import embed
from app.faces.occlusion import occlusion
from app.faces.quality import Quality, assess
from app.faces.sighting import Sighting
from app.inference.registry import Registry
from app.metrics import stage
from app.reasons import Reason

_UNSEEN = {Reason.TOO_SMALL, Reason.CROPPED, Reason.TOO_DARK, Reason.TOO_BRIGHT, Reason.BLURRED}


@dataclass(frozen=True, eq=False)
class Reading:
    sighting: Sighting
    vector: Floats
    quality: Quality
    position: int  # among the images of its request

    @cached_property
    def issues(self) -> list[Reason]:
        """By the door's standard."""
        return self.quality.issues()

    @property
    def clear(self) -> bool:
        """Whether the picture is good, even if the face in it is turned or covered."""
        return _UNSEEN.isdisjoint(self.issues)


def read(models: Registry, sighting: Sighting, position: int = 0) -> Reading:
    embedding = embed(models.embedder, sighting.aligned)
    with stage("quality"):
        covered = occlusion(models.occlusion, sighting.aligned)
        quality = assess(sighting, covered, embedding.distinctness)
    return Reading(sighting, embedding.vector, quality, position)
