"""Lead a person through a challenge frame by frame, and keep the frames that show what they did.

It only prompts and picks; the judge decides. But the judge sees no frame that is not picked, so
the first wrong movement must be picked, and must end the attempt.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from app.arrays import evenly
from app.faces.liveness.movements import (
    DIRECTIONS,
    HIGHEST_BAR,
    RETURNED,
    SMALLEST_TURN,
    Step,
    direction_of,
    turn_of,
)
from app.faces.liveness.parallax import Tracker
from app.faces.reading import Reading

Prompt = Literal[Step, "centre"]

# One bar for right and wrong movements alike, so that no recorded one counts only when it suits.
FAR_ENOUGH = HIGHEST_BAR  # degrees
BACK = RETURNED * SMALLEST_TURN
FURTHER = 1.5  # degrees beyond the last frame that was picked
FRAMES_A_STEP = 5


class Coach:
    def __init__(
        self, challenge_id: str, steps: Sequence[Step], image: bytes, centre: Reading
    ) -> None:
        self.challenge_id, self.steps, self.done = challenge_id, steps, 0
        self.strayed = False
        self._centre, self._tracker = centre, Tracker(centre.sighting)
        self._picked = [image]
        self._outward: list[bytes] = []
        self._reach = 0.0

    @property
    def prompt(self) -> Prompt | None:
        """None once there is nothing more to ask."""
        if self.strayed or self.done == len(self.steps):
            return None
        return "centre" if self._reach >= FAR_ENOUGH else self.steps[self.done]

    @property
    def frames(self) -> list[bytes]:
        return self._picked + evenly(self._outward, FRAMES_A_STEP)

    def see(self, image: bytes, reading: Reading) -> None:
        turn = turn_of(self._centre, reading, self._tracker.measure(reading.sighting))
        step, size = self.steps[self.done], float(np.abs(turn).max())
        along = float(turn @ DIRECTIONS[step])
        if direction_of(turn) != step and size >= FAR_ENOUGH:
            self.stop_at(image)
        elif self.prompt == "centre" and size < BACK:
            self._close_step(image)
            self.done += 1
        elif direction_of(turn) == step and along >= SMALLEST_TURN:
            reached = self._reach < FAR_ENOUGH <= along
            if reached or along >= self._reach + FURTHER:
                self._outward.append(image)
                self._reach = along

    def stop_at(self, image: bytes) -> None:
        """Give up, with the frame that shows why."""
        self._close_step(image)
        self.strayed = True

    def _close_step(self, image: bytes) -> None:
        self._picked, self._outward, self._reach = [*self.frames, image], [], 0
