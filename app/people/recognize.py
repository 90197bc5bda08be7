"""Name the faces in a picture. It checks no liveness, opens no door and stores nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlmodel import Session

from app.core.arrays import Floats
from app.core.caller import Caller
from app.core.reasons import Reason
from app.db.tables import Person
from app.gallery.gallery import Search
from app.gallery.index import Hit
from app.gallery.threshold import is_ambiguous
from app.people.persons import get_by_number, subjects_among
from app.site import Site
from app.vision.analyse import PhotoAnalysis, read_faces
from app.vision.faces.analysis import FaceAnalysis


@dataclass(frozen=True)
class Recognition:
    """`person` is None for a stranger. `reasons` say why a face could not be judged."""

    person: Person | None = None
    similarity: float | None = None  # to `person`, if the key may see it
    threshold: float | None = None
    reasons: list[Reason] = field(default_factory=list)
    others: list[tuple[Person, float]] = field(default_factory=list)  # nearest first


def recognize(site: Site, key: Caller, image: bytes) -> PhotoAnalysis[Recognition]:
    found = read_faces(site.models, image)
    return found.with_results(name_faces(site, key, found.results))


def name_faces(
    site: Site, key: Caller, faces: Sequence[FaceAnalysis], count: int = 0
) -> list[Recognition]:
    """`count` is how many people to tell of for each face: `person` and `others` together."""
    doubts = [face.quality.doubts() for face in faces]
    clear = [face.vector for face, doubt in zip(faces, doubts, strict=True) if not doubt]
    named = iter(_name_all(site, key, clear, count))
    return [Recognition(reasons=doubt) if doubt else next(named) for doubt in doubts]


def name_vectors(
    site: Site, key: Caller, vectors: Sequence[Floats], count: int
) -> list[Recognition]:
    """A recorder is told only of subjects. From chosen vectors, it could work out a face's own."""
    return _name_all(site, key._replace(recognize_everyone=False), vectors, count)


def _name_all(site: Site, key: Caller, vectors: Sequence[Floats], count: int) -> list[Recognition]:
    with site.db.read() as session:
        searches = [site.gallery.search(session, vector, count) for vector in vectors]
        if not count:
            searches = [replace(s, hits=s.hits[: len(s.twins)]) for s in searches]
        subjects = subjects_among(session, {hit.person for s in searches for hit in s.hits})
        return [_name(session, key, search, subjects, count) for search in searches]


def _name(
    session: Session, key: Caller, search: Search, subjects: set[int], count: int
) -> Recognition:
    threshold = search.threshold.with_subjects
    hits = [hit for hit in search.hits if key.names_everyone or hit.person in subjects]
    passed = [hit for hit in hits if hit.similarity >= threshold]
    # Someone who is both a subject and on the staff always gets the name that the recorder gave.
    passed = [hit for hit in passed if hit.person in subjects] or passed
    reasons = [Reason.AMBIGUOUS_MATCH] * is_ambiguous(passed, threshold)
    best = passed[0] if passed and not reasons else None

    def sees_score(hit: Hit) -> bool:
        """With the score of someone whom a door admits, a thief could refine a picture."""
        return key.role == "admin" or hit.person in subjects

    others = [hit for hit in hits if hit is not best and sees_score(hit)][
        : max(count - bool(best), 0)
    ]
    return Recognition(
        get_by_number(session, best.person) if best else None,
        best.similarity if best and sees_score(best) else None,
        threshold,
        reasons,
        [(person, h.similarity) for h in others if (person := get_by_number(session, h.person))],
    )
