"""Compare a document under UV light with its specimen."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import cv2
import numpy as np

from app.core.arrays import Floats, Pixels, cosine
from app.core.reasons import Reason
from app.documents.labelme import Region
from app.documents.recognition.prepared import outside, window
from app.vision.faces.face import Box

PRESENT = 0.5  # score
FAINTEST, SMALLEST = 10, 120  # levels above the paper, and pixels, for a glow to be a feature
FIBRE_WIDTH, FIBRE_LENGTH = 7, 110  # px; loose fibres lie differently in every copy
MOST_FEATURES = 12
USUAL_PAPER = 60  # grey level, where there is no specimen
NUDGE = 10  # px by which a registered page may still be off
PART = 48  # px; each part of a large feature must be there
PAPER_FACTOR, PAPER_MARGIN = 1.6, 20  # how much brighter than the specimen's the paper may be

UvVerdict = Literal["consistent", "suspect", "inconclusive"]


@dataclass(frozen=True)
class UvFeature:
    label: str
    box: Box  # in shares of the page
    score: float
    present: bool
    gain: float = 1  # its brightness against the specimen's


@dataclass(frozen=True)
class Paper:
    """Median grey levels. Office paper glows all over, and security paper stays dull."""

    level: float  # at the specimen's exposure, as far as the features reveal it
    expected: float | None

    @property
    def dull(self) -> bool:
        expected = USUAL_PAPER if self.expected is None else self.expected
        return self.level <= PAPER_FACTOR * expected + PAPER_MARGIN

    @classmethod
    def of(cls, capture: Pixels, specimen: Pixels | None, features: Sequence[UvFeature]) -> Paper:
        gains = [feature.gain for feature in features if feature.present]
        exposure = float(np.clip(np.median(gains), 0.6, 3)) if gains else 1
        return cls(_level(capture) / exposure, None if specimen is None else _level(specimen))


@dataclass(frozen=True)
class UvCheck:
    verdict: UvVerdict
    reasons: list[Reason]
    features: list[UvFeature] = field(default_factory=list)
    paper: Paper | None = None

    @classmethod
    def of(cls, features: list[UvFeature], paper: Paper, cut_off: Container[UvFeature]) -> UvCheck:
        missing = [feature for feature in features if not feature.present]
        faults = {
            Reason.PAPER_GLOWS: not paper.dull,
            Reason.FEATURE_MISSING: any(feature not in cut_off for feature in missing),
        }
        if reasons := [reason for reason, found in faults.items() if found]:
            return cls("suspect", reasons, features, paper)
        if missing or not features:
            reason = Reason.CROPPED if missing else Reason.NO_UV_SPECIMEN
            return cls("inconclusive", [reason], features, paper)
        return cls("consistent", [], features, paper)


def worst(verdicts: Iterable[UvVerdict]) -> UvVerdict:
    return min(verdicts, key=["suspect", "inconclusive", "consistent"].index)


def compare(
    capture: Pixels, specimen: Pixels, marked: Sequence[Region], personal: Sequence[Box]
) -> list[UvFeature]:
    """Both pictures are of the whole page, at one size."""
    expected = glow_of(specimen)
    regions = list(marked) or fluorescent_regions(expected, personal)
    seen = _aligned(glow_of(capture), expected)
    patches = [(seen[window(r.box, seen)], expected[window(r.box, seen)]) for r in regions]
    gains = [_gain(*patch) for patch in patches]
    scores = [_score(*patch, lamp=max(gains)) for patch in patches]
    return [
        UvFeature(region.label, region.box, score, score >= PRESENT, gain)
        for region, score, gain in zip(regions, scores, gains, strict=True)
    ]


def fluorescent_regions(expected: Floats, personal: Sequence[Box]) -> list[Region]:
    """The brightest patches of a specimen's glow that do not belong to its holder."""
    # Features often lie under the machine-readable zone, which is the one box of full width.
    elsewhere = outside([box for box in personal if box.width < 1], expected) > 0
    glow = expected.max(axis=2) * elsewhere
    glow[:NUDGE] = glow[-NUDGE:] = glow[:, :NUDGE] = glow[:, -NUDGE:] = 0
    lit = (glow > max(FAINTEST, 0.25 * float(np.quantile(glow, 0.998)))).astype(np.uint8)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(lit, cv2.MORPH_CLOSE, np.ones((7, 13)))
    )
    sizes = np.bincount(labels.astype(int).ravel(), lit.ravel(), count)
    lengths = np.hypot(stats[:, 2], stats[:, 3])
    wanted = (sizes >= SMALLEST) & ((sizes > FIBRE_WIDTH * lengths) | (lengths > FIBRE_LENGTH))
    largest = [i for i in np.argsort(-sizes) if i and wanted[i]][:MOST_FEATURES]
    shares = stats[:, :4] / np.tile(glow.shape[::-1], 2)
    return [Region(f"feature_{n}", Box(*shares[i].tolist())) for n, i in enumerate(largest, 1)]


def _level(picture: Pixels) -> float:
    return float(np.median(cv2.cvtColor(picture[::4, ::4], cv2.COLOR_RGB2GRAY)))


def glow_of(picture: Pixels) -> Floats:
    """What each colour adds to the paper round it."""
    paper = cv2.medianBlur(
        cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA), 19
    )
    glow = cv2.subtract(
        cv2.GaussianBlur(picture, (0, 0), 1.5), cv2.resize(paper, picture.shape[1::-1])
    )
    return glow.astype(np.float32)


def _aligned(seen: Floats, expected: Floats) -> Floats:
    padded = cv2.copyMakeBorder(seen, NUDGE, NUDGE, NUDGE, NUDGE, cv2.BORDER_CONSTANT)
    x, y = cv2.minMaxLoc(cv2.matchTemplate(padded.sum(axis=2), expected.sum(axis=2), cv2.TM_CCORR))[
        3
    ]
    return padded[y : y + seen.shape[0], x : x + seen.shape[1]]


def _gain(seen: Floats, expected: Floats) -> float:
    return float(np.vdot(seen, expected) / (np.vdot(expected, expected) + 1))


def _score(seen: Floats, expected: Floats, lamp: float) -> float:
    """The lesser of how alike the two look, and how bright the dimmest part is for this lamp."""
    if lamp < 0.15:
        return 0
    a, b = seen - seen.mean(axis=(0, 1)), expected - expected.mean(axis=(0, 1))
    shape = np.vdot(a, b) / (np.linalg.norm(a) * np.linalg.norm(b) + 1)
    colour = cosine(seen.sum(axis=(0, 1)), expected.sum(axis=(0, 1)))

    def parts(patch: Floats) -> list[Floats]:
        rows = np.array_split(patch, -(-patch.shape[0] // PART))
        return [
            part for row in rows for part in np.array_split(row, -(-patch.shape[1] // PART), axis=1)
        ]

    pairs = list(zip(parts(seen), parts(expected), strict=True))
    energies = [np.vdot(part, part) for _, part in pairs]
    dimmest = min(
        _gain(*pair) for pair, e in zip(pairs, energies, strict=True) if e >= 0.2 * max(energies)
    )
    return float(np.clip(min(shape * colour**2, dimmest / lamp / 0.7), 0, 1))
