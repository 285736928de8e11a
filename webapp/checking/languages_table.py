"""The tables [languages.NAME] of an assignment file. Each says how programs in one more language are built and run."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from webapp.formats import fields, values
from webapp.formats.problems import expected
from webapp.formats.words import listing

_MAX_PATTERNS, _MAX_COMMAND_LENGTH = 20, 1_000
_ARGUMENT = re.compile(r"(?<!\$)\{(\w+)\}")  # ${HOME} is the shell's


def _read_pattern(value: object) -> str:
    """Read a pattern for files' names. Raises ValueError if no file in a student's work could match it."""
    pattern = values.name(value, "a pattern for files")
    if "\\" in pattern or any(not part or part.startswith(".") for part in pattern.split("/")):
        raise ValueError(expected("a pattern for files in a student’s work, such as *.js", value))
    return pattern


def _read_command(value: object) -> str:
    """Read a shell command. Raises ValueError unless it is one line of text."""
    if not (isinstance(value, str) and value.strip() and value.isprintable() and len(value) <= _MAX_COMMAND_LENGTH):
        raise ValueError(expected(f"a command in quotes (one line, at most {_MAX_COMMAND_LENGTH:,} characters)", value))
    return value.strip()


_Pattern = Annotated[str, BeforeValidator(_read_pattern)]


class LanguageTable(BaseModel, frozen=True, extra="forbid"):
    """One table [languages.NAME]. Work that has one of the `files` is in this language."""

    files: Annotated[tuple[_Pattern, ...], fields.list_of("patterns", _MAX_PATTERNS, fewest=1)]
    build: Annotated[str, BeforeValidator(lambda value: value if value == "" else _read_command(value))] = ""
    run: Annotated[str, BeforeValidator(_read_command)]

    def matches(self, path: str) -> bool:
        """Whether the end of a file's path fits one of the patterns."""
        return any(map(PurePosixPath(path).match, self.files))

    @property
    def argument_names(self) -> list[str]:
        """The names in braces in `run`, such as "config". If there are none, the arguments follow the command."""
        return _ARGUMENT.findall(self.run)

    def check_argument_names(self, known: Collection[str]) -> None:
        """Raise ValueError if `run` has a name in braces that is none of the exercise's `known` arguments."""
        if unknown := [name for name in self.argument_names if name not in known]:
            names = listing([f"{{{name}}}" for name in known]) if known else "no arguments"
            raise ValueError(f"The command has {{{unknown[0]}}}, but this exercise gives a program {names}.")
