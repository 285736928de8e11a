"""Options that take several values, as in `--check a.txt b.txt`. Click's own options take only one."""

from collections.abc import Sequence
from typing import Any

import click


class ListOption(click.Option):
    """A command-line option that takes all the words that follow it, up to the next option."""

    def __init__(self, names: Sequence[str], **settings: Any) -> None:
        super().__init__(names, multiple=True, **settings)

    def takes(self, word: str, first: str) -> bool:
        """Whether `word` is another value of this option, whose first value was `first`."""
        return word == "-" or not word.startswith("-")


def spelled_out(command: click.Command, args: list[str]) -> list[str]:
    """Rewrite the arguments so that Click can parse them: `--check a b` becomes `--check a --check b`."""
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
