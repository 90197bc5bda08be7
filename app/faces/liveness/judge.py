"""From the frames of one attempt to a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from app.arrays import evenly
from app.faces.antispoof import network_cue
from app.faces.clip import Clip
from app.faces.liveness.fusion import FLATNESS, FLOW, TEXTURE, Cues
from app.faces.liveness.motion import flatness_feature, flow_feature
from app.faces.liveness.movements import Step, watch
from app.faces.liveness.texture import is_monochrome, texture_features
from app.faces.reading import Reading
from app.inference.registry import Registry
from app.levels import Level
from app.metrics import stage
from app.reasons import Reason

LIVE, SPOOF = 0.65, 0.3  # Scores between the two are inconclusive.
FILLS_FRAME = 0.95  # A face this large leaves the networks no surroundings to read.
MOST_STILLS = 4  # frames of a clip that the networks see, besides the best

Verdict = Literal["live", "spoof", "inconclusive"]


@dataclass(frozen=True)
class Liveness:
    verdict: Verdict
    level: Level
    reasons: list[Reason]
    reading: Reading | None  # the frame that the verdict vouches for, and so the one to recognise
    cues: Cues | None = None
    movements: list[Step] | None = None


def judge_still(models: Registry, reading: Reading) -> Liveness:
    return _passive(models, reading, [reading], motion=False)


def judge_passive(models: Registry, clip: Clip, motion: bool = True) -> Liveness:
    if clip.faults or not clip.best:
        return Liveness("inconclusive", "passive", clip.faults, clip.best)
    return _passive(models, clip.best, clip.readings, motion)


def judge_challenge(models: Registry, clip: Clip, steps: Sequence[Step]) -> Liveness:
    if clip.gaps:  # A frame without a subject could hide a movement that was not asked for.
        return Liveness("inconclusive", "challenge", clip.gaps, clip.best)
    centre = clip.readings[0]
    if not centre.clear or Reason.TURNED in centre.issues:
        return Liveness("inconclusive", "challenge", centre.issues, centre)

    with stage("movements"):
        performance = watch(clip.readings)
    frontal = clip.only(performance.frontal)
    passive = judge_passive(models, frontal, motion=False)
    result = replace(passive, level="challenge", movements=performance.steps)
    demands = {
        Reason.DIFFERENT_PEOPLE: clip.continues(frontal),
        Reason.WRONG_MOVEMENTS: performance.steps == list(steps),
        Reason.NO_PARALLAX: performance.solid,
    }
    unmet = [reason for reason, met in demands.items() if not met]
    if result.verdict == "live" and unmet:
        return replace(result, verdict="inconclusive", reasons=unmet[:1])
    return result


def _passive(models: Registry, best: Reading, frames: list[Reading], motion: bool) -> Liveness:
    if reasons := cannot_judge(best):
        return Liveness("inconclusive", "passive", reasons, best)

    clear = [frame for frame in frames if frame.clear]
    others = evenly([frame for frame in clear if frame is not best], MOST_STILLS)
    stills = [
        network_cue(models.liveness, frame.sighting) if frame.life is None else frame.life
        for frame in (best, *others)
    ]
    middle = max(len(clear) // 2 - 1, 0)
    run = [frame.sighting for frame in clear[middle : middle + 3]] if motion else []
    network = min(stills[0], float(np.mean(stills)))  # The frame that is recognised must pass too.
    cues = Cues(
        network=network,
        texture=TEXTURE.chance(texture_features(best.sighting.aligned)),
        flow=FLOW.chance(flow_feature(run)) if len(run) == 3 else None,
        flatness=FLATNESS.chance(flatness_feature(run)) if len(run) == 3 else None,
    )
    if cues.score < SPOOF:
        return Liveness("spoof", "passive", [Reason.SPOOF_SUSPECTED], best, cues)
    if cues.score >= LIVE:
        return Liveness("live", "passive", [], best, cues)
    return Liveness("inconclusive", "passive", [Reason.LIVENESS_UNCLEAR], best, cues)


def cannot_judge(reading: Reading) -> list[Reason]:
    sighting = reading.sighting
    if not reading.clear:
        return reading.issues
    if sighting.face.box.side > FILLS_FRAME * min(sighting.frame.width, sighting.frame.height):
        return [Reason.TOO_CLOSE]
    return [Reason.NO_COLOUR] if is_monochrome(sighting.aligned) else []
