"""Cursor pagination that neither skips nor repeats rows while others come and go."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlmodel import Session, col
from sqlmodel.sql.expression import SelectOfScalar

from app.db.tables import Resource
from app.errors import Invalid

R = TypeVar("R", bound=Resource)


@dataclass(frozen=True)
class Page(Generic[R]):
    items: list[R]
    next_cursor: str | None


def page_of(
    session: Session, table: type[R], query: SelectOfScalar[R], cursor: str | None, limit: int
) -> Page[R]:
    """Oldest first."""
    if cursor:
        if not re.fullmatch("c[0-9a-f]{12}", cursor):
            raise Invalid("invalid_cursor", "Pass `next_cursor` from the previous page, unchanged.")
        query = query.where(table.number > int(cursor[1:], 16))
    rows = list(session.exec(query.order_by(col(table.number)).limit(limit + 1)))
    return Page(rows[:limit], f"c{rows[limit - 1].number:012x}" if len(rows) > limit else None)
