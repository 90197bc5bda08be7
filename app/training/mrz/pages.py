"""Draw grey pages with a machine-readable zone among other print."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from app.core.arrays import Floats, Pixels
from app.documents.reading.mrz import ALPHABET, SHAPES

PITCH = 20  # px from one character to the next
SIZE = (1040, 640)
SHARE_IN_OCR_B = 0.75  # Specimens and older documents are often set in another typeface.


@dataclass(frozen=True, eq=False)
class DrawnPage:
    pixels: Pixels
    lines: list[str]
    starts: Floats  # (lines, 2): the left edge of each line, halfway up its letters


@dataclass(frozen=True)
class Fonts:
    ocr_b: Path
    others: Sequence[Path]


def draw_page(fonts: Fonts, rng: np.random.Generator) -> DrawnPage:
    count, length = SHAPES[rng.integers(len(SHAPES))]
    lines = [_random_line(length, rng) for _ in range(count)]
    spacing = PITCH * rng.uniform(1.45, 2.1 if count == 3 else 3)
    left = (SIZE[0] - length * PITCH) // 2
    top = rng.integers(300, 420)
    starts = np.array([(left, top + round(row * spacing)) for row in range(count)])

    ink = _other_print(fonts, rng)
    gap = rng.integers(18, 60)
    ink[top - gap : starts[-1, 1] + gap, left - gap : SIZE[0] - left + gap] = 0
    font = fonts.ocr_b if rng.random() < SHARE_IN_OCR_B else _any(fonts.others, rng)
    glyphs = _glyphs(font, rng)
    for line, (x, y) in zip(lines, starts, strict=True):
        strip = np.hstack([glyphs[ALPHABET.index(character)] for character in line])
        area = ink[y - PITCH : y + PITCH, x : x + length * PITCH]
        np.maximum(area, strip, out=area)

    paper = _paper(rng)
    darkness = rng.uniform(0.45, 1) * _smooth_noise(rng, 0.8, 1, 12)
    page = paper * (1 - ink * (darkness / 255))
    if rng.random() < 0.6:  # The document ends, and a counter begins.
        below, beside = rng.integers(18, 80), max(left - int(rng.integers(6, 80)), 1)
        counter = _paper(rng) * rng.uniform(0.1, 1.1)
        inside = np.s_[20 : starts[-1, 1] + below, beside:-beside]
        counter[inside] = page[inside]
        page = counter
    return DrawnPage(page.clip(0, 255).astype(np.uint8), lines, starts.astype(np.float32))


def _random_line(length: int, rng: np.random.Generator) -> str:
    """Runs of letters, digits and fillers. It spells nothing, so the reader learns no language."""
    kinds = [ascii_uppercase, digits, ascii_uppercase + digits * 2, "<", "<", "0", "0OQD8B1IMNHWK<"]
    longest = [10, 12, 10, 3, 22, 6, 6]
    line = ""
    while len(line) < length:
        kind = rng.choice(len(kinds), p=[0.28, 0.22, 0.13, 0.22, 0.06, 0.03, 0.06])
        line += "".join(rng.choice(list(kinds[kind]), rng.integers(1, longest[kind] + 1)))
    return line[:length]


def _glyphs(font: Path, rng: np.random.Generator) -> list[Pixels]:
    """The alphabet in one weight and size, each character in a cell of one pitch by two."""
    weight, scale = rng.uniform(-1.6, 3.2), rng.uniform(0.88, 1.1)
    cells = []
    for depth in _outlines(font):
        stretch = scale * rng.normal(1, 0.025, 2) / 4
        shift = np.array([PITCH / 2, PITCH]) - stretch * (2 * PITCH, 4 * PITCH)
        shift += rng.normal(0, 0.35, 2)
        matrix = np.array([[stretch[0], rng.normal(0, 0.004), 0], [0, stretch[1], 0]])
        matrix[:, 2] = shift
        sampled = cv2.warpAffine(depth, matrix, (PITCH, 2 * PITCH), borderValue=-99)
        cells.append((((sampled + weight) / 4 + 0.5).clip(0, 1) * 255).astype(np.uint8))
    return cells


@cache
def _outlines(path: Path) -> list[Floats]:
    """Each character at four times the size, as the distance inside its outline."""
    probe = ImageFont.truetype(path, 100)
    widest = max(probe.getlength(character) for character in "H0")
    font = probe.font_variant(size=100 * 4 * PITCH / widest)
    height = -font.getbbox("H", anchor="ls")[1]
    outlines = []
    for character in ALPHABET:
        cell = Image.new("L", (4 * PITCH, 8 * PITCH))
        ImageDraw.Draw(cell).text((2 * PITCH, 4 * PITCH + height / 2), character, 255, font, "ms")
        inked = (np.asarray(cell) > 127).astype(np.uint8)
        inside, outside = (cv2.distanceTransform(m, cv2.DIST_L2, 5) for m in (inked, 1 - inked))
        outlines.append(inside - outside)
    return outlines


def _other_print(fonts: Fonts, rng: np.random.Generator) -> Pixels:
    """Words, barcodes, rules and dark patches, none of which is a zone."""
    image = Image.new("L", SIZE)
    draw, y = ImageDraw.Draw(image), 0
    while y < SIZE[1]:
        size = int(rng.integers(10, 48))
        letters = list(_any([ascii_uppercase, ascii_lowercase, ascii_uppercase + digits], rng))
        words = ("".join(rng.choice(letters, rng.integers(2, 11))) for _ in range(9))
        text = " ".join(list(words)[: rng.integers(1, 10)])
        font = ImageFont.truetype(_any(fonts.others, rng), size)
        draw.text((int(rng.integers(0, 600)), y), text, int(rng.integers(120, 256)), font)
        y += round(size * rng.uniform(1.1, 2.4))
    ink = np.array(image)
    for _ in range(rng.integers(0, 4)):
        left, top = rng.integers(0, 800), rng.integers(0, 560)
        area = ink[top : top + rng.integers(8, 220), left : left + rng.integers(60, 700)]
        cells = rng.random((_any([1, 3, 20], rng), _any([1, 6, area.shape[1] // 4], rng)))
        how = _any([cv2.INTER_NEAREST, cv2.INTER_LINEAR], rng)
        area[:] = cv2.resize(np.round(cells) * 255, area.shape[::-1], interpolation=how)
    return ink


def _paper(rng: np.random.Generator) -> Floats:
    """Tinted, with wavy security lines, and sometimes a stamp or a scratch across it."""
    marks = np.zeros(SIZE[::-1], np.uint8)
    x = np.arange(0, SIZE[0], 6)
    for _ in range(rng.integers(0, 3)):
        wave = rng.uniform(0, 40) * np.sin(x / rng.uniform(8, 90)) + x * rng.normal(0, 0.2)
        rows = range(-200, SIZE[1] + 200, rng.integers(5, 30))
        curves = [np.c_[x, wave + row].astype(np.int32) for row in rows]
        cv2.polylines(marks, curves, False, int(rng.integers(10, 70)), 1, cv2.LINE_AA)
    for _ in range(rng.integers(0, 7)):
        centre, axes = rng.integers(0, SIZE).tolist(), rng.integers(10, 400, 2).tolist()
        shade, width = int(rng.integers(20, 110)), int(rng.integers(1, 9))
        cv2.ellipse(marks, centre, axes, rng.uniform(0, 180), 0, 300, shade, width, cv2.LINE_AA)
    tint = _smooth_noise(rng, rng.uniform(0.6, 1), 1, int(rng.integers(3, 60)))
    return np.asarray(rng.uniform(170, 255) * tint * (1 - marks / np.float32(255)), np.float32)


def _smooth_noise(rng: np.random.Generator, low: float, high: float, cells: int) -> Floats:
    return cv2.resize(rng.uniform(low, high, (cells, cells)).astype(np.float32), SIZE)


def _any[T](choices: Sequence[T], rng: np.random.Generator) -> T:
    return choices[int(rng.integers(len(choices)))]
