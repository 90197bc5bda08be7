"""People, their faces, and keys."""

import sqlalchemy as sa
from alembic import op

from app.db.migrate import create_resource

revision = "0001"
down_revision = None


def upgrade() -> None:
    create_resource(
        "person",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("folded_name", sa.String, nullable=False),
        sa.Column("external_id", sa.String, unique=True),
        sa.Column("details", sa.JSON, nullable=False),
    )
    create_resource(
        "face",
        sa.Column(
            "person_number", sa.Integer, sa.ForeignKey("person.number"), nullable=False, index=True
        ),
        sa.Column("revision", sa.Integer, nullable=False, index=True),
        sa.Column("space", sa.String, nullable=False),
        sa.Column("vector", sa.LargeBinary, nullable=False),
    )
    create_resource(
        "key",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("digest", sa.String, nullable=False, unique=True),
    )
    op.create_table(
        "removed_face",
        sa.Column("face_number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("person_number", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False, index=True),
    )
    state = op.create_table(
        "state",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("needs_scrub", sa.Boolean, nullable=False),
    )
    op.bulk_insert(state, [{"number": 1, "revision": 0, "needs_scrub": False}])
