"""Watches one run: compares its outputs as they are written, counts its steps, and stops it early."""

import io
import sys
from collections.abc import Iterator
from itertools import chain, repeat
from typing import Any, NoReturn

_write = io.TextIOWrapper.write
_STEPS_AT_ONCE = 100  # steps are handed out in lots, so that nearly all of them run no Python code of ours


class Stop(BaseException):
    """Ends a run early. `except Exception` doesn't catch it."""


def squeezed(text: str) -> str:
    """The text as outputs are compared: without white space, and in lower case."""
    return "".join(text.split()).lower()


class Watch:
    """The state of one run. It is endless if it takes `max_steps` steps without writing more of an expected output."""

    def __init__(self, max_steps: int, max_output: int, *, stops_at_difference: bool) -> None:
        self._max_steps, self.max_output, self._stops_at_difference = max_steps, max_output, stops_at_difference
        self.ending = ""  # why the run was stopped
        self.silence = 0  # the steps since an expected output last grew
        self.longest_silence = 0  # of those that an output has ended
        self.ticks = chain.from_iterable(iter(self._next_steps, None))  # each item is a step

    def stop(self, ending: str) -> NoReturn:
        """Stop the run. If the program catches that, it is stopped again in its next loop or output."""
        self.ending = self.ending or ending
        raise Stop

    def found_difference(self) -> None:
        """Stop the run for a wrong character, unless it is to go on to its end."""
        if self._stops_at_difference:
            self.stop("differs")

    def _next_steps(self) -> Iterator[bool]:
        """Allow some more steps, or stop the run. Once this has raised Stop, `ticks` is empty, which ends loops too."""
        self.silence += _STEPS_AT_ONCE
        if self.ending or self.silence > self._max_steps:
            self.stop("endless")
        return repeat(True, _STEPS_AT_ONCE)


class Output:
    """What has been written so far to one output, compared with the `expected` text, which is squeezed or None."""

    def __init__(self, watch: Watch, expected: str | None) -> None:
        self._watch, self._expected = watch, expected
        self.size = self.position = 0

    def check(self, text: str) -> None:
        """Take the next piece of the output, and stop the run if it is wrong or too much."""
        watch = self._watch
        self.size += len(text)
        if self.size > watch.max_output or watch.ending:
            watch.stop("endless")
        if self._expected is not None and (piece := squeezed(text)):
            if not self._expected.startswith(piece, self.position):
                watch.found_difference()
            self.position += len(piece)
            if watch.silence:
                watch.longest_silence, watch.silence = max(watch.longest_silence, watch.silence), 0


class CheckedText(io.TextIOWrapper):
    """A text file whose writes are also given to an Output."""

    output: Output
    mode = "w"

    def write(self, text: str) -> int:
        """Write the text, and then check it."""
        size = _write(self, text)
        self.output.check(text)
        return size


class Screen(io.BytesIO):
    """Holds what is printed, even after the program has closed its standard output."""

    name: Any = "<stdout>"

    def close(self) -> None:
        """Stay open."""

    def readable(self) -> bool:
        """Say no, which makes each write quicker."""
        return False


def print_at_once(*values: object, sep: Any = None, end: Any = None, file: Any = None, flush: bool = False) -> None:
    """Print as the built-in does, but in one write. Checking each value by itself is slow."""
    file = sys.stdout if file is None else file
    file.write((" " if sep is None else sep).join(map(str, values)) + ("\n" if end is None else end))
    if flush:
        file.flush()
