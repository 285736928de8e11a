"""What we need to know of a programming language: its files, where a program starts, and how it is built and run."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from webapp.programs.finding import EntryPoint
from webapp.programs.project import Project


class Start(NamedTuple):
    """How a built program is started."""

    typed: str  # the command as its author would type it
    command: Sequence[str] = ()  # what we run, without the arguments; if it is empty, a shell runs `typed`
    names_arguments: bool = False  # whether `typed` has places such as {config}; if not, the arguments follow it
    variables: Mapping[str, str] = {}  # for its environment
    crashes_silently: bool = False  # whether a crash may leave no stack trace, so that we must name its signal


class Language(ABC):
    """One programming language. An assignment's table with the same `name` replaces it."""

    name: str
    endings: tuple[str, ...] = ()

    def owns(self, path: str) -> bool:
        """Whether a file is a source in this language."""
        return path.endswith(self.endings)

    @abstractmethod
    def find_entries(self, sources: Mapping[str, str]) -> list[EntryPoint]:
        """List the files in which a program in this language may start, from the text of each source by its path."""

    @abstractmethod
    def build(self, project: Project, entry: EntryPoint) -> Start:
        """Build the program that starts in `entry`. Raises CannotRun, or MachineFault if a tool is not installed."""
