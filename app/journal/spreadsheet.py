"""The access log as a CSV file that spreadsheets open safely."""

import csv
import io
from collections.abc import Iterable, Iterator

from app.journal.entries import Event
from app.text import as_cell

COLUMNS = [
    *("time", "type", "decision", "details", "person", "external_id", "key", "role"),
    *("liveness", "similarity", "person_id", "key_id", "target", "id"),
]


def as_csv(batches: Iterable[list[Event]]) -> Iterator[str]:
    yield "\ufeff" + _lines([COLUMNS])  # Without the mark, Excel misreads UTF-8.
    for batch in batches:
        yield _lines(map(_row, batch))


def _row(event: Event) -> list[object]:
    person, key = event.person, event.key
    typed = person and person.name, person and person.external_id, key and key.name
    return [
        event.time.isoformat(timespec="milliseconds"),
        *(event.type, event.decision, " ".join(event.details)),
        *(as_cell(str(text or "")) for text in typed),
        *(key and key.role, event.liveness, event.similarity and round(event.similarity, 4)),
        *(person and person.id, key and key.id, event.target, event.id),
    ]


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
