"""The access log."""

import asyncio
from collections.abc import AsyncIterable
from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Header, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent

from app.api.authentication import bearer, guarded_router
from app.api.dependencies import CurrentKey, CurrentSite, Pool
from app.api.responses import Csv, Jpeg
from app.api.roles import allow
from app.api.schemas.events import EventFilter, EventPage, EventQuery, SnapshotOwner
from app.api.schemas.persons import Enrolment
from app.auth.keys import authenticate
from app.core.errors import Unauthorized
from app.db.outage import OUTAGES
from app.db.pages import cursor_of, number_in
from app.events import queries as events
from app.events.event import Event
from app.people import refusals

FEED_POLL = 0.2  # seconds; the database is asked, so the feed has other processes' events too

router = guarded_router("events")


def _start(site: CurrentSite, last_event_id: Annotated[str | None, Header()] = None) -> int:
    newest = events.newest(site.db)
    return min(number_in(last_event_id), newest) if last_event_id else newest


@router.get("/events")
@allow("admin", "auditor")
def list_events(
    site: CurrentSite, key: CurrentKey, query: Annotated[EventQuery, Query()]
) -> EventPage:
    page = events.list_events(site, query.as_filter(key), query.cursor, query.limit)
    return EventPage(items=page.items, next_cursor=page.next_cursor)


@router.get("/events/export", response_class=Csv)
@allow("admin", "auditor")
def export_events(
    site: CurrentSite, key: CurrentKey, query: Annotated[EventFilter, Query()]
) -> Csv:
    """Every event that fits, oldest first, as CSV in the site's time zone."""
    return Csv.named("events.csv", events.export_events(site, key, query.as_filter(key)))


@router.get("/events/stream", response_class=EventSourceResponse)
@allow("admin", "auditor")
async def stream_events(
    request: Request,
    site: CurrentSite,
    key: CurrentKey,
    query: Annotated[EventFilter, Query()],
    last: Annotated[int, Depends(_start)],
) -> AsyncIterable[ServerSentEvent]:
    """New events as they happen, as server-sent events. `Last-Event-ID` resumes with no gap."""
    yield ServerSentEvent(comment="open", id=cursor_of(last))  # to resume from, if it stays quiet
    with suppress(Unauthorized, *OUTAGES):  # The feed just ends, and reconnecting says why.
        while not request.app.state.is_stopping() and await authenticate(
            site, bearer(request) or ""
        ):
            batch, last = await asyncio.to_thread(
                events.events_after, site.db, query.as_filter(key), last
            )
            for number, event in batch:
                yield ServerSentEvent(data=event, id=cursor_of(number))
            await asyncio.sleep(FEED_POLL)


@router.get("/events/{event_id}")
@allow("admin", "auditor")
def get_event(site: CurrentSite, key: CurrentKey, event_id: str) -> Event:
    return events.get_event(site.db, key, event_id)


@router.get("/events/{event_id}/snapshot", response_class=Jpeg)
@allow("admin")
def get_snapshot(site: CurrentSite, event_id: str) -> Jpeg:
    """The face that was refused, if `DOORSIGHT_SNAPSHOT_DAYS` keeps it."""
    return Jpeg(refusals.get_snapshot(site.db, event_id))


@router.post("/events/{event_id}/snapshot/enrolment", status_code=201)
@allow("admin")
async def enrol_snapshot(
    site: CurrentSite, pool: Pool, key: CurrentKey, event_id: str, owner: SnapshotOwner
) -> Enrolment:
    """Add the refused face to the person whose it is, so that they pass next time."""
    face = await pool.run(refusals.read_snapshot, site, event_id)
    adding = site, key, face, owner.person_id, owner.force
    return Enrolment.of(await run_in_threadpool(refusals.add_refused_face, *adding))
