"""Take deliveries out of the outbox, and settle what became of them."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, and_, bindparam, delete, func, or_, select, update
from sqlalchemy.orm import aliased
from sqlmodel import col

from app.core.caller import SYSTEM_CALLER
from app.core.clock import now
from app.core.metrics import DELIVERIES
from app.db import tables
from app.db.tables import Delivery, Key, Person, State, Webhook
from app.events.event import EVENT_QUERY, GRANTS, Event, EventType, RelayOutcome
from app.events.log import NewEvent, is_perishable

CONCURRENCY = 4  # attempts at once, for each webhook; a dead receiver holds up only its own
PATIENCE = 5  # seconds for one attempt
LEASE = timedelta(seconds=4 * PATIENCE)  # after which an attempt is taken to have crashed
FIRST_WAIT, LONGEST_WAIT = 0.2, 3600  # seconds between attempts, doubling
MAX_ATTEMPTS = 87  # They take three days. Unlike a deadline, they do not trust the clock.
GONE = 410

_THAT_ONE = and_(
    col(Delivery.webhook_number) == bindparam("hook"),
    col(Delivery.event_number) == bindparam("event"),
)
# A time further off than any wait was written before the clock was set back.
_IS_DUE = or_(col(Delivery.due_at) <= bindparam("now"), col(Delivery.due_at) > bindparam("horizon"))
_HOOKS_DUE = (
    Webhook.metadata.tables["webhook"]
    .select()
    .where(select(Delivery).where(col(Delivery.webhook_number) == Webhook.number, _IS_DUE).exists())
)
_NEXT = (
    select(col(Delivery.event_number), col(Delivery.attempts), col(Delivery.expires_at))
    .where(col(Delivery.webhook_number) == bindparam("hook"), _IS_DUE)
    .order_by(col(Delivery.expires_at))  # Grants go first.
    .limit(bindparam("most"))
)
_DOOR = aliased(Key)  # A grant's door is its key, and an unlock's door is its target.
_IS_VOID = or_(
    col(Person.suspended),
    col(Person.kind) == "subject",
    col(Key.revoked_at).is_not(None),
    col(_DOOR.revoked_at).is_not(None),
    col(_DOOR.locked_down),
    select(col(State.locked_down)).scalar_subquery(),
)
_EVENT = (
    EVENT_QUERY.add_columns(_IS_VOID.label("is_void"), col(_DOOR.number).label("door"))
    .outerjoin(_DOOR, col(_DOOR.id) == func.coalesce(tables.Event.target, Key.id))
    .where(col(tables.Event.number) == bindparam("event"))
)
_SET_RELAY = update(tables.Event).where(col(tables.Event.number) == bindparam("event"))
_POSTPONE = update(Delivery).where(_THAT_ONE)
_REMOVE = delete(Delivery).where(_THAT_ONE)
_REPORT = update(Webhook).where(col(Webhook.number) == bindparam("hook"))
_DELIVERED = _REPORT.values(delivered=Webhook.delivered + 1, last_error=None, disabled=False)
_DROPPED = _REPORT.values(dropped=Webhook.dropped + 1)


@dataclass(frozen=True)
class OutgoingEvent:
    hook: int
    number: int  # the event's
    kind: str
    url: str
    secret: str
    relay: dict[str, Any] | None
    door: int | None
    event: Event
    attempts: int  # before this one
    expires_at: datetime

    @property
    def wait(self) -> float:
        """Seconds to the next attempt, if this one fails."""
        usual = min(FIRST_WAIT * 2 ** min(self.attempts, 20), LONGEST_WAIT)
        return float(usual * random.uniform(0.8, 1.2))

    @property
    def perishable(self) -> bool:
        return is_perishable(self.kind, self.event.type)


@dataclass(frozen=True)
class DeliveryResult:
    outgoing: OutgoingEvent
    error: str | None
    status: int | None = None
    retry_after: float = 0  # seconds
    unsent: bool = False  # It provably never reached the receiver.

    @property
    def outcome(self) -> RelayOutcome:
        if self.error:
            return "refused" if self.status else "not_sent" if self.unsent else "no_answer"
        return "answered" if self.status else "published"


def has_work(connection: Connection) -> bool:
    return connection.execute(_HOOKS_DUE, _times(now())).first() is not None


def claim(connection: Connection, busy: Counter[int]) -> tuple[list[OutgoingEvent], list[NewEvent]]:
    """Lease what is due, as far as each receiver has slots free, and drop what has gone stale.

    It also returns the events that report the grants which a relay has missed.
    """
    moment, claimed, failures = now(), [], []
    for hook in connection.execute(_HOOKS_DUE, _times(moment)).all():
        free = CONCURRENCY - busy[hook.number]
        wanted = _times(moment) | {"hook": hook.number}
        while free and (rows := connection.execute(_NEXT, wanted | {"most": free}).all()):
            for number, attempts, expires_at in rows:
                which = {"hook": hook.number, "event": number}
                row = connection.execute(_EVENT, which).one()
                receiver = hook.kind, hook.url, hook.secret, hook.relay, row.door
                outgoing = OutgoingEvent(
                    hook.number, number, *receiver, Event.of(row), attempts, expires_at
                )
                if _is_stale(outgoing, row, moment):
                    # A relay is tried again only after an attempt that was not sent, or a crash.
                    error = hook.last_error if attempts else "Withdrawn, or too late"
                    lost = DeliveryResult(outgoing, error or "Interrupted", unsent=bool(error))
                    DELIVERIES.labels("dropped").inc()
                    failures += _finish(connection, lost)
                    continue
                # After a crash, nobody knows whether a relay switched. So it is not tried again.
                again = (
                    moment + LEASE if hook.kind == "webhook" else max(moment + LEASE, expires_at)
                )
                connection.execute(_POSTPONE, which | {"attempts": attempts + 1, "due_at": again})
                claimed.append(outgoing)
                free -= 1
    return claimed, failures


def settle(connection: Connection, results: Sequence[DeliveryResult]) -> list[NewEvent]:
    """Write down what became of these attempts. Returns the events that report failed relays."""
    failures = []
    for result in results:
        outgoing = result.outgoing
        which = {"hook": outgoing.hook, "event": outgoing.number}
        if result.error:
            connection.execute(_REPORT, {"hook": outgoing.hook, "last_error": result.error})
        if outgoing.kind == "webhook" and result.status == GONE:
            waiting = delete(Delivery).where(col(Delivery.webhook_number) == outgoing.hook)
            dropped = Webhook.dropped + connection.execute(waiting).rowcount
            connection.execute(
                _REPORT.values(disabled=True, dropped=dropped), {"hook": outgoing.hook}
            )
        elif result.error and (outgoing.kind == "webhook" or result.unsent):
            wait = max(outgoing.wait, min(result.retry_after, LONGEST_WAIT))
            again = now() + timedelta(seconds=wait)
            again = min(again, outgoing.expires_at) if outgoing.perishable else again
            connection.execute(_POSTPONE, which | {"due_at": again})
        else:
            failures += _finish(connection, result)
    return failures


def _is_stale(outgoing: OutgoingEvent, row: Row[Any], moment: datetime) -> bool:
    event = outgoing.event
    late = outgoing.perishable and not event.time <= moment < outgoing.expires_at
    erased = event.type == EventType.ACCESS_GRANTED and not event.person
    void = event.type in GRANTS and (erased or row.is_void)
    return bool(late or void or outgoing.attempts >= MAX_ATTEMPTS)


def _finish(connection: Connection, result: DeliveryResult) -> list[NewEvent]:
    """Take a delivery out of the outbox for good."""
    outgoing = result.outgoing
    connection.execute(_REMOVE, {"hook": outgoing.hook, "event": outgoing.number})
    connection.execute(_DROPPED if result.error else _DELIVERED, {"hook": outgoing.hook})
    if outgoing.kind != "relay":
        return []
    connection.execute(_SET_RELAY, {"event": outgoing.number, "relay": result.outcome})
    if not result.error:
        return []
    details = result.outcome, result.error
    door = connection.execute(select(col(Key.id), col(Key.name)).where(col(Key.id) == outgoing.url))
    return [
        NewEvent(
            EventType.RELAY_FAILED,
            SYSTEM_CALLER,
            target=door.one(),
            details=details,
            door=outgoing.door,
        )
    ]


def _times(moment: datetime) -> dict[str, object]:
    return {"now": moment, "horizon": moment + timedelta(seconds=2 * LONGEST_WAIT)}
