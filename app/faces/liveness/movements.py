"""Read which head movements a clip shows. It is never told which were asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from app.arrays import Floats
from app.faces.liveness.parallax import Parallax, Tracker
from app.faces.reading import Reading
from app.inference.cores import spread

Step = Literal["left", "right", "up", "down"]
DIRECTIONS: dict[Step, Floats] = {
    "left": np.array([1, 0]),
    "right": np.array([-1, 0]),
    "up": np.array([0, 1]),
    "down": np.array([0, -1]),
}

# In degrees. Someone who turns far also returns less exactly, so the bar follows the widest turn.
SMALLEST_TURN, SHARE_OF_WIDEST, HIGHEST_BAR = 6.5, 0.33, 11
RETURNED = 0.75  # of the bar
MIN_SOLID, MIN_SOLID_SHARE = 3, 0.25  # of a turn, beyond what a bent picture could show


@dataclass
class Movement:
    step: Step
    frames: list[Parallax] = field(default_factory=list)

    @property
    def solid(self) -> bool:
        """Strongly in one frame, and in proportion in the typical one: a flow can err once."""
        direction = DIRECTIONS[self.step]
        solids = np.array([frame.solid(direction) for frame in self.frames])
        shares = solids / [frame.turn @ direction for frame in self.frames]
        return bool(
            self.frames and solids.max() >= MIN_SOLID and np.median(shares) >= MIN_SOLID_SHARE
        )


@dataclass(frozen=True)
class Performance:
    movements: list[Movement]
    frontal: list[Reading]

    @property
    def steps(self) -> list[Step]:
        return [movement.step for movement in self.movements]

    @property
    def solid(self) -> bool:
        """Most must be: a quick real turn can outrun the flow, and a lost flow can fake one."""
        return 2 * sum(each.solid for each in self.movements) > len(self.movements)


def watch(readings: Sequence[Reading]) -> Performance:
    """The first frame is the centre."""
    centre, *others = readings
    tracker = Tracker(centre.sighting)
    parallaxes = spread(lambda reading: tracker.measure(reading.sighting), others)
    turns = [turn_of(centre, *each) for each in zip(others, parallaxes, strict=True)]
    bar = np.clip(SHARE_OF_WIDEST * np.abs(turns).max(initial=0), SMALLEST_TURN, HIGHEST_BAR)

    movements: list[Movement] = []
    frontal, current = [centre], None
    for reading, parallax, turn in zip(others, parallaxes, turns, strict=True):
        if current and turn @ DIRECTIONS[current.step] < RETURNED * bar:
            current = None
        if current is None and np.abs(turn).max() >= bar:
            current = Movement(direction_of(turn))
            movements.append(current)
        if current is None:
            frontal.append(reading)
        elif parallax and reading.clear:  # Only a clear frame is known to show the same person.
            current.frames.append(parallax)
    return Performance(movements, frontal)


def direction_of(turn: Floats) -> Step:
    return max(DIRECTIONS, key=lambda step: float(turn @ DIRECTIONS[step]))


def turn_of(centre: Reading, reading: Reading, parallax: Parallax | None) -> Floats:
    """Where the flow is lost the landmarks still give the direction, but no proof of depth."""
    if parallax:
        return parallax.turn
    start, now = centre.quality.head, reading.quality.head
    return np.array([now.yaw - start.yaw, 2 * (now.pitch - start.pitch)])  # They understate pitch.
