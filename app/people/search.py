"""List and count people."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement
from sqlalchemy.orm import contains_eager
from sqlmodel import Session, col, func, select

from app.core.caller import Caller
from app.core.text import fold
from app.db.database import Database
from app.db.pages import Page, page_by_text, page_of
from app.db.profiles import has_external_id
from app.db.tables import Membership, Person, Profile
from app.people.groups import groups_named
from app.people.permissions import Kind
from app.people.status import Status, status_in_sql

Order = Literal["oldest", "newest", "name", "name_descending"]


@dataclass(frozen=True)
class PersonSearch:
    q: str | None = None
    external_id: str | None = None
    kind: Kind | None = None
    group: str | None = None
    needs_photo: bool | None = None
    status: Status | None = None


def list_persons(
    db: Database, caller: Caller, wanted: PersonSearch, order: Order, cursor: str | None, limit: int
) -> Page[Person]:
    query = select(Person).join(Profile).options(contains_eager(Person.profile))  # type: ignore[arg-type]
    with db.read() as session:
        query = query.where(*_tests(session, caller, wanted))
        if order in ("oldest", "newest"):
            return page_of(session, Person, query, cursor, limit, order == "newest")
        name = col(Profile.folded_name)
        return page_by_text(session, Person, query, name, cursor, limit, order != "name")


def count_persons(db: Database, caller: Caller, wanted: PersonSearch) -> int:
    query = select(func.count()).select_from(Person)
    if wanted.q or wanted.external_id:
        query = query.join(Profile)
    with db.read() as session:
        return session.exec(query.where(*_tests(session, caller, wanted))).one()


def _tests(session: Session, caller: Caller, wanted: PersonSearch) -> list[ColumnElement[bool]]:
    tests = [_mentions(word) for word in (wanted.q or "").replace(",", " ").split()]
    if not caller.sees_staff:
        tests.append(col(Person.kind) == "visitor")
    if wanted.external_id is not None:
        tests.append(has_external_id(wanted.external_id))
    if wanted.kind:
        tests.append(col(Person.kind) == wanted.kind)
    if wanted.needs_photo is not None:
        tests.append(col(Person.has_face) != wanted.needs_photo)
    if wanted.status:
        tests.append(status_in_sql() == wanted.status)
    if wanted.group:
        [group] = groups_named(session, [wanted.group])
        members = select(Membership.person_number).where(Membership.group_number == group.number)
        tests.append(col(Person.number).in_(members))
    return tests


def _mentions(word: str) -> ColumnElement[bool]:
    in_name = col(Profile.folded_name).contains(fold(word), autoescape=True)
    return in_name | col(Profile.external_id).icontains(word, autoescape=True)
