"""The schema as it stands after the newest migration. Long columns come last, where SQLite can skip them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()


def _run_id(target: str = "runs.id") -> Column[str]:
    """A column for a run's id. Its row is deleted with the row that it points to."""
    return Column("run_id", String(32), ForeignKey(target, ondelete="CASCADE"), primary_key=True)


runs = Table(
    "runs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("owner", String(64), nullable=False),
    Column("simulation", String(32), nullable=False),
    Column("title", Text, nullable=False),
    Column("format_version", Integer, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("progress", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("share_key", String(32), unique=True),
    Column("state", Text, nullable=False),
    Column("config", Text, nullable=False),
    Index("runs_by_owner", "owner"),
)

# What is too bulky to read and write with every move.
parts = Table(
    "parts",
    metadata,
    _run_id(),
    Column("kind", String(32), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("data", LargeBinary, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    _run_id(),
    Column("kind", String(32), primary_key=True),
    Column("token", String(32), nullable=False, unique=True),
    Column("request", Text, nullable=False),
    Column("status", String(16), nullable=False, index=True),
    Column("progress", Double, nullable=False),
    Column("started_at", Double),
    Column("heard_at", Double, nullable=False),
    Column("result", Text),
    Column("attachment", Text),
)

# A run's latest check. `options` is JSON.
checks = Table(
    "checks",
    metadata,
    _run_id(),
    Column("revision", Integer, nullable=False),
    Column("is_class", Boolean, nullable=False),
    Column("has_students", Boolean, nullable=False),
    Column("options", Text, nullable=False),
)

# Each version of each student's row, with the revisions that added and removed it. `clues` and `results` are JSON.
check_rows = Table(
    "check_rows",
    metadata,
    _run_id("checks.run_id"),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("added_in", Integer, primary_key=True, autoincrement=False),
    Column("removed_in", Integer),
    Column("outputs", Integer, nullable=False),
    Column("student", Text),
    Column("student_id", Text, nullable=False),
    Column("location", Text, nullable=False),
    Column("clues", Text, nullable=False),
    Column("results", Text, nullable=False),
)

# The changes to a class's table that can still be undone.
check_changes = Table(
    "check_changes",
    metadata,
    _run_id("checks.run_id"),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("description", Text, nullable=False),
)

# The heavy requests that are in progress.
turns = Table(
    "turns",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("expires_at", Double, nullable=False),
)

# What opens an owner's runs in another browser.
device_codes = Table(
    "device_codes",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("code", String(32), nullable=False, unique=True),
)

# Whose runs each browser has. One that isn't listed is its own owner, by the id in its cookie.
browsers = Table(
    "browsers",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("owner", String(64), nullable=False),
)

# What an owner has earned. It outlives the run that earned it.
achievements = Table(
    "achievements",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("name", String(100), primary_key=True),
)

# A live class. It belongs to a run of its own, which gives it an owner and a title.
classes = Table(
    "classes",
    metadata,
    _run_id(),
    Column("code", String(16), nullable=False, unique=True),
    Column("ends_at", Double, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("members_so_far", Integer, nullable=False),
    Column("shown_run", String(32), index=True),
)

class_members = Table(
    "class_members",
    metadata,
    _run_id("classes.run_id"),
    Column("browser", String(64), primary_key=True),
    Column("number", Integer, nullable=False),
    Column("is_removed", Boolean, nullable=False),
    UniqueConstraint("run_id", "number", name="one_member_for_a_number"),
)

# The questions and challenges of a class. `content` is JSON.
class_rounds = Table(
    "class_rounds",
    metadata,
    _run_id("classes.run_id"),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("kind", String(16), nullable=False),
    Column("content", Text, nullable=False),
)

# Each member's answer in a round. `content` is JSON.
class_answers = Table(
    "class_answers",
    metadata,
    _run_id("classes.run_id"),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("member", Integer, primary_key=True, autoincrement=False),
    Column("content", Text, nullable=False),
)
