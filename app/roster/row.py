"""What one row's cells say about a person."""

import re
from collections.abc import Mapping

from app.errors import Invalid
from app.roster.dates import Order, read_date
from app.roster.roster import Facts, checked
from app.text import fold

YES = {"yes", "y", "true", "1", "x", "ja", "wahr", "oui", "vrai"}
NO = {"no", "n", "false", "0", "nein", "falsch", "non", "faux"}
ACTIVE = {"active", "employed", "current", "enabled", "aktiv"}
INACTIVE = {"inactive", "suspended", "terminated", "left", "disabled", "blocked", "inaktiv"}
_EXCEL_ERROR = re.compile(r"#+|#N/?[AV]|#[A-Z/0]+[!?]")


def name_of(cells: Mapping[str, str]) -> str:
    first, whole, last = (cells.get(part, "") for part in ("first_name", "name", "last_name"))
    if "first_name" in cells and "last_name" in cells:
        return whole or f"{first} {last}".strip()
    # Beside only a first name, "Name" is the surname, and the other way round.
    parts = [part for part in (first, last) if fold(part) not in fold(whole)]
    return " ".join(filter(None, (first * (first in parts), whole, last * (last in parts))))


def facts_of(cells: Mapping[str, str], order: Order) -> Facts:
    """A row that stops short says nothing about the columns that it lacks."""
    if error := next(filter(_EXCEL_ERROR.fullmatch, cells.values()), None):
        raise Invalid("invalid_row", f"A cell holds the error {error}.")
    facts = Facts(name=checked(name_of(cells), "name"))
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
