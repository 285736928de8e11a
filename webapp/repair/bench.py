"""The interface of a test bench: processes that stay running, and so can try many edits of one program quickly."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from webapp.checking.runs import Call
from webapp.repair.edit import Edit

Line = tuple[str, int]  # a source's path, and a line's number


class Probe(NamedTuple):
    """One call of a program, with the outputs that are expected of it.

    Outputs are compared as they are written, without white space and in lower case. A run is stopped at its first
    wrong character. An output whose expected text is None is not compared.
    """

    call: Call
    printed: str | None
    written: str | None
    max_output: int  # bytes of each output, after which the run is stopped


class Trial(NamedTuple):
    """What an edited program did on a probe."""

    edit: Edit
    ending: str  # "ended" (maybe with too little output), "differs", "crash", "endless" or "no-compile"
    printed: bytes
    written: bytes | None


class NoBench(Exception):
    """Edits of this program can't be tried. The message says why."""


class Bench(ABC):
    """Tries edits of one program, on all the CPUs that it is given, in the program's own sandbox.

    When its runner's deadline comes, the work that is under way ends with OutOfTime.
    """

    sources: Mapping[str, str]  # the text of each source in use, by its path

    @abstractmethod
    def use(self, sources: Mapping[str, str]) -> None:
        """Take these sources as the program from now on. At first they are the student's own."""

    @abstractmethod
    def trace(self, probe: Probe, seconds_left: Callable[[], float]) -> list[Line]:
        """Run the program without an edit. List the lines that ran, by their last run, or none if the time is up."""

    @abstractmethod
    def try_edits(self, edits: Sequence[Edit], probe: Probe, seconds_left: Callable[[], float]) -> Iterator[Trial]:
        """Try each edit alone, and yield the trials roughly in their order. It ends early when the time is up."""

    @abstractmethod
    def close(self) -> None:
        """End the processes, and remove their files."""
