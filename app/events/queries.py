"""Read the access log, and forget what is too old."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Row, Select
from sqlmodel import Session, col, delete, func, select

from app.core.caller import Caller
from app.core.clock import EARLIEST, now
from app.db import tables
from app.db.database import Database
from app.db.lookup import by_id
from app.db.pages import Page, page_of_rows
from app.db.tables import Key, Person
from app.events.csv_export import as_csv, csv_columns
from app.events.event import ADMIN_EVENT_QUERY, EVENT_QUERY, Event, EventType
from app.events.log import NewEvent
from app.site import Site

BATCH = 2000  # rows in one transaction, so that no reader or writer is held up

_NUMBER = col(tables.Event.number)


@dataclass(frozen=True)
class EventSearch:
    type: list[EventType] | None = None
    decision: str | None = None
    person_id: str | None = None
    key_id: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    door_id: str | None = None
    for_admin: bool = False  # Only an admin is told of candidates and snapshots.

    def query(self) -> Select[Any]:
        event = tables.Event
        person = select(Person.number).where(Person.id == self.person_id).scalar_subquery()
        about_them = col(event.person_number) == person.correlate(None)
        if self.for_admin:
            about_them |= col(event.candidate_number) == person.correlate(None)
        tests = [
            (self.type, col(event.type).in_(self.type or [])),
            (self.decision, col(event.decision) == self.decision),
            (self.person_id, about_them),
            (self.key_id, col(Key.id) == self.key_id),
            (self.door_id, (col(Key.id) == self.door_id) | (col(event.target) == self.door_id)),
            (self.since, col(event.created_at) >= (self.since or now())),
            (self.until, col(event.created_at) < (self.until or now())),
        ]
        query = ADMIN_EVENT_QUERY if self.for_admin else EVENT_QUERY
        return query.where(*(test for given, test in tests if given is not None))


def list_events(site: Site, wanted: EventSearch, cursor: str | None, limit: int) -> Page[Event]:
    site.event_log.save()
    with site.db.read() as session:
        execute = session.connection().execute
        page = page_of_rows(execute, tables.Event, wanted.query(), cursor, limit, newest_first=True)
    return Page(list(map(Event.of, page.items)), page.next_cursor)


def get_event(db: Database, caller: Caller, event_id: str) -> Event:
    query = EventSearch(for_admin=caller.role == "admin").query()
    with db.read() as session:
        query = query.where(col(tables.Event.id) == by_id(session, tables.Event, event_id).id)
        return Event.of(session.connection().execute(query).one())


def newest(db: Database) -> int:
    with db.read() as session:
        return session.exec(select(func.max(_NUMBER))).one() or 0


def events_after(
    db: Database, wanted: EventSearch, last: int
) -> tuple[list[tuple[int, Event]], int]:
    """The next batch with each event's number, and the number up to which it has searched."""
    top = newest(db)
    rows = _after(db, wanted.query(), last) if top > last else []
    reached = rows[-1].number if rows else last
    batch = [(row.number, Event.of(row)) for row in rows]
    return batch, reached if len(batch) == BATCH else max(reached, top)


def export_events(site: Site, caller: Caller, wanted: EventSearch) -> Iterator[str]:
    """CSV, a batch at a time."""
    with site.event_log.saving() as session:
        site.event_log.record(session, NewEvent(EventType.LOG_EXPORTED, caller))

    query = csv_columns(wanted.query())

    def batches(last: int = 0) -> Iterator[Sequence[Row[Any]]]:
        while batch := _after(site.db, query, last):
            last = batch[-1].number
            yield batch

    return as_csv(batches(), site.settings.time_zone)


def forget_old_events(site: Site) -> None:
    """Delete the events that are past their retention.

    The log is cut from its start. An event dated by a slow clock waits for those before it.
    """
    present, time = site.clock.read().earliest, col(tables.Event.created_at)
    long_ago, numbers = present - timedelta(days=site.settings.log_days), select(_NUMBER).limit(1)
    old, recent = (
        time.between(EARLIEST, long_ago),
        time.between(long_ago, present + timedelta(days=1)),
    )
    with site.db.read() as session:
        if not session.exec(numbers.where(old)).first():
            return
        kept = session.exec(numbers.where(recent).order_by(_NUMBER)).first()
        before = numbers.where(kept > _NUMBER) if kept else numbers
        last = session.exec(before.where(old).order_by(_NUMBER.desc())).first() or 0
        first = session.exec(numbers.where(time < long_ago).order_by(_NUMBER)).one()

    def forget_from(session: Session, number: int) -> None:
        session.exec(
            delete(tables.Event).where(
                _NUMBER.between(number, min(number + 199, last)), time < long_ago
            )
        )

    site.db.write_in_batches(range(first, last + 1, 200), forget_from)


def _after(db: Database, query: Select[Any], last: int) -> Sequence[Row[Any]]:
    """The next batch, oldest first."""
    query = query.where(last < _NUMBER).order_by(_NUMBER).limit(BATCH)
    with db.read() as session:
        return session.connection().execute(query).all()
