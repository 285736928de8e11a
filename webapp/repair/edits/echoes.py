"""Edits for a mistake that is made again nearby, such as for `x` and then for `y`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from webapp.repair.edit import ECHO, Edit
from webapp.repair.edits.source import Source

_KINDS = ("operator", "constant", "conversion", "rounding", "bound", "surplus", "name", "text")
_MOST_CHANGES = 3
_FURTHEST = 6  # lines from one change to the next
_WORD = re.compile(r"\w+")


def echoes(source: Source, edits: Iterable[Edit]) -> Iterator[Edit]:
    """Join the edits that make the same change: within one line, or in lines that differ only in their words."""
    alike: dict[object, set[Edit]] = defaultdict(set)
    for edit in edits:
        if edit.path == source.path and edit.kind in _KINDS and len(edit.splices) == 1 and edit.cost < 3:
            start, end, new = edit.splices[0]
            old = source.data[start:end].decode(errors="replace")
            if old and "\n" not in old + new:
                for place in edit.line, _WORD.sub("_", source.before(start).lstrip()):
                    alike[place, edit.kind, edit.cost, _change(old, new)].add(edit)
    for group in alike.values():
        runs: list[list[Edit]] = []
        for edit in sorted(group, key=lambda edit: edit.splices):
            if not runs or edit.line - runs[-1][-1].line > _FURTHEST:
                runs.append([])
            runs[-1].append(edit)
        for first, *others in runs:
            if 0 < len(others) < _MOST_CHANGES:
                splices = tuple(edit.splices[0] for edit in (first, *others))
                kind = first.kind if first.line == others[-1].line else ECHO
                yield first._replace(splices=splices, kind=kind, cost=first.cost + 0.3)


def _change(old: str, new: str) -> tuple[str, str]:
    """What an edit does, without the names that it keeps: `round(a)` and `round(b)` may both lose their `round`."""
    kept = [word for word in _WORD.findall(old) if word in _WORD.findall(new)]

    def numbered(word: re.Match[str]) -> str:
        return f"#{kept.index(word[0])}" if word[0] in kept else word[0]

    return _WORD.sub(numbered, old), _WORD.sub(numbered, new)
