"""Find, change and erase enrolled people and their faces."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypedDict

from sqlmodel import Session, col, or_, select

from app.db.pages import Page, page_of
from app.db.tables import EnrolledFace, Person
from app.errors import Conflict, NotFound
from app.services.site import Site
from app.text import fold


class PersonFields(TypedDict, total=False):
    name: str
    external_id: str | None
    metadata: dict[str, Any]


def list_persons(
    site: Site, text: str | None, external_id: str | None, cursor: str | None, limit: int
) -> Page[Person]:
    query = select(Person)
    if text:
        in_name = col(Person.folded_name).contains(fold(text), autoescape=True)
        query = query.where(or_(in_name, Person.external_id == text))
    if external_id is not None:
        query = query.where(Person.external_id == external_id)
    with site.db.read() as session:
        return page_of(session, Person, query, cursor, limit)


def get_person(site: Site, person_id: str) -> Person:
    with site.db.read() as session:
        return person_by_id(session, person_id)


def update_person(site: Site, person_id: str, fields: PersonFields) -> Person:
    with site.db.write() as session:
        return assign(session, person_by_id(session, person_id), fields)


def delete_person(site: Site, person_id: str) -> None:
    with _erasing(site) as session:
        person = person_by_id(session, person_id)
        site.gallery.remove(session, faces_of(session, person))
        session.delete(person)


def list_faces(site: Site, person_id: str, cursor: str | None, limit: int) -> Page[EnrolledFace]:
    with site.db.read() as session:
        person = person_by_id(session, person_id)
        query = select(EnrolledFace).where(EnrolledFace.person_number == person.number)
        return page_of(session, EnrolledFace, query, cursor, limit)


def delete_face(site: Site, person_id: str, face_id: str) -> None:
    with _erasing(site) as session:
        faces = faces_of(session, person_by_id(session, person_id))
        if not (named := [face for face in faces if face.id == face_id]):
            raise NotFound("face_not_found", "This person has no face with that id.")
        site.gallery.remove(session, named)


def person_by_id(session: Session, person_id: str) -> Person:
    person = session.exec(select(Person).where(Person.id == person_id)).first()
    if person is None:
        raise NotFound("person_not_found", "No person has this id.")
    return person


def faces_of(session: Session, person: Person) -> list[EnrolledFace]:
    return list(
        session.exec(select(EnrolledFace).where(EnrolledFace.person_number == person.number))
    )


def assign(session: Session, person: Person, fields: PersonFields) -> Person:
    if external_id := fields.get("external_id"):
        holder = session.exec(select(Person.id).where(Person.external_id == external_id)).first()
        if holder not in (None, person.id):
            raise Conflict(
                "external_id_taken", "Another person has this external id.", person_id=holder
            )
    person.name = fields.get("name", person.name)
    person.folded_name = fold(person.name)
    person.external_id = fields.get("external_id", person.external_id)
    person.details = fields.get("metadata", person.details)
    return person


@contextmanager
def _erasing(site: Site) -> Iterator[Session]:
    try:
        with site.db.write() as session:
            yield session
    finally:  # Even after "not found", so that repeating an interrupted erasure completes it.
        site.catch_up()
        site.db.scrub()
