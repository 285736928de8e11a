"""The form for an assignment. It only carries values and shows problems; the file's own validation checks them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Self

import tomli_w
from flask_wtf import FlaskForm
from wtforms import Field, RadioField, SelectChoice, SelectField, StringField, TextAreaField

from webapp import exercises
from webapp.checking.assignment import Assignment
from webapp.exercises.assignment_file import load_exercise, read_assignment, write_assignment
from webapp.formats import values
from webapp.formats.problems import FieldPath, Problem, Refusal
from webapp.formats.toml import TomlDocument
from webapp.simulations.gold.rules import DEFAULT_RULES, RULES
from webapp.simulations.gold.story import capitalised

MAX_TOML_LENGTH = 50_000


class Setting(NamedTuple):
    """A field for one key of the file. If it is left blank, the key is left out."""

    key: str  # with its table, such as "marks.points"
    field: Field
    read: Callable[[str], object] = str  # from what is typed to the key's value
    write: Callable[[Any], str] = str
    exercise: str = ""  # the only one that has it
    is_folded: bool = False

    @property
    def path(self) -> FieldPath:
        """Its place in the file."""
        return tuple(self.key.split("."))

    @property
    def name(self) -> str:
        """The name of its field."""
        return "-".join(filter(None, [self.exercise, str(self.path[-1])]))


def _number(typed: str) -> int | str:
    """Convert typed text to a whole number if it is one, so that the file has it without quotes."""
    try:
        return values.whole_number(typed, "", 0)
    except ValueError:
        return typed


def _lines(typed: str) -> list[str]:
    """The lines of a text that are not blank."""
    return [line.strip() for line in typed.splitlines() if line.strip()]


def _named_points(typed: str) -> dict[str, str]:
    """Read lines such as "readme = 10". Raises a Refusal if a name is given twice."""
    pairs = [line.rpartition("=") if "=" in line else (line, "", "") for line in _lines(typed)]
    table = {name.strip(): points.strip() for name, _, points in pairs}
    if len(table) < len(pairs):
        raise Refusal([Problem("A name is given twice.", path=("marks", "by_hand"))])
    return table


def _named_points_as_lines(table: dict[str, object]) -> str:
    """Write the lines that `_named_points` reads."""
    return "\n".join(f"{name} = {points}" for name, points in table.items())


def _box(label: str, default: object, hint: str = "") -> Field:
    """A text box that shows its default while it is blank."""
    return StringField(label, description=hint, render_kw={"placeholder": str(default)})


def _menu(label: str, choices: dict[str, str]) -> Field:
    """A drop-down list of values, each with its words."""
    return SelectField(label, choices=[SelectChoice(value, capitalised(words)) for value, words in choices.items()])


def _gold_rule(name: str) -> Setting:
    """The setting for one of Gold Fetchers' rules."""
    rule, default = RULES[name], DEFAULT_RULES.get(name, "as in each config")
    label = rule.form_label or rule.label
    if rule.choices:
        menu = _menu(label, {"" if value == default else value: words for value, words in rule.choices.items()})
        return Setting(f"rules.{name}", menu, write=lambda value: str(rule.read(value)), exercise="gold")
    return Setting(f"rules.{name}", _box(label, default, rule.explanation), _number, exercise="gold")


_STAGE = _menu("Stage", {"": "the whole assignment", "teams": "Lab 8: teams only", "files": "Lab 9: with files"})
_OUTPUTS = _menu(
    "Required outputs",
    {
        "": "either will do",
        "report transcript": "report and transcript",
        "report": "report",
        "transcript": "transcript",
    },
)
_FILES = TextAreaField("Required files", description="One on each line, such as readme.txt", render_kw={"rows": 2})
_BY_HAND = TextAreaField("Points by hand", description="One on each line, such as readme = 10", render_kw={"rows": 2})
_HINTS = _menu(
    "Hints for students",
    {
        "": "the line, and the fix if they ask",
        "cause": "only the cause",
        "line": "the line, without the fix",
        "fix": "the line and its fix",
    },
)
_ONE_SLIP = _box("Cost of one slip", "no special credit", "Percent off, if one small edit makes a program pass")

SETTINGS = [
    Setting("title", _box("Title", "The exercise’s name")),
    *map(_gold_rule, RULES),
    Setting("rules.rule", _box("Rule", "B3/S23", "The neighbours for birth and for survival"), exercise="life"),
    Setting("rules.grid", _box("Grid", "any size", "Such as 30x20, if every world has one size"), exercise="life"),
    Setting("rules.pegs", _box("Pegs", 4, "From 3 to 5"), _number, exercise="mastermind"),
    Setting("rules.colours", _box("Colours", 6, "From 5 to 9"), _number, exercise="mastermind"),
    Setting("stage", _STAGE, exercise="gold", is_folded=True),
    Setting("outputs", _OUTPUTS, str.split, lambda names: " ".join(sorted(set(names))), "gold", is_folded=True),
    Setting("required_files", _FILES, _lines, "\n".join, is_folded=True),
    Setting("seed", _box("Seed", 1, "Another seed gives the kit other examples."), _number, is_folded=True),
    Setting("hints", _HINTS, is_folded=True),
    Setting("marks.points", _box("Points", 100, "The full mark"), is_folded=True),
    Setting("marks.by_hand", _BY_HAND, _named_points, _named_points_as_lines, is_folded=True),
    Setting("marks.one_slip", _ONE_SLIP, is_folded=True),
    Setting("marks.late.percent_a_day", _box("Late penalty", 0, "Percent for each day"), is_folded=True),
    Setting("marks.late.at_most", _box("Largest late penalty", 100, "Percent"), is_folded=True),
    Setting("marks.late.due", _box("Due", "no date", "Such as 2027-03-05 23:59"), is_folded=True),
]
_WITH_RULE_FIELDS = {setting.exercise for setting in SETTINGS if setting.path[0] == "rules"}

