"""Create the jobs table."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("run_id", sa.String(32), sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("kind", sa.String(32), primary_key=True),
        sa.Column("token", sa.String(32), nullable=False, unique=True),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("attachment", sa.Text),
        sa.Column("status", sa.String(16), nullable=False, index=True),
        sa.Column("progress", sa.Double, nullable=False),
        sa.Column("result", sa.Text),
        sa.Column("started_at", sa.Double),
        sa.Column("heard_at", sa.Double, nullable=False),
    )
