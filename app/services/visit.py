"""Follow a camera: one decision for each person who steps up to it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, cast

from app.access.caller import Caller
from app.access.rules import liveness_for
from app.errors import TooFast
from app.faces.clip import TURNED_RATE, UNCLEAR_RATE
from app.faces.liveness.coach import Coach, Prompt
from app.faces.liveness.judge import cannot_judge
from app.faces.liveness.movements import Step
from app.faces.reading import Reading, read
from app.levels import Level
from app.reasons import Reason
from app.services.identify import Identification, identify
from app.services.liveness import Attempt, issue_challenge
from app.services.site import Site
from app.services.subject import for_each_subject

State = Literal["waiting", "aligning", "challenge", "deciding", "done"]

STEADY = 3  # good frames in a row, to start an attempt; as many of another face end a visit
FACING = 15  # degrees of yaw within which a challenge may start
ATTEMPTS = 3  # that end in `retry`, before that is the visit's decision
# In seconds:
ABSENCE = 1.5  # without the visitor's face, which ends a visit
SILENCE = 3  # without a frame, after which the earlier ones say nothing of who is there
PATIENCE = 6  # for each prompt
PAUSE = 1.5  # between attempts, to read the hint


@dataclass(frozen=True)
class Progress:
    state: State
    reading: Reading | None
    reasons: list[Reason]
    prompt: Prompt | None = None
    steps_done: int = 0


@dataclass
class Visit:
    last_seen: float
    face: Reading | None = None  # the first good one
    unlike: int = 0  # good frames in a row that show someone else
    attempts: int = 0
    decided: bool = False
    steady: list[bytes] = field(default_factory=list)
    coach: Coach | None = None
    prompted_at: float = 0
    paused_until: float = 0
    paused_for: list[Reason] = field(default_factory=list)


class Doorstep:
    """Not thread-safe: a camera's frames come one at a time."""

    def __init__(
        self, site: Site, asked: Level | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._site, self._asked, self._clock = site, asked, clock
        self._idle_since = clock()
        self._visit = Visit(self._idle_since)

    def see(self, key: Caller, image: bytes) -> Progress:
        """After `deciding`, call `decide`."""
        now, coach = self._clock(), self._visit.coach
        undecided = coach and not coach.prompt  # The box was too busy for `decide`.
        if undecided or now - self._idle_since > SILENCE:
            self._visit = Visit(now)
        self._idle_since = now
        [subject] = for_each_subject(self._site, [image], partial(read, self._site.models))
        if self._visit.coach:
            return self._coach(self._visit.coach, image, subject, now)
        visit = self._follow(subject, now)
        if isinstance(subject, Reason):
            visit.steady.clear()
            idle: State = "waiting" if subject == Reason.NO_FACE else "aligning"
            return Progress("done", None, []) if visit.decided else Progress(idle, None, [subject])
        if visit.decided:
            return Progress("done", subject, [])

        level = liveness_for(key, self._asked)
        reasons = visit.paused_for if now < visit.paused_until else _faults(subject, level)
        visit.steady = [] if reasons else [*visit.steady, image][-STEADY:]
        if len(visit.steady) < STEADY:
            return Progress("aligning", subject, reasons)
        if level != "challenge":
            return Progress("deciding", subject, [])
        return self._challenge(key, image, subject, now)

    def decide(self, key: Caller) -> Identification | None:
        """None if the person is to try again."""
        visit = self._visit
        coach = visit.coach
        frames, challenge_id = (coach.frames, coach.challenge_id) if coach else (visit.steady, None)
        visit.steady, visit.coach = [], None
        result = identify(self._site, Attempt.of(key, frames, self._asked, challenge_id))
        visit.attempts += 1
        self._idle_since = visit.last_seen = now = self._clock()
        if result.decision == "retry" and visit.attempts < ATTEMPTS:
            visit.paused_until, visit.paused_for = now + PAUSE, result.reasons
            return None
        visit.decided, visit.face = True, result.reading or visit.face
        return result

    def _follow(self, subject: Reading | Reason, now: float) -> Visit:
        """The visit that this frame belongs to."""
        visit = self._visit
        if isinstance(subject, Reason):
            present = subject == Reason.MULTIPLE_FACES and not visit.decided
        elif subject.issues:  # A poster or a passer-by must not keep a finished visit open.
            near = Reason.TOO_SMALL not in subject.issues
            present = not visit.decided or (near and self._alike(subject, UNCLEAR_RATE))
        else:
            visit.face, present = visit.face or subject, True
            visit.unlike = 0 if self._alike(subject, TURNED_RATE) else visit.unlike + 1
            if visit.unlike >= STEADY:
                self._visit = Visit(now, subject)
        if present:
            visit.last_seen = now
        elif now - visit.last_seen > ABSENCE:
            self._visit = Visit(now)
        return self._visit

    def _alike(self, reading: Reading, rate: float) -> bool:
        face, impostors = self._visit.face, self._site.models.embedder.manifest.known_impostors
        return bool(face and reading.resembles(face, impostors, rate))

    def _challenge(self, key: Caller, image: bytes, centre: Reading, now: float) -> Progress:
        visit = self._visit
        try:
            challenge = issue_challenge(self._site, key)
        except TooFast:
            visit.paused_until, visit.paused_for = now + PAUSE, [Reason.TOO_MANY_CHALLENGES]
            return Progress("aligning", centre, visit.paused_for)
        visit.coach = Coach(challenge.id, cast(list[Step], challenge.steps), image, centre)
        visit.prompted_at = now
        return Progress("challenge", centre, [], visit.coach.prompt)

    def _coach(self, coach: Coach, image: bytes, subject: Reading | Reason, now: float) -> Progress:
        visit, before = self._visit, coach.prompt
        reading = subject if isinstance(subject, Reading) else None
        # Even one frame with no face could hide a movement that was not asked for.
        if reading is None or now - visit.prompted_at > PATIENCE:
            coach.stop_at(image)
        else:
            coach.see(image, reading)
        if coach.prompt != before:
            visit.prompted_at = now
        state: State = "challenge" if coach.prompt else "deciding"
        return Progress(state, reading, [], coach.prompt, coach.done)


def _faults(reading: Reading, level: Level) -> list[Reason]:
    if level == "off":
        return reading.issues
    turned = level == "challenge" and abs(reading.quality.head.yaw) > FACING
    return reading.issues or cannot_judge(reading) or [Reason.TURNED] * turned
