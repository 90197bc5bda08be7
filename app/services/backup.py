"""Back a site up, move it, or restore it without undoing what was taken away since."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, col, delete, select

from app.access.caller import THE_BOX
from app.db import archive
from app.db.alone import alone_with
from app.db.database import Database, file_of
from app.db.migrate import migrate
from app.db.tables import (
    Challenge,
    Crop,
    Delivery,
    EnrolledFace,
    Key,
    Person,
    Tombstone,
    Webhook,
    now,
)
from app.db.transfer import replace_all
from app.errors import Conflict, NotFound
from app.gallery.gallery import remove_faces
from app.journal.entries import EventType
from app.journal.journal import Note
from app.levels import LEVELS
from app.services.census import TABLES, census, count
from app.services.erase import remove_person
from app.services.site import Site, open_site, scratch_folder
from app.settings import Settings

_MARKS = select(Tombstone.mark)


@dataclass(frozen=True)
class Restoration:
    contents: str
    erased: int  # people in the backup who stay erased
    revoked: int  # keys
    over_a_site: bool


def back_up(settings: Settings, target: Path, overwrite: bool) -> str:
    """Returns what it holds, in words."""
    file = _existing_file(settings)
    if target.exists() and (not overwrite or (file and target.samefile(file))):
        raise Conflict("file_exists", f"{target} exists. Choose another name, or add --overwrite.")
    with open_site(settings) as site, archive.scratch_database(scratch_folder(settings)) as copy:
        archive.snapshot(site.db, copy)
        archive.write_archive(copy, target)
        site.journal.note(Note(EventType.BACKUP_MADE, THE_BOX))
        with site.db.read() as session:
            return census(session)


def check_backup(settings: Settings, path: Path) -> str:
    with _opened(settings, path) as site, site.db.read() as session:
        return census(session)


def restore(settings: Settings, path: Path, overwrite: bool) -> Restoration:
    with _opened(settings, path) as restored, _explained(settings):
        migrate(settings.database)
        with alone_with(settings.database) as current:
            in_use = _holds_data(current)
            if in_use and not overwrite:
                raise Conflict(
                    "data_exists",
                    f"Nothing was restored: the database holds {census(current)}."
                    " To replace them, add --overwrite.",
                )
            result = _bring_up_to_date(restored, current, in_use)
            with restored.db.read() as source:
                replace_all(source.connection(), current.connection())
            return result


def move_database(settings: Settings, url: str) -> str:
    """Copy a stopped site into an empty database. The original is left as it is."""
    _existing_file(settings)
    for each in settings.database, url:
        migrate(each)
    with alone_with(settings.database) as source, alone_with(url) as target:
        if _holds_data(target):
            raise Conflict("data_exists", f"Nothing was moved: the target holds {census(target)}.")
        replace_all(source.connection(), target.connection())
        return census(target)


def _existing_file(settings: Settings) -> Path | None:
    """A scheduled job with the wrong settings must not seem to work."""
    if (file := file_of(settings.database)) and not file.exists():
        raise NotFound("no_database", f"There is no database at {file}.")
    return file


def _holds_data(session: Session) -> bool:
    return any(count(session, table) for table in TABLES.values())


@contextmanager
def _opened(settings: Settings, path: Path) -> Iterator[Site]:
    """The backup, checked and migrated, as a site of its own."""
    with archive.scratch_database(scratch_folder(settings)) as copy:
        archive.read_archive(path, copy)
        migrate(url := f"sqlite:///{copy}")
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
    """Whatever has been taken away since the backup is taken away again."""
    with restored.db.write() as session:
        marks = set(current.exec(_MARKS)) - set(session.exec(_MARKS))
        people = [person for person in session.exec(select(Person)) if person.id in marks]
        for person in people:
            remove_person(session, person)
        ids = session.exec(select(EnrolledFace.number, EnrolledFace.id))
        if faces := [session.get_one(EnrolledFace, n) for n, mark in ids.all() if mark in marks]:
            remove_faces(session, faces)
        for webhook in session.exec(select(Webhook)).all():
            if webhook.id in marks:
                session.delete(webhook)
        suspended = set(current.exec(select(Person.id).where(col(Person.suspended))))
        for person in session.exec(select(Person)):
            person.suspended |= person.id in suspended
        _drop_erased_crops(session, current)
        revoked = _keep_keys_current(session, current, marks)
        session.add_all(Tombstone(mark=mark) for mark in marks - set(session.exec(_MARKS)))

        for spent in Challenge, Delivery:
            session.exec(delete(spent))
        restored.journal.record(session, Note(EventType.BACKUP_RESTORED, THE_BOX))
        contents = census(session)
    return Restoration(contents, len(people), revoked, over_a_site)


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
        if successor and key.liveness:
            key.liveness = max(key.liveness, successor.liveness or "off", key=LEVELS.index)
        if key.digest not in marks:
            continue
        if successor and not successor.revoked_at:
            key.digest = successor.digest  # The first key has had a new secret since.
        else:
            key.revoked_at = now()
        revoked += 1
    return revoked
