"""Issue challenges, and check that a person is really there."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import cast

from sqlmodel import select

from app.auth.rate_limit import RateLimit
from app.core.caller import Caller
from app.core.clock import TOLERANCE, now
from app.core.errors import Forbidden, Invalid, RateLimited
from app.core.levels import LEVELS, Level
from app.core.metrics import CHALLENGES_REFUSED
from app.core.reasons import Reason
from app.db.database import Database
from app.db.tables import Challenge, ChallengeDebt, CheckedSelfie
from app.door.access import liveness_for
from app.site import Site
from app.vision.clips import analyse_clip
from app.vision.faces.clip import Clip
from app.vision.liveness.movements import DIRECTIONS, STEPS, Step
from app.vision.liveness.verdict import Liveness, check_challenge, check_passive
from app.vision.photos import digest_of, is_video

# Each challenge is charged when it is issued, and refunded if it is passed. Otherwise a thief could
# ask for new ones until one fitted their recording.
UNPASSED = RateLimit(10, 20, "too_many_challenges", "challenges were failed or left unanswered")
UNPASSED_BY_INVITEE = replace(UNPASSED, seconds_each=600)  # Nobody is queueing behind them.
SELFIE_LIFE = timedelta(minutes=5)


@dataclass(frozen=True)
class Attempt:
    key: Caller
    images: Sequence[bytes]
    level: Level
    challenge_id: str | None
    selfie_id: str | None = None  # with the one image that a stream has checked
    least: Level = "passive"  # the level at which it must have been checked
    received_at: datetime = field(default_factory=now)  # A long video takes a while to read.

    @classmethod
    def of(
        cls,
        key: Caller,
        images: Sequence[bytes],
        asked: Level | None,
        challenge_id: str | None,
        selfie_id: str | None = None,
    ) -> Attempt:
        if selfie_id:
            if challenge_id or len(images) != 1 or is_video(images[0]):
                raise Invalid("invalid_request", "`selfie_id` takes only the stream's one image.")
            return cls(key, images, "off", None, selfie_id, asked or "passive")
        level = liveness_for(key, "challenge" if challenge_id else asked)
        if level == "challenge" and not challenge_id:
            if key.liveness == "challenge":
                raise Forbidden("liveness_required", "This key needs a `challenge_id`.")
            raise Invalid("invalid_request", "`liveness=challenge` needs a `challenge_id`.")
        return cls(key, images, level, challenge_id)


def issue_challenge(site: Site, key: Caller) -> Challenge:
    assert key.number, "Only a key can answer a challenge."
    challenge = Challenge(
        key_number=key.number,
        steps=[secrets.choice(list(DIRECTIONS)) for _ in range(STEPS)],
        expires_at=now() + timedelta(seconds=site.settings.challenge_seconds),
    )
    with site.db.write_challenges() as session:
        if key.role != "admin":
            debt = session.get(ChallengeDebt, key.number) or ChallengeDebt(key_number=key.number)
            with CHALLENGES_REFUSED.count_exceptions(RateLimited):
                debt.empty_at = _limit(key).charge(debt.empty_at, time.time())
            session.add(debt)
        session.add(challenge)
    return challenge


def check_liveness(site: Site, attempt: Attempt) -> Liveness:
    return judge(site.db, attempt, analyse_clip(site.models, attempt.images, attempt.level))


def judge(db: Database, attempt: Attempt, clip: Clip) -> Liveness:
    """Run the attempt's liveness check.

    Whatever the frames show, this uses up the attempt's challenge.
    """
    if attempt.selfie_id:
        return _redeem_selfie(db, attempt, clip)
    if attempt.level != "challenge":
        return check_passive(clip)
    challenge = _use_up(db, Challenge, attempt.challenge_id, attempt)
    if isinstance(challenge, Reason):
        return Liveness("inconclusive", "challenge", [challenge], clip.best)
    liveness = check_challenge(clip, cast(list[Step], challenge.steps))
    if liveness.verdict == "live" and attempt.key.role != "admin":
        with db.write_challenges() as session:
            if debt := session.get(ChallengeDebt, attempt.key.number):
                debt.empty_at = _limit(attempt.key).refund(debt.empty_at)
    return liveness


def issue_selfie(db: Database, key: Caller, image: bytes, level: Level) -> CheckedSelfie:
    """Record that this image has passed a liveness check, so that the key can use it once."""
    assert key.number
    selfie = CheckedSelfie(
        key_number=key.number, digest=digest_of(image), level=level, expires_at=now() + SELFIE_LIFE
    )
    with db.write_challenges() as session:
        session.add(selfie)
    return selfie


def _limit(key: Caller) -> RateLimit:
    return UNPASSED_BY_INVITEE if key.role == "invitation" else UNPASSED


def _redeem_selfie(db: Database, attempt: Attempt, clip: Clip) -> Liveness:
    selfie = _use_up(db, CheckedSelfie, attempt.selfie_id, attempt)
    if isinstance(selfie, Reason) or selfie.digest != digest_of(attempt.images[0]):
        reason = selfie if isinstance(selfie, Reason) else Reason.CHALLENGE_INVALID
        return Liveness("inconclusive", "challenge", [reason], clip.best)
    level = liveness_for(attempt.key, cast(Level, selfie.level))
    if LEVELS.index(level) < LEVELS.index(attempt.least):
        raise Forbidden("liveness_required", f"This selfie was checked only at `liveness={level}`.")
    return Liveness("live", level, [], clip.best)


def _use_up[SingleUse: (Challenge, CheckedSelfie)](
    db: Database, table: type[SingleUse], public_id: str | None, attempt: Attempt
) -> SingleUse | Reason:
    own = table.id == public_id, table.key_number == attempt.key.number
    with db.write_challenges() as session:
        row = session.exec(select(table).where(*own)).first()
        if row is None:
            return Reason.CHALLENGE_INVALID
        session.delete(row)
    if not row.created_at - TOLERANCE < attempt.received_at <= row.expires_at:
        return Reason.CHALLENGE_EXPIRED
    return row
