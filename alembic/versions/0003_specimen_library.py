"""Countries, document templates, their samples and their images."""

import sqlalchemy as sa
from alembic import op

from app.db.migrate import create_resource

revision = "0003"
down_revision = "0002"


def parent(table: str, ondelete: str | None = None) -> sa.Column[int]:
    reference = sa.ForeignKey(f"{table}.number", ondelete=ondelete)
    return sa.Column(f"{table}_number", sa.Integer, reference, nullable=False, index=True)


def texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String, nullable=False) for name in names]


def upgrade() -> None:
    op.add_column(
        "state", sa.Column("library_revision", sa.Integer, nullable=False, server_default="0")
    )
    create_resource(
        "country",
        *texts("name"),
        sa.Column("code", sa.String),
        sa.Column("folded_name", sa.String, nullable=False, index=True),
    )
    create_resource("template", parent("country"), *texts("region", "code", "name", "folded"))
    create_resource("sample", parent("template", "CASCADE"), *texts("label"))
    create_resource(
        "specimen",
        parent("sample", "CASCADE"),
        *texts("side", "light", "digest"),
        sa.Column("regions", sa.JSON, nullable=False),
        sa.Column("personal", sa.JSON, nullable=False),
        sa.Column("space", sa.String),
        sa.Column("vector", sa.LargeBinary),
        sa.Column("features", sa.LargeBinary),
        sa.Column("preview", sa.LargeBinary, nullable=False),
        sa.Column("image", sa.LargeBinary, nullable=False),
    )
