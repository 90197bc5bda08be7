"""API keys. Only their hashes are stored, and a revoked one stays, so that the log can name it."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypedDict

from sqlalchemy import Select, bindparam
from sqlmodel import Session, col, select

from app.core.caller import LINK_ROLES, Caller, Direction, KeyRole
from app.core.clock import now
from app.core.errors import Conflict, Invalid, NotFound, Unauthorized
from app.core.levels import Level
from app.db.database import Database
from app.db.lookup import by_id, schedule_id_of, schedule_number_of
from app.db.pages import Page, page_of
from app.db.tables import Group, Invitation, Key, State, Tombstone
from app.events.event import EventType
from app.events.log import NewEvent
from app.people.groups import groups_named
from app.site import Site

# Requests a minute. A recorder sends all its examples again in one burst.
RATE_LIMIT, OTHER_RATE_LIMITS = 600, {"admin": None, "recorder": 6000}

_COLUMNS = Key.metadata.tables["key"].c
_LIVE = _COLUMNS.revoked_at.is_(None)
_LOCKED_DOWN = _COLUMNS.locked_down | (
    (_COLUMNS.role == "door") & select(State.locked_down).scalar_subquery()
)
_CALLER = Select[Any](
    *(_LOCKED_DOWN if name == "locked_down" else _COLUMNS[name] for name in Caller._fields),
    _COLUMNS.revoked_at,
).where(_COLUMNS.digest == bindparam("digest"))
_INVITATION = Select[Any](col(Invitation.accepted_at)).where(
    col(Invitation.key_number) == bindparam("key")
)


class KeyFields(TypedDict, total=False):
    name: str
    groups: list[str] | None
    liveness: Level
    rate_limit: int
    expires_at: datetime | None
    schedule: str | None
    direction: Direction | None
    recognize_everyone: bool


@dataclass(frozen=True)
class KeyDetails:
    key: Key
    groups: list[str] | None  # names
    schedule: str | None  # its id
    secret: str | None = None  # known only as it is made


async def authenticate(site: Site, secret: str) -> Caller:
    if not secret:
        raise Unauthorized("missing_key", "Send the header `Authorization: Bearer KEY`.")
    row = await site.db.fetch_one(_CALLER, digest=digest_of(secret))
    if row and row.role == "invitation":
        invitation = await site.db.fetch_one(_INVITATION, key=row.number)
        if invitation and invitation.accepted_at:
            raise Unauthorized("invitation_used", "This invitation has been used.")
        row = row if invitation else None
    if not row or row.revoked_at:
        raise Unauthorized("invalid_key", "This key is not valid.")
    if row.expires_at and site.clock.read().may_be_past(row.expires_at):
        raise Unauthorized("key_expired", "This key has expired, or the server's clock is wrong.")
    return Caller._make(tuple(row)[:-1])


def create_key(site: Site, caller: Caller, role: KeyRole, fields: KeyFields) -> KeyDetails:
    secret = new_secret()
    key = Key(
        name="",
        role=role,
        digest=digest_of(secret),
        groups=[] if role == "desk" else None,
        liveness="challenge" if role == "door" else None,
        rate_limit=OTHER_RATE_LIMITS.get(role, RATE_LIMIT),
    )
    with site.db.write() as session:
        session.add(_assign(session, key, fields))
        site.event_log.record(session, NewEvent(EventType.KEY_CREATED, caller, target=key))
        return key_details(session, key, secret)


def list_keys(db: Database, cursor: str | None, limit: int) -> Page[KeyDetails]:
    with db.read() as session:
        page = page_of(
            session, Key, select(Key).where(col(Key.role).not_in(LINK_ROLES)), cursor, limit
        )
        return Page([key_details(session, key) for key in page.items], page.next_cursor)


def get_key(db: Database, key_id: str) -> KeyDetails:
    with db.read() as session:
        return key_details(session, _by_id(session, key_id))


def update_key(site: Site, caller: Caller, key_id: str, fields: KeyFields) -> KeyDetails:
    with site.db.write() as session:
        key = _by_id(session, key_id)
        if fields.get("expires_at"):
            _check_not_last_admin(session, key)
        groups = set(key.groups or ())
        _assign(session, key, fields)
        for each in invitation_keys(session, key):  # A link can do no more than its inviter.
            each.expires_at = min(filter(None, (each.expires_at, key.expires_at)))
            if groups - set(key.groups or ()):
                revoke(session, each)
        event = NewEvent(EventType.KEY_UPDATED, caller, target=key, details=sorted(fields))
        site.event_log.record(session, event)
        return key_details(session, key)


def revoke_key(site: Site, caller: Caller, key_id: str) -> None:
    with site.db.write() as session:
        key = _by_id(session, key_id)
        if key.revoked_at:
            return
        _check_not_last_admin(session, key)
        for each in key, *invitation_keys(session, key), *pairing_keys(session, key):
            revoke(session, each)
        site.event_log.record(session, NewEvent(EventType.KEY_REVOKED, caller, target=key))


def invitation_keys(session: Session, inviter: Key) -> list[Key]:
    """List the keys of the unused invitations that a key has made."""
    invited = select(Invitation.key_number).where(Invitation.inviter_number == inviter.number)
    return list(session.exec(select(Key).where(col(Key.number).in_(invited), _LIVE)))


def pairing_keys(session: Session, key: Key) -> list[Key]:
    """List the unused pairing codes that end with a key: a door's own, or for an admin, all."""
    codes = select(Key).where(Key.role == "pairing", _LIVE)
    return list(session.exec(codes if key.role == "admin" else codes.where(Key.door_id == key.id)))


