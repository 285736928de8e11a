"""What a search has found, as the codes and hints of a result."""

from collections.abc import Sequence

from webapp.checking.mistakes import Mistake
from webapp.checking.search import Explanation

_MOST_NAMED = 4


def named(
    found: Sequence[Explanation], cut_short: Mistake | None = None
) -> tuple[list[tuple[str, ...]], dict[str, str]]:
    """Those with the fewest mistakes, and of these the likeliest. `cut_short` is the mistake of stopping too soon."""

    def unlikeliness(each: Explanation) -> tuple[int, int]:
        return len(each.ways) + each.is_cut_short, sum(way.is_unlikely for way in each.ways)

    least = min(map(unlikeliness, found), default=None)
    named: dict[tuple[str, ...], dict[str, str]] = {}
    for each in (each for each in found if unlikeliness(each) == least):
        hints = {cut_short.code: cut_short.hint} if cut_short and each.is_cut_short else {}
        for way in each.ways:
            hints[way.mistake.code] = f"{way.detail} {hints.get(way.mistake.code, way.mistake.hint)}".strip()
        named.setdefault(tuple(sorted(hints)), hints)
    best = list(named)[:_MOST_NAMED]
    return best, {code: hint for codes in reversed(best) for code, hint in named[codes].items()}
