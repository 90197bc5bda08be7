"""The door decision."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from app.db.tables import Person
from app.faces.embed import embed
from app.faces.sighting import Sighting
from app.reasons import Reason
from app.services.site import Site
from app.services.subject import subject_of

MARGIN = 0.05  # Of two people who both pass the threshold, the first must lead by this much.

Decision = Literal["match", "unknown", "denied", "spoof", "retry"]


@dataclass(frozen=True)
class Identification:
    decision: Decision
    reasons: list[Reason] = field(default_factory=list)
    sighting: Sighting | None = None
    person: Person | None = None
    similarity: float | None = None
    threshold: float | None = None


def identify(site: Site, images: Sequence[bytes]) -> Identification:
    subject = subject_of(site, images[0], "image[0]")
    if isinstance(subject, Reason):
        return Identification("retry", [subject])
    vector = embed(site.models.embedder, subject.aligned)
    with site.db.read() as session:
        search = site.gallery.search(session, vector)
        passed = [hit for hit in search.hits if hit.similarity >= search.threshold]
        person = session.get(Person, passed[0].person) if passed else None
    if len(passed) > 1 and passed[0].similarity - passed[1].similarity < MARGIN:
        return Identification("retry", [Reason.AMBIGUOUS_MATCH], subject)
    similarity = search.hits[0].similarity if search.hits else None
    return Identification(
        "match" if person else "unknown", [], subject, person, similarity, search.threshold
    )