_SettingFields = type("_SettingFields", (FlaskForm,), {setting.name: setting.field for setting in SETTINGS})


def _exercise_choices() -> list[SelectChoice]:
    """The exercises that can have an assignment, each with its title."""
    choices = []
    for name in exercises.names():
        with suppress(ValueError):
            choices.append(SelectChoice(name, load_exercise(name).title or name.capitalize()))
    return choices


class AssignmentForm(_SettingFields):  # type: ignore[misc, valid-type]
    """The fields of SETTINGS, and two boxes of TOML for the keys that have no field."""

    exercise = RadioField("Exercise", choices=_exercise_choices, default="gold")
    rules = TextAreaField("Its rules, as TOML", description="For the hatchery, a config. Leave it empty for the usual.")
    more = TextAreaField("Other keys of the file, as TOML")

    @classmethod
    def showing(cls, assignment: Assignment) -> Self:
        """Build a form that is filled in with an assignment."""
        rest = TomlDocument(write_assignment(assignment)).values
        data = {"exercise": rest.pop("exercise")}
        for setting in _settings_of(assignment.exercise):
            table = _table_of(rest, setting.path)
            if setting.path[-1] in table:
                data[setting.name] = setting.write(table.pop(setting.path[-1]))
        data["rules"] = tomli_w.dumps(rest.pop("rules", {}))
        data["more"] = tomli_w.dumps(_without_empty_tables(rest))
        return cls(formdata=None, data=data)

    def assignment(self) -> Assignment:
        """Read the assignment from the fields. Raises a Refusal, whose problems `show_problems` can place."""
        exercise = self.exercise.data or ""
        found = self._toml("more") | {"exercise": exercise}
        if exercise not in _WITH_RULE_FIELDS and (rules := self._toml("rules")):
            found["rules"] = rules
        for setting in _settings_of(exercise):
            if typed := (self[setting.name].data or "").strip():
                _table_of(found, setting.path)[setting.path[-1]] = setting.read(typed)
        return read_assignment(tomli_w.dumps(found))

    def show_problems(self, refusal: Refusal) -> list[tuple[Field | None, str]]:
        """Add each problem to the field that it is about. Returns the messages, each with its field if it has one."""
        placed = [(self._fields.get(self._name_at(problem.path)), problem.message) for problem in refusal.problems]
        for field, message in placed:
            if field is not None:
                field.errors = [*field.errors, message]
        return placed

    def _name_at(self, path: FieldPath) -> str:
        """The name of the field that holds this place in the file. Empty for a problem of the whole assignment."""
        for setting in _settings_of(self.exercise.data or ""):
            if path[: len(setting.path)] == setting.path:
                return setting.name
        if not path or path[0] == "exercise":
            return ""
        return "rules" if path[0] == "rules" and self.exercise.data not in _WITH_RULE_FIELDS else "more"

    def _toml(self, name: str) -> dict[str, Any]:
        """Parse a box of TOML. Raises a Refusal whose problems belong to that box, and name their lines in it."""
        text = (self[name].data or "").replace("\r\n", "\n")
        try:
            if len(text) > MAX_TOML_LENGTH:
                raise Refusal.because(f"Expected at most {MAX_TOML_LENGTH:,} characters, found {len(text):,}.")
            return TomlDocument(text).values
        except Refusal as refusal:
            raise Refusal(Problem(str(problem), path=(name,)) for problem in refusal.problems) from None


def _settings_of(exercise: str) -> list[Setting]:
    """The settings that an assignment for this exercise can have."""
    return [setting for setting in SETTINGS if setting.exercise in ("", exercise)]


def _without_empty_tables(table: dict[str, Any]) -> dict[str, Any]:
    """Copy a table without the tables in it that hold no value."""
    inner = {key: _without_empty_tables(value) if isinstance(value, dict) else value for key, value in table.items()}
    return {key: value for key, value in inner.items() if value != {}}


def _table_of(document: dict[str, Any], path: FieldPath) -> dict[Any, Any]:
    """The table of the document that holds the last key of `path`. It is added if it is missing."""
    table: dict[Any, Any] = document
    for key in path[:-1]:
        if not isinstance(table.get(key), dict):
            table[key] = {}
        table = table[key]
    return table
