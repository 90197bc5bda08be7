"""Get and change enrolled people."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, TypedDict

from sqlalchemy import Executable, bindparam, insert
from sqlalchemy.orm import joinedload, selectinload
from sqlmodel import Session, col, select

from app.core.caller import Caller
from app.core.clock import now
from app.core.errors import Conflict, Invalid
from app.db.database import Database
from app.db.lookup import by_id
from app.db.pages import Page, page_of
from app.db.profiles import has_external_id, insert_profile, new_profile, replace_profile
from app.db.tables import EnrolledFace, Membership, Person, Profile
from app.events.event import EventType
from app.events.log import NewEvent
from app.gallery.gallery import Search
from app.people.groups import groups_named
from app.people.permissions import (
    Kind,
    check_may_change,
    check_may_change_kind,
    check_may_see,
    check_may_stay,
    check_not_barred,
    may_see,
)
from app.site import Site

USUAL_VISIT = timedelta(hours=12)

_INSERT, _JOIN = insert(Person).returning(col(Person.number)), insert(Membership)
IS_SUBJECT = col(Person.kind) == "subject"
_AMONG = select(Person.number).where(col(Person.number).in_(bindparam("numbers", expanding=True)))
_SUBJECTS = _AMONG.where(IS_SUBJECT)
_UNBARRED_SUBJECTS = _SUBJECTS.where(~col(Person.suspended))
_BY_NUMBER = (
    select(Person).where(Person.number == bindparam("number")).options(joinedload(Person.groups))  # type: ignore[arg-type]
)


class PersonFields(TypedDict, total=False):
    name: str
    external_id: str | None
    metadata: dict[str, Any]
    kind: Kind
    groups: list[str]
    suspended: bool
    valid_from: datetime | None
    valid_until: datetime | None


def get_person(db: Database, caller: Caller, person_id: str) -> Person:
    with db.read() as session:
        return person_to_see(session, caller, person_id)


def list_faces(
    db: Database, caller: Caller, person_id: str, cursor: str | None, limit: int
) -> Page[EnrolledFace]:
    with db.read() as session:
        person = person_to_see(session, caller, person_id)
        query = select(EnrolledFace).where(EnrolledFace.person_number == person.number)
        return page_of(session, EnrolledFace, query, cursor, limit)


def get_by_number(session: Session, number: int) -> Person | None:
    """Get a person with their groups, in one prepared query: every match waits for it."""
    return session.exec(_BY_NUMBER, params={"number": number}).unique().one_or_none()


def subjects_among(session: Session, numbers: Collection[int]) -> set[int]:
    return _among(session, _SUBJECTS, numbers)


def unbarred_subjects_among(session: Session, numbers: Collection[int]) -> set[int]:
    """These keep nobody out, whoever they resemble. A suspended subject does."""
    return _among(session, _UNBARRED_SUBJECTS, numbers)


def _among(session: Session, query: Executable, numbers: Collection[int]) -> set[int]:
    if not numbers:
        return set()
    return set(session.connection().execute(query, {"numbers": list(numbers)}).scalars())


def without_subjects(session: Session, search: Search) -> Search:
    """The search as a door sees it.

    A recorder may know a member of staff as a subject too, which must not keep them out. A subject
    who is suspended stays in it.
    """
    near, named = search.above(search.threshold.near), search.above(search.threshold.with_subjects)
    if len(near) < 2 and near == named:
        return search
    subjects = unbarred_subjects_among(session, near)
    rest = replace(search, hits=[hit for hit in search.hits if hit.person not in subjects])
    return search if named and not rest.above(search.threshold.value) else rest


def holder_of(session: Session, external_id: str) -> Person | None:
    return session.exec(select(Person).join(Profile).where(has_external_id(external_id))).first()


def person_to_see(session: Session, caller: Caller, person_id: str) -> Person:
    check_may_see(caller, person := by_id(session, Person, person_id))
    return person


def person_to_change(session: Session, caller: Caller, person_id: str) -> Person:
    check_may_change(caller, person := by_id(session, Person, person_id))
    check_not_barred(caller, person)
    return person


def faces_of(session: Session, person: Person, learned: bool = True) -> list[EnrolledFace]:
    """List a person's faces, oldest first. `learned` includes those learned at the door."""
    theirs = select(EnrolledFace).where(EnrolledFace.person_number == person.number)
    theirs = theirs.options(selectinload(EnrolledFace.vectors))  # type: ignore[arg-type]
    faces = session.exec(theirs.order_by(col(EnrolledFace.number)))
    return [face for face in faces if learned or not face.learned_from]


