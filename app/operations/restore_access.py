"""Hold the people and keys of a backup to the access that they have now."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, tzinfo
from typing import Any

from sqlmodel import Session, col, select

from app.core.levels import LEVELS
from app.db.lookup import schedule_id_of
from app.db.tables import Group, Key, Membership, Person, Schedule, Tombstone
from app.people.groups import take_groups_away
from app.people.importing.access import describe, differences

Terms = dict[str, Any]  # JSON. Groups go by their ids, which are the same in every copy of a site.


def terms_of_people(session: Session) -> dict[str, Terms]:
    groups = defaultdict(list)
    for number, group in session.exec(select(Membership.person_number, Group.id).join(Group)):
        groups[number].append(group)
    columns = Person.metadata.tables["person"].select()
    return {
        row.id: {
            "groups": sorted(groups[row.number]),
            "suspended": row.suspended,
            "visitor": row.kind == "visitor",
            "subject": row.kind == "subject",
            "valid_from": row.valid_from and row.valid_from.isoformat(),
            "valid_until": row.valid_until and row.valid_until.isoformat(),
        }
        for row in session.connection().execute(columns)
    }


def terms_of_keys(session: Session) -> dict[str, Terms]:
    ids = dict(session.exec(select(Group.number, Group.id)).all())
    return {
        key.id: {
            "groups": key.groups and sorted(ids[each] for each in key.groups if each in ids),
            "liveness": key.liveness,
            "rate_limit": key.rate_limit,
            "expires_at": key.expires_at and key.expires_at.isoformat(),
            "schedule": schedule_id_of(session, key.schedule_number),
            "locked_down": key.locked_down,
            "recognize_everyone": key.recognize_everyone,
        }
        for key in session.exec(select(Key))
    }


def terms_of_groups(session: Session) -> dict[str, Terms]:
    groups = session.exec(select(Group)).all()
    return {
        group.id: {"schedule": schedule_id_of(session, group.schedule_number)} for group in groups
    }


def current_terms(session: Session) -> dict[str, Terms]:
    """Read the access of every person and key, including those that a restore has dropped."""
    dropped = session.exec(select(Tombstone).where(col(Tombstone.terms).is_not(None)))
    earlier = {each.mark: each.terms or {} for each in dropped}
    return earlier | terms_of_people(session) | terms_of_keys(session) | terms_of_groups(session)


def keep_schedules(session: Session, live: Session, current: dict[str, Terms]) -> Iterator[str]:
    """Give the backup today's schedules. Of two sets of hours, neither need be the stricter."""
    own = {schedule.id: schedule for schedule in session.exec(select(Schedule))}
    for schedule in live.exec(select(Schedule)):
        fields, old = schedule.model_dump(exclude={"number"}), own.get(schedule.id)
        if old and (old.hours, old.holidays) != (schedule.hours, schedule.holidays):
            yield f"The schedule {schedule.name!r}: its present hours and holidays"
        session.add(old.sqlmodel_update(fields) if old else Schedule(**fields))
    for group in session.exec(select(Group)).all():
        if _keep_schedule(session, group, current.get(group.id, {})):
            yield f"The group {group.name!r}: schedule"


def _keep_schedule(session: Session, holder: Group | Key, terms: Terms) -> bool:
    number = session.exec(
        select(Schedule.number).where(Schedule.id == terms.get("schedule"))
    ).first()
    changed = number not in (None, holder.schedule_number)
    holder.schedule_number = number or holder.schedule_number
    return changed


def narrow_people(session: Session, current: dict[str, Terms], zone: tzinfo) -> Iterator[str]:
    """Limit each person to their current access.

    Yields a line for each person who gets less than the backup would give.
    """
    for person_id, held in terms_of_people(session).items():
        if (terms := current.get(person_id, held)) == held:
            continue
        person = session.exec(select(Person).where(Person.id == person_id)).one()
        before = describe(person, zone)
        take_groups_away(person, [group for group in person.groups if group.id in terms["groups"]])
        # With no group, they would be free of the schedules that hold them now.
        schedules = [current.get(group, {}).get("schedule") for group in terms["groups"]]
        person.suspended |= not person.groups and bool(schedules) and all(schedules)
        person.suspended |= terms["suspended"]
        person.kind = "visitor" if terms["visitor"] else "staff"
        if held["subject"] or terms.get("subject"):
            person.kind = "subject"
        for field, stricter in ("valid_from", max), ("valid_until", min):
            limits = [datetime.fromisoformat(each[field]) for each in (held, terms) if each[field]]
            setattr(person, field, stricter(limits, default=None))
        if changes := differences(before, describe(person, zone)):
            yield f"{person.name!r}: {'; '.join(map(str, changes))}"


def narrow_keys(session: Session, current: dict[str, Terms]) -> Iterator[str]:
    numbers = dict(session.exec(select(Group.id, Group.number)).all())
    for key in session.exec(select(Key).where(col(Key.revoked_at).is_(None))).all():
        if not (terms := current.get(key.id)):
            continue
        before = key.model_dump(include=set(terms))
        if terms["groups"] is not None:
            allowed = [numbers[each] for each in terms["groups"] if each in numbers]
            key.groups = allowed if key.groups is None else [n for n in key.groups if n in allowed]
        levels = filter(None, (key.liveness, terms["liveness"]))
        key.liveness = max(levels, key=LEVELS.index, default=None)
        end = terms.get("expires_at") and datetime.fromisoformat(terms["expires_at"])
        key.expires_at = min(filter(None, (key.expires_at, end)), default=None)
        key.rate_limit = min(filter(None, (key.rate_limit, terms["rate_limit"])), default=None)
        key.recognize_everyone &= terms.get("recognize_everyone", False)
        key.locked_down |= terms.get("locked_down", False)
        changed = [field for field, value in before.items() if getattr(key, field) != value]
        if changed := changed + ["schedule"] * _keep_schedule(session, key, terms):
            yield f"The key {key.name!r}: {', '.join(changed)}"
