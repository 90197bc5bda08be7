"""Find the faces in a picture, largest first and upright, whichever way the picture lies."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from app.core.reasons import Reason
from app.vision.faces.align import roll
from app.vision.faces.corrections import Corrected, without_bars
from app.vision.faces.detected import DetectedFace
from app.vision.faces.detectors import Detector
from app.vision.faces.scan import scan_all, scan_largest, scan_nearby, scan_once
from app.vision.pictures import Picture

DOMINANCE = 2  # The subject has this many times the area of the next face.
# Below the detector's `sure_score`: the most that a face lying on its side gets, and the least
# that makes a face in a turned picture believable.
SIDEWAYS, BELIEVABLE = 0.04, 0.12
SIZE_WEIGHT = 0.025  # of score, for each doubling of the area
DISTANT = 0.1  # of the picture's long side. So small a face may be a poster or a reflection.

Scan = Callable[[Detector, Picture], Iterator[DetectedFace]]


def find_all(detector: Detector, picture: Picture) -> Iterator[DetectedFace]:
    """All faces, near and far."""
    return _find(scan_all, detector, picture)


def find_nearby(detector: Detector, picture: Picture) -> Iterator[DetectedFace]:
    return _find(scan_nearby, detector, picture)


def find_largest(detector: Detector, picture: Picture, smallest: float) -> Iterator[DetectedFace]:
    """The largest face, and those with more than `smallest` times its area."""
    return _find(partial(scan_largest, smallest=smallest), detector, picture)


def find_subject(
    detector: Detector, picture: Picture, take_largest: bool = False
) -> DetectedFace | Reason:
    """The one face that the picture is of."""
    faces = find_largest(detector, picture, 1 / DOMINANCE)
    if not (largest := next(faces, None)):
        return Reason.NO_FACE
    return largest.trimmed() if take_largest or not next(faces, None) else Reason.MULTIPLE_FACES


def has_rival(faces: Sequence[DetectedFace]) -> bool:
    """Whether the first and largest face is too like the next in size to be the subject."""
    return len(faces) > 1 and faces[0].face.box.area < DOMINANCE * faces[1].face.box.area


def _find(scan: Scan, detector: Detector, picture: Picture) -> Iterator[DetectedFace]:
    if inside := without_bars(picture):
        return map(inside.placed, _find_upright(scan, detector, inside))
    return _find_upright(scan, detector, picture)


def _find_upright(scan: Scan, detector: Detector, picture: Picture) -> Iterator[DetectedFace]:
    """Find the faces in the picture's right orientation.

    The way up is the one in which the detector is surest.

    It finds most upturned faces too, but puts their eyes where the mouth is, and all such faces
    look alike to the embedder.
    """
    faces = scan(detector, picture)
    best = first = next(faces, None)
    upright, least = None, detector.manifest.sure_score - BELIEVABLE
    for quarters in _turns_to_try(detector, first):
        turned = Corrected(picture, quarters=quarters)
        found = scan_once(detector, turned, first.face.box.side if first else None)
        if found and found.face.score >= least and _merit(found) > _merit(best):
            best, upright = found, turned
    if upright:
        return map(upright.placed, scan(detector, upright))
    return chain([first], faces) if first else faces


def _turns_to_try(detector: Detector, first: DetectedFace | None) -> tuple[int, ...]:
    if not first or first.face.box.side < DISTANT * max(first.frame.width, first.frame.height):
        return 1, 2, 3
    doubt = detector.manifest.sure_score - first.face.score
    if doubt > SIDEWAYS or abs(roll(first.face.landmarks)) > 45:
        return 1, 2, 3
    return (2,) if doubt > 0 else ()


def _merit(detected: DetectedFace | None) -> float:
    """Rank an orientation.

    Size counts a little: a picture lies as its subject does, and not as a face behind them.
    """
    if not detected or abs(roll(detected.face.landmarks)) > 45:
        return 0
    return detected.face.score + SIZE_WEIGHT * math.log2(detected.face.box.area)
