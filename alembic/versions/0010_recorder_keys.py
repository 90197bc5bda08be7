"""Whether a recorder's key may name staff and visitors."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "key",
        sa.Column("recognize_everyone", sa.Boolean, nullable=False, server_default=sa.false()),
    )
