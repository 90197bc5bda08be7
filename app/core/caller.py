"""Whoever asks for a job, as far as the rules and the log need to know them."""

from datetime import datetime
from typing import Literal, NamedTuple, get_args

from app.core.levels import Level

KeyRole = Literal["admin", "hr", "auditor", "desk", "door", "recorder", "monitor"]
Direction = Literal["entrance", "exit"]
LinkRole = Literal["invitation", "pairing"]  # The secret in a link is a key too.
Role = Literal[KeyRole, LinkRole]
LINK_ROLES = get_args(LinkRole)


class Caller(NamedTuple):
    """A key, as it stood when its call came in. The fields are those of its row."""

    role: Role
    number: int | None = None
    id: str = ""
    name: str = ""
    groups: list[int] | None = None
    liveness: Level | None = None
    rate_limit: int | None = None
    expires_at: datetime | None = None
    schedule_number: int | None = None
    locked_down: bool = False  # by itself, or with the whole site
    recognize_everyone: bool = False

    @property
    def names_everyone(self) -> bool:
        """Whether `recognize` may name staff and visitors to it, beside subjects."""
        return self.role == "admin" or self.recognize_everyone

    @property
    def manages_staff(self) -> bool:
        return self.role in ("admin", "hr")

    @property
    def sees_staff(self) -> bool:
        return self.manages_staff or self.role == "auditor"


SYSTEM_CALLER = Caller("admin")  # the command line and housekeeping, which need no key
