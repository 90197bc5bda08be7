"""Checking and comparing what people typed."""

import re
import unicodedata
import zlib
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


def identity(text: str) -> str:
    """What makes two names the same: all but letter case, Unicode form and extra spaces."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(folded.split())


def badge_identity(external_id: str) -> str:
    """As it may come back from a spreadsheet: in another case, or without its leading zeros."""
    return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", identity(external_id))


def badge_hash(external_id: str | None) -> int | None:
    """16 bits: enough to look an id up by, and too few to tell it from. It is stored."""
    return None if external_id is None else zlib.crc32(external_id.encode()) & 0xFFFF


def fold(text: str) -> str:
    """For searching: without case, accents or extra spaces."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.split())


def as_cell(text: str) -> str:
    """For a CSV file: what a spreadsheet would take for a formula stays text.

    A program that splits at semicolons starts a cell after each, so those count as starts too.
    """
    return _FORMULA.sub(r"\1'", text) if _FORMULA.search(text) else text
