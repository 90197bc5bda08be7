"""Keep an import from bringing back someone who was erased. Only one-way hashes are kept."""

import hashlib
from collections.abc import Iterable

from sqlmodel import Session, col, select

from app.core.text import badge_identity, identity
from app.db.tables import EnrolledFace, Person, Tombstone


def suppression_marks(person: Person, faces: Iterable[EnrolledFace]) -> set[str]:
    """Hash what an import would know a person by.

    The name counts only where one side has no id, since a newcomer may be a namesake.
    """
    name, badge = identity(person.name), person.external_id
    marks = {_mark("photo", face.digest) for face in faces if face.digest} | {_mark("name", name)}
    return marks | {_mark("id", badge_identity(badge)) if badge else _mark("name alone", name)}


def was_erased(session: Session, name: str, badge: str | None, digests: Iterable[str]) -> bool:
    marks = [_mark("photo", digest) for digest in digests]
    marks.append(_mark("name alone" if badge else "name", identity(name)))
    marks += [_mark("id", badge_identity(badge))] if badge else []
    return bool(session.exec(select(Tombstone.mark).where(col(Tombstone.mark).in_(marks))).first())


def subject_mark(name: str) -> str:
    """It keeps out only a subject of that name, and nobody on the staff."""
    return _mark("subject", identity(name))


def _mark(kind: str, value: str) -> str:
    return hashlib.blake2b(value.encode(), digest_size=8, person=kind.encode()).hexdigest()
