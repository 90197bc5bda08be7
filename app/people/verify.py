"""Is this the same person? One photo against another, or against an enrolled person."""

from dataclasses import dataclass

from app.core.arrays import Floats
from app.core.caller import Caller
from app.core.errors import Conflict, Invalid
from app.core.reasons import Reason
from app.inference.registry import Registry
from app.people.persons import faces_of, person_to_see
from app.site import Site
from app.vision.faces.analysis import FaceAnalysis, read
from app.vision.faces.similarity import one_to_one
from app.vision.subject import subject_of


@dataclass(frozen=True)
class Verification:
    similarity: float
    threshold: float

    @property
    def match(self) -> bool:
        return self.similarity >= self.threshold


def verify_photos(models: Registry, image: bytes, reference: bytes) -> Verification:
    known = _vector(models, reference, "reference")
    return compare(models, _vector(models, image, "image"), known[None])


def verify_person(site: Site, caller: Caller, image: bytes, person_id: str) -> Verification:
    with site.db.read() as session:
        faces = faces_of(session, person_to_see(session, caller, person_id))
    if not faces:
        raise Conflict("no_enrolled_face", "This person has no face to compare with.")
    return compare(site.models, _vector(site.models, image, "image"), site.gallery.vectors(faces))


def compare(models: Registry, vector: Floats, references: Floats) -> Verification:
    """Compare one face with the nearest of `references`."""
    similarity = float((references @ vector).max())
    return Verification(min(similarity, 1), one_to_one(models.embedder.manifest.known_impostors))


def compare_face(models: Registry, face: FaceAnalysis, reference: Floats) -> Verification | None:
    """None if the face is too poor to judge."""
    return None if face.quality.doubts() else compare(models, face.vector, reference[None])


def _vector(models: Registry, image: bytes, part: str) -> Floats:
    subject = subject_of(models, image, part)
    if isinstance(subject, Reason):
        raise Invalid(subject.value, f"`{part}` must show one main face.", part=part)
    analysis = read(models, subject)
    if reason := analysis.quality.unrecognisable:
        detail = f"The face in `{part}` cannot be made out: {reason}."
        raise Invalid(reason.value, detail, part=part)
    return analysis.vector
