"""A person's status, for showing and filtering. `door/access.py` decides who gets in."""

from collections.abc import Iterator
from typing import Any, Literal

from sqlalchemy import ColumnElement, case

from app.core.clock import now
from app.db.tables import Person

Status = Literal[
    "active", "awaiting_approval", "suspended", "not_yet_valid", "expired", "no_access"
]


def status_of(person: Person) -> Status:
    return next((status for holds, status in _tests(person) if holds), "active")


def status_in_sql() -> ColumnElement[str]:
    return case(*_tests(Person), else_="active")


def _tests(person: Any) -> Iterator[tuple[Any, Status]]:
    """For one row, truth values; for the table, SQL. The first that holds gives the status."""
    yield person.suspended, "suspended"
    yield person.kind == "subject", "no_access"
    yield person.awaiting_approval, "awaiting_approval"
    yield person.valid_until is not None and person.valid_until <= now(), "expired"
    yield person.valid_from is not None and person.valid_from > now(), "not_yet_valid"
