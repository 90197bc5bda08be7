"""Cursor pagination that neither skips nor repeats rows while others come and go."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, literal, tuple_
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col
from sqlmodel.sql.expression import SelectOfScalar

from app.core.errors import Invalid
from app.db.tables import Resource


@dataclass(frozen=True)
class Page[T]:
    items: list[T]
    next_cursor: str | None


def page_of[R: Resource](
    session: Session,
    table: type[R],
    query: SelectOfScalar[R],
    cursor: str | None,
    limit: int,
    newest_first: bool = False,
) -> Page[R]:
    return page_of_rows(session.exec, table, query, cursor, limit, newest_first)


def page_of_rows[Q: Select[Any]](
    execute: Callable[[Q], Iterable[Any]],
    table: type[Resource],
    query: Q,
    cursor: str | None,
    limit: int,
    newest_first: bool = False,
) -> Page[Any]:
    """Page through any query whose rows have the `number` of `table`."""
    number = col(table.number)
    if cursor:
        last = number_in(cursor)
        query = query.where(number < last if newest_first else number > last)
    rows = list(execute(query.order_by(number.desc() if newest_first else number).limit(limit + 1)))
    return Page(rows[:limit], cursor_of(rows[limit - 1].number) if len(rows) > limit else None)


def page_by_text[R: Resource](
    session: Session,
    table: type[R],
    query: SelectOfScalar[R],
    text: Mapped[str],
    cursor: str | None,
    limit: int,
    descending: bool,
) -> Page[R]:
    """Page in the order of a column. The cursor holds the last text too, as its row may go."""
    columns = text, col(table.number)
    if cursor:
        number, _, encoded = cursor.partition(".")
        try:
            last = tuple_(literal(bytes.fromhex(encoded).decode()), literal(number_in(number)))
        except ValueError:
            raise _invalid_cursor() from None
        query = query.where(tuple_(*columns) < last if descending else tuple_(*columns) > last)
    ordered = query.add_columns(text).order_by(*(c.desc() if descending else c for c in columns))
    rows = session.execute(ordered.limit(limit + 1)).all()
    items = [row[0] for row in rows[:limit]]
    if len(rows) <= limit:
        return Page(items, None)
    return Page(items, f"{cursor_of(items[-1].number)}.{rows[limit - 1][1].encode().hex()}")


def cursor_of(number: int) -> str:
    return f"c{number:012x}"


def number_in(cursor: str) -> int:
    if not re.fullmatch("c[0-9a-f]{12}", cursor):
        raise _invalid_cursor()
    return int(cursor[1:], 16)


def _invalid_cursor() -> Invalid:
    return Invalid("invalid_cursor", "Pass the cursor as it was given, unchanged.")
