"""How much a site holds."""

from sqlalchemy import ColumnElement
from sqlmodel import Session, SQLModel, col

from app.core import metrics
from app.core.caller import LINK_ROLES
from app.db.lookup import count
from app.db.tables import (
    Delivery,
    EnrolledFace,
    Event,
    Key,
    Person,
    Template,
    Webhook,
)
from app.site import Site

TABLES: dict[str, type[SQLModel]] = {
    "people": Person,
    "faces": EnrolledFace,
    "templates": Template,
    "keys": Key,
    "webhooks": Webhook,
    "events": Event,
}
# Invitations and pairing codes are keys too, and relays and the broker are webhooks.
LISTED: dict[str, list[ColumnElement[bool]]] = {
    "keys": [col(Key.role).not_in(LINK_ROLES)],
    "webhooks": [col(Webhook.kind) == "webhook"],
}


def row_counts(session: Session) -> str:
    counts = {name: count(session, table, *LISTED.get(name, [])) for name, table in TABLES.items()}
    return ", ".join(f"{number} {name}" for name, number in counts.items())


def update_gauges(site: Site) -> None:
    with site.db.read() as session:
        metrics.FACES.set(count(session, EnrolledFace))
        metrics.OUTBOX.set(count(session, Delivery))
    metrics.UNSAVED_EVENTS.set(len(site.event_log))


def holds_data(session: Session) -> bool:
    return any(count(session, table) for table in TABLES.values())
