"""Follow a camera: one decision for each person who steps up to it."""

import math
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, cast

import numpy as np

from app.core.caller import Caller
from app.core.errors import RateLimited
from app.core.levels import Level
from app.core.reasons import Reason
from app.door.access import liveness_for
from app.door.challenges import Attempt, issue_challenge
from app.door.identify import Identification, identify_clip, log_decision
from app.door.recent_decisions import ABSENCE, RecentDecisions, near_faces
from app.site import Site
from app.vision.clips import require_models
from app.vision.faces.analysis import FaceAnalysis
from app.vision.faces.camera_feed import EmptyScene, RepeatDetector, within
from app.vision.faces.clip import Clip
from app.vision.faces.face import Box
from app.vision.faces.frames import Frame, FrameReader
from app.vision.faces.similarity import ONE_TO_ONE_RATE
from app.vision.liveness.movements import Step, angles
from app.vision.liveness.prompts import ChallengeTracker, Prompt
from app.vision.liveness.verdict import check_passive, liveness_obstacles
from app.vision.photos import Photo

StreamState = Literal["waiting", "aligning", "challenge", "deciding", "done"]

STEADY = 3  # good frames, to start an attempt
# Degrees within which a challenge may start: of yaw and pitch, and of movement.
FACING, SETTLED = (22, 28), 6
ATTEMPTS = 3  # that end in `retry`, before that is the visit's decision
# In seconds:
UNCLEAR = 0.7  # for which more frames are gathered, while their liveness is unclear
SILENCE = 3  # without a frame, after which the earlier ones say nothing of who is there
HELD, FROZEN = 0.2, 1  # of one picture, after which it is no slow camera, and then a stalled one
PAUSE = 1.5  # between attempts, to read the hint
GLIMPSE = 0.4  # for which a decision stays up without its person's face
STUCK = 4  # at the door with no attempt, which is logged
IDLE = 2.5  # with nobody in view. It is longer than a face may be lost in a challenge.


@dataclass(frozen=True)
class Progress:
    state: StreamState
    analysis: FaceAnalysis | None = None
    reasons: list[Reason] = field(default_factory=list)
    prompt: Prompt | None = None
    steps_done: int = 0
    standing: Identification | None = None  # the decision about the person who is there now
    wait: int | None = None  # seconds until the next attempt


@dataclass(frozen=True)
class Pause:
    until: float
    reasons: list[Reason]


@dataclass
class Approach:
    """Someone's time at the door, up to their decision."""

    last_seen: float
    good: list[Frame] = field(default_factory=list)
    challenge_tracker: ChallengeTracker | None = None
    attempts: int = 0
    stuck_since: float | None = None
    obstacles: Counter[Reason] = field(default_factory=Counter)
    logged: bool = False
    pause: Pause | None = None


