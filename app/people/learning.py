"""Learn how people look at the door, which is seldom quite like their enrolled photo.

Only an enrolled photo can vouch for a new face, so a person's faces cannot drift towards someone
else's, however many visits there are.
"""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import bindparam
from sqlmodel import Session, col, func, select

from app.core.arrays import Floats, Pixels
from app.core.caller import SYSTEM_CALLER, Caller
from app.db.tables import Crop, EnrolledFace, Person
from app.events.event import EventType
from app.events.log import NewEvent
from app.gallery.crops import pack
from app.gallery.gallery import MAX_LEARNED_PER_PERSON, NewFace, Search, remove_faces
from app.people.persons import faces_of, unbarred_subjects_among
from app.site import Site

# In cosine similarity:
MARGIN = 0.05  # above the threshold to an enrolled photo, and below it to everyone else
REDUNDANT = 0.85  # to a face that the person has, from which another adds nothing
RENEW_AFTER = timedelta(days=90)  # The oldest learned face then makes way for a new one.

IS_LEARNED = col(EnrolledFace.learned_from) > ""  # Unlike IS NOT NULL, this uses the index.
_RECENTLY_LEARNED = select(func.count()).where(
    EnrolledFace.person_number == bindparam("person"),
    col(EnrolledFace.learned_from).is_not(None),
    col(EnrolledFace.created_at) > bindparam("since"),
)


@dataclass(frozen=True)
class LiveMatch:
    key: Caller
    person: int
    vector: Floats
    crop: Pixels


def may_teach(similarity: float, threshold: float) -> bool:
    """By the similarity to the person's nearest face. Most matches are too far, or too close."""
    return threshold + MARGIN <= similarity < REDUNDANT


def learn(site: Site, match: LiveMatch) -> None:
    with site.db.read() as session:  # Most of the rest teach nothing too, and need no write lock.
        if not _voucher(site, session, match):
            return
    with site.db.write() as session:
        if not (voucher := _voucher(site, session, match)):
            return
        person = session.get_one(Person, match.person)
        if len(learned := _learned(session, person)) >= MAX_LEARNED_PER_PERSON:
            remove_faces(session, learned[:1])
        [face] = site.gallery.add(session, person, [NewFace(match.vector, learned_from=voucher.id)])
        if site.settings.keep_crops:
            session.add(Crop(face_number=face.number, image=pack(match.crop)))
        event = NewEvent(EventType.FACE_ADDED, match.key, person.number, details=["learned"])
        site.event_log.record(session, event)
    with site.db.read() as session:
        site.gallery.threshold(session)  # now, and not in the next door call


def forget_lookalikes(site: Site, session: Session, person: Person, vectors: Floats) -> None:
    """Erase other people's learned faces that resemble these.

    Call it before these are enrolled. Their owner may already have passed as someone else.
    """
    if not session.exec(select(EnrolledFace.number).where(IS_LEARNED).limit(1)).first():
        return
    with site.db.read() as committed:
        near = {n for v in vectors for n in _near(site.gallery.search(committed, v))}
    theirs = col(EnrolledFace.person_number).in_(near - {person.number})
    if faces := session.exec(select(EnrolledFace).where(IS_LEARNED, theirs)).all():
        remove_faces(session, faces)
        for number in sorted({face.person_number for face in faces}):
            event = NewEvent(EventType.FACE_ERASED, SYSTEM_CALLER, number, details=["learned"])
            site.event_log.record(session, event)


def _voucher(site: Site, session: Session, match: LiveMatch) -> EnrolledFace | None:
    """The enrolled photo that vouches for this face, if it is safe to keep and worth keeping."""
    asked = {"person": match.person, "since": site.clock.read().earliest - RENEW_AFTER}
    if (
        session.connection().execute(_RECENTLY_LEARNED, asked).scalar_one()
        >= MAX_LEARNED_PER_PERSON
    ):
        return None
    faces = faces_of(session, person) if (person := session.get(Person, match.person)) else []
    if not (enrolled := [face for face in faces if not face.learned_from]):
        return None
    learned = [face for face in faces if face.learned_from]
    vectors = site.gallery.vectors(enrolled + learned)
    similarities = vectors @ match.vector
    best = int(similarities[: len(enrolled)].argmax())
    search = site.gallery.search(session, match.vector)
    if similarities[best] < search.threshold.value + MARGIN or similarities.max() >= REDUNDANT:
        return None
    others = {*_near(search), *site.gallery.search(session, vectors[best]).twins} - {match.person}
    return None if others - unbarred_subjects_among(session, others) else enrolled[best]


def _learned(session: Session, person: Person) -> list[EnrolledFace]:
    return [face for face in faces_of(session, person) if face.learned_from]


def _near(search: Search) -> list[int]:
    return search.above(search.threshold.floor - MARGIN)
