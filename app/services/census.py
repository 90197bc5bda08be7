"""How much a site holds."""

from sqlmodel import Session, SQLModel, func, select

from app import metrics
from app.db.tables import (
    Delivery,
    EnrolledFace,
    Event,
    Key,
    Person,
    Template,
    Webhook,
)
from app.services.site import Site

TABLES: dict[str, type[SQLModel]] = {
    "people": Person,
    "faces": EnrolledFace,
    "templates": Template,
    "keys": Key,
    "webhooks": Webhook,
    "events": Event,
}


def count(session: Session, table: type[SQLModel], *tests: bool) -> int:
    return session.exec(select(func.count()).select_from(table).where(*tests)).one()


def census(session: Session) -> str:
    return ", ".join(f"{count(session, table)} {name}" for name, table in TABLES.items())


def update_gauges(site: Site) -> None:
    with site.db.read() as session:
        metrics.FACES.set(count(session, EnrolledFace))
        metrics.OUTBOX.set(count(session, Delivery))
    metrics.UNSAVED_EVENTS.set(len(site.journal))


def holds_data(session: Session) -> bool:
    return any(count(session, table) for table in TABLES.values())
