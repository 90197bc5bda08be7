"""Restore a backup, without undoing what has been taken away since it was made."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, col, delete, select

from app.core.caller import LINK_ROLES, SYSTEM_CALLER
from app.core.clock import now
from app.core.errors import Conflict
from app.core.settings import Settings, sqlite_url
from app.db import archive
from app.db.database import Database, file_of
from app.db.exclusive import exclusive_session
from app.db.migrate import migrate
from app.db.tables import (
    Challenge,
    CheckedSelfie,
    Crop,
    Delivery,
    EnrolledFace,
    Group,
    ImportJob,
    Key,
    Person,
    Resource,
    State,
    Tombstone,
    Webhook,
)
from app.db.transfer import replace_all
from app.events.event import EventType
from app.events.log import NewEvent
from app.gallery.gallery import remove_faces
from app.operations.restore_access import (
    Terms,
    current_terms,
    keep_schedules,
    narrow_keys,
    narrow_people,
)
from app.operations.row_counts import holds_data, row_counts
from app.people.erase import remove_person
from app.people.importing.access import is_barred
from app.people.persons import faces_of
from app.people.suppression import suppression_marks
from app.site import Site, scratch_folder

_MARKS = select(Tombstone.mark).where(col(Tombstone.terms).is_(None))


@dataclass(frozen=True)
class Restoration:
    contents: str
    erased: int  # people in the backup who stay erased
    revoked: int  # keys
    over_a_site: bool
    narrowed: list[str]  # how people and keys differ from the backup, a line for each
    dropped: list[str]  # the people and keys that are newer than the backup


def check_backup(settings: Settings, path: Path) -> str:
    with _opened(settings, path) as site, site.db.read() as session:
        return row_counts(session)


def restore(settings: Settings, path: Path, overwrite: bool) -> Restoration:
    with _opened(settings, path) as restored, _explained(settings):
        migrate(settings.database)
        with exclusive_session(settings.database) as current:
            in_use = holds_data(current)
            if in_use and not overwrite:
                raise Conflict(
                    "data_exists",
                    f"Nothing was restored: the database holds {row_counts(current)}."
                    " To replace them, add --overwrite.",
                )
            result = _bring_up_to_date(restored, current, in_use)
            with restored.db.read() as source:
                replace_all(source.connection(), current.connection())
            return result


@contextmanager
def _opened(settings: Settings, path: Path) -> Iterator[Site]:
    """The backup, checked and migrated, as a site of its own."""
    with archive.scratch_database(scratch_folder(settings)) as copy:
        archive.read_archive(path, copy)
        migrate(url := sqlite_url(copy))
        with closing(Database(url)) as db:
            yield Site(settings, db)


@contextmanager
def _explained(settings: Settings) -> Iterator[None]:
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if not (file := file_of(settings.database)):
            raise
        raise Conflict(
            "database_unreadable",
            f"Nothing was restored: {getattr(error, 'orig', error)}. If {file} is damaged, move it"
            " and the files named like it away, and restore again. Then repeat any erasure and"
            " revocation since the backup.",
        ) from None


def _bring_up_to_date(restored: Site, current: Session, over_a_site: bool) -> Restoration:
    """Apply today's restrictions to the backup.

    Whatever has been taken away since the backup is taken away again.
    """
    with restored.db.write() as session:
        marks = set(current.exec(_MARKS)) - set(session.exec(_MARKS))
        people = _among(session, Person, marks)
        for person in people:
            remove_person(session, person)
        if faces := _among(session, EnrolledFace, marks):
            remove_faces(session, faces)
        for webhook in _among(session, Webhook, marks):
            session.delete(webhook)
        _drop_erased_crops(session, current)
        revoked = _keep_keys_current(session, current, marks)
        terms = current_terms(session) | current_terms(current)
        narrowed = list(keep_schedules(session, current, terms))
        narrowed += narrow_people(session, terms, restored.settings.time_zone)
        narrowed += narrow_keys(session, terms)
        dropped = _remember_dropped(session, current, marks, terms)
        state = session.get_one(State, 1)
        state.seen_at = max(
            filter(None, (state.seen_at, current.get_one(State, 1).seen_at)), default=None
        )
        state.locked_down |= current.get_one(State, 1).locked_down
        narrowed += ["The whole site is locked down"] * state.locked_down

        for spent in Challenge, CheckedSelfie, Delivery, ImportJob:
            session.exec(delete(spent))
        restored.event_log.record(session, NewEvent(EventType.BACKUP_RESTORED, SYSTEM_CALLER))
        contents = row_counts(session)
    return Restoration(contents, len(people), revoked, over_a_site, narrowed, dropped)


def _remember_dropped(
    session: Session, current: Session, marks: set[str], terms: dict[str, Terms]
) -> list[str]:
    """Record the people and keys that the backup lacks.

    Then neither a later restore nor an import gives them more than they have now.
    """
    present = {each for table in (Person, Key, Group) for each in session.exec(select(table.id))}
    absent = terms.keys() - present
    people, keys = _among(current, Person, absent), _among(current, Key, absent)
    for person in people:
        if person.kind == "staff" and is_barred(person, now()):
            marks = marks | suppression_marks(person, faces_of(current, person))
    session.exec(delete(Tombstone).where(col(Tombstone.terms).is_not(None)))
    held = set(session.exec(_MARKS))
    session.add_all(Tombstone(mark=mark) for mark in marks - held)
    session.add_all(Tombstone(mark=each, terms=terms[each]) for each in absent - marks - held)
    names = [f"The key {each.name!r}" for each in keys if each.role not in LINK_ROLES]
    return [repr(each.name) for each in people] + names


def _among[R: Resource](session: Session, table: type[R], ids: set[str]) -> list[R]:
    everyone = session.exec(select(table.number, table.id)).all()
    return [session.get_one(table, number) for number, name in everyone if name in ids]


def _drop_erased_crops(session: Session, current: Session) -> None:
    faces = select(EnrolledFace.id, EnrolledFace.number)
    bare = {
        mark for mark, _ in current.exec(faces.outerjoin(Crop).where(col(Crop.image).is_(None)))
    }
    for mark, number in session.exec(faces.join(Crop)).all():
        if mark in bare:
            session.exec(delete(Crop).where(col(Crop.face_number) == number))


def _keep_keys_current(session: Session, current: Session, marks: set[str]) -> int:
    latest, revoked = {key.id: key for key in current.exec(select(Key))}, 0
    for key in session.exec(select(Key).where(col(Key.revoked_at).is_(None))).all():
        successor = latest.get(key.id)
        if key.digest not in marks:
            continue
        if successor and not successor.revoked_at:
            key.digest = successor.digest  # The first key, or a paired door, has a new secret.
        else:
            key.revoked_at = now()
        revoked += 1
    return revoked
