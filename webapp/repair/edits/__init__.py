"""The small edits that may mend a Python or Java program, the likeliest first.

No edit touches an import, a file's name or mode, or a call to the system: see `system`.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice, pairwise, takewhile

from webapp.repair.edit import Edit
from webapp.repair.edits import additions, expressions, figures, idioms, loops, statements, syntax, text
from webapp.repair.edits.echoes import echoes
from webapp.repair.edits.program import Program
from webapp.repair.edits.source import Source, parsed
from webapp.repair.edits.stock import Stock
from webapp.repair.edits.system import OffLimits

MOST_OF_A_KIND = 10_000  # for all sources together
GENERATORS = (
    expressions.operators,
    expressions.comparisons,
    figures.constants,
    expressions.variables,
    expressions.members,
    expressions.wrappings,
    expressions.terms,
    expressions.surpluses,
    expressions.conditions,
    statements.drops,
    statements.moves,
    statements.guards,
    statements.keywords,
    loops.splits,
    loops.delays,
    additions.additions,
    additions.line_ends,
    idioms.unused_results,
    idioms.quantifiers,
    idioms.early_answers,
    idioms.centres,
    idioms.lower_bounds,
    idioms.other_branches,
    idioms.fresh_starts,
    idioms.roundings,
    idioms.repetitions,
    text.slips,
    text.labels,
)


def edits_of(
    sources: Mapping[str, str], starters: Mapping[str, str] | None = None, has_time: Callable[[], bool] = lambda: True
) -> list[Edit]:
    """Return the edits for a program that compiles. `sources` and `starters` have the text of each file by its path.

    No more are made once `has_time` says no.
    """
    files, given = parsed(sources), parsed(starters or {})
    program = Program(files)
    stocks = [Stock(program, source) for source in files]
    edits = [edit for source in files for edit in figures.miscopied(source, given)]
    for generator in GENERATORS:
        made = (edit for stock in stocks for edit in generator(stock))
        edits += takewhile(lambda _: has_time(), islice(made, MOST_OF_A_KIND))
    edits = list(filter(program.off_limits.allows, edits))
    return _ranked([*edits, *(echo for source in files for echo in echoes(source, edits))], files)


def syntax_edits(sources: Mapping[str, str], compiler_errors: str) -> list[Edit]:
    """Return the edits for a program that doesn't compile."""
    files = parsed(sources)
    off_limits = OffLimits(files)
    return _ranked(
        (edit for source in files for edit in syntax.near_errors(source, compiler_errors, off_limits)), files
    )


def text_edits(sources: Mapping[str, str], expected: str, found: str) -> list[Edit]:
    """Return the edits to strings that may turn a line that the program wrote into the expected one."""
    return _allowed_edits(sources, lambda source: text.corrections(source, expected, found))


def spelling_edits(sources: Mapping[str, str], right_output: str) -> list[Edit]:
    """Return the edits that spell a word in a string as the right output does."""
    return _allowed_edits(sources, lambda source: text.spellings(source, right_output))


def can_be_edited(sources: Mapping[str, str]) -> bool:
    """Whether the program is small and plain enough to be read. If not, it gets no edits of any kind."""
    return bool(parsed(sources))


def _allowed_edits(sources: Mapping[str, str], edits_in: Callable[[Source], Iterable[Edit]]) -> list[Edit]:
    """Collect the edits of one kind from each file, without those that touch the system."""
    files = parsed(sources)
    edits = (edit for source in files for edit in edits_in(source))
    return _ranked(filter(OffLimits(files).allows, islice(edits, MOST_OF_A_KIND)), files)


def _ranked(edits: Iterable[Edit], files: list[Source]) -> list[Edit]:
    """Sort edits by cost, without repeats and those that change nothing."""
    data = {source.path: source.data for source in files}
    kept: dict[object, Edit] = {}
    for edit in sorted(edits, key=lambda edit: edit.cost):
        old, splices = data[edit.path], edit.splices
        rest = b"".join(old[before.end : after.start] + after.text.encode() for before, after in pairwise(splices))
        changes = splices[0].text.encode() + rest != old[splices[0].start : splices[-1].end]
        if changes and all(before.end <= after.start for before, after in pairwise(splices)):
            kept.setdefault((edit.path, edit.splices), edit)
    return list(kept.values())
