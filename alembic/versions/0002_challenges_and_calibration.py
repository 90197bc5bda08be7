"""Challenges, recent scores and calibrations."""

import sqlalchemy as sa
from alembic import op

from app.db.migrate import create_resource

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("state", sa.Column("calibrated", sa.Float))
    create_resource(
        "challenge",
        sa.Column(
            "key_number",
            sa.Integer,
            sa.ForeignKey("key.number", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("steps", sa.JSON, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
    op.create_table(
        "score",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("similarity", sa.Float, nullable=False),
    )
    create_resource(
        "calibration",
        sa.Column("manual", sa.Boolean, nullable=False),
        sa.Column("faces", sa.Integer, nullable=False),
        sa.Column("impostor_mean", sa.Float, nullable=False),
        sa.Column("impostor_deviation", sa.Float, nullable=False),
        sa.Column("floor", sa.Float, nullable=False),
        sa.Column("scores", sa.Integer, nullable=False),
        sa.Column("threshold", sa.Float, nullable=False),
    )
