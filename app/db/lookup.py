"""Find a resource by its public id, and count rows."""

from sqlalchemy import ColumnElement
from sqlmodel import Session, SQLModel, func, select

from app.core.errors import Invalid, NotFound
from app.db.tables import Resource, Schedule


def by_id[R: Resource](session: Session, table: type[R], public_id: str) -> R:
    row = session.exec(select(table).where(table.id == public_id)).first()
    if row is None:
        noun = str(table.__tablename__)
        raise NotFound(f"{noun}_not_found", f"No {noun.replace('_', ' ')} has this id.")
    return row


def schedule_number_of(session: Session, schedule_id: str | None) -> int | None:
    """Look up the schedule that a group or a door is to be given."""
    number = session.exec(select(Schedule.number).where(Schedule.id == schedule_id)).first()
    if schedule_id is not None and number is None:
        raise Invalid("unknown_schedule", "schedule: No schedule has this id.")
    return number


def schedule_id_of(session: Session, number: int | None) -> str | None:
    return session.get_one(Schedule, number).id if number else None


def count(session: Session, table: type[SQLModel], *tests: ColumnElement[bool] | bool) -> int:
    return session.exec(select(func.count()).select_from(table).where(*tests)).one()
