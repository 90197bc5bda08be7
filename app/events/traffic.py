"""Count one day's decisions at the doors, hour by hour."""

from datetime import UTC, date, datetime, time, timedelta

from pydantic import BaseModel, Field
from sqlmodel import col, func, select

from app.db.tables import Event
from app.events.event import EventType
from app.site import Site

HOUR = timedelta(hours=1)
REFUSALS = EventType.ACCESS_DENIED, EventType.ACCESS_UNKNOWN, EventType.ACCESS_SPOOF


class TrafficHour(BaseModel):
    start: datetime
    granted: int
    refused: int = Field(description="Denied, unknown or spoof. A retry is not a refusal.")


def traffic(site: Site, day: date) -> list[TrafficHour]:
    """A day on which summer time starts or ends has an hour less or more."""
    start, end = (
        datetime.combine(each, time(), site.settings.time_zone).astimezone(UTC)
        for each in (day, day + timedelta(days=1))
    )
    starts = [start + number * HOUR for number in range(-((start - end) // HOUR))]
    moment, kind = col(Event.created_at), col(Event.type)
    counts = select(
        func.count().filter(kind == EventType.ACCESS_GRANTED),
        func.count().filter(kind.in_(REFUSALS)),
    )
    site.event_log.save()
    with site.db.read() as session:
        rows = (
            session.exec(counts.where(moment >= s, moment < min(s + HOUR, end))).one()
            for s in starts
        )
        return [
            TrafficHour(start=start, granted=granted, refused=refused)
            for start, (granted, refused) in zip(starts, rows, strict=True)
        ]
