"""API keys. Only their hashes are stored."""

import hashlib
import secrets

from sqlalchemy import bindparam
from sqlmodel import select

from app.db.tables import Key
from app.errors import Unauthorized
from app.services.site import Site

FIRST_KEY_ID = "first"
_BY_DIGEST = select(Key).where(Key.digest == bindparam("digest"))


def ensure_admin_key(site: Site) -> str | None:
    """Make the first key what the settings say. Returns it if one had to be made up."""
    chosen = site.settings.admin_key
    with site.db.write() as session:
        key = session.exec(select(Key).where(Key.id == FIRST_KEY_ID)).first()
        if key and not chosen:
            return None
        secret = chosen.get_secret_value().strip() if chosen else f"ds_{secrets.token_urlsafe(32)}"
        key = key or Key(id=FIRST_KEY_ID, name="admin", role="admin", digest="")
        key.digest = _digest(secret)
        session.add(key)
    return None if chosen else secret


def authenticate(site: Site, secret: str) -> Key:
    if not secret:
        raise Unauthorized("missing_key", "Send the header `Authorization: Bearer KEY`.")
    with site.db.read() as session:
        key = session.exec(_BY_DIGEST, params={"digest": _digest(secret)}).first()
    if key is None:
        raise Unauthorized("invalid_key", "This key is not valid.")
    return key


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
