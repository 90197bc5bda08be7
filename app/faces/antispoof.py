"""The MiniFASNet pair: does this still look like a face, or like a print or a screen?"""

from collections.abc import Sequence
from statistics import fmean

import cv2
import numpy as np

from app.faces.sighting import Sighting
from app.inference.cores import spread
from app.inference.manifest import LivenessManifest
from app.inference.registry import Model
from app.metrics import stage


def network_cue(models: Sequence[Model[LivenessManifest]], sighting: Sighting) -> float:
    """The mean chance of life."""

    def chance(model: Model[LivenessManifest]) -> float:
        side = model.manifest.input.size or 80
        # Plain sampling, as in training: averaging smooths away the grain that the networks read.
        crop = cv2.resize(sighting.surroundings(model.manifest.context), (side, side))
        logits = model.network(crop)[0][0]
        odds = np.exp(logits - logits.max())
        return float(odds[model.manifest.live_class] / odds.sum())

    with stage("liveness"):
        return fmean(spread(chance, models))