def revoke(session: Session, key: Key) -> None:
    key.revoked_at = now()
    session.merge(Tombstone(mark=key.digest))


def _by_id(session: Session, key_id: str) -> Key:
    if (key := by_id(session, Key, key_id)).role in LINK_ROLES:
        raise NotFound("key_not_found", "This key belongs to an invitation or a pairing link.")
    return key


def _check_not_last_admin(session: Session, key: Key) -> None:
    if lasting_admins(session) == [key]:
        detail = "This is the only admin key that does not expire. Create another first."
        raise Conflict("last_admin_key", detail)


def _assign(session: Session, key: Key, fields: KeyFields) -> Key:
    applies = {
        "groups": key.role in ("desk", "door") or fields.get("groups") is None,
        "liveness": key.role in ("desk", "door"),
        "schedule": key.role == "door" or fields.get("schedule") is None,
        "direction": key.role == "door" or fields.get("direction") is None,
        "recognize_everyone": key.role == "recorder" or not fields.get("recognize_everyone"),
        "rate_limit": key.role != "admin",
    }
    if idle := [name for name in fields if not applies.get(name, True)]:
        raise Invalid("invalid_request", f"{idle[0]}: It does not apply to the role {key.role}.")
    if (names := fields.get("groups")) is not None:
        key.groups = [group.number for group in groups_named(session, names)]
    elif "groups" in fields:
        key.groups = [] if key.role == "desk" else None
    if "schedule" in fields:
        key.schedule_number = schedule_number_of(session, fields["schedule"])
    key.direction = fields.get("direction", key.direction)
    key.recognize_everyone = fields.get("recognize_everyone", key.recognize_everyone)
    key.name = fields.get("name", key.name)
    key.liveness = fields.get("liveness", key.liveness)
    key.rate_limit = fields.get("rate_limit", key.rate_limit)
    key.expires_at = fields.get("expires_at", key.expires_at)
    return key


def key_details(session: Session, key: Key, secret: str | None = None) -> KeyDetails:
    names = select(Group.name).where(col(Group.number).in_(key.groups or []))
    groups = None if key.groups is None else sorted(session.exec(names))
    return KeyDetails(key, groups, schedule_id_of(session, key.schedule_number), secret)


def lasting_admins(session: Session) -> list[Key]:
    admins = select(Key).where(Key.role == "admin", _LIVE, col(Key.expires_at).is_(None))
    return list(session.exec(admins))


def new_secret() -> str:
    return f"ds_{secrets.token_urlsafe(32)}"


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
