"""An HR spreadsheet, as Excel saves it in any country."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from app.errors import Invalid, TooLarge
from app.roster.columns import NAMES, match_columns, one_each, plain
from app.roster.dates import Order, order_of, read_date
from app.roster.photos import PhotoFinder
from app.roster.roster import Complaint, Entry, Facts, Roster, checked
from app.text import fold

MAX_BYTES = 100 * 2**20
TITLE_ROWS = 30  # how far down the headings may be
# UTF-8 and "Unicode text", then what Excel writes by default on Western Windows.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
OTHER_ENCODING = 'Save it as "CSV UTF-8", or add --encoding, such as cp1250, cp1251 or gbk.'
# What other code pages look like when read as that: runs of accents, or symbols inside words.
_NOT_WESTERN = re.compile(
    r"[\xa1-\xff]{4,}|[A-Za-z][\xa1-\xa9\xaf\xb1\xb3\xb9\xbc-\xbf][a-z\xe0-\xff]"
)
YES = {"yes", "y", "true", "1", "x", "ja", "wahr", "oui", "vrai"}
NO = {"no", "n", "false", "0", "nein", "falsch", "non", "faux"}
ACTIVE = {"active", "employed", "current", "enabled", "aktiv"}
INACTIVE = {"inactive", "suspended", "terminated", "left", "disabled", "blocked", "inaktiv"}
_BLANK = {"-", "n/a", "null", "none"}
_EXCEL_ERROR = re.compile(r"#+|#N/?[AV]|#[A-Z/0]+[!?]")
_DATES = ("valid_from", "valid_until")


@dataclass(frozen=True)
class Reading:
    """What the operator says about the file."""

    photos: Path
    encoding: str | None = None
    dates: Order | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # a heading, by field
    keep: Sequence[str] = ()  # headings of columns to store as metadata


def read_sheet(path: Path, how: Reading) -> Roster:
    header, rows = _table(_text(path, how.encoding), how.columns)
    columns = one_each(header, match_columns(header, how.columns), how.columns)
    kept = {name: _place_of(name, header) for name in how.keep}
    roster = Roster(remarks=_remarks(header, columns, kept))

    records = {
        number: {
            name: _cell(row, place, name in NAMES)
            for name, place in columns.items()
            if place < len(row) or name in NAMES
        }
        for number, row in rows.items()
    }
    order = how.dates or order_of(
        each.get(name, "") for each in records.values() for name in _DATES
    )
    finder = PhotoFinder(how.photos)
    claims = Counter(each.get("external_id") or fold(_name(each)) for each in records.values())
    namesakes = Counter(fold(_name(each)) for each in records.values())
    for number, cells in records.items():
        place, name = f"row {number}", _name(cells)
        try:
            if any(cell.strip() for cell in rows[number][len(header) :]):
                raise Invalid("invalid_row", "It has more cells than there are headings.")
            facts = _facts(cells, order)
            if claims[cells.get("external_id") or fold(name)] > 1:
                raise Invalid(
                    "repeated", "Another row has the same id, or the same name and no id."
                )
        except Invalid as refusal:
            roster.refuse(place, name, refusal)
            continue
        if kept:
            facts["metadata"] = {key: _cell(rows[number], at)[:200] for key, at in kept.items()}
        try:
            photos = _photos(finder, cells, name if namesakes[fold(name)] == 1 else "")
        except Invalid as refusal:  # The row can still change someone who is enrolled.
            roster.complaints.append(Complaint(place, name, None, refusal.code, refusal.detail))
            photos = []
        roster.entries.append(Entry(place, facts, photos))
    return roster


def _text(path: Path, encoding: str | None) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise TooLarge("sheet_too_large", f"{path} is over {MAX_BYTES >> 20} MB.")
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Invalid("invalid_sheet", f'{path} is a workbook. Save it as "CSV UTF-8".')
    best = from_bytes(data, cp_isolation=[encoding] if encoding else ENCODINGS, threshold=9).best()
    if best is None:
        raise Invalid("invalid_sheet", f"{path} cannot be read as text. {OTHER_ENCODING}")
    text = unicodedata.normalize("NFC", str(best)).replace("\ufeff", "").rstrip("\x1a")
    if not encoding and best.encoding == "cp1252" and (garbled := _NOT_WESTERN.search(text)):
        raise Invalid(
            "invalid_sheet",
            f"{path} seems not to be Western text: {garbled[0]!r}. {OTHER_ENCODING}",
        )
    return text


def _table(text: str, chosen: Mapping[str, str]) -> tuple[list[str], dict[int, list[str]]]:
    """The headings, and the rows by number. The separator is the one that yields most headings."""
    most, place, separator = 0, 0, ""
    for mark in ",;\t|":
        with suppress(csv.Error):
            for at, row in enumerate(islice(_reader(text, mark, strict=False), TITLE_ROWS)):
                found = match_columns(row, chosen)
                if NAMES & found.keys() and len(found) > most:
                    most, place, separator = len(found), at, mark
    if not separator:
        raise Invalid(
            "invalid_sheet",
            "No column is headed Name, or First name and Last name. Add --column name=HEADING.",
        )
    rows: list[list[str]] = []
    try:  # A quote that is never closed would swallow every row after it.
        rows.extend(_reader(text, separator, strict=True))
    except csv.Error:
        raise Invalid("invalid_sheet", f"Row {len(rows) + 1} has a stray quotation mark.") from None
    header = rows[place]
    while not header[-1].strip():
        header = header[:-1]
    body = enumerate(rows[place + 1 :], place + 2)
    return header, {n: row for n, row in body if "".join(row).strip() and row != rows[place]}


def _reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _cell(row: Sequence[str], place: int, is_name: bool = False) -> str:
    text = row[place].strip() if place < len(row) else ""
    text = re.sub(r'^="(.*)"$', r"\1", text)  # how exports make Excel keep leading zeros
    return "" if text.casefold() in _BLANK and not is_name else text


def _place_of(heading: str, header: Sequence[str]) -> int:
    if plain(heading) not in (headings := list(map(plain, header))):
        raise Invalid("invalid_sheet", f"No column is headed {heading!r}.")
    return headings.index(plain(heading))


def _remarks(
    header: Sequence[str], columns: Mapping[str, int], kept: Mapping[str, int]
) -> list[str]:
    used = ", ".join(f"{header[place].strip()!r} as {name}" for name, place in columns.items())
    read = {*columns.values(), *kept.values()}
    idle = ", ".join(repr(h.strip()) for place, h in enumerate(header) if place not in read and h)
    return [f"Reading {used}."] + [f"Ignoring {idle}; see --column and --keep."] * bool(idle)


def _name(cells: Mapping[str, str]) -> str:
    first, whole, last = (cells.get(part, "") for part in ("first_name", "name", "last_name"))
    if "first_name" in cells and "last_name" in cells:
        return whole or f"{first} {last}".strip()
    # Beside only a first name, "Name" is the surname, and the other way round.
    parts = [part for part in (first, last) if fold(part) not in fold(whole)]
    return " ".join(filter(None, (first * (first in parts), whole, last * (last in parts))))


def _facts(cells: Mapping[str, str], order: Order) -> Facts:
    """A row that stops short says nothing about the columns that it lacks."""
    if error := next(filter(_EXCEL_ERROR.fullmatch, cells.values()), None):
        raise Invalid("invalid_row", f"A cell holds the error {error}.")
    facts = Facts(name=checked(_name(cells), "name"))
    if badge := cells.get("external_id"):
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", badge, re.IGNORECASE):
            raise Invalid("invalid_id", f"Excel has rounded the id to {badge}. Format it as text.")
        facts["external_id"] = checked(badge, "id")
    if "groups" in cells:
        names = re.split(r"[;,|\n]", cells["groups"])
        facts["groups"] = [checked(name, "group") for name in names if name.strip()]
    if "valid_from" in cells:
        facts["valid_from"] = read_date(cells["valid_from"], order, is_end=False)
    if "valid_until" in cells:
        facts["valid_until"] = read_date(cells["valid_until"], order, is_end=True)
    if "suspended" in cells or "active" in cells:
        facts["suspended"] = _says(
            cells.get("suspended", ""), YES | INACTIVE, NO | ACTIVE
        ) or _says(cells.get("active", ""), NO | INACTIVE, YES | ACTIVE)
    return facts


def _says(cell: str, so: set[str], not_so: set[str]) -> bool:
    if cell and fold(cell) not in so | not_so:
        raise Invalid("invalid_status", f"{cell!r} is not clear. Write active or suspended.")
    return fold(cell) in so


def _photos(finder: PhotoFinder, cells: Mapping[str, str], name: str) -> list[Path]:
    """Without a cell that names them, photos are those called by the row's id, or its name."""
    if cells.get("photo"):
        return finder.listed(cells["photo"])
    return next(
        filter(None, map(finder.called, filter(None, (cells.get("external_id"), name)))), []
    )
