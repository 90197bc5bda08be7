"""From the frames of one attempt to a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import Literal

from app.core.levels import Level
from app.core.metrics import stage
from app.core.reasons import Reason
from app.inference.parallel import parallel_map
from app.vision.faces.analysis import FaceAnalysis
from app.vision.faces.antispoof import calibrated
from app.vision.faces.clip import Clip, best_of
from app.vision.faces.follow import key_frames
from app.vision.faces.similarity import ONE_TO_ONE_RATE
from app.vision.liveness.depth import TOTAL_SOLID, is_continuous, measure_depth, reference_of
from app.vision.liveness.fusion import FLATNESS, FLOW, TEXTURE, Cues
from app.vision.liveness.motion import flatness_feature, flow_feature
from app.vision.liveness.movements import (
    THRESHOLDS,
    Movement,
    MovementReader,
    Step,
    angles,
    read_movements,
)
from app.vision.liveness.texture import is_monochrome, texture_features
from app.vision.liveness.tracking import FaceTracker, main_person

LIVE, SPOOF = 0.65, 0.3  # Scores between the two are inconclusive.
LIVE_IN_CHALLENGE = 0.35  # The movements are evidence too.
FILLS_FRAME = 0.95  # A face this large leaves the networks no surroundings to read.

Verdict = Literal["live", "spoof", "inconclusive"]


@dataclass(frozen=True)
class Liveness:
    verdict: Verdict
    level: Level
    reasons: list[Reason]
    analysis: (
        FaceAnalysis | None
    )  # the frame that the verdict vouches for, and so the one to recognise
    cues: Cues | None = None
    movements: list[Step] | None = None


def check_still(analysis: FaceAnalysis) -> Liveness:
    return _passive([analysis], motion=False)


def check_passive(clip: Clip) -> Liveness:
    if clip.faults:
        return Liveness("inconclusive", "passive", clip.faults, clip.best)
    return _passive(clip.analyses, motion=True)


def check_challenge(clip: Clip, steps: Sequence[Step]) -> Liveness:
    if not (person := clip.start or main_person(clip)):
        return Liveness("inconclusive", "challenge", clip.faults, None)
    tracker = FaceTracker(person, clip.impostors)
    track = [(frame.time, tracker.find(frame)) for frame in clip.frames]
    seen = read_movements(track, angles(clip.start) if clip.start else None)

    passive = _passive(key_frames(seen.frontal) or [person], motion=False, enough=LIVE_IN_CHALLENGE)
    result = replace(passive, level="challenge", movements=seen.steps)
    if result.verdict != "live" or not result.analysis:
        return result
    with stage("movements"):
        unmet = _unmet_demand(clip, seen, result.analysis, steps)
    return replace(result, verdict="inconclusive", reasons=[unmet]) if unmet else result


def liveness_obstacles(analysis: FaceAnalysis) -> list[Reason]:
    detected = analysis.detected
    if not analysis.clear:
        return analysis.issues
    if detected.face.box.side > FILLS_FRAME * min(detected.frame.width, detected.frame.height):
        return [Reason.TOO_CLOSE]
    return [Reason.NO_COLOUR] if is_monochrome(analysis.crop) else []


def _unmet_demand(
    clip: Clip, seen: MovementReader, recognised: FaceAnalysis, steps: Sequence[Step]
) -> Reason | None:
    """Say why the challenge fails, if it does.

    Most movements must be proved, not all: a quick turn can outrun the camera or the flow.
    """
    if seen.fault or seen.steps != list(steps):
        return seen.fault or Reason.WRONG_MOVEMENTS
    own = [
        movement
        for movement in seen.movements
        if reference_of(movement).resembles(recognised, clip.impostors, ONE_TO_ONE_RATE)
    ]
    most = len(steps) // 2 + 1
    if len(own) < most:
        return Reason.DIFFERENT_PEOPLE
    if clip.frames[0].time is not None and sum(map(is_continuous, own)) < most:
        return Reason.ABRUPT_MOVEMENT
    depths = parallel_map(partial(measure_depth, impostors=clip.impostors), own)
    raised = [movement for movement, depth in zip(own, depths, strict=True) if depth.raised]
    # Only its parallax tells a very small movement from the pose network's noise.
    noise = any(_is_slight(each) and each not in raised for each in seen.movements)
    if noise or len(raised) < most or sum(depth.solid for depth in depths) < TOTAL_SOLID:
        return Reason.NO_PARALLAX
    return None


def _is_slight(movement: Movement) -> bool:
    reaches = list(map(movement.reach, movement.before + movement.frames))
    return max(reaches) - min(reaches) < THRESHOLDS[1]


def _passive(frames: list[FaceAnalysis], motion: bool, enough: float = LIVE) -> Liveness:
    """Run the passive check.

    The attempt as a whole must pass, and so must the frame that is recognised.
    """
    scores = {
        f: f.liveness_score
        for f in frames
        if f.liveness_score is not None and not liveness_obstacles(f)
    }
    if not scores:
        best = best_of(frames)
        assert best
        return Liveness(
            "inconclusive", "passive", liveness_obstacles(best) or [Reason.TURNED], best
        )
    good = [frame for frame in scores if not frame.issues] or list(scores)
    mean = fmean(scores[frame] for frame in good)
    passing = [frame for frame in good if calibrated(scores[frame]) >= min(calibrated(mean), 0.8)]
    best = best_of(passing) or good[0]

    middle = max(len(scores) // 2 - 1, 0)
    run = [frame.detected for frame in list(scores)[middle : middle + 3]] if motion else []
    cues = Cues(
        network=calibrated(min(scores[best], mean)),
        texture=TEXTURE.chance(texture_features(best.crop)),
        flow=FLOW.chance(flow_feature(run)) if len(run) == 3 else None,
        flatness=FLATNESS.chance(flatness_feature(run)) if len(run) == 3 else None,
    )
    if cues.score < SPOOF:
        return Liveness("spoof", "passive", [Reason.SPOOF_SUSPECTED], best, cues)
    if cues.score >= enough:
        return Liveness("live", "passive", [], best, cues)
    return Liveness("inconclusive", "passive", [Reason.LIVENESS_UNCLEAR], best, cues)
