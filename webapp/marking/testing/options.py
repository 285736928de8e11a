"""The options that say how programs are tested. `test` and `grade` take them, and a marks folder remembers them."""

import shlex
from collections.abc import Sequence

from pydantic import BaseModel, Field

from webapp.checking.assignment import Assignment
from webapp.checking.exercise import Flags, RunnableExercise, Settings
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.problems import expected
from webapp.formats.words import printable
from webapp.programs.languages import languages_with
from webapp.programs.languages.language import Language
from webapp.programs.program import Commands

DEFAULT_SECONDS = 5.0
_SHARED_FLAGS = "build", "run", "seconds"  # all other flags are the exercise's own


class Options(BaseModel):
    """What a user has given: flags, such as --seconds or rules, their own configs, and an assignment."""

    flags: dict[str, str | bool | int | float] = {}
    configs: dict[str, str] = {}  # the text of each --config file, by its name
    assignment: Assignment | None = Field(default=None, exclude_if=lambda assignment: assignment is None)

    @property
    def commands(self) -> Commands:
        """The commands given with --build and --run."""
        return Commands(*(str(self.flags[name]) if name in self.flags else None for name in Commands._fields))

    @property
    def languages(self) -> list[Language]:
        """The languages that programs may be in: the assignment's, and ours."""
        return languages_with(self.assignment.languages if self.assignment else {})

    @property
    def shell_commands(self) -> list[str | None]:
        """Every command that the user or the assignment gives. A sandbox must show the tools that they name."""
        tables = self.assignment.languages.values() if self.assignment else ()
        return [*self.commands, *(command for table in tables for command in (table.build, table.run))]

    @property
    def seconds(self) -> float:
        """The time limit of one run."""
        return float(self.flags.get("seconds", DEFAULT_SECONDS))

    @property
    def required_outputs(self) -> Sequence[str]:
        """The outputs that the assignment asks for. If there are none, any one will do."""
        return self.assignment.outputs if self.assignment else ()

    @property
    def required_files(self) -> Sequence[str]:
        """The files that the assignment asks for, besides the program."""
        return self.assignment.required_files if self.assignment else ()

    @property
    def exercise_flags(self) -> Flags:
        """The command's flags, by name, that are passed on to the `Exercise`. Marking itself does not read them."""
        return {name: value for name, value in self.flags.items() if name not in _SHARED_FLAGS}

    def applied_to(self, exercise: RunnableExercise[Settings]) -> RunnableExercise[Settings]:
        """Return the exercise as varied by the assignment, and then by the flags. Raises BadInput for a bad one."""
        stage = self.flags.get("stage")
        if exercise.stages and stage not in (None, *exercise.stages):
            raise BadInput(f"--stage: {expected(' or '.join(exercise.stages), stage)}")
        if exercise.outputs.written in self.required_outputs and stage in exercise.stages[:-1]:
            raise BadInput(f"The assignment asks for the {exercise.outputs.written}, so leave out --stage {stage}.")
        with refusing("The rules"):
            exercise = self.assignment.applied_to(exercise) if self.assignment else exercise
            return exercise.with_flags(self.exercise_flags)

    def updated(self, flags: Flags, configs: dict[str, str] | None) -> "Options":
        """Return a copy with these flags added, and with these configs unless they are None. "" removes a flag."""
        merged = {name: value for name, value in {**self.flags, **flags}.items() if value != ""}
        return self.model_copy(update={"flags": merged, "configs": self.configs if configs is None else configs})

    def as_command_line(self, seed: int) -> str:
        """Format the seed and the options as a user would type them, and name the assignment."""
        words = ["--seed", str(seed)]
        for name, value in sorted(self.flags.items()):
            words.append(f"--{name.replace('_', '-')}")
            if value is not True:
                words.append(f"{value:g}" if isinstance(value, float) else str(value))
        line = shlex.join([*words, *(word for name in self.configs for word in ("--config", name))])
        return printable(f"{line}, and the assignment {self.assignment.describe()}" if self.assignment else line)
