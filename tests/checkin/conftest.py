from sqlmodel import update

from app.auth.keys import digest_of
from app.core.clock import now
from app.db.tables import Key
from tests.guests import guest, guests, other  # noqa: F401  (fixtures)


def expire(db, secret):
    """Through the API, a busy machine could not make a link before its short life was over."""
    with db.write() as session:
        session.exec(update(Key).where(Key.digest == digest_of(secret)).values(expires_at=now()))
