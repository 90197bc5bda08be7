"""How far the system clock can be believed. A small box has no battery, and may start in 1970.

The mark is the latest time that the site has believed. It follows the clock only as fast as time
really passes, unless the clock has kept its new reading for long enough.
"""

import threading
import time
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Literal

EARLIEST = datetime(2025, 1, 1, tzinfo=UTC)  # No right clock shows less.
TOLERANCE = timedelta(minutes=2)
# A jump ahead is believed after this share of its size: an hour for a month, half a day for a year.
PROBATION, SHORTEST_PROBATION = 1 / 720, timedelta(minutes=5)

Status = Literal["ok", "ahead", "behind"]


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Time:
    """What is known of the present."""

    status: Status
    earliest: datetime  # It is at least this late. Nothing is deleted on any other time's word.
    latest: datetime  # the later of the clock and the mark; no bound at all if it is `behind`
    zone: tzinfo = UTC  # the site's

    @property
    def today(self) -> date:
        return self.latest.astimezone(self.zone).date()

    def may_be_past(self, end: datetime | None) -> bool:
        """Tell whether something that ends at `end` must be treated as over."""
        return end is not None and (self.latest >= end or self.status == "behind")

    @property
    def remark(self) -> str | None:
        shown, mark = (f"{each:%Y-%m-%d %H:%M} UTC" for each in (now(), self.earliest))
        return {
            "ok": None,
            "ahead": f"The clock has gone from {mark} to {shown}, as after a shutdown. Until it has"
            " run steadily for a while, nothing is deleted, and no access begins that was due in"
            " between.",
            "behind": f"The clock shows {shown}, but it has been {mark} already, so everyone with"
            " an end date is refused. Set the clock. If it is right, run `doorsight trust-clock`.",
        }[self.status]


class Clock:
    def __init__(self, mark: datetime, zone: tzinfo) -> None:
        self._lock, self._zone = threading.Lock(), zone
        self.reset(mark)

    def reset(self, mark: datetime) -> None:
        with self._lock:
            self._mark, self._marked_at = max(mark, EARLIEST), time.monotonic()
            self._jump: tuple[datetime, float] | None = None  # the reading, and when it was seen

    def read(self) -> Time:
        with self._lock:
            shown, running = now(), time.monotonic()
            if shown < self._mark - TOLERANCE:
                self._jump = None
                return Time("behind", self._mark, self._mark, self._zone)
            expected = self._mark + timedelta(seconds=running - self._marked_at)
            if shown > expected + TOLERANCE and not self._has_settled(shown, running, expected):
                return Time("ahead", expected, shown, self._zone)
            self._jump = None
            if shown >= self._mark:
                self._mark, self._marked_at = shown, running
            return Time("ok", self._mark, self._mark, self._zone)

    def _has_settled(self, shown: datetime, running: float, expected: datetime) -> bool:
        first, since = self._jump or (shown, running)
        steady = timedelta(seconds=running - since)
        if abs(shown - first - steady) > TOLERANCE:
            first, since, steady = shown, running, timedelta(0)
        self._jump = first, since
        return steady >= max(PROBATION * (shown - expected), SHORTEST_PROBATION)
