"""The command `goldfetchers prune`, which counts or deletes old runs."""

import time

import click

from webapp.formats.bad_input import BadInput
from webapp.formats.words import count


@click.command("prune")
@click.option(
    "--days",
    required=True,
    type=click.IntRange(1, 100_000),
    help="The number of days for which nobody has played a run.",
)
@click.option("--delete", "deletes", is_flag=True, help="Really delete them. Without this, they are only counted.")
def command(days: int, deletes: bool) -> None:
    """Count, or delete, the runs that nobody has played for a long time."""
    # Imported here, so that --help stays quick.
    from sqlalchemy.exc import SQLAlchemyError

    from webapp.settings import SetupError, database_url
    from webapp.storage.database import open_database
    from webapp.storage.store import RunStore

    try:
        store = RunStore(open_database(database_url()))
        old = store.untouched_since(time.time() - days * 24 * 3600, deletes=deletes)
    except (SetupError, SQLAlchemyError) as error:
        raise BadInput(str(getattr(error, "orig", error))) from None
    runs = f"{count(old, 'run')} untouched for {count(days, 'day')}"
    click.echo(f"Deleted {runs}." if deletes else f"Found {runs}. Nothing is deleted without --delete.")
