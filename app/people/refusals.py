"""What an admin does with the snapshot of a refused face."""

from datetime import timedelta

from sqlmodel import col, select

from app.core.caller import Caller
from app.core.errors import Conflict, Invalid
from app.core.reasons import Reason
from app.db.database import Database
from app.db.tables import Event, Snapshot
from app.events.snapshots import delete_snapshots, snapshot_of
from app.gallery.gallery import mark_erasure
from app.people.enrol import (
    Checks,
    Enrolment,
    accepted_photo,
    check_may_join,
    refuse_duplicates,
    store,
)
from app.people.persons import faces_of, person_to_change
from app.site import Site
from app.vision.faces.analysis import FaceAnalysis, read
from app.vision.subject import subject_of


def get_snapshot(db: Database, event_id: str) -> bytes:
    with db.read() as session:
        return snapshot_of(session, event_id)[1]


def read_snapshot(site: Site, event_id: str) -> FaceAnalysis:
    with site.db.read() as session:
        event, image = snapshot_of(session, event_id)
    if event.decision == "spoof":
        raise Conflict(
            "spoof_suspected", "This face seemed to be a picture, so it is not enrolled."
        )
    subject = subject_of(site.models, image, "snapshot", take_largest=True)
    face = subject if isinstance(subject, Reason) else read(site.models, subject)
    if isinstance(face, Reason) or face.issues:
        causes = face if isinstance(face, Reason) else ", ".join(face.issues)
        raise Invalid("no_usable_photo", f"This snapshot cannot be enrolled: {causes}.")
    return face


def add_refused_face(
    site: Site, caller: Caller, face: FaceAnalysis, person_id: str, force: bool
) -> Enrolment:
    """Add a face to a person. It did not match them at the door, so a near match is enough.

    The log suggests the nearest of everyone, so what counts as near must grow with the gallery.
    """
    photos = [accepted_photo(site, face)]
    with site.db.write() as session:
        person = person_to_change(session, caller, person_id)
        check_may_join(site, session, person, photos, Checks(force=True))
        known = site.gallery.vectors(faces_of(session, person, learned=False))
        least = site.gallery.threshold(session).near
        if not force and len(known) and (known @ face.vector).max() < least:
            detail = "This face is not like that person's. If you are sure, add `force`."
            raise Conflict("different_people", detail)
        refuse_duplicates(site, session, caller, person, photos)
        return store(site, session, caller, person, photos)


def forget_old_snapshots(site: Site) -> None:
    """Delete the snapshots that are past their days. With the setting off, that is all of them."""
    days, present = timedelta(days=site.settings.snapshot_days), site.clock.read().earliest
    old = ~col(Event.created_at).between(present - days, present + days)
    with site.db.read() as session:
        if not session.exec(select(Snapshot.event_number).join(Event).where(old)).first():
            return
    with site.db.write() as session:
        mark_erasure(session)
        delete_snapshots(session, old)
