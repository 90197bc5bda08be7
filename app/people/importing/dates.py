"""Dates as spreadsheets save them. One without a zone is in the site's."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Literal

from dateutil import parser

from app.core.errors import Invalid

DateOrder = Literal["dmy", "mdy"]

_DAY_AND_MONTH = re.compile(r"(\d\d?)([./ -]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b")
_SERIAL = re.compile(r"[2-7]\d{4}([.,]\d+)?")  # days, in a cell that has lost its date format
_SERIAL_START = datetime(1899, 12, 30)  # noqa: DTZ001
_NEVER = 2200  # HR systems write years such as 9999 for "no end".


def order_of(cells: Iterable[str]) -> DateOrder:
    """One date that can be read only one way settles all the others."""
    pairs = {
        cell: (int(found[1]), int(found[3]), found[2])
        for cell in cells
        if (found := _DAY_AND_MONTH.match(cell))
    }
    day_first = [
        cell for cell, (a, b, mark) in pairs.items() if b <= 12 < a or (mark == "." and b <= 12)
    ]
    month_first = [cell for cell, (a, b, _) in pairs.items() if a <= 12 < b]
    if day_first and month_first:
        raise Invalid(
            "ambiguous_dates",
            f"{day_first[0]!r} has the day first and {month_first[0]!r} the month. Use one.",
        )
    doubtful = [cell for cell, (a, b, _) in pairs.items() if a != b and max(a, b) <= 12]
    if doubtful and not (day_first or month_first):
        raise Invalid(
            "ambiguous_dates",
            f"In {doubtful[0]!r} the day may come first or second. Add --dates dmy or --dates mdy.",
        )
    return "mdy" if month_first else "dmy"


def read_date(cell: str, order: DateOrder, is_end: bool, zone: tzinfo) -> datetime | None:
    """A period that ends on a day takes in the whole of that day."""
    if not cell:
        return None
    try:
        moment = _parse(cell, order)
        if is_end and moment.year >= _NEVER:
            return None
        if is_end and not moment.tzinfo and moment.time() == datetime.min.time():
            moment += timedelta(days=1)
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except ValueError, OverflowError:
        raise Invalid(
            "invalid_date", f"{cell!r} is not a whole date, such as 2031-12-24."
        ) from None


def _parse(cell: str, order: DateOrder) -> datetime:
    if _SERIAL.fullmatch(cell):
        return _SERIAL_START + timedelta(seconds=round(float(cell.replace(",", ".")) * 86400))
    cell = re.sub("[年月년월] ?", "-", cell).rstrip("日일")
    numeric = _DAY_AND_MONTH.match(cell)
    if numeric and int(numeric[3 if order == "dmy" else 1]) > 12:
        raise ValueError("the parser would swap day and month")
    if re.fullmatch(r"\d{1,7}", cell):
        raise ValueError("the parser would guess")
    # The parser fills in what is missing, so a whole date is one that two defaults agree on.
    one, other = (
        parser.parse(cell, default=datetime(*filler), dayfirst=bool(numeric) and order == "dmy")  # noqa: DTZ001
        for filler in ((2000, 1, 1), (2004, 3, 2))
    )
    if one != other:
        raise ValueError("incomplete")
    return one
