"""What an owner has earned, such as a solved challenge. It stays when the run that earned it is undone or deleted."""

from sqlalchemy import Connection, delete, select

from webapp.storage.tables import achievements
from webapp.storage.writing import insert_into


def earned_by(connection: Connection, owner: str) -> set[str]:
    """The names of the achievements that an owner has earned."""
    return set(connection.scalars(select(achievements.c.name).where(achievements.c.owner == owner)))


def award(connection: Connection, owner: str, name: str) -> None:
    """Record an achievement, unless the owner has it already."""
    connection.execute(insert_into(achievements, connection).on_conflict_do_nothing(), {"owner": owner, "name": name})


def hand_over(connection: Connection, former: str, owner: str) -> None:
    """Move all the achievements of the `former` owner to another owner."""
    for name in earned_by(connection, former):
        award(connection, owner, name)
    connection.execute(delete(achievements).where(achievements.c.owner == former))
