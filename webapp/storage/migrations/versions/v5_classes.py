"""Add the tables of live classes."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "classes",
        _run_id("runs.id"),
        sa.Column("code", sa.String(16), nullable=False, unique=True),
        sa.Column("ends_at", sa.Double, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("members_so_far", sa.Integer, nullable=False),
        sa.Column("shown_run", sa.String(32), index=True),
    )
    op.create_table(
        "class_members",
        _run_id("classes.run_id"),
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("is_removed", sa.Boolean, nullable=False),
        sa.UniqueConstraint("run_id", "number", name="one_member_for_a_number"),
    )
    op.create_table(
        "class_rounds",
        _run_id("classes.run_id"),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.create_table(
        "class_answers",
        _run_id("classes.run_id"),
        sa.Column("round", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("member", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("content", sa.Text, nullable=False),
    )


def _run_id(target: str) -> sa.Column[str]:
    """The column that ties a row to its class."""
    return sa.Column("run_id", sa.String(32), sa.ForeignKey(target, ondelete="CASCADE"), primary_key=True)
