"""Erase people and faces: from the index, the log, the outbox and the files."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmodel import Session, col, delete, select, update

from app.core.caller import SYSTEM_CALLER, Caller
from app.core.errors import NotFound
from app.db.profiles import blank_profile, new_profile, replace_profile
from app.db.tables import (
    CheckIn,
    Crop,
    EnrolledFace,
    Event,
    ImportReport,
    Invitation,
    Person,
    Profile,
    Tombstone,
)
from app.events.event import EventType
from app.events.log import NewEvent
from app.events.snapshots import delete_snapshots
from app.gallery.gallery import mark_erasure, remove_faces
from app.people.learning import IS_LEARNED
from app.people.persons import faces_of, person_to_change
from app.people.suppression import subject_mark, suppression_marks
from app.site import Site

BARRED = "Barred visitor"


def erase_person(site: Site, caller: Caller, person_id: str) -> None:
    with erasing(site) as session:
        erase_and_log(site, session, caller, person_to_change(session, caller, person_id))


def erase_and_log(site: Site, session: Session, caller: Caller, person: Person) -> int:
    """Returns how many faces they had."""
    faces = remove_person(session, person)
    site.event_log.record(session, NewEvent(EventType.PERSON_ERASED, caller))
    return faces


def erase_face(site: Site, caller: Caller, person_id: str, face_id: str) -> None:
    with erasing(site) as session:
        person = person_to_change(session, caller, person_id)
        if not (named := [face for face in faces_of(session, person) if face.id == face_id]):
            raise NotFound("face_not_found", "This person has no face with that id.")
        erase_face_and_log(site, session, caller, named[0])


def erase_face_and_log(site: Site, session: Session, caller: Caller, face: EnrolledFace) -> None:
    remove_faces(session, [face])
    site.event_log.record(session, NewEvent(EventType.FACE_ERASED, caller, face.person_number))


def erase_expired_visitors(site: Site) -> None:
    ended = Person.kind == "visitor", col(Person.valid_until) <= site.clock.read().earliest
    anonymous = col(Person.suspended) & (Profile.name == BARRED)
    expired = select(Person).join(Profile).where(*ended, ~anonymous)

    def expire(session: Session, number: int) -> None:
        if person := session.exec(expired.where(Person.number == number)).first():
            (_anonymise if person.suspended else remove_person)(session, person)
            site.event_log.record(session, NewEvent(EventType.VISITOR_EXPIRED, SYSTEM_CALLER))

    with site.db.read() as session:
        numbers = [person.number for person in session.exec(expired)]
    site.db.write_in_batches(numbers, expire)
    site.finish_erasures()
    site.refresh()


def erase_crops(site: Site) -> int:
    with erasing(site) as session:
        mark_erasure(session)
        site.event_log.record(session, NewEvent(EventType.CROPS_ERASED, SYSTEM_CALLER))
        return session.exec(delete(Crop)).rowcount


def erase_learned_faces(site: Site) -> int:
    def remove(session: Session, number: int) -> None:
        remove_faces(session, list(filter(None, [session.get(EnrolledFace, number)])))

    with site.db.read() as session:
        faces = session.exec(select(EnrolledFace.number).where(IS_LEARNED)).all()
    site.db.write_in_batches(faces, remove)
    with erasing(site) as session:
        site.event_log.record(
            session, NewEvent(EventType.FACE_ERASED, SYSTEM_CALLER, details=["learned"])
        )
    return len(faces)


def remove_person(session: Session, person: Person) -> int:
    """Delete a person, and return how many faces they had.

    Foreign keys take away their memberships, invitations and check-ins.
    """
    faces = faces_of(session, person)
    if person.kind == "staff" or (person.kind == "subject" and person.external_id):
        for mark in suppression_marks(person, faces):
            session.merge(Tombstone(mark=mark))
        session.exec(delete(ImportReport))
    if person.kind == "subject":
        session.merge(Tombstone(mark=subject_mark(person.name)))
    _take_off_events(session, person)
    remove_faces(session, faces)
    blank_profile(session, person)
    session.delete(person)
    session.add(Tombstone(mark=person.id))
    return len(faces)


def _anonymise(session: Session, person: Person) -> None:
    """Remove what names a suspended visitor.

    Only their vectors stay, so that no desk can enrol them afresh.
    """
    mark_erasure(session)
    replace_profile(session, person, new_profile(BARRED, None, {}))
    person.groups, person.awaiting_approval = [], False
    for table in Invitation, CheckIn:
        session.exec(delete(table).where(col(table.person_number) == person.number))
    faces = select(EnrolledFace.number).where(EnrolledFace.person_number == person.number)
    session.exec(delete(Crop).where(col(Crop.face_number).in_(faces)))
    _take_off_events(session, person)


def _take_off_events(session: Session, person: Person) -> None:
    for link in col(Event.person_number), col(Event.candidate_number):
        delete_snapshots(session, link == person.number)
        session.exec(update(Event).where(link == person.number).values({link: None}))


@contextmanager
def erasing(site: Site) -> Iterator[Session]:
    try:
        with site.db.write() as session:
            yield session
    finally:  # Even after "not found", so that repeating an interrupted erasure completes it.
        site.db.clear_erased_data()
    site.refresh()
