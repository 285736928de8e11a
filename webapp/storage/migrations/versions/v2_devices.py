"""Add the tables that join several browsers to the same runs."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "device_codes",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("code", sa.String(32), nullable=False, unique=True),
    )
    op.create_table(
        "browsers",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False),
    )
