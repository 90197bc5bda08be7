"""Queries of the access log."""

from typing import Literal

from pydantic import Field

from app.api.schemas.pages import Page, PageQuery, Strict
from app.api.schemas.times import Moment
from app.core.caller import Caller
from app.door.identify import Decision
from app.events.event import Event, EventType
from app.events.queries import EventSearch


class EventFilter(Strict):
    type: list[EventType] | None = Field(default=None, description="Repeat it for several.")
    decision: Literal[Decision, "ambiguous"] | None = None
    person_id: str | None = Field(
        default=None, description="For an admin, also the refusals whose candidate they were."
    )
    key_id: str | None = None
    door_id: str | None = Field(
        default=None, description="A door's own events, and those about it."
    )
    since: Moment | None = None
    until: Moment | None = Field(default=None, description="Not included.")

    def as_filter(self, caller: Caller) -> EventSearch:
        filters = {name: getattr(self, name) for name in EventFilter.model_fields}
        return EventSearch(**filters, for_admin=caller.role == "admin")


class EventQuery(PageQuery, EventFilter):
    pass


class EventPage(Page[Event]):
    """Newest first."""


class SnapshotOwner(Strict):
    person_id: str = Field(max_length=64)
    force: bool = Field(default=False, description="Even if it is no near match of their faces.")
