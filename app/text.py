"""Checking and comparing what people typed."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

_FORMULA = re.compile(r"(^|[;\t])(?=[\s\"]*[=+@\uff1d\uff0b\uff20\uff0d-])")


def _one_line(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") for letter in text):
        raise ValueError("must not contain line breaks or other control characters")
    if all(unicodedata.category(letter)[0] in "CZ" for letter in text):
        raise ValueError("must have a visible character")
    return text


Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200),
    AfterValidator(_one_line),
]


def fold(text: str) -> str:
    """Without case, accents or extra spaces."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.split())


def as_cell(text: str) -> str:
    """For a CSV file: what a spreadsheet would take for a formula stays text.

    A program that splits at semicolons starts a cell after each, so those count as starts too.
    """
    return _FORMULA.sub(lambda start: f"{start[0]}'", text)