def conflict_details(caller: Caller, person: Person) -> dict[str, str]:
    """The member of a refusal that says who is in the way, if the caller may know."""
    return {"person_id": person.id} if may_see(caller, person) else {}


def new_person(session: Session, caller: Caller, fields: PersonFields) -> Person:
    """Build a person, without adding them to the session."""
    kind = "staff" if caller.manages_staff else "visitor"
    person = Person(kind=kind, groups=[], profile=new_profile("", None, {}))
    return _assign(session, caller, person, fields)


def insert_person(session: Session, person: Person) -> None:
    """Insert a person.

    They get their number, and stay out of the session, whose upkeep costs more than the row.
    """
    connection = session.connection()
    person.number = connection.execute(_INSERT, person.model_dump(exclude={"number"})).scalar_one()
    insert_profile(session, person)
    for group in person.groups:
        connection.execute(_JOIN, {"person_number": person.number, "group_number": group.number})


def create(site: Site, session: Session, caller: Caller, person: Person) -> None:
    insert_person(session, person)
    site.event_log.record(session, NewEvent(EventType.PERSON_CREATED, caller, person.number))


def change(
    site: Site, session: Session, caller: Caller, person: Person, fields: PersonFields
) -> Person:
    _assign(session, caller, person, fields)
    event = NewEvent(EventType.PERSON_UPDATED, caller, person.number, details=sorted(fields))
    site.event_log.record(session, event)
    return person


def _assign(session: Session, caller: Caller, person: Person, fields: PersonFields) -> Person:
    if external_id := fields.get("external_id"):
        holder = holder_of(session, external_id)
        if holder and holder.id != person.id:
            raise Conflict(
                "external_id_taken",
                "Another person has this external id.",
                **conflict_details(caller, holder),
            )
    if "groups" in fields:
        person.groups = groups_named(session, fields["groups"])
    was_visitor = person.number is not None and person.kind == "visitor"
    if person.number is not None:
        check_may_change_kind(caller, person.kind, fields.get("kind", person.kind))
    person.kind = fields.get("kind", person.kind)
    person.suspended = fields.get("suspended", person.suspended)
    check_may_change(caller, person)
    _set_period(caller, person, fields, was_visitor)
    if fields.keys() & {"name", "external_id", "metadata"}:
        profile = new_profile(
            fields.get("name", person.name),
            fields.get("external_id", person.external_id),
            fields.get("metadata", person.profile.details),
        )
        replace_profile(session, person, profile)
    return person


def _set_period(caller: Caller, person: Person, fields: PersonFields, was_visitor: bool) -> None:
    start = fields.get("valid_from", person.valid_from)
    end = fields.get("valid_until", person.valid_until)
    if person.kind == "visitor":
        end = end or max(start or now(), now()) + USUAL_VISIT
        if end != person.valid_until:
            check_may_stay(caller, end, now())
        if end <= now() and not was_visitor:  # They would be erased within a minute.
            raise Invalid("invalid_period", "A visitor's `valid_until` must lie in the future.")
    if start and end and end <= start:
        raise Invalid("invalid_period", "`valid_until` must be later than `valid_from`.")
    person.valid_from, person.valid_until = start, end
