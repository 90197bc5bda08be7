"""Roles, groups, visitors, the access log, webhooks and tombstones."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from app.db.migrate import create_resource

revision = "0005"
down_revision = "0004"


def _link(table: str, ondelete: str | None = "CASCADE", **options: Any) -> sa.Column[int]:
    target = sa.ForeignKey(f"{table}.number", ondelete=ondelete)
    return sa.Column(f"{table}_number", sa.Integer, target, **options)


def upgrade() -> None:
    additions: list[tuple[str, sa.Column[Any]]] = [
        ("person", sa.Column("kind", sa.String, nullable=False, server_default="staff")),
        ("person", sa.Column("suspended", sa.Boolean, nullable=False, server_default=sa.false())),
        ("person", sa.Column("valid_from", sa.DateTime)),
        ("person", sa.Column("valid_until", sa.DateTime, index=True)),
        ("face", sa.Column("digest", sa.String, index=True)),
        ("key", sa.Column("groups", sa.JSON)),
        ("key", sa.Column("liveness", sa.String)),
        ("key", sa.Column("rate_limit", sa.Integer)),
        ("key", sa.Column("revoked_at", sa.DateTime)),
        ("key", sa.Column("challenge_debt", sa.Float, nullable=False, server_default="0")),
    ]
    for table, column in additions:
        op.add_column(table, column)

    create_resource(
        "group",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("folded_name", sa.String, nullable=False, unique=True),
    )
    op.create_table(
        "membership",
        _link("person", primary_key=True),
        _link("group", primary_key=True, index=True),
    )
    op.create_table("tombstone", sa.Column("mark", sa.String, primary_key=True))
    create_resource(
        "event",
        sa.Column("type", sa.String, nullable=False, index=True),
        _link("key", None, index=True),
        _link("person", "SET NULL", index=True),
        sa.Column("target", sa.String),
        sa.Column("decision", sa.String),
        sa.Column("liveness", sa.String),
        sa.Column("similarity", sa.Float),
        sa.Column("details", sa.JSON, nullable=False),
    )
    op.create_index("ix_event_created_at", "event", ["created_at"])
    create_resource(
        "webhook",
        sa.Column("url", sa.String, nullable=False),
        sa.Column("secret", sa.String, nullable=False),
        sa.Column("types", sa.JSON, nullable=False),
        sa.Column("doors", sa.JSON),
        sa.Column("delivered", sa.Integer, nullable=False),
        sa.Column("dropped", sa.Integer, nullable=False),
        sa.Column("last_error", sa.String),
    )
    op.create_table(
        "delivery",
        _link("webhook", primary_key=True),
        _link("event", primary_key=True, index=True),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due_at", sa.DateTime, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
