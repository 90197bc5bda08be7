"""Jobs on one photo that read and store nothing."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from app.core.arrays import Floats
from app.core.errors import TooLarge
from app.core.metrics import stage
from app.core.reasons import Reason
from app.inference.parallel import parallel_map
from app.inference.registry import Registry
from app.vision.faces.analysis import FaceAnalysis, read
from app.vision.faces.darkness import why_no_face
from app.vision.faces.detect import find_all, find_nearby
from app.vision.faces.detected import DetectedFace
from app.vision.faces.embed import embed
from app.vision.faces.expression import TEMPLATE, Label, crop, expression, resize_crop
from app.vision.faces.face import Box, Face
from app.vision.faces.quality import Quality
from app.vision.pdf import photos_in
from app.vision.photos import Photo, to_jpeg

MAX_FACES = 500  # in one photo


@dataclass(frozen=True)
class PhotoAnalysis[T]:
    width: int
    height: int
    faces: list[tuple[DetectedFace, T]]
    reasons: Sequence[Reason] = ()  # why there are no faces, where the job says so
    seconds: tuple[float, float] = (0, 0)  # to find the faces, and for the job on all of them

    @property
    def results(self) -> list[T]:
        return [result for _, result in self.faces]

    def with_results[R](self, results: Sequence[R]) -> PhotoAnalysis[R]:
        faces = [(face, result) for (face, _), result in zip(self.faces, results, strict=True)]
        return PhotoAnalysis(self.width, self.height, faces, self.reasons, self.seconds)


class Selection(NamedTuple):
    most: int | None = None  # faces, the largest first
    least_score: float = 0

    def of(self, faces: Iterator[DetectedFace]) -> Iterator[DetectedFace]:
        sure = (each for each in faces if each.face.score >= self.least_score)
        return islice(sure, self.most)


EVERY_FACE = Selection()


def detect_faces(
    models: Registry, image: bytes, chosen: Selection = EVERY_FACE
) -> PhotoAnalysis[None]:
    photo = Photo(image)
    return _each(photo, lambda: chosen.of(find_all(models.detector, photo)), lambda _: None)


def read_faces(
    models: Registry, image: bytes, chosen: Selection = EVERY_FACE
) -> PhotoAnalysis[FaceAnalysis]:
    photo = Photo(image)
    return _each(photo, lambda: chosen.of(find_all(models.detector, photo)), partial(read, models))


def embed_faces(models: Registry, image: bytes) -> PhotoAnalysis[Floats]:
    embedder, photo = models.embedder, Photo(image)
    nearby = partial(find_nearby, models.detector, photo)
    return _each(photo, nearby, lambda detected: embed(embedder, detected.aligned).vector)


def assess_faces(models: Registry, image: bytes) -> PhotoAnalysis[Quality]:
    photo = Photo(image)
    nearby = partial(find_nearby, models.detector, photo)
    found = _each(photo, nearby, lambda detected: read(models, detected).quality)
    return found if found.faces else replace(found, reasons=[why_no_face(models.detector, photo)])


def label_expressions(
    models: Registry, image: bytes, cropped: bool
) -> PhotoAnalysis[dict[Label, float]]:
    model, photo = models.expression, Photo(image)
    side = model.manifest.input.size
    if not cropped:
        nearby = partial(find_nearby, models.detector, photo)
        return _each(photo, nearby, lambda detected: expression(model, crop(detected, side)))
    frame, view = Box(0, 0, photo.width, photo.height), photo.view()
    face = Face(frame, 1, TEMPLATE * (photo.width, photo.height))
    whole = DetectedFace(frame, face, view.pixels, face.mapped(view.scale))
    return _each(
        photo, lambda: iter([whole]), lambda _: expression(model, resize_crop(view.pixels, side))
    )


def _each[T](
    photo: Photo, find: Callable[[], Iterator[DetectedFace]], job: Callable[[DetectedFace], T]
) -> PhotoAnalysis[T]:
    started = time.perf_counter()
    with stage("detect"):
        faces = list(islice(find(), MAX_FACES + 1))
    if len(faces) > MAX_FACES:
        raise TooLarge("too_many_faces", f"The photo has over {MAX_FACES} faces. Send it in parts.")
    faces.sort(key=lambda each: -each.as_sent[1].box.within(each.as_sent[0]).rounded().area)
    found = time.perf_counter()
    results = list(zip(faces, parallel_map(job, faces), strict=True))
    seconds = found - started, time.perf_counter() - found
    return PhotoAnalysis(photo.width, photo.height, results, seconds=seconds)


def preview_of(file: bytes) -> tuple[int, int, bytes]:
    """Return the upright width and height, and a JPEG that any browser can show."""
    photo = photos_in(file)[0]
    return photo.width, photo.height, to_jpeg(photo.view().pixels, quality=80)
