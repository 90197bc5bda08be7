"""The access rules: whom a door lets in, and what it demands of them."""

from typing import cast

from sqlmodel import Session

from app.core.caller import Caller
from app.core.clock import TOLERANCE, Time
from app.core.errors import Forbidden
from app.core.levels import LEVELS, Level
from app.core.reasons import Reason
from app.db.tables import Person
from app.door.schedules import is_open
from app.people.groups import is_held_to_schedules


def denial_reasons(session: Session, person: Person, key: Caller, time: Time) -> list[Reason]:
    """Say why this known person may not pass this key's door now."""
    admitted = [
        group for group in person.groups if key.groups is None or group.number in key.groups
    ]
    # The door's schedule must be open, and so must that of one admitted group, if all have one.
    demands = [[key.schedule_number]] if key.schedule_number else []
    if is_held_to_schedules(admitted):
        demands.append([cast(int, group.schedule_number) for group in admitted])
    local = time.latest.astimezone(time.zone)
    in_hours = all(any(is_open(session, each, local) for each in choices) for choices in demands)
    refused = {
        Reason.WRONG_CLOCK: demands and time.status == "behind",
        Reason.WRONG_GROUP: key.groups is not None and not admitted,
        Reason.OUTSIDE_SCHEDULE: not in_hours and time.status != "behind",
        Reason.LOCKED_DOWN: key.locked_down,
    }
    at_this_door = [reason for reason, holds in refused.items() if holds]
    return list(dict.fromkeys(reasons_at_every_door(person, time) + at_this_door))


def reasons_at_every_door(person: Person, time: Time) -> list[Reason]:
    start, end = person.valid_from, person.valid_until
    # A start that had passed when they were enrolled never kept them out, whatever the clock said.
    begun = not start or start <= time.earliest or start <= person.created_at <= time.latest
    # A visit's end is counted from the enrolment, so it is wrong if the clock was fast then.
    misdated = person.kind == "visitor" and person.created_at > time.latest + TOLERANCE
    refused = {
        Reason.NO_ACCESS: person.kind == "subject",
        Reason.NOT_APPROVED: person.awaiting_approval,
        Reason.SUSPENDED: person.suspended,
        Reason.NOT_YET_VALID: not begun,
        Reason.EXPIRED: end and time.latest >= end,
        Reason.WRONG_CLOCK: end and (time.status == "behind" or misdated),
    }
    return [reason for reason, holds in refused.items() if holds]


def liveness_for(key: Caller, asked: Level | None) -> Level:
    least = key.liveness or "off"
    if asked and LEVELS.index(asked) < LEVELS.index(least):
        raise Forbidden("liveness_required", f"This key needs `liveness={least}`.")
    return asked or (least if key.liveness else "passive")


def selfie_level(key: Caller, asked: Level | None) -> Level:
    """Return the liveness level of a selfie that is to be enrolled. It is never `off`."""
    level = liveness_for(key, asked or key.liveness or "challenge")
    return "passive" if level == "off" else level


def sees_scores(key: Caller) -> bool:
    """Tell whether a key may see scores.

    With a score, a thief could refine a picture until it matched.
    """
    return key.role in ("admin", "desk")
