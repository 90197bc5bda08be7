"""Add a person, or more photos of one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from sqlalchemy.orm.attributes import set_committed_value
from sqlmodel import Session

from app.core.arrays import Floats
from app.core.caller import SYSTEM_CALLER, Caller
from app.core.errors import Conflict, Forbidden, Invalid
from app.core.reasons import Reason, hints
from app.db.lookup import count
from app.db.tables import Crop, EnrolledFace, Person
from app.events.event import EventType
from app.events.log import NewEvent
from app.gallery.crops import pack
from app.gallery.gallery import MAX_FACES_PER_PERSON, MAX_FACES_PER_SUBJECT, NewFace, Search
from app.inference.registry import Registry
from app.people.learning import forget_lookalikes
from app.people.lookalikes import least_similarity
from app.people.permissions import check_may_force
from app.people.persons import (
    PersonFields,
    conflict_details,
    create,
    faces_of,
    new_person,
    person_to_change,
    unbarred_subjects_among,
)
from app.site import Site
from app.vision.faces.analysis import FaceAnalysis, read
from app.vision.faces.detected import DetectedFace
from app.vision.faces.embed import Embedding, embed
from app.vision.faces.quality import ENROLMENT
from app.vision.faces.similarity import one_to_one
from app.vision.liveness.verdict import check_still
from app.vision.subject import for_each_subject


class ResemblesPerson(Exception):
    """The cause of a `duplicate_face`. It holds the other person's number, for the log alone."""


@dataclass(frozen=True)
class Checks:
    force: bool = False  # skip the quality and duplicate checks, and take the largest face
    liveness: bool = False


@dataclass
class PhotoReport:
    reasons: list[Reason]
    vector: Floats | None = None
    crop: bytes | None = None
    digest: str | None = None
    face_id: str | None = None


@dataclass(frozen=True)
class Enrolment:
    person: Person
    photos: list[PhotoReport]


def enrol(
    site: Site, caller: Caller, photos: list[PhotoReport], fields: PersonFields, checks: Checks
) -> Enrolment:
    """Create a person.

    `photos` are from `usable`. They are read apart, so that no worker waits for the disk.
    """
    with logging_conflicts(site, caller):
        check_one_person(site.models, photos)
        with site.db.write() as session:
            person = new_person(session, caller, fields)
            if not checks.force:
                refuse_duplicates(site, session, caller, person, photos)
            return store(site, session, caller, person, photos)


def add_photos(
    site: Site, caller: Caller, person_id: str, photos: list[PhotoReport], checks: Checks
) -> Enrolment:
    with logging_conflicts(site, caller), site.db.write() as session:
        person = person_to_change(session, caller, person_id)
        check_may_join(site, session, person, photos, checks)
        if not checks.force:
            refuse_duplicates(site, session, caller, person, photos)
        return store(site, session, caller, person, photos)


def examine(site: Site, images: Sequence[bytes], checks: Checks) -> list[PhotoReport]:
    def report(subject: DetectedFace) -> PhotoReport:
        reasons, face = _judge(site.models, subject, checks)
        return PhotoReport(reasons) if reasons else accepted_photo(site, face)

    reports = for_each_subject(site.models, images, report, take_largest=checks.force)
    return [PhotoReport([each]) if isinstance(each, Reason) else each for each in reports]


def accepted_photo(site: Site, face: Embedding | FaceAnalysis) -> PhotoReport:
    return PhotoReport([], face.vector, pack(face.crop) if site.settings.keep_crops else None)


def check_one_person(models: Registry, photos: list[PhotoReport]) -> None:
    vectors = vectors_of(photos)
    if not linked(models, vectors[:1], vectors).all():
        raise Conflict("different_people", "The photos do not all show the same person.")


def check_may_join(
    site: Site, session: Session, person: Person, photos: list[PhotoReport], checks: Checks
) -> None:
    known = site.gallery.vectors(faces_of(session, person, learned=False))
    vectors = vectors_of(photos)
    check_room(session, person, len(vectors))
    known = known if len(known) else vectors[:1]
    if not checks.force and not linked(site.models, known, vectors).all():
        raise Conflict("different_people", "A photo does not match this person's other photos.")


def check_room(session: Session, person: Person, more: int) -> None:
    most = MAX_FACES_PER_SUBJECT if person.kind == "subject" else MAX_FACES_PER_PERSON
    enrolled = EnrolledFace.person_number == person.number, EnrolledFace.learned_from == None  # noqa: E711
    if count(session, EnrolledFace, *enrolled) + more > most:
        raise Conflict("too_many_photos", f"This person can have {most} faces. Remove some.")


