"""Which known student a name means, when letter case or the Unicode form of an accent may differ."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable

from webapp.formats.problems import Refusal
from webapp.formats.words import listing


def earlier_spellings(names: Collection[str], known: Collection[str]) -> dict[str, str]:
    """For each of one download's names that is a known student's in another spelling, the known spelling.

    Two names in one download are never one student. Raises a Refusal if there is no telling who is meant.
    """
    unclaimed = _by_plain_form(name for name in known if name not in names)
    spellings = {}
    for form, new in _by_plain_form(name for name in names if name not in known).items():
        if not (earlier := unclaimed.get(form)):
            continue
        if len(new) > 1 or len(earlier) > 1:
            raise Refusal.because(
                f"This download has {_quoted(new)}, and the marks have {_quoted(earlier)}. There is no telling who "
                "is who. Give the work the name that it had before, or a clearly different one."
            )
        spellings[new[0]] = earlier[0]
    return spellings


def lookalikes(names: Iterable[str]) -> list[str]:
    """Each group of names that differ only in that way, in words."""
    return [_quoted(group) for group in _by_plain_form(names).values() if len(group) > 1]


def _by_plain_form(names: Iterable[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name in sorted(names):
        groups[unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())].append(name)
    return groups


def _quoted(names: list[str]) -> str:
    return listing([f"“{name}”" for name in names])
