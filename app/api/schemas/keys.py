"""API keys."""

from datetime import datetime
from typing import Annotated, Self

from pydantic import BaseModel, Field

from app.api.schemas.pages import Page, Strict, left_out
from app.api.schemas.persons import Groups
from app.api.schemas.schedules import ScheduleId
from app.api.schemas.times import Moment
from app.auth.keys import KeyDetails
from app.core.caller import Direction, KeyRole
from app.core.levels import Level
from app.core.text import Text

RateLimit = Annotated[
    int,
    Field(ge=1, le=10**6, description="Requests a minute; at first 600, or a recorder's 6,000."),
]


class KeyChanges(Strict):
    """What is left out stays as it is."""

    name: Text = Field(default_factory=left_out, examples=["Main entrance"])
    groups: Groups | None = Field(
        default=None,
        description="Whom a door admits, null being everyone; or the groups that a desk may grant.",
    )
    liveness: Level = Field(
        default_factory=left_out,
        description="The minimum for a door, at first `challenge`; or for a desk, at first none.",
    )
    rate_limit: RateLimit = Field(default_factory=left_out)
    expires_at: Moment | None = Field(default=None, description="Null for never.")
    schedule: ScheduleId | None = Field(default=None, description="A door's. Null for any time.")
    direction: Direction | None = Field(default=None, description="A door's, for attendance.")
    recognize_everyone: bool = Field(
        default_factory=left_out, description="Lets a recorder name staff and visitors too."
    )


class NewKey(KeyChanges):
    name: Text = Field(examples=["Main entrance"])
    role: KeyRole = Field(examples=["door"])


class Key(BaseModel):
    id: str = Field(examples=["0b7e51c9a3d24f68b1c5e902"])
    name: str = Field(examples=["Main entrance"])
    role: KeyRole = Field(examples=["door"])
    groups: list[str] | None = Field(description="Null for no limit.")
    liveness: Level | None = Field(examples=["challenge"])
    rate_limit: int | None = Field(examples=[600])
    schedule: str | None = Field(examples=[None])
    direction: Direction | None
    recognize_everyone: bool = Field(examples=[False])
    created_at: datetime
    expires_at: datetime | None = Field(examples=[None])
    revoked_at: datetime | None = Field(examples=[None])

    @classmethod
    def of(cls, found: KeyDetails, **more: object) -> Self:
        more |= {"groups": found.groups, "schedule": found.schedule, "secret": found.secret}
        return cls.model_validate(found.key.model_dump() | more)


class IssuedKey(Key):
    secret: str = Field(description="For `Authorization: Bearer`. It is shown only this once.")


class KeyPage(Page[Key]):
    """Oldest first, revoked ones too."""
