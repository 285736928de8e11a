"""An assignment with its exercise, and the examples that students get."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from webapp.checking.assignment import Assignment
from webapp.checking.exercise import RunnableExercise
from webapp.checking.runs import Call, RightOutput
from webapp.exercises.assignment_file import load_exercise

STANDARD_INPUT_FILE = "input.txt"


class Example(NamedTuple):
    """One case that is handed out."""

    name: str  # starts the names of its files, such as "02-test-1"
    title: str  # the case's name, as `test` prints it
    case: Any
    call: Call
    inputs: dict[str, str]  # the name in examples/ of each file of the call, by its name in the call
    right_outputs: list[RightOutput]

    def file_name(self, ending: str) -> str:
        """The name of one of its files in examples/."""
        return f"{self.name}.{ending}"

    def files(self) -> dict[str, str]:
        """The text of each of its files in examples/, by the file's name."""
        files = {self.inputs[name]: text for name, text in self.call.files.items()}
        if self.call.stdin:
            files[self.file_name(STANDARD_INPUT_FILE)] = self.call.stdin
        return files | {self.file_name(output.file_name): output.text for output in self.right_outputs}


@dataclass(frozen=True)
class Task:
    """An assignment, with all that follows from it. Each part is made when it is first used."""

    assignment: Assignment

    @cached_property
    def exercise(self) -> RunnableExercise[Any]:
        """The exercise as the assignment sets it."""
        return self.assignment.applied_to(load_exercise(self.assignment.exercise))

    @property
    def title(self) -> str:
        """The assignment's title, or else the exercise's."""
        return self.assignment.title or self.exercise.title or self.exercise.name

    @cached_property
    def examples(self) -> list[Example]:
        """The cases of the assignment's seed, which are also those that `test` runs. May raise a Refusal."""
        cases = self.exercise.cases(self.assignment.seed)
        return [self._example(number, title, case) for number, (title, case) in enumerate(cases.items(), 1)]

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of the examples and of all that decides their right answers. It is the same on any machine."""
        asked, exercise = self.assignment, self.exercise
        calls = [
            (each.name, list(each.call.arguments.values()), each.call.files, each.call.stdin) for each in self.examples
        ]
        key = exercise.name, asked.stage, sorted(set(asked.outputs)), asked.rules, calls
        return hashlib.sha256(json.dumps(key, sort_keys=True, default=str).encode()).hexdigest()[:12]

    def untested_rules(self) -> Sequence[str]:
        """The keys of the rules that a program can ignore, and still pass every example."""
        return self.exercise.untested_rules([example.case for example in self.examples])

    def _example(self, number: int, title: str, case: Any) -> Example:
        """Name a case's files. The names have only ASCII letters, digits and dashes, so every system takes them."""
        name = "-".join([f"{number:02}", *re.findall(r"[a-z0-9]+", re.sub(r"^(the|a) |[’']s", "", title.lower()))[:5]])
        call, endings = self.exercise.call(case), self.exercise.example_file_names
        inputs = {file: f"{name}.{endings.get(file, file)}" for file in call.files}
        return Example(name, title, case, call, inputs, list(self.exercise.right_outputs(case)))
