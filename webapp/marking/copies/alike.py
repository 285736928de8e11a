"""Write alike.csv, and the pages that show the submissions which are much alike."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from webapp.formats.bad_input import refusing
from webapp.formats.spreadsheet import csv_lines
from webapp.formats.streaming import utf8_chunks
from webapp.marking.copies.search import Match, find_matches
from webapp.marking.copies.tokens import Program
from webapp.marking.marks_folder import MarksFolder, Work, remove_other_students_files
from webapp.marking.pages.student_texts import read_texts
from webapp.templating import report_environment

LIST_PAGE = "alike.html"
MAX_PAGES = 60
_MAX_PASSAGES = 30
_METHOD = 2  # raise it when the search or its pages change, so that stored pairs are found again


class Pair(NamedTuple):
    """Two pieces of work that are much alike."""

    student: Work
    other: Work
    share: int  # percent
    page: str  # its path in the marks folder; the list of all pairs, if this one has no page of its own


class _Stored(BaseModel):
    """The pairs that the last search found, with a hash of all that it read."""

    digest: str
    pairs: list[Pair]


class _Excerpt(NamedTuple):
    """Some lines of a source. Each has its number, its text, and whether it matches."""

    path: str
    lines: list[tuple[int, str, bool]]


def write_copies(
    folder: MarksFolder, works: Sequence[Work], starters: Mapping[str, str], names: Mapping[str, str]
) -> list[Pair]:
    """Bring alike.csv and its pages up to date, and return the pairs, the most alike first.

    `names` has the name to show for each `Work.key`. A group’s work counts once, under the group’s name.
    """
    pieces = {(work.group, "" if work.group else work.key): work for work in sorted(works, key=lambda work: work.key)}
    by_key = {work.key: work for work in pieces.values()}
    names = {key: work.group or names.get(key, work.student) for key, work in by_key.items()}
    texts = {key: read_texts(folder, work) for key, work in by_key.items()}
    inputs = [_METHOD, [work.model_dump() for work in by_key.values()], names, texts, dict(starters)]
    digest = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
    pairs = _stored_pairs(folder, digest)
    if pairs is None:
        matches = find_matches({key: Program(each) for key, each in texts.items()}, starters)
        pairs = _write_pairs(folder, matches, by_key, names)
        folder.write(folder.records / "alike", _Stored(digest=digest, pairs=pairs).model_dump_json().encode())
    rows = [(names[pair.student.key], names[pair.other.key], pair.share) for pair in pairs]
    folder.write(folder.path / "alike.csv", b"".join(utf8_chunks(csv_lines([("student", "other", "share"), *rows]))))
    unread = [names[key] for key, each in texts.items() if not each]
    _write_page(folder, LIST_PAGE, "marks/alike.html", groups=_groups(pairs), names=names, unread=unread)
    remove_other_students_files(folder.path / "alike", "html", kept=[Path(pair.page) for pair in pairs])
    return pairs


def _stored_pairs(folder: MarksFolder, digest: str) -> list[Pair] | None:
    """The pairs of the last search. None if anything has changed since, or if a page is missing."""
    with suppress(OSError, ValidationError):
        stored = _Stored.model_validate_json((folder.records / "alike").read_bytes())
        if stored.digest == digest and all((folder.path / pair.page).exists() for pair in stored.pairs):
            return stored.pairs
    return None


def _write_pairs(
    folder: MarksFolder, matches: list[Match], works: Mapping[str, Work], names: Mapping[str, str]
) -> list[Pair]:
    """Make a Pair of each match. It gets a page if it shows a student who is on no page yet, up to MAX_PAGES."""
    pairs, pages = [], 0
    shown: set[str] = set()
    for match in matches:
        student, other = (works[key] for key in match.keys)
        page = LIST_PAGE
        if pages < MAX_PAGES and (len(matches) <= MAX_PAGES or not shown.issuperset(match.keys)):
            page, pages = f"alike/{student.file_stem}-{other.file_stem[-8:]}.html", pages + 1
            shown.update(match.keys)
            both = [names[key] for key in match.keys]
            _write_page(folder, page, "marks/alike_pair.html", names=both, share=match.share, **_side_by_side(match))
        pairs.append(Pair(student, other, match.share, page))
    return pairs


def _groups(pairs: list[Pair]) -> list[tuple[list[str], list[Pair]]]:
    """Join the pairs that have a student in common. Returns the keys and the pairs of each group."""
    group_of: dict[str, frozenset[str]] = {}
    for pair in pairs:
        joined = frozenset().union(*(group_of.get(key, {key}) for key in (pair.student.key, pair.other.key)))
        group_of.update(dict.fromkeys(joined, joined))
    groups: dict[frozenset[str], list[Pair]] = {}
    for pair in pairs:
        groups.setdefault(group_of[pair.student.key], []).append(pair)
    return [(sorted(keys), members) for keys, members in groups.items()]


def _side_by_side(match: Match) -> dict[str, Any]:
    """The values for a pair's page: the passages with the most matching code, and both programs in full."""
    sides = [(program, program.covered_by(set(match.phrases))) for program in match.programs]
    passages = sorted(match.passages(), key=lambda both: -len(sides[0][1].intersection(both[0])))
    return {
        "passages": [
            [_excerpts(program, tokens, shared) for (program, shared), tokens in zip(sides, both, strict=True)]
            for both in passages[:_MAX_PASSAGES]
        ],
        "wholes": [_excerpts(program, range(len(program.lines)), shared, whole=True) for program, shared in sides],
    }


def _excerpts(program: Program, tokens: Iterable[int], shared: Collection[int], whole: bool = False) -> list[_Excerpt]:
    """The lines that hold these tokens, or else their `whole` files. A line matches if it has a `shared` token."""
    files: dict[str, dict[int, bool]] = {}
    for position in tokens:
        matching, line = files.setdefault(program.paths[position], {}), program.lines[position]
        matching[line] = matching.get(line, False) or position in shared
    excerpts = []
    for path, matching in files.items():
        numbered = enumerate(program.texts[path].rstrip().split("\n"), start=1)
        lines = [(number, text, matching.get(number, False)) for number, text in numbered]
        excerpts.append(_Excerpt(path, lines if whole else lines[min(matching) - 1 : max(matching)]))
    return excerpts


def _write_page(folder: MarksFolder, name: str, template: str, **values: Any) -> None:
    """Render a template with these values, and write it to the file of this name in the marks folder."""
    path = folder.path / name
    with refusing(str(path.parent)):
        path.parent.mkdir(exist_ok=True)
    folder.write(path, report_environment().get_template(template).render(values).encode(errors="replace"))
