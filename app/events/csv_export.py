"""The access log as a CSV file that spreadsheets open safely."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from functools import lru_cache
from typing import Any

from sqlalchemy import Row, Select, Text, cast

from app.core.text import as_cell

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel misreads UTF-8.
REMEMBERED = 50_000  # names that have been made safe
COLUMNS = [
    *("time", "type", "decision", "details", "person", "external_id", "key", "role"),
    *("liveness", "similarity", "person_id", "key_id", "target", "id", "relay"),
    "target_name",
]


def csv_columns(query: Select[Any]) -> Select[Any]:
    """Of an `EVENT_QUERY`, only what the file needs. A million rows must not take a minute."""
    names = (
        *("person_name", "person_external_id", "key_name", "target_name"),
        *("type", "decision", "key_role", "liveness", "similarity"),
        *("person_id", "key_id", "target", "id", "relay", "number"),
    )
    given = query.selected_columns
    details = cast(given.details, Text)
    return query.with_only_columns(given.created_at, details, *(given[name] for name in names))


def as_csv(batches: Iterable[Sequence[Row[Any]]], zone: tzinfo) -> Iterator[str]:
    """Yield the CSV text of rows of `csv_columns`."""
    cell = lru_cache(REMEMBERED)(lambda text: text and as_cell(text))
    words = lru_cache(REMEMBERED)(lambda details: " ".join(json.loads(details)))

    def cells(row: Sequence[Any]) -> tuple[object, ...]:
        time, details, person, badge, key, target, kind, decision, role, level, score, *ids, _ = row
        return (
            time.astimezone(zone).isoformat(timespec="milliseconds"),
            *(kind, decision, words(details), cell(person), cell(badge), cell(key), role, level),
            *(score and round(score, 4), *ids, cell(target)),
        )

    yield BYTE_ORDER_MARK + csv_lines([COLUMNS])
    for batch in batches:
        yield csv_lines(map(cells, batch))


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
