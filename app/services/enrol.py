"""Add a person, or more photos of one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sqlmodel import Session

from app.arrays import Floats
from app.db.tables import Crop, Person
from app.errors import Conflict, Invalid
from app.faces.liveness.judge import judge_still
from app.faces.quality import ENROLMENT
from app.faces.reading import Reading
from app.gallery.crops import pack
from app.gallery.gallery import MAX_FACES_PER_PERSON
from app.gallery.threshold import one_to_one
from app.reasons import Reason, hints
from app.services.persons import PersonFields, assign, faces_of, person_by_id
from app.services.site import Site
from app.services.subject import read_subjects


@dataclass(frozen=True)
class Checks:
    force: bool = False  # skip the quality and duplicate checks, and take the largest face
    liveness: bool = False


@dataclass
class PhotoReport:
    reasons: list[Reason]
    vector: Floats | None = None
    crop: bytes | None = None
    face_id: str | None = None


@dataclass(frozen=True)
class Enrolment:
    person: Person
    photos: list[PhotoReport]


def enrol(site: Site, images: Sequence[bytes], fields: PersonFields, checks: Checks) -> Enrolment:
    photos = _examine(site, images, checks)
    vectors = _vectors(photos)
    if not _linked(site, vectors[:1], vectors):
        raise Conflict("different_people", "The photos do not all show the same person.")
    with site.db.write() as session:
        person = assign(session, Person(name="", folded_name=""), fields)
        return _store(site, session, person, photos, checks.force)


def add_photos(site: Site, person_id: str, images: Sequence[bytes], checks: Checks) -> Enrolment:
    photos = _examine(site, images, checks)
    vectors = _vectors(photos)
    with site.db.write() as session:
        person = person_by_id(session, person_id)
        known = site.gallery.vectors(faces_of(session, person))
        if len(known) + len(vectors) > MAX_FACES_PER_PERSON:
            raise Conflict(
                "too_many_photos", f"A person can have {MAX_FACES_PER_PERSON} faces. Remove some."
            )
        if not checks.force and not _linked(site, known if len(known) else vectors[:1], vectors):
            raise Conflict("different_people", "A photo does not match this person's other photos.")
        return _store(site, session, person, photos, checks.force)


def _examine(site: Site, images: Sequence[bytes], checks: Checks) -> list[PhotoReport]:
    def report(subject: Reading | Reason) -> PhotoReport:
        if isinstance(subject, Reason):
            return PhotoReport([subject])
        reasons = [] if checks.force else subject.quality.issues(ENROLMENT)
        if checks.liveness and not reasons:
            reasons = judge_still(site.models, subject).reasons
        if reasons:
            return PhotoReport(reasons)
        crop = pack(subject.sighting.aligned) if site.settings.keep_crops else None
        return PhotoReport([], subject.vector, crop)

    photos = [report(subject) for subject in read_subjects(site, images, checks.force)]
    if all(photo.reasons for photo in photos):
        causes = ", ".join(dict.fromkeys(reason for photo in photos for reason in photo.reasons))
        reports = [
            {"accepted": False, "reasons": photo.reasons, "hints": hints(photo.reasons)}
            for photo in photos
        ]
        raise Invalid("no_usable_photo", f"No photo can be enrolled: {causes}.", photos=reports)
    return photos


def _vectors(photos: list[PhotoReport]) -> Floats:
    return np.array([photo.vector for photo in photos if photo.vector is not None])


def _linked(site: Site, known: Floats, vectors: Floats) -> bool:
    """Whether each vector matches a known one, directly or through the others."""
    threshold = one_to_one(site.models.embedder.manifest.known_impostors)
    reached = (vectors @ known.T).max(axis=1) >= threshold
    alike = vectors @ vectors.T >= threshold
    for _ in vectors:
        reached = alike @ reached
    return bool(reached.all())


def _store(
    site: Site, session: Session, person: Person, photos: list[PhotoReport], force: bool
) -> Enrolment:
    vectors = _vectors(photos)
    if not force:
        for vector in vectors:
            _refuse_duplicate(site, session, person, vector)
    session.add(person)
    session.flush()
    faces = site.gallery.add(session, person, vectors)
    for photo, face in zip((each for each in photos if not each.reasons), faces, strict=True):
        photo.face_id = face.id
        if photo.crop:
            session.flush()
            session.add(Crop(face_number=face.number, image=photo.crop))
    return Enrolment(person, photos)


def _refuse_duplicate(site: Site, session: Session, person: Person, vector: Floats) -> None:
    search = site.gallery.search(session, vector)
    for hit in search.hits:
        if hit.person != person.number and hit.similarity >= search.threshold.floor:
            raise Conflict(
                "duplicate_face",
                "This face is already enrolled as someone else.",
                person_id=session.get_one(Person, hit.person).id,
            )