class StreamSession:
    """Turns one camera's frames into prompts and decisions.

    Not thread-safe: a camera's frames come one at a time.
    """

    def __init__(
        self, site: Site, asked: Level | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.preview = Box(0, 0, 1, 1)  # what the screen shows, in shares of the frame
        self.asked_again = False
        self._site, self._asked, self._clock = site, asked, clock
        self._impostors = site.models.embedder.manifest.known_impostors
        self._decided, self._repeats = RecentDecisions(self._impostors), RepeatDetector()
        self._reader, self._empty = FrameReader(site.models), EmptyScene()
        self._last_frame = self._shown_at = self._anyone_at = clock()
        self._current, self.progress = Approach(self._last_frame), Progress("waiting")
        self._limit = Pause(0, [])  # of the key, and so for everyone

    def see(self, key: Caller, image: bytes) -> Progress:
        """Process the next frame. After `deciding`, call `decide` or `postpone`."""
        now, level = self._clock(), liveness_for(key, self._asked)
        require_models(self._site.models, level)
        if self.progress.state == "deciding" or now - self._last_frame > SILENCE:
            self._current, self.progress = Approach(now), Progress("waiting")
        if now - self._last_frame > SILENCE:
            self._decided = RecentDecisions(self._impostors)
        self._last_frame = now
        view = (photo := Photo(image)).view()
        frame = within(self._read(photo, level, now), self.preview)
        self._decided.see(frame, now)

        repeating = self._repeats.repeating_for(frame, view)
        if repeating is not None and repeating >= FROZEN:
            self._current = Approach(now)
            self.progress = Progress("aligning", reasons=[Reason.FROZEN_CAMERA])
        elif challenge_tracker := self._current.challenge_tracker:
            if repeating is None or repeating >= HELD:
                self.progress = _challenge_progress(challenge_tracker, challenge_tracker.see(frame))
        elif repeating is None:
            self.progress = self._standing(frame, now) or self._approach(key, level, frame, now)
        return self.progress

    @property
    def is_idle(self) -> bool:
        """Whether nobody has been in view for a while, so that a few frames a second will do."""
        return self._last_frame - self._anyone_at > IDLE

    def decide(self, key: Caller) -> Identification | None:
        """Identify the person. None if the person is to try again."""
        approach, (attempt, clip) = self._current, self._attempt(key)
        result = identify_clip(self._site, attempt, clip)
        self._last_frame = self._shown_at = now = self._clock()
        if result.decision == "retry" and approach.attempts + 1 < ATTEMPTS:
            pause = Pause(now + PAUSE, result.reasons)
            self._current = Approach(now, attempts=approach.attempts + 1, logged=True, pause=pause)
            self.progress = Progress("aligning", reasons=result.reasons)
            return None
        if face := result.analysis or clip.start:
            self._decided.add(face, result, now)
        self._current, self.progress = Approach(now), Progress("done", standing=result)
        return result

    def postpone(self, refusal: RateLimited) -> None:
        """Pause the attempts.

        The key is past a rate, through no fault of whoever is at the door now.
        """
        wait, reasons = cast(int, refusal.facts["retry_after"]), [Reason(refusal.code)]
        self._limit = Pause(self._clock() + wait, reasons)
        self._current = replace(self._current, good=[], challenge_tracker=None)
        self.progress = Progress("aligning", reasons=reasons, wait=wait)

    def _read(self, photo: Photo, level: Level, now: float) -> Frame:
        if self._empty.is_unchanged(photo, now):
            return Frame.of([], now)
        may_follow = self.progress.state in ("challenge", "done")
        frame = self._reader.read(photo, level, 0, now, may_follow)
        self._empty.remember(photo, frame)
        self._anyone_at = now if frame.faces else self._anyone_at
        return frame

    def _attempt(self, key: Caller) -> tuple[Attempt, Clip]:
        tracker = self._current.challenge_tracker
        attempt = Attempt.of(key, [], self._asked, tracker.challenge_id if tracker else None)
        return attempt, tracker.clip if tracker else Clip(self._current.good, self._impostors)

    def _faults(self, analysis: FaceAnalysis, level: Level) -> list[Reason]:
        if level == "off":
            return analysis.issues
        turned = analysis.pose is not None and bool((np.abs(analysis.pose) > FACING).any())
        return analysis.issues or liveness_obstacles(analysis) or [Reason.TURNED] * turned

    def _standing(self, frame: Frame, now: float) -> Progress | None:
        """The decision that the nearest person has had, unless it is time for another attempt."""
        again, self.asked_again = self.asked_again, False
        face = next(iter(near_faces(frame)), None)
        if face and again:
            self._decided.allow_again(face)
        if not (face and (decided := self._decided.about(face))):
            lingers = self.progress.state == "done" and now - self._shown_at < GLIMPSE
            return replace(self.progress, analysis=None) if lingers else None
        if decided.again_at is not None and now >= decided.again_at:
            return None
        self._current, self._shown_at = Approach(now), now
        wait = None if decided.again_at is None else math.ceil(decided.again_at - now)
        return Progress("done", face, standing=decided.result, wait=wait)

    def _approach(self, key: Caller, level: Level, frame: Frame, now: float) -> Progress:
        if not near_faces(frame) and now - self._current.last_seen > ABSENCE:
            self._current = Approach(now)
        approach, subject = self._current, frame.subject
        if subject is Reason.NO_FACE:
            return Progress("waiting", reasons=[subject])
        analysis = subject if isinstance(subject, FaceAnalysis) else None
        reasons: list[Reason] = (
            [subject] if isinstance(subject, Reason) else self._faults(subject, level)
        )
        wait = math.ceil(self._limit.until - now) if now < self._limit.until else None
        if pause := self._limit if wait else approach.pause:
            reasons = pause.reasons if now < pause.until else reasons
        if near_faces(frame):
            approach.last_seen = now
            self._log_if_stuck(key, level, analysis, reasons)
        if reasons or not analysis or analysis.follows:
            return Progress("aligning", analysis, reasons, wait=wait)

        approach.good = [each for each in approach.good if self._goes_with(each, analysis, now)] + [
            frame
        ]
        if len(approach.good) < STEADY:
            return Progress("aligning", analysis)
        if level == "challenge":
            return self._start_challenge(key, analysis)
        early = now - (approach.good[0].time or 0) < UNCLEAR and len(approach.good) < 10 * STEADY
        clip = Clip(approach.good, self._impostors)
        unclear = level == "passive" and early and check_passive(clip).verdict == "inconclusive"
        return Progress("aligning" if unclear else "deciding", analysis)

    def _goes_with(self, earlier: Frame, analysis: FaceAnalysis, now: float) -> bool:
        face = cast(FaceAnalysis, earlier.subject)
        recent = now - (earlier.time or 0) <= 2 * SILENCE
        return recent and analysis.resembles(face, self._impostors, ONE_TO_ONE_RATE)

    def _start_challenge(self, key: Caller, analysis: FaceAnalysis) -> Progress:
        approach = self._current
        start = approach.good = approach.good[-STEADY:]
        if (
            np.ptp([angles(cast(FaceAnalysis, each.subject)) for each in start], axis=0).max()
            > SETTLED
        ):
            return Progress("aligning", analysis)
        try:
            challenge = issue_challenge(self._site, key)
        except RateLimited as refusal:
            self.postpone(refusal)
            return replace(self.progress, analysis=analysis)
        approach.challenge_tracker = ChallengeTracker(
            challenge.id, cast(list[Step], challenge.steps), start, self._impostors
        )
        return _challenge_progress(approach.challenge_tracker, analysis)

    def _log_if_stuck(
        self, key: Caller, level: Level, face: FaceAnalysis | None, reasons: list[Reason]
    ) -> None:
        """Log a visit that gets no attempt.

        Otherwise the log would not show that someone came, and why they never got a decision.
        """
        approach, now = self._current, self._last_frame
        approach.stuck_since = now if approach.stuck_since is None else approach.stuck_since
        approach.obstacles.update(reasons)
        if now - approach.stuck_since >= STUCK and approach.obstacles and not approach.logged:
            [(commonest, _)] = approach.obstacles.most_common(1)
            log_decision(self._site, key, level, Identification("retry", [commonest], face))
            approach.logged = True


def _challenge_progress(
    challenge_tracker: ChallengeTracker, face: FaceAnalysis | Reason
) -> Progress:
    analysis = face if isinstance(face, FaceAnalysis) else None
    state: StreamState = "challenge" if challenge_tracker.prompt else "deciding"
    return Progress(
        state, analysis, prompt=challenge_tracker.prompt, steps_done=challenge_tracker.done
    )
