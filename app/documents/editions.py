"""Choose between two specimens that both fit a photo, by looking only where they differ.

They also differ in their holders' names and dates. There the photo resembles neither, so such
places, and the rest of their lines of text, get no vote.
"""

import cv2
import numpy as np

from app.arrays import Floats, Pixels
from app.documents.geometry import rectify
from app.documents.pattern import cell_means, pattern_of
from app.documents.verify import Overlay

DIFFERS = 0.035  # contrast between the two patterns in a cell
UNLIKE = 0.5
TINT_DIFFERS = 9  # levels of Lab's a and b
RESEMBLES = 0.3  # A cell votes if it is nearer one specimen than this share of their difference.
LINE = np.ones((3, 17), np.uint8)  # cells round a holder's text that are ignored
BLANK_VOTE = 0.25  # A short name also leaves a blank where another specimen has print.
FIELDS = np.ones((13, 9), np.uint8)  # cells round it where other fields are likely
TEXT_HEIGHT, LETTER_WIDTH = 5, 4  # cells
DECISIVE, UNOPPOSED = 10, 3  # votes; and how many times those for the other specimen


def prefers(one: Overlay, other: Overlay) -> int:
    """1 if the photo is clearly `one`'s specimen, −1 if clearly `other`'s, and otherwise 0."""
    into_other = cv2.invert(other.matrix)[1] @ one.matrix
    rival = rectify(other.sheet.picture, into_other, one.sheet.size)
    fixed = one.sheet.fixed & rectify(other.sheet.fixed, into_other, one.sheet.size)
    usable = cell_means(fixed.astype(np.float32)) > 250
    usable[:1] = usable[-1:] = usable[:, :1] = usable[:, -1:] = False

    votes = _print_votes(one.pattern, one.sheet.pattern, pattern_of(rival), usable)
    votes += _tint_votes(one.picture, one.sheet.picture, rival, usable)
    lead, trail = votes.max(), votes.min()
    return int(np.sign(votes[0] - votes[1])) if lead >= max(DECISIVE, UNOPPOSED * trail) else 0


def _print_votes(seen: Floats, first: Floats, second: Floats, usable: Floats) -> Floats:
    # Blur and glare weaken print, so its strength is judged from the surroundings.
    strengths = [cv2.blur(np.abs(each), (97, 97)) + 0.003 for each in (seen, first, second)]
    seen = seen * np.clip((strengths[1] + strengths[2]) / 2 / strengths[0], 0.7, 2)
    apart = cell_means((first - second) ** 2)
    near = [cell_means((seen - each) ** 2) / (apart + 1e-9) for each in (first, second)]
    # The same print a pixel out of place also differs, but by little beside its own strength.
    differs = (apart > np.maximum(DIFFERS**2, UNLIKE * cell_means(first**2 + second**2))) & usable

    neither = differs & (np.minimum(*near) > 0.55) & (cell_means(seen**2) > 0.25 * apart)
    personal = cv2.morphologyEx(neither.astype(np.uint8), cv2.MORPH_OPEN, np.ones((1, 2)))
    voters = differs & (cv2.dilate(personal, LINE) == 0)
    weights = [
        np.where(cell_means(each**2) > 0.25 * apart, 1, BLANK_VOTE) for each in (first, second)
    ]
    fields = cv2.dilate(personal, FIELDS) > 0
    ballots = [_not_chance(voters & (each < RESEMBLES), fields) for each in near]
    return np.array([weight[cast].sum() for weight, cast in zip(weights, ballots, strict=True)])


def _not_chance(cells: Floats, fields: Floats) -> Floats:
    """Without what a visitor may share with a specimen's holder: a letter, or a word in a field."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(cells.astype(np.uint8))
    width, height = stats[:, 2], stats[:, 3]
    in_fields = np.bincount(labels[fields], minlength=count) > 0
    chance = (height <= TEXT_HEIGHT) & ((width <= LETTER_WIDTH) | in_fields)
    return np.asarray(cells & ~chance[labels.astype(int)])


def _tint_votes(seen: Pixels, first: Pixels, second: Pixels, usable: Floats) -> Floats:
    """A change of colour in part of the page. One of the whole page could be the lamp's doing."""
    if not usable.any():
        return np.zeros(2)
    photo, *tints = (
        cv2.cvtColor(cell_means(each), cv2.COLOR_RGB2LAB)[usable][:, 1:].astype(np.float32)
        for each in (seen, first, second)
    )
    photo, *tints = (each - np.median(each, axis=0) for each in (photo, *tints))
    apart = np.linalg.norm(tints[0] - tints[1], axis=1)
    coloured = np.linalg.norm(photo, axis=1).max() > TINT_DIFFERS / 2
    near = [np.linalg.norm(photo - each, axis=1) < RESEMBLES * apart for each in tints]
    return np.array([coloured * np.count_nonzero(n & (apart > TINT_DIFFERS)) / 4 for n in near])
