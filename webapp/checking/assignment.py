"""An assignment: what a teacher asks of a class. `exercises/assignment_file.py` reads one from its file."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from webapp.checking.exercise import RunnableExercise, Settings
from webapp.checking.languages_table import LanguageTable
from webapp.checking.marks_table import UNLESS_NONE, Marks
from webapp.formats import archives, fields, values
from webapp.formats.problems import describe, expected
from webapp.formats.words import shorten

_MAX_RULES, _MAX_NAMES, _MAX_LANGUAGES = 100, 50, 20


def _read_file_name(value: object) -> str:
    """Read the name of a required file. Raises ValueError if no student's work could have such a file."""
    name = values.name(value, "a file’s name").replace("\\", "/")
    if {"", ".", ".."} & set(parts := name.split("/")):
        raise ValueError(expected("the name of a file in a student’s work, such as readme.txt", value))
    if any(map(archives.is_litter, parts)):
        raise ValueError(
            f"Files such as {describe(value)} are left out of a student’s work, so they can’t be required."
        )
    return name


_OutputName = Annotated[str, fields.name("an output’s name")]
_LanguageName = Annotated[str, fields.name("a language’s name")]
_FileName = Annotated[str, BeforeValidator(_read_file_name)]


class Assignment(BaseModel, frozen=True, extra="forbid"):
    """The settings of an assignment file. Marks folders store them, so a new field needs a default."""

    exercise: Annotated[str, fields.name("the exercise’s name")]
    title: Annotated[str, fields.name("the title", optional=True)] = ""
    stage: Annotated[str, fields.name("the stage", optional=True)] = ""
    outputs: Annotated[tuple[_OutputName, ...], fields.list_of("outputs", _MAX_NAMES)] = ()
    required_files: Annotated[tuple[_FileName, ...], fields.list_of("files", _MAX_NAMES)] = ()
    seed: Annotated[int, fields.number("the seed", 0, values.MAX_SEED)] = 1  # of the examples, and never of the marking
    hints: Annotated[str | None, fields.choice("the hints", ("cause", "line", "fix")), UNLESS_NONE] = None
    rules: Annotated[dict[str, Any], fields.table_of("rules", _MAX_RULES)] = {}
    marks: Marks = Marks()
    languages: Annotated[dict[_LanguageName, LanguageTable], fields.table_of("languages", _MAX_LANGUAGES)] = {}

    @property
    def asks_for_lines(self) -> bool:
        """Whether `grade` searches for the line at fault, which takes far longer than the marking."""
        return self.hints is not None or self.marks.one_slip is not None

    def applied_to(self, exercise: RunnableExercise[Settings]) -> RunnableExercise[Settings]:
        """Return the exercise as this assignment sets it. Raises a Refusal for rules that it doesn't accept."""
        exercise, stage = exercise.with_rules(self.rules), self.stage
        if not stage and exercise.stages and exercise.outputs.written in self.outputs:
            stage = exercise.stages[-1]  # the first part writes no file
        return exercise.with_flags({"stage": stage}) if stage else exercise

    def tests_key(self) -> list[object]:
        """Return plain data for what it asks that doesn't show in the cases. Marks folders store a hash of its repr."""
        asked = {"outputs": self.outputs, "required_files": self.required_files}
        languages = [(name, table.files, table.build, table.run) for name, table in self.languages.items()]
        return [*((key, sorted(set(names))) for key, names in asked.items() if names), *languages]

    def describe(self) -> str:
        """Name the assignment and what it asks in one short line, such as "for gold (stage files; rest_days 2)"."""
        asked = {"stage": self.stage, "outputs": ", ".join(self.outputs), "files": ", ".join(self.required_files)}
        parts = [f"{key} {value}" for key, value in asked.items() if value]
        parts += [key if isinstance(value, dict | list) else f"{key} {value}" for key, value in self.rules.items()]
        parts += [
            f"{name}: {' && '.join(filter(None, [each.build, each.run]))}" for name, each in self.languages.items()
        ]
        name = f"“{self.title}” for {self.exercise}" if self.title else f"for {self.exercise}"
        return f"{name} ({shorten('; '.join(parts), 300)})" if parts else name
