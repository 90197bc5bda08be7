"""Find a resource by its public id."""

from typing import TypeVar

from sqlmodel import Session, select

from app.db.tables import Resource
from app.errors import NotFound

R = TypeVar("R", bound=Resource)


def by_id(session: Session, table: type[R], public_id: str) -> R:
    row = session.exec(select(table).where(table.id == public_id)).first()
    if row is None:
        noun = table.__name__.lower()
        raise NotFound(f"{noun}_not_found", f"No {noun} has this id.")
    return row
