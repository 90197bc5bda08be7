"""Face crops, and room for each face's vector from a new embedder."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("face", sa.Column("next_space", sa.String))
    op.add_column("face", sa.Column("next_vector", sa.LargeBinary))
    op.create_table(
        "crop",
        sa.Column(
            "face_number",
            sa.Integer,
            sa.ForeignKey("face.number", ondelete="CASCADE"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("image", sa.LargeBinary, nullable=False),
    )
