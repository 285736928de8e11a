"""Keep solved challenges in a table of their own, and repair what joining and shutting out have left behind."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _separate_browsers_that_were_shut_out()
    _adopt_runs_without_a_browser()
    op.create_table(
        "achievements",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("name", sa.String(100), primary_key=True),
    )
    op.execute(
        "INSERT INTO achievements (owner, name) SELECT DISTINCT owner, progress FROM runs"
        " WHERE simulation = 'gold' AND progress LIKE 'Solved challenge %'"
    )


def _separate_browsers_that_were_shut_out() -> None:
    """Give each browser that was shut out an owner of its own. They had shared one, with no runs and no code.

    If they have made runs since, they look like browsers that joined on purpose, and must stay together.
    """
    connection = op.get_bind()
    with_nothing = (
        "SELECT id FROM browsers WHERE NOT EXISTS (SELECT 1 FROM runs WHERE runs.owner = browsers.owner)"
        " AND NOT EXISTS (SELECT 1 FROM device_codes WHERE device_codes.owner = browsers.owner)"
        " AND owner IN (SELECT owner FROM browsers GROUP BY owner HAVING count(*) > 1)"
    )
    for browser in connection.scalars(sa.text(with_nothing)).all():
        alone = {"id": browser, "owner": secrets.token_hex(16)}
        connection.execute(sa.text("UPDATE browsers SET owner = :owner WHERE id = :id"), alone)


def _adopt_runs_without_a_browser() -> None:
    """Give each run whose owner is a joined browser's id to that browser's owner."""
    op.execute(
        "UPDATE runs SET owner = (SELECT browsers.owner FROM browsers WHERE browsers.id = runs.owner)"
        " WHERE owner IN (SELECT id FROM browsers EXCEPT SELECT owner FROM browsers)"
    )
