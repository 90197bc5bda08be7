"""Whether a movement was made by a solid head, and in one continuous motion."""

from dataclasses import dataclass

import numpy as np

from app.core.arrays import evenly
from app.inference.manifest import Impostors
from app.vision.faces.analysis import FaceAnalysis
from app.vision.faces.follow import key_frames
from app.vision.faces.similarity import TURNED_RATE
from app.vision.liveness.movements import DIRECTIONS, Movement
from app.vision.liveness.parallax import ParallaxMeter

RECENT = 8  # frames before a movement, from which its reference is chosen
NEAREST, FURTHEST = 6, 35  # degrees from the reference between which the flow says most
MEASURED = 4  # frames of one movement
# The turn by parallax over the turn by pose. A flat picture gives too little, and a cone too much.
MIN_RAISED, USUALLY_RAISED, MAX_RAISED = 0.4, 1.3, 1.8
WIDE = 28  # degrees, past which the flow often errs
MIN_SOLID, MIN_SOLID_SHARE = 2.5, 0.27  # degrees, and share of the turn, for a movement to count
TOTAL_SOLID = 4.5  # degrees, over all movements

POSES_BETWEEN = 3  # distinct ones, between the centre and the far end
DISTINCT = 2  # degrees
CUT = 4  # degrees in one frame, with next to no motion before and after


@dataclass(frozen=True)
class Depth:
    raised: bool  # Whatever turned was not flat.
    solid: float  # degrees of the turn that no bent or shaped picture could have shown


def reference_of(movement: Movement) -> FaceAnalysis:
    """A good frame at the centre, just before the movement."""
    return min(
        key_frames(movement.before[-RECENT:]),
        key=lambda each: (not each.clear, movement.reach(each) - 20 * each.quality.score),
    )


def measure_depth(movement: Movement, impostors: Impostors) -> Depth:
    """Measure a movement's parallax.

    Shares are those of the typical frame, since a flow can err once.
    """
    reference, direction = reference_of(movement), DIRECTIONS[movement.step]
    tracker = ParallaxMeter(reference.detected)
    measured: dict[FaceAnalysis, tuple[float, float, float]] = {}
    for frame in _telling_frames(movement, reference, impostors):
        if parallax := tracker.measure(frame.detected):
            turn = movement.reach(frame) - movement.reach(reference)
            measured[frame] = turn, float(parallax.turn @ direction), parallax.solid(direction)
        if len(measured) == MEASURED:
            break
    if not measured:
        return Depth(raised=False, solid=0)
    by_pose, by_flow, solid = np.array(list(measured.values())).T
    ratio, share = np.median(by_flow / by_pose), np.median(solid / np.maximum(by_flow, by_pose / 2))
    if solid.max() < MIN_SOLID or share < MIN_SOLID_SHARE or ratio > MAX_RAISED:
        return Depth(bool(ratio >= MIN_RAISED), solid=0)

    # To prove all by itself, a movement must be beyond doubt, and hold when measured backwards.
    sure = solid * (by_pose <= WIDE) * (by_flow <= USUALLY_RAISED * by_pose + 3)
    back = ParallaxMeter(list(measured)[sure.argmax()].detected).measure(reference.detected)
    confirmed = back is not None and back.solid(-direction) > 0
    return Depth(bool(ratio >= MIN_RAISED), max(float(sure.max()) * confirmed, MIN_SOLID))


def is_continuous(movement: Movement) -> bool:
    """Tell whether the motion was continuous.

    Switched stills show few poses, and jump from one to the next.
    """
    path = np.array([movement.reach(each) for each in movement.before[-RECENT:] + movement.frames])
    start, peak = path[: len(movement.before[-RECENT:])].min(), path.max()
    margin = max((peak - start) / 10, DISTINCT)
    poses, last = 0, start + margin - DISTINCT
    for reach in np.sort(path[path < peak - margin]):
        if reach >= last + DISTINCT:
            poses, last = poses + 1, reach

    steps = np.abs(np.diff(path))
    neighbours = np.maximum(np.r_[0, steps[:-1]], np.r_[steps[1:], 0])
    cuts = steps[(steps >= CUT) & (neighbours < steps / 3)]
    return poses >= POSES_BETWEEN and bool(cuts.sum() < peak - start)


def _telling_frames(
    movement: Movement, reference: FaceAnalysis, impostors: Impostors
) -> list[FaceAnalysis]:
    """Choose the frames to measure.

    Those on the way out, and in case they are too few or blurred, those on the way back.
    """
    frames = movement.before[-RECENT:] + movement.frames
    turns = [movement.reach(frame) - movement.reach(reference) for frame in frames]
    usable = [
        place
        for place, frame in enumerate(frames)
        if turns[place] >= NEAREST and frame.resembles(reference, impostors, TURNED_RATE)
    ]
    near = [place for place in usable if turns[place] <= FURTHEST]
    if wide := [place for place in near if turns[place] >= 2 * NEAREST]:
        near = wide
    peak = int(np.argmax(turns))
    out, back = [p for p in near if p <= peak], [p for p in near if p > peak]
    chosen = evenly(out, MEASURED) + evenly(back, MEASURED)
    return [frames[place] for place in chosen or sorted(usable, key=turns.__getitem__)[:2]]
