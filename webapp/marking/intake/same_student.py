"""Decide which known student each new submission belongs to. The class tables and `grade` both ask here."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple

from webapp.checking.records import Identity
from webapp.formats.archives import without_archive_suffix
from webapp.formats.problems import Refusal
from webapp.formats.words import listing
from webapp.marking.intake.student_names import name_in_path, personal_words, plain_form, spellings
from webapp.marking.intake.submissions import Submission

_MAX_CANDIDATES = 5
_DIGITS_OF_A_STUDENT_NUMBER = 3  # a shorter number may as well count attempts or parts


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
    """Get what identifies someone: their id, or else their name, or else their file's path inside its archive."""
    return who.id or who.student or re.sub(r"(?i)^.*?\.(?:zip|tar\.gz|tgz|tar)/", "", who.location)


class _Roster:
    """The known students, arranged for looking up the submissions of one download."""

    def __init__(self, known: Sequence[Identity], keys_in_download: set[str]) -> None:
        self.known, self.keys_in_download = known, keys_in_download
        self.keys = list(map(_key, known))
        self.has_students = any(each.student is not None for each in known)
        self.by_plain_key = defaultdict(list)
        self.by_word = defaultdict(list)  # each spelling of a name that has this word, with its student's position
        for position, who in enumerate(known):
            self.by_plain_key[plain_form(self.keys[position])].append(position)
            for spelling in spellings(who.student or "") | spellings(name_in_path(who.location)):
                for word in spelling:
                    self.by_word[word].append((spelling, position))

    def match(self, submission: Identity) -> Match:
        """Find the known students that one submission may belong to."""
        same = self._with_key(_key(submission))
        has_a_clear_name = self._has_a_clear_name(submission, same)
        if has_a_clear_name and len(same) == 1 and not _share_only_a_number(submission, self.known[same[0]]):
            return Match(True, same)
        candidates = list(dict.fromkeys([*same, *self._similar(submission)]))[:_MAX_CANDIDATES]
        return Match(has_a_clear_name and not candidates, candidates)

    def _has_a_clear_name(self, submission: Identity, same: list[int]) -> bool:
        """Whether a submission's key identifies one person. `same` lists the known students who have that key."""
        key, guesses = _key(submission), submission.possible_names
        if submission.student is None:  # among students' folders, a new loose file may be named for anything
            return bool(name_in_path(key)) and (bool(same) or not self.has_students)
        if guesses is None:
            return bool(submission.id or personal_words(submission.student))
        is_the_only_known_name = bool(same) and guesses[:1] == [key] and not any(map(self._with_key, guesses[1:]))
        return len(guesses) == 1 or is_the_only_known_name

    def _with_key(self, key: str) -> list[int]:
        """Find the known students with exactly this key, or else those with another spelling of it."""
        alike = self.by_plain_key.get(plain_form(key), [])
        exact = [position for position in alike if self.keys[position] == key]
        return exact or list(filter(self._is_missing_from_download, alike))

    def _similar(self, submission: Identity) -> list[int]:
        """Find the known students with a name like one of those in a submission's path.

        Two names are alike if one is a part of the other. Two people with different ids are never alike.
        """
        found = {
            position
            for ours in set().union(*map(spellings, _names_of(submission)))
            for word in ours
            for theirs, position in self.by_word.get(word, ())
            if (ours <= theirs or theirs <= ours) and not (submission.id and self.known[position].id)
        }
        return sorted(filter(self._is_missing_from_download, found))

    def _is_missing_from_download(self, position: int) -> bool:
        """Whether the download has no submission under this known student's own key."""
        return self.keys[position] not in self.keys_in_download


def _share_only_a_number(one: Identity, other: Identity) -> bool:
    """Whether the same key is a number that is an id for one person, but only a folder's name for the other."""
    return bool(one.id) != bool(other.id) and _key(one).isdigit() and len(_key(one)) < _DIGITS_OF_A_STUDENT_NUMBER


def _names_of(submission: Identity) -> list[str]:
    """List the names that may say whose a submission is: its own, and those of the folders around it and in it."""
    if submission.id:
        return [submission.student or ""]
    if submission.possible_names is not None:
        names = [*submission.possible_names, *map(name_in_path, submission.paths)]
    else:
        around = PureWindowsPath(submission.location).parent.name
        names = [submission.student or name_in_path(submission.location), without_archive_suffix(around)]
    return [*names, *(re.sub(r"(?<=[^\W\d_])\d$", "", name) for name in names)]  # bo2 may be bo's second try
