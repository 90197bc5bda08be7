"""Everything that is measured on one face."""

from dataclasses import dataclass
from functools import cached_property, partial

from app.arrays import Floats
from app.faces.antispoof import network_cue
from app.faces.embed import embed
from app.faces.likeness import exceeded_at
from app.faces.occlusion import occlusion
from app.faces.quality import Quality, assess
from app.faces.sighting import Sighting
from app.inference.cores import together
from app.inference.manifest import Impostors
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
    life: float | None = None  # by the liveness networks, if they have been asked already

    @cached_property
    def issues(self) -> list[Reason]:
        """By the door's standard."""
        return self.quality.issues()

    @property
    def clear(self) -> bool:
        """Whether the picture is good, even if the face in it is turned or covered."""
        return _UNSEEN.isdisjoint(self.issues)

    def resembles(self, other: "Reading", impostors: Impostors, rate: float) -> bool:
        """More than all but `rate` of other people would."""
        return bool(self.vector @ other.vector >= exceeded_at(impostors, rate))


def read(models: Registry, sighting: Sighting, position: int = 0) -> Reading:
    embedding = embed(models.embedder, sighting.aligned)
    quality = _quality(models, sighting).knowing(embedding.distinctness)
    return Reading(sighting, embedding.vector, quality, position)


def read_with_life(models: Registry, sighting: Sighting, position: int = 0) -> Reading:
    """For a frame that is sure to meet the liveness networks. They run beside the embedder."""

    def all_but_embed() -> tuple[float, Quality]:
        return network_cue(models.liveness, sighting), _quality(models, sighting)

    embedding, rest = together(partial(embed, models.embedder, sighting.aligned), all_but_embed)
    life, quality = rest
    quality = quality.knowing(embedding.distinctness)
    return Reading(sighting, embedding.vector, quality, position, life)


def _quality(models: Registry, sighting: Sighting) -> Quality:
    with stage("quality"):
        return assess(sighting, occlusion(models.occlusion, sighting.aligned))
