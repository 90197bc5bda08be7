"""Subjects: people who are known by their name alone, are recognised, and open no door."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, func, select

from app.core.arrays import Floats, Pixels
from app.core.caller import Caller
from app.core.errors import Conflict, Invalid, NotFound
from app.core.reasons import Reason
from app.core.text import fold, identity
from app.db.database import Database
from app.db.tables import Crop, EnrolledFace, Person, Profile, Tombstone
from app.gallery.crops import unpack
from app.inference.registry import Registry
from app.people.enrol import PhotoReport, accepted_photo, check_room, store
from app.people.erase import erase_and_log, erase_face_and_log, erasing
from app.people.permissions import check_may_change_subject, is_reserved
from app.people.persons import IS_SUBJECT, change, create, faces_of, new_person
from app.site import Site
from app.vision.faces.analysis import FaceAnalysis, read
from app.vision.subject import subject_of

_EXAMPLES = (
    select(EnrolledFace.id, Profile.name)
    .select_from(EnrolledFace)
    .join(Person)
    .join(Profile)
    .where(IS_SUBJECT)
)


@dataclass(frozen=True)
class Example:
    """One of a subject's faces."""

    id: str
    subject: str

    @property
    def uuid(self) -> UUID:
        """Our own ids have 24 of a UUID's 32 digits. One that came from CompreFace has all."""
        return UUID(self.id.ljust(32, "0"))


def face_id_of(uuid: UUID) -> str:
    return uuid.hex.removesuffix("0" * 8)


def list_subjects(db: Database) -> list[str]:
    names = select(Profile.name).join(Person).where(IS_SUBJECT).order_by(Profile.folded_name)
    with db.read() as session:
        return list(dict.fromkeys(session.exec(names)))


def add_subject(site: Site, caller: Caller, name: str) -> None:
    with site.db.write() as session:
        if _named(session, name):
            raise Conflict("subject_exists", "A subject has this name already.")
        create(site, session, caller, _new(session, caller, name))


def rename_subject(site: Site, caller: Caller, name: str, new_name: str) -> bool:
    """If another subject has the new name, the two become one. Returns whether anything changed."""
    with erasing(site) as session:
        person = _to_change(session, caller, name)[0]
        other = next((each for each in _named(session, new_name) if each is not person), None)
        if other:
            check_may_change_subject(caller, other)
            _merge(site, session, caller, person, other)
        elif person.name != new_name:
            change(site, session, caller, person, {"name": new_name})
        else:
            return False
    return True


def erase_subject(site: Site, caller: Caller, name: str) -> int:
    """Returns how many faces they had."""
    with erasing(site) as session:
        return sum(
            erase_and_log(site, session, caller, each) for each in _to_change(session, caller, name)
        )


def erase_all_subjects(site: Site, caller: Caller) -> list[int]:
    """Erase all but the reserved. Returns how many faces each had."""
    counts, subjects = [], select(Person).where(IS_SUBJECT)

    def erase(session: Session, number: int) -> None:
        person = session.exec(subjects.where(Person.number == number)).first()
        if person and not is_reserved(person):
            counts.append(erase_and_log(site, session, caller, person))

    with site.db.read() as session:
        numbers = [person.number for person in session.exec(subjects)]
    site.db.write_in_batches(numbers, erase)
    site.db.clear_erased_data()
    site.refresh()
    return counts


def read_example(models: Registry, image: bytes) -> FaceAnalysis:
    """The one main face of a picture, if it is good enough to know someone by."""
    found = subject_of(models, image, "file")
    if found is Reason.MULTIPLE_FACES:
        raise Invalid(found.value, "The picture shows more than one face of like size.")
    if isinstance(found, Reason):
        raise Invalid(Reason.NO_FACE.value, "No face is found in the picture.")
    face = read(models, found)
    if reasons := face.quality.doubts(as_reference=True):
        detail = f"The face is too poor to know anyone by: {', '.join(reasons)}."
        raise Invalid("no_usable_photo", detail)
    return face


def add_example(site: Site, caller: Caller, name: str, face: FaceAnalysis) -> Example:
    with site.db.write() as session:
        return store_example(site, session, caller, name, accepted_photo(site, face))


