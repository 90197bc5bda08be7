"""Whether one embedder beats another on the same people, by more than luck."""

from dataclasses import dataclass

import numpy as np

from app.evaluation.evaluate import Evaluation
from app.evaluation.pairs import Owners, misses_by_person

FALSE_RATES = (1e-3, 1e-2, 1e-1)  # The first that the pairs can show is used.
FEWEST_PEOPLE = 10  # who have two photos or more
STANDARD_ERRORS = 2


@dataclass(frozen=True)
class Comparison:
    false_rate: float
    before: float  # share of a person's own pairs that are missed, averaged over people
    after: float
    better: bool


def compare(before: Evaluation, after: Evaluation, owners: Owners) -> Comparison:
    rate = next(filter(before.pairs.shows, FALSE_RATES), FALSE_RATES[-1])
    old, new = (
        misses_by_person(each.vectors, owners, each.pairs.threshold_at(rate))
        for each in (before, after)
    )
    gains = old - new
    better = len(gains) >= FEWEST_PEOPLE and (
        gains.mean() > STANDARD_ERRORS * gains.std(ddof=1) / np.sqrt(len(gains))
    )
    return Comparison(rate, float(old.mean()), float(new.mean()), bool(better))
