"""The errors which mean that the database cannot be used just now."""

from sqlalchemy.exc import InterfaceError, InternalError, OperationalError
from sqlalchemy.exc import TimeoutError as NoConnectionFree

from app.errors import Unavailable

OUTAGES = OperationalError, InterfaceError, InternalError, NoConnectionFree


def outage(error: Exception) -> Unavailable:
    """Only the first line of the driver's message: later ones can quote a row."""
    cause = str(getattr(error, "orig", error)).partition("\n")[0]
    return Unavailable("database_unavailable", f"The database cannot be used: {cause}.")
