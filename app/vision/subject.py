"""From uploaded parts to the one face that each shows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from app.core.errors import Refusal
from app.core.metrics import stage
from app.core.reasons import Reason
from app.inference.parallel import parallel_map
from app.inference.registry import Registry
from app.vision.faces.darkness import why_no_face
from app.vision.faces.detect import find_subject
from app.vision.faces.detected import DetectedFace
from app.vision.photos import Photo


@contextmanager
def about(part: str) -> Iterator[None]:
    """Tell the caller which of several files a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        refusal.facts["part"] = part
        raise


def subject_of(
    models: Registry, image: bytes, part: str, take_largest: bool = False
) -> DetectedFace | Reason:
    detector = models.detector
    with about(part):
        photo = Photo(image)
        with stage("detect"):
            subject = find_subject(detector, photo, take_largest)
            return why_no_face(detector, photo) if subject is Reason.NO_FACE else subject


def for_each_subject[T](
    models: Registry,
    images: Sequence[bytes],
    job: Callable[[DetectedFace], T],
    take_largest: bool = False,
) -> list[T | Reason]:
    def one(position: int) -> T | Reason:
        subject = subject_of(models, images[position], f"image[{position}]", take_largest)
        return subject if isinstance(subject, Reason) else job(subject)

    return parallel_map(one, range(len(images)))
