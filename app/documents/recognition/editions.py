"""Choose between two specimens that both fit a photo, by looking only where they differ.

They also differ in their holders' names and dates. There the photo resembles neither, so such
places, and the rest of their lines of text, get no vote.
"""

import cv2
import numpy as np

from app.core.arrays import Floats, Pixels
from app.documents.recognition.geometry import rectify
from app.documents.recognition.pattern import cell_means, pattern_of
from app.documents.recognition.verify import Overlay

DIFFERS = 0.035  # contrast between the two patterns in a cell
UNLIKE = 0.5
GLARE = 35  # grey levels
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

    usable &= ~_glare(one.picture, one.sheet.picture, rival)

    by_print = _print_votes(one.pattern, one.sheet.pattern, pattern_of(rival), usable)
    by_tint = _tint_votes(one.picture, one.sheet.picture, rival, usable)
    return 0 if _winner(by_print) * _winner(by_tint) < 0 else _winner(by_print + by_tint)


def _winner(votes: Floats) -> int:
    decided = votes.max() >= max(DECISIVE, UNOPPOSED * votes.min())
    return int(np.sign(votes[0] - votes[1])) if decided else 0


def _glare(seen: Pixels, first: Pixels, second: Pixels) -> Floats:
    """Cells far whiter than either specimen's paper. Print may be hidden there."""
    photo, *specimens = (
        cell_means(cv2.dilate(cv2.cvtColor(each, cv2.COLOR_RGB2GRAY), np.ones((9, 9)))) + 1.0
        for each in (seen, first, second)
    )
    paper = np.maximum(*specimens)
    expected = paper * np.median(photo / paper)
    return np.asarray((photo > expected + GLARE) | ((photo > 252) & (expected < 245)))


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
    in_fields = np.bincount(labels[fields].astype(int), minlength=count) > 0
    chance = (height <= TEXT_HEIGHT) & ((width <= LETTER_WIDTH) | in_fields)
    return np.asarray(cells & ~chance[labels.astype(int)])


def _tint_votes(seen: Pixels, first: Pixels, second: Pixels, usable: Floats) -> Floats:
    """A change of colour in part of the page. One of the whole page could be the lamp's doing."""
    pictures = [
        cv2.cvtColor(cell_means(each), cv2.COLOR_RGB2LAB)[usable][:, 1:] - np.float32(128)
        for each in (seen, first, second)
    ]
    if min(np.abs(each).max(initial=0) for each in pictures) < TINT_DIFFERS / 2:
        return np.zeros(2)  # One of them is a grey scan.
    photo, *tints = (each - np.median(each, axis=0) for each in pictures)
    apart = np.linalg.norm(tints[0] - tints[1], axis=1)
    differs = apart > TINT_DIFFERS

    # A colour that is there always counts; its absence, only if the photo shows other colours.
    shared = (tints[0] + tints[1])[~differs] / 2
    faithful = np.vdot(photo[~differs], shared) > 0.6 * (np.vdot(shared, shared) + 4 * len(shared))
    strengths = [np.linalg.norm(each, axis=1) for each in tints]
    counts = [
        differs
        & (np.linalg.norm(photo - tint, axis=1) < RESEMBLES * apart)
        & (faithful | (own > other))
        for tint, own, other in zip(tints, strengths, strengths[::-1], strict=True)
    ]
    return np.asarray(np.count_nonzero(counts, axis=1) / 4)
