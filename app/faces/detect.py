"""Find faces: scan at the sizes that the job needs, then confirm each with a second look."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import cv2

from app.faces.detectors import Detector, run_detector
from app.faces.face import Box, Face
from app.faces.second_look import LOOK_FACE, confirm
from app.faces.sighting import Sighting
from app.inference.cores import spread
from app.photos import Photo
from app.reasons import Reason

# Long sides of the scans, in px. One scan sees faces of about 10 to 300 px.
CLOSE_UP, GLANCE, NEAR, FAR = 96, 160, 320, 960
LARGE = 32  # px in a scan; any rival to a face this large is seen too
SMALL = 20  # px in a scan; beside a face this small there may be others too small to see
NESTED = 0.8  # A box that lies this much inside a face is a part of that face.
BATCH = 32  # faces of a crowd that are looked at side by side, in one decode
DOMINANCE = 2  # The subject has this many times the area of the next face.


def find_everyone(detector: Detector, photo: Photo) -> Iterator[Sighting]:
    """All faces, near and far, largest first."""
    return _search(detector, photo, look_far_if=lambda sides: True)


def find_nearby(detector: Detector, photo: Photo) -> Iterator[Sighting]:
    """The faces, largest first, looking for distant ones only where there is a sign of any."""
    return _search(detector, photo, look_far_if=lambda sides: min(sides, default=SMALL) < SMALL)


def find_subject(detector: Detector, photo: Photo, take_largest: bool = False) -> Sighting | Reason:
    """The one face that the photo is of."""
    faces = _glance(detector, photo)
    if not (largest := next(faces, None)):
        faces = _search(detector, photo, look_far_if=_none_is_large, smallest=1 / DOMINANCE)
        largest = next(faces, None)
    if largest is None:
        return Reason.NO_FACE
    return largest.trimmed() if take_largest or not next(faces, None) else Reason.MULTIPLE_FACES


def _none_is_large(sides: list[float]) -> bool:
    return max(sides, default=0) < LARGE


def _glance(detector: Detector, photo: Photo) -> Iterator[Sighting]:
    """A large subject and its rivals, or nothing. Most people at a door are that near."""
    large = LARGE * max(photo.width, photo.height) / GLANCE
    candidates = [] if detector.manifest.input.extent else _scan(detector, photo, GLANCE)
    if any(face.box.side >= large for face in candidates):
        faces = _confirmed(detector, photo, candidates, smallest=1 / DOMINANCE)
        if (first := next(faces, None)) and first.face.box.side >= large:
            yield first
            yield from faces


def _search(
    detector: Detector,
    photo: Photo,
    look_far_if: Callable[[list[float]], bool],
    smallest: float = 0,
) -> Iterator[Sighting]:
    """Faces, largest first, confirmed only as they are asked for.

    `look_far_if` is given the side of each face in the near scan. The search stops at faces
    with no more than `smallest` times the area of the first.
    """
    long_side = max(photo.width, photo.height)
    fixed = detector.manifest.input.extent
    candidates = _scan(detector, photo, min(fixed) if fixed else NEAR)
    sides = [face.box.side * NEAR / long_side for face in candidates]
    has_far = long_side > NEAR and not fixed
    scanned_far = has_far and look_far_if(sides)
    if scanned_far:
        candidates = _merge(detector, candidates + _scan(detector, photo, FAR))

    found = False
    for sighting in _confirmed(detector, photo, candidates, smallest):
        found = True
        yield sighting
    if not found:
        candidates = _scan(detector, photo, CLOSE_UP, margin=CLOSE_UP // 3)
        if has_far and not scanned_far:
            candidates += _scan(detector, photo, FAR)
        yield from _confirmed(detector, photo, _merge(detector, candidates), smallest)


def _scan(detector: Detector, photo: Photo, side: int, margin: int = 0) -> list[Face]:
    """One pass, with the long side cut to `side` px. A margin helps a face that fills the frame."""
    view = photo.view().coarsest(side / max(photo.width, photo.height))
    pixels = view.pixels
    if (shrink := side / max(pixels.shape)) < 1:
        size = [max(round(length * shrink), 1) for length in pixels.shape[1::-1]]
        pixels = cv2.resize(pixels, size)
    scale = max(view.pixels.shape) / max(pixels.shape) / view.scale
    if margin:
        pixels = cv2.copyMakeBorder(pixels, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
    return [face.mapped(scale, -margin * scale) for face in run_detector(detector, pixels)]


def _confirmed(
    detector: Detector, photo: Photo, candidates: list[Face], smallest: float
) -> Iterator[Sighting]:
    found: list[Box] = []

    def is_another(candidate: Face) -> bool:
        box = candidate.box
        if found and box.area <= smallest * found[0].area:
            return False
        return all(box.within(other).area <= NESTED * box.area for other in found)

    waiting = filter(is_another, sorted(candidates, key=lambda face: -face.box.area))
    while batch := list(islice(waiting, BATCH if found and not smallest else 1)):
        view = photo.view(LOOK_FACE / batch[-1].box.side)
        looks = spread(partial(confirm, detector, view), batch)
        for candidate, seen in zip(batch, looks, strict=True):
            if seen and is_another(candidate):
                found.append(candidate.box)
                frame = Box(0, 0, photo.width, photo.height)
                yield Sighting(frame, seen.mapped(1 / view.scale), view.pixels, seen)


def _merge(detector: Detector, faces: list[Face]) -> list[Face]:
    """Keep the most certain of each set of overlapping boxes."""
    boxes = [(face.box.x, face.box.y, face.box.width, face.box.height) for face in faces]
    scores = [face.score for face in faces]
    return [faces[i] for i in cv2.dnn.NMSBoxes(boxes, scores, 0, detector.manifest.max_overlap)]
