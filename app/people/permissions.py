"""What each role may do to whom."""

from datetime import datetime, timedelta
from typing import Literal

from app.core.caller import Caller
from app.core.errors import Forbidden
from app.db.tables import Person

DoorKind = Literal["staff", "visitor"]
Kind = Literal[DoorKind, "subject"]  # A subject is recognised, and opens no door.

LONGEST_DESK_VISIT = timedelta(days=31)


def may_see(key: Caller, person: Person) -> bool:
    return key.sees_staff or (key.role, person.kind) in (
        ("desk", "visitor"),
        ("recorder", "subject"),
    )


def check_may_see(key: Caller, person: Person) -> None:
    if not may_see(key, person):
        raise Forbidden("visitors_only", "A desk key can only manage visitors.")


def check_may_change(key: Caller, person: Person) -> None:
    """Refuse a key that may not change this person.

    Call it both before and after the change.
    """
    check_may_see(key, person)
    if key.role == "desk" and not _groups(person) <= set(key.groups or ()):
        raise Forbidden(
            "group_not_allowed", "A desk key can only manage visitors in its own groups."
        )


def check_may_change_kind(key: Caller, old: str, new: str) -> None:
    if old != new and "subject" in (old, new) and key.role != "admin":
        raise Forbidden("forbidden", "Only an admin key may change whether someone is a subject.")


def check_not_barred(key: Caller, person: Person) -> None:
    """Refuse a desk's change to someone who is suspended.

    Erasing them and enrolling them again would lift the suspension too.
    """
    if not key.manages_staff and person.suspended:
        raise Forbidden("forbidden", f"A {key.role} key cannot change a suspended {person.kind}.")


def is_reserved(subject: Person) -> bool:
    """Whether an admin or HR has barred this subject, or tied it to someone's id or access."""
    return bool(subject.suspended or subject.external_id or subject.groups)


def check_may_change_subject(key: Caller, subject: Person) -> None:
    """Otherwise a recorder could put another face under a record that is about to be let in."""
    if not key.manages_staff and is_reserved(subject):
        detail = (
            f"A {key.role} key cannot change a subject who is suspended, or has an id or groups."
        )
        raise Forbidden("forbidden", detail)


def check_may_stay(key: Caller, until: datetime, moment: datetime) -> None:
    if not key.manages_staff and until - moment > LONGEST_DESK_VISIT:
        raise Forbidden(
            "visit_too_long", f"A desk key can admit up to {LONGEST_DESK_VISIT.days} days ahead."
        )


def check_may_force(key: Caller) -> None:
    if key.role != "admin":
        raise Forbidden("forbidden", "Only an admin key may use `force`.")


def _groups(person: Person) -> set[int]:
    return {group.number for group in person.groups}
