"""From an uploaded part to the one face that it shows."""

from app.errors import Refusal
from app.faces.detect import find_subject
from app.faces.sighting import Sighting
from app.photos import Photo
from app.reasons import Reason
from app.services.site import Site


def subject_of(
    site: Site, image: bytes, part: str, take_largest: bool = False
) -> Sighting | Reason:
    """`part` tells the caller which of several files a refusal is about."""
    detector = site.models.detector
    try:
        return find_subject(detector, Photo(image), take_largest)
    except Refusal as refusal:
        refusal.facts["part"] = part
        raise
