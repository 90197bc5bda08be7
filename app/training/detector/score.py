"""How well a detector finds marked faces, when it is run as the service runs it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.training.detector.examples import Example, place_of, sides
from app.training.detector.folder import found_faces
from app.vision.faces.detectors import Detector
from app.vision.photos import Photo


@dataclass(frozen=True)
class Score:
    recall: float
    precision: float
    landmark_error: float | None  # mean distance, as a share of the face's side

    @property
    def overall(self) -> float:
        """F1, less the landmark error. Nothing, if its landmarks could not be checked."""
        f1 = 2 * self.recall * self.precision / (self.recall + self.precision or 1)
        return 0 if self.landmark_error is None else max(f1 - self.landmark_error, 0)


def score(detector: Detector, examples: Sequence[Example]) -> Score:
    hits, answers, errors = 0, 0, []
    for example in examples:
        found = found_faces(detector, Photo(example.jpeg))
        answers += len(found)
        for wanted, side in zip(example.faces, sides(example.faces), strict=True):
            if (best := place_of(wanted, found)) is not None:
                distances = np.linalg.norm((found[best, 4:] - wanted[4:]).reshape(5, 2), axis=1)
                errors += list(distances[np.isfinite(distances)] / side)
                hits, found = hits + 1, np.delete(found, best, axis=0)
    marked = sum(len(example.faces) for example in examples)
    return Score(hits / marked, hits / max(answers, 1), float(np.mean(errors)) if errors else None)
