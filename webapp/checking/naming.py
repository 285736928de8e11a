"""Turn what a search for mistakes has found into the codes and hints of a result."""

from collections.abc import Sequence

from webapp.checking.mistakes import Mistake, hints_for
from webapp.checking.search import Explanation, keep_lowest

_MAX_NAMED = 4


def name_mistakes(
    found: Sequence[Explanation], cut_short: Mistake | None = None
) -> tuple[list[tuple[str, ...]], dict[str, str]]:
    """Choose the explanations with the fewest and likeliest mistakes. Returns their codes, and a hint for each code.

    `cut_short` is the mistake to name if an output stops too soon.
    """

    def unlikeliness(each: Explanation) -> tuple[int, int]:
        return len(each.variants) + each.is_cut_short, sum(variant.is_unlikely for variant in each.variants)

    named: dict[tuple[str, ...], dict[str, str]] = {}
    for each in keep_lowest(found, key=unlikeliness):
        hints = {cut_short.code: cut_short.hint} if cut_short and each.is_cut_short else {}
        hints |= hints_for(each.variants)
        named.setdefault(tuple(sorted(hints)), hints)
    best = list(named)[:_MAX_NAMED]
    return best, {code: hint for codes in reversed(best) for code, hint in named[codes].items()}
