"""Describe edits as lines of the student's own files."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from webapp.checking.fault_lines import FaultLine, as_one_line
from webapp.formats.words import printable
from webapp.repair.edit import Edit


def fault_lines(sources: Mapping[str, str], edits: Sequence[Edit]) -> Iterator[FaultLine]:
    """Describe edits that are made one after the other. Lines are numbered as they were before the first."""
    before = sources
    for edit in edits:
        after = edit.applied_to(before)
        own, old, new = (each[edit.path].split("\n") for each in (sources, before, after))
        index = min(_index_in(own, old, edit.line - 1), len(own) - 1)
        fix = "\n".join(_diff(old, new))
        yield FaultLine(file=printable(edit.path), line=index + 1, text=as_one_line(own[index]), fix=fix)
        before = after


def _diff(old: list[str], new: list[str]) -> Iterator[str]:
    """Yield the lines of a diff from the first change to the last. A long run of lines that stay is cut short."""
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for number, (kind, start, end, new_start, new_end) in enumerate(changes):
        if kind != "equal":
            yield from (f"- {as_one_line(line)}" for line in old[start:end])
            yield from (f"+ {as_one_line(line)}" for line in new[new_start:new_end])
        elif 0 < number < len(changes) - 1:
            kept = old[start:end] if end - start <= 5 else [old[start], "…", old[end - 1]]
            yield from (f"  {as_one_line(line)}" for line in kept)


def _index_in(own: list[str], edited: list[str], index: int) -> int:
    """Find where a line of an edited file was in the student's own."""
    for _, start, end, edited_start, edited_end in SequenceMatcher(None, own, edited, autojunk=False).get_opcodes():
        if edited_start <= index < edited_end:
            return max(start, min(start + index - edited_start, end - 1))
    return index
