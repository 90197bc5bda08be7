"""Whether a recorder's key may name staff and visitors, and an index to find subjects by."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_index("ix_person_kind", "person", ["kind"])
    op.add_column(
        "key",
        sa.Column("recognize_everyone", sa.Boolean, nullable=False, server_default=sa.false()),
    )
