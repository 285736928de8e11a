"""Decide which known student each new submission belongs to. The class tables and `grade` both ask here."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webapp.checking.records import Identity
from webapp.formats.problems import Refusal
from webapp.formats.words import listing
from webapp.marking.student_names import name_in_path, personal_words, plain_form
from webapp.marking.submissions import Submission

_MOST_CANDIDATES = 5


class Match(NamedTuple):
    """Whose a submission is. The `candidates` are positions among the known students.

    If it `is_sure`, there is one candidate, or none for a new student. Otherwise somebody must be asked.
    """

    is_sure: bool
    candidates: list[int]


def match_students(submissions: Sequence[Identity], known: Sequence[Identity]) -> list[Match]:
    """Match each submission of one download with the known students.

    A match is sure by the course system's id, by the same name, or for a loose file by the same path. Letter case and
    the Unicode form of accents may differ. Two submissions in one download are never surely the same student's.
    """
    roster = _Roster(known, set(map(_key, submissions)))
    matches = list(map(roster.match, submissions))
    # A new student is counted by their key, and a known one by their position.
    claims = [
        (match.candidates[0] if match.candidates else _key(each)) if match.is_sure else None
        for each, match in zip(submissions, matches, strict=True)
    ]
    times = Counter(claims)
    return [
        match._replace(is_sure=match.is_sure and times[claim] == 1)
        for match, claim in zip(matches, claims, strict=True)
    ]


def adopt_known_names(submissions: Sequence[Submission], known: Sequence[Identity]) -> list[str]:
    """Give each submission that is surely a known student's that student's name and id. Returns warnings to show.

    This is for commands, which can't ask. It raises a Refusal where a wrong guess would replace someone's work.
    """
    new = [each.identity() for each in submissions]
    warnings = []
    for submission, who, match in zip(submissions, new, match_students(new, known), strict=True):
        candidates = [known[position] for position in match.candidates]
        if match.is_sure and candidates and _key(candidates[0]) != _key(who):
            warnings.append(f"“{_key(who)}” is taken to be “{_key(candidates[0])}”, and replaces their work.")
            submission.student, submission.id = candidates[0].student, candidates[0].id
        elif not match.is_sure:
            _refuse_if_unclear(who, candidates, known)
            if candidates and _key(who) not in map(_key, known):
                others = listing([f"“{each.name}”" for each in candidates])
                warnings.append(f"“{who.name}” is added as a new student, beside {others}.")
    return warnings


def _refuse_if_unclear(who: Identity, candidates: list[Identity], known: Sequence[Identity]) -> None:
    """Raise a Refusal if late work has no clear person's name, or a name that may be either of two students'."""
    keys = [_key(each) for each in candidates]
    has_no_clear_name = who.possible_names is not None and len(who.possible_names) != 1
    if has_no_clear_name and any(_key(each) != _key(who) for each in known):
        raise Refusal.because(
            f"The name “{who.location}” doesn’t say whose work this is. Put the program directly in a folder with "
            "the student’s name, and give that folder."
        )
    if _key(who) not in keys and (alike := [f"“{key}”" for key in keys if plain_form(key) == plain_form(_key(who))]):
        raise Refusal.because(
            f"This download has “{_key(who)}”, and the marks have {listing(alike)}. There is no telling who "
            "is who. Give the work the name that it had before, or a clearly different one."
        )


def lookalikes(names: Iterable[str]) -> list[str]:
    """List in words each group of names that differ only in letter case or in the Unicode form of an accent."""
    groups = defaultdict(list)
    for name in sorted(names):
        groups[plain_form(name)].append(f"“{name}”")
    return [listing(group) for group in groups.values() if len(group) > 1]


def _key(who: Identity) -> str:
    """What identifies someone: their id, or else their name, or else the path of their file inside its archive."""
    return who.id or who.student or re.sub(r"(?i)^.*?\.(?:zip|tar\.gz|tgz|tar)/", "", who.location)


class _Roster:
    """The known students, arranged for looking up the submissions of one download."""

    def __init__(self, known: Sequence[Identity], keys_in_download: set[str]) -> None:
        self.known, self.keys_in_download = known, keys_in_download
        self.keys = list(map(_key, known))
        self.by_plain_key = defaultdict(list)
        for position, key in enumerate(self.keys):
            self.by_plain_key[plain_form(key)].append(position)
        self.words = [_words_of([each.student or "", name_in_path(each.location)]) for each in known]
        self.has_students = any(each.student is not None for each in known)

    def match(self, submission: Identity) -> Match:
        """Find the known students that one submission may belong to."""
        key, guesses = _key(submission), submission.possible_names
        same = self._with_key(key)
        if submission.student is None:
            names = [name_in_path(submission.location)]
            is_named = bool(name_in_path(key)) and (bool(same) or not self.has_students)
        elif guesses is None:
            names, is_named = [submission.student], bool(submission.id or personal_words(submission.student))
        else:
            names = [*guesses, *map(name_in_path, submission.paths)]
            is_outermost_and_known = same and guesses[:1] == [key] and not any(map(self._with_key, guesses[1:]))
            is_named = len(guesses) == 1 or bool(is_outermost_and_known)
            names = guesses if is_named else names
        if is_named and len(same) == 1:
            return Match(True, same)
        candidates = list(dict.fromkeys([*same, *self._similar(names, submission.id)]))[:_MOST_CANDIDATES]
        return Match(is_named and not candidates, candidates)

    def _with_key(self, key: str) -> list[int]:
        """The known students with exactly this key. Failing that, those with another spelling of it."""
        alike = self.by_plain_key.get(plain_form(key), [])
        return [position for position in alike if self.keys[position] == key] or list(filter(self._is_free, alike))

    def _similar(self, names: list[str], student_id: str) -> list[int]:
        """The known students whose name is a part of one of these names, or the other way round."""
        words = _words_of(names)
        return [
            position
            for position, theirs in enumerate(self.words)
            if self._is_free(position) and not (student_id and self.known[position].id)
            if any(one <= other or other <= one for one in words for other in theirs)
        ]

    def _is_free(self, position: int) -> bool:
        """Whether the download has no submission under this known student's own key."""
        return self.keys[position] not in self.keys_in_download


def _words_of(names: Iterable[str]) -> set[frozenset[str]]:
    """The personal words of each name that has any."""
    return set(filter(None, map(personal_words, names)))
