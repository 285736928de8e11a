"""Options that take several values, as in `--check a.txt b.txt`. An option of Click's takes only one."""

from collections.abc import Sequence
from typing import Any

import click


class ListOption(click.Option):
    """An option that takes the words after its first value too."""

    def __init__(self, names: Sequence[str], **settings: Any) -> None:
        super().__init__(names, multiple=True, **settings)

    def takes(self, word: str, first: str) -> bool:
        """Whether `word` is a further value, in a list that begins with `first`."""
        return word == "-" or not word.startswith("-")


def spelled_out(command: click.Command, args: list[str]) -> list[str]:
    """The arguments, with a list option's name before each of its values."""
    options = {name: option for option in command.params if isinstance(option, ListOption) for name in option.opts}
    words, name, first = list[str](), "", ""
    for before, word in zip(["", *args], args, strict=False):
        if before in options:
            name, first = before, word
        elif name and options[name].takes(word, first):
            words.append(name)
        else:
            name = ""
        words.append(word)
    return words
