"""From uploaded parts to the one face that each shows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from app.errors import Refusal
from app.faces.clip import Clip
from app.faces.detect import find_subject
from app.faces.reading import Reading, read
from app.faces.sighting import Sighting
from app.inference.cores import spread
from app.metrics import stage
from app.photos import Photo
from app.reasons import Reason
from app.services.site import Site


@contextmanager
def about(part: str) -> Iterator[None]:
    """Tell the caller which of several files a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        refusal.facts["part"] = part
        raise


def subject_of(
    site: Site, image: bytes, part: str, take_largest: bool = False
) -> Sighting | Reason:
    detector = site.models.detector
    with about(part):
        photo = Photo(image)
        with stage("detect"):
            return find_subject(detector, photo, take_largest)


def read_subjects(
    site: Site, images: Sequence[bytes], take_largest: bool = False, part: str = "image"
) -> list[Reading | Reason]:
    def read_one(position: int) -> Reading | Reason:
        subject = subject_of(site, images[position], f"{part}[{position}]", take_largest)
        return subject if isinstance(subject, Reason) else read(site.models, subject, position)

    return spread(read_one, range(len(images)))


def read_clip(site: Site, images: Sequence[bytes], part: str = "image") -> Clip:
    impostors = site.models.embedder.manifest.known_impostors
    return Clip.of(read_subjects(site, images, part=part), impostors)
