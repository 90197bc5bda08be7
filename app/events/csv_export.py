"""The access log as a CSV file that spreadsheets open safely."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import Any

from sqlalchemy import Row, Select, Text, cast

from app.core.text import as_cell

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel misreads UTF-8.
COLUMNS = [
    *("time", "type", "decision", "details", "person", "external_id", "key", "role"),
    *("liveness", "similarity", "person_id", "key_id", "target", "id", "relay"),
    "target_name",
]


def csv_columns(query: Select[Any]) -> Select[Any]:
    """Of an `EVENT_QUERY`, the file's columns and then the number. Times stay text."""
    given = query.selected_columns
    own = {
        "time": cast(given.created_at, Text),
        "details": cast(given.details, Text),
        "person": given.person_name,
        "external_id": given.person_external_id,
        "key": given.key_name,
        "role": given.key_role,
    }
    columns = (own[name] if name in own else given[name] for name in COLUMNS)
    return query.with_only_columns(*columns, given.number)


def as_csv(batches: Iterable[Sequence[Row[Any]]], zone: tzinfo) -> Iterator[str]:
    """Yield the CSV text of rows of `csv_columns`. There may be millions."""
    time, details, score = map(COLUMNS.index, ("time", "details", "similarity"))
    typed = list(map(COLUMNS.index, ("person", "external_id", "key", "target_name")))
    words = lru_cache(1000)(lambda listed: " ".join(json.loads(listed)))

    @lru_cache(1)
    def local(minute: str) -> tuple[str, str]:
        """A minute in UTC, as the zone's minute and its offset."""
        text = datetime.fromisoformat(f"{minute}Z").astimezone(zone).isoformat()
        return text[:16], text[19:]

    def written(stored: str) -> str:
        minute, offset = local(stored[:16])
        return f"{minute}{stored[16:19]}.{stored[20:23].ljust(3, '0')}{offset}"

    yield BYTE_ORDER_MARK + csv_lines([COLUMNS])
    for batch in batches:
        columns: list[Iterable[Any]] = [*zip(*batch, strict=True)]
        columns.pop()
        columns[time], columns[details] = map(written, columns[time]), map(words, columns[details])
        columns[score] = [each and round(each, 4) for each in columns[score]]
        for place in typed:
            columns[place] = [each and as_cell(each) for each in columns[place]]
        yield csv_lines(zip(*columns, strict=True))


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
