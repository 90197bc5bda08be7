"""The site as a whole."""

from datetime import date, datetime

from pydantic import BaseModel, Field

from app.api.schemas.pages import Strict
from app.events.traffic import TrafficHour


class SiteSettings(BaseModel):
    time_zone: str = Field(examples=["Europe/Paris"])
    time: datetime = Field(description="By the server's clock.")
    has_broker: bool = Field(description="Whether a relay can use MQTT.")


class TrafficQuery(Strict):
    day: date | None = Field(
        default=None, ge=date(2000, 1, 1), le=date(2999, 12, 31), description="By default today."
    )


class Traffic(BaseModel):
    day: date
    hours: list[TrafficHour]