def store(
    site: Site, session: Session, caller: Caller, person: Person, photos: list[PhotoReport]
) -> Enrolment:
    if person in session:
        site.event_log.record(session, NewEvent(EventType.FACE_ADDED, caller, person.number))
    else:
        create(site, session, caller, person)
    if person.kind != "subject":
        forget_lookalikes(site, session, person, vectors_of(photos))
    accepted = [photo for photo in photos if not photo.reasons]
    new = [NewFace(p.vector, p.digest, p.face_id) for p in accepted if p.vector is not None]
    faces = site.gallery.add(session, person, new)
    set_committed_value(person, "has_face", True)
    for photo, face in zip(accepted, faces, strict=True):
        photo.face_id = face.id
        if photo.crop:
            session.add(Crop(face_number=face.number, image=photo.crop))
    return Enrolment(person, photos)


def vectors_of(photos: list[PhotoReport]) -> Floats:
    return np.array([photo.vector for photo in photos if photo.vector is not None])


def usable(
    site: Site, caller: Caller, images: Sequence[bytes], checks: Checks
) -> list[PhotoReport]:
    if checks.force:
        check_may_force(caller)
    if caller.liveness == "challenge":
        raise Forbidden("liveness_required", "This key needs a challenge, so use a check-in.")
    checks = replace(checks, liveness=checks.liveness or caller.liveness == "passive")
    photos = examine(site, images, checks)
    if all(photo.reasons for photo in photos):
        causes = ", ".join(dict.fromkeys(reason for photo in photos for reason in photo.reasons))
        reports = [
            {"accepted": False, "reasons": photo.reasons, "hints": hints(photo.reasons)}
            for photo in photos
        ]
        raise Invalid("no_usable_photo", f"No photo can be enrolled: {causes}.", photos=reports)
    return photos


def _judge(
    models: Registry, subject: DetectedFace, checks: Checks
) -> tuple[list[Reason], Embedding | FaceAnalysis]:
    """Why this face may not be enrolled, and what would be stored."""
    if checks.force and not checks.liveness:
        return [], embed(models.embedder, subject.aligned)
    analysis = read(models, subject, with_liveness=checks.liveness)
    reasons = [] if checks.force else analysis.quality.issues(ENROLMENT)
    if checks.liveness and not reasons:
        reasons = check_still(analysis).reasons
    return reasons, analysis


def linked(models: Registry, known: Floats, vectors: Floats) -> NDArray[np.bool_]:
    """Whether each vector matches a known one, directly or through the others."""
    threshold = one_to_one(models.embedder.manifest.known_impostors)
    reached = (vectors @ known.T).max(axis=1) >= threshold
    alike = vectors @ vectors.T >= threshold
    while (further := alike @ reached).sum() > reached.sum():
        reached = further
    return np.asarray(reached)


def refuse_duplicate(
    session: Session, caller: Caller, person: Person, search: Search, ignore_visitors: bool = False
) -> None:
    """Raise `duplicate_face` if the search has found someone whom `person` may not resemble."""
    near = set(search.above(search.threshold.near)) - {person.number}
    near -= unbarred_subjects_among(session, near)
    for hit in (hit for hit in search.hits if hit.person in near):
        other, usual = session.get_one(Person, hit.person), search.threshold.floor
        least = usual if caller.manages_staff else least_similarity(person, other, search.threshold)
        if hit.similarity >= least and not (ignore_visitors and other.kind == "visitor"):
            name = other.name if caller is SYSTEM_CALLER else None
            refusal = duplicate_face(
                name, hit.similarity < usual, **conflict_details(caller, other)
            )
            raise refusal from ResemblesPerson(other.number)


def duplicate_face(name: str | None, doubtful: bool = False, **facts: object) -> Conflict:
    owner = repr(name) if name else "someone else"
    advice = " If it is another person's, ask an admin." * doubtful
    return Conflict("duplicate_face", f"This face is already enrolled as {owner}.{advice}", **facts)


def refuse_duplicates(
    site: Site, session: Session, caller: Caller, person: Person, photos: list[PhotoReport]
) -> None:
    for vector in vectors_of(photos):
        refuse_duplicate(session, caller, person, site.gallery.search(session, vector))


@contextmanager
def logging_conflicts(site: Site, caller: Caller) -> Iterator[None]:
    """Log a desk's conflicts. A desk could otherwise try photo after photo, unseen."""
    try:
        yield
    except Conflict as conflict:
        if not caller.manages_staff:
            cause, details = conflict.__cause__, [conflict.code]
            other = cause.args[0] if isinstance(cause, ResemblesPerson) else None
            site.event_log.enqueue(
                NewEvent(EventType.ENROLMENT_REFUSED, caller, other, details=details)
            )
        raise