def store_example(
    site: Site, session: Session, caller: Caller, name: str, photo: PhotoReport
) -> Example:
    """Add a face to the subject of that name, who is created if need be."""
    if person := next(iter(_named(session, name)), None):
        check_may_change_subject(caller, person)
        check_room(session, person, 1)
    person = store(site, session, caller, person or _new(session, caller, name), [photo]).person
    assert photo.face_id
    return Example(photo.face_id, person.name)


def list_examples(
    db: Database, name: str | None, offset: int, limit: int
) -> tuple[list[Example], int]:
    """Oldest first, with their total number."""
    with db.read() as session:
        tests: list[ColumnElement[bool]] = []
        if name:
            tests.append(col(Person.number).in_([each.number for each in _named(session, name)]))
        query = _EXAMPLES.where(*tests)
        total = session.exec(select(func.count()).select_from(query.subquery())).one()
        rows = session.exec(query.order_by(col(EnrolledFace.number)).offset(offset).limit(limit))
        return [Example(*row) for row in rows], total


def erase_examples(site: Site, caller: Caller, ids: Sequence[str]) -> list[Example]:
    """Erase those that exist. A subject who has none left stays."""
    with erasing(site) as session:
        faces = select(EnrolledFace, Person).join(Person)
        rows = session.exec(faces.where(IS_SUBJECT, col(EnrolledFace.id).in_(ids))).all()
        for face, person in rows:
            check_may_change_subject(caller, person)
            erase_face_and_log(site, session, caller, face)
        return [Example(face.id, person.name) for face, person in rows]


def example_vector(site: Site, face_id: str) -> tuple[Example, Floats]:
    with site.db.read() as session:
        face = _example(session, face_id)
        name = session.get_one(Person, face.person_number).name
        return Example(face.id, name), site.gallery.vectors([face])[0]


def example_crop(db: Database, face_id: str) -> Pixels | None:
    """None unless the example exists and its crop was kept."""
    crops = select(Crop.image).join(EnrolledFace).join(Person)
    with db.read() as session:
        stored = session.exec(crops.where(IS_SUBJECT, EnrolledFace.id == face_id)).first()
    return unpack(stored) if stored else None


def no_such_example() -> NotFound:
    return NotFound("face_not_found", "No subject has an example with this id.")


def _named(session: Session, name: str) -> list[Person]:
    alike = select(Person).join(Profile).where(IS_SUBJECT, Profile.folded_name == fold(name))
    found = session.exec(alike.order_by(col(Person.number)))
    return [person for person in found if identity(person.name) == identity(name)]


def _to_change(session: Session, caller: Caller, name: str) -> list[Person]:
    """There are several only if an admin has given them one name."""
    if not (found := _named(session, name)):
        raise NotFound("subject_not_found", "No subject has this name.")
    for person in found:
        check_may_change_subject(caller, person)
    return found


def _example(session: Session, face_id: str) -> EnrolledFace:
    faces = select(EnrolledFace).join(Person).where(IS_SUBJECT, EnrolledFace.id == face_id)
    if not (face := session.exec(faces).first()):
        raise no_such_example()
    return face


def _new(session: Session, caller: Caller, name: str) -> Person:
    return new_person(session, caller, {"name": name, "kind": "subject"})


def _merge(site: Site, session: Session, caller: Caller, person: Person, into: Person) -> None:
    """Their faces keep their ids, and a backup from before can still bring them back."""
    if person.external_id or person.groups or person.profile.details:
        detail = "Merging would lose this subject's id, groups or metadata. Clear them first."
        raise Conflict("subject_has_details", detail)
    faces = faces_of(session, person)
    check_room(session, into, len(faces))
    crops = (session.get(Crop, face.number) for face in faces)
    photos = [
        PhotoReport([], vector, crop.image if crop else None, face.digest, face.id)
        for face, vector, crop in zip(faces, site.gallery.vectors(faces), crops, strict=True)
    ]
    into.suspended |= person.suspended
    erase_and_log(site, session, caller, person)
    session.exec(delete(Tombstone).where(col(Tombstone.mark) == person.id))
    if photos:
        store(site, session, caller, into, photos)
