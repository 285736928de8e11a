"""A small change to one source file."""

from collections.abc import Mapping
from typing import NamedTuple

ECHO = "echo"  # the kind of an edit that makes one change in several lines


class Splice(NamedTuple):
    """Put `text` in the place of the bytes from `start` up to `end`, in the source as UTF-8."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """One change that may mend a program. Moving a statement takes two splices."""

    path: str
    splices: tuple[Splice, ...]  # in the order of the file, and not overlapping
    line: int  # where the student should look, from 1, in the source before the edit
    kind: str  # such as "operator"
    cost: float  # how unlikely it is to be the mend, from its form alone; 1 is the likeliest

    def applied_to(self, sources: Mapping[str, str]) -> dict[str, str]:
        """Return the text of each source by its path, with this edit made."""
        data = sources[self.path].encode()
        for start, end, text in reversed(self.splices):
            data = data[:start] + text.encode() + data[end:]
        return {**sources, self.path: data.decode()}

    def parts(self, sources: Mapping[str, str]) -> list["Edit"]:
        """Return the single edits of an echo, or none for any other kind.

        The last in the file comes first, so they can be made alone or one after the other.
        """
        data = sources[self.path].encode()
        return [
            Edit(self.path, (splice,), data.count(b"\n", 0, splice.start) + 1, "part", self.cost)
            for splice in (self.splices[::-1] if self.kind == ECHO else ())
        ]
