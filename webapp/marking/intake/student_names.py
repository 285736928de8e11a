"""Tell the names of files and folders that may be a person's from those, such as late.zip, that can't be."""

import re
import unicodedata
from pathlib import PureWindowsPath

from webapp.formats.archives import has_archive_name, without_archive_suffix
from webapp.marking.intake.course_systems import owner_in, user_name

_FOR_A_CLASS = r"late|class|(?:re)?submissions?|downloads?|students|work|repos|section|batch"
_FOR_CONTENT = r"test|out(?:put)?|report|transcript|console|config(?:uration)?|readme|world"
_FOR_ANYTHING = (
    r"week|lab|proj|project|assignment|homework|hw|part|pack|archive|file|folder|upload|result|input|data|note|main"
    r"|new|final|fixed|copy|other|pasted|text|entry|untitled|saved?|src|bin"
    r"|solution|attachment|code|source|program|java|python|attempt|version|example|sample"
    r"|gold[ _-]?fetcher|dwarf|dwarve|hatchery|(?:game[ _-]?of[ _-]?)?life"
)
_CLASS_WORD = re.compile(rf"(?<![a-z])(?:{_FOR_A_CLASS})(?![a-z])", re.IGNORECASE)
_PART_OF_A_CLASS = re.compile(r"(?:week|section|class|late)(?:[ _-]?\d{1,3}|[ _-][a-z])?", re.IGNORECASE)
_CONTENT_NAME = re.compile(rf"(?:{_FOR_CONTENT})(?:[ _-]?\d|\.)", re.IGNORECASE)
_COMMON_WORD = re.compile(
    rf"(?<![^\W_])(?:{_FOR_A_CLASS}|{_FOR_CONTENT}|{_FOR_ANYTHING})s?(?:[ _-]?\d{{1,3}})?(?![^\W_])|\(\d+\)"
)
_MAX_WORDS_IN_A_NAME = 6


def plain_form(name: str) -> str:
    """A name without differences of letter case or of the Unicode form of accents, for comparing."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())


def personal_words(name: str) -> list[str]:
    """The words of a name that may identify a person. "Ann late (2)" gives only "ann", and "Week 2" gives none."""
    return re.findall(r"[^\W_]+", _COMMON_WORD.sub(" ", plain_form(name)))


def spellings(name: str) -> set[frozenset[str]]:
    """The ways in which a name may be written in a file's name, each as a set of words without accents.

    "José Núñez" gives {jose, nunez}, {josenunez} and {nunezjose}, which is how Canvas writes it.
    """
    words = [re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)) for word in personal_words(name)]
    joined = ["".join(words[first:] + words[:first]) for first in range(min(len(words), _MAX_WORDS_IN_A_NAME))]
    return {frozenset(words), *(frozenset([word]) for word in joined)} if words else set()


def is_part_of_a_class(name: str) -> bool:
    """Whether a folder has a name such as "Section 2" or "late", which teachers give to a group of students."""
    return bool(_PART_OF_A_CLASS.fullmatch(name))


def is_named_for_its_content(name: str) -> bool:
    """Whether a file has a name such as out.csv or test1_report.csv."""
    return bool(_CONTENT_NAME.match(name))


def name_in_path(path: str) -> str:
    """The innermost part of a file's path that may be a person's name, without its extension. "" if there is none."""
    for depth, part in enumerate(reversed(PureWindowsPath(path).parts)):
        if owner := owner_in(part):
            return owner.student
        name = _stem(part) if depth == 0 else without_archive_suffix(part)
        if personal_words(name):
            return user_name(name) or name
    return ""


def guess_from_folders(upload: str, wrappers: list[str]) -> tuple[str, list[str]]:
    """Guess whose work an upload is, from its own name and the folders that wrap its files.

    Returns the likeliest name, and all that may be a person's, from the outside in.
    """
    stem = _stem(PureWindowsPath(upload).name)
    if student := user_name(stem):
        return student, [student]
    names = [user_name(name) or name for name in wrappers if _may_be_a_person(name)]
    if not names:
        unlikely = next((name for name in wrappers if not _CLASS_WORD.search(name)), stem)
        return (stem, [stem]) if _may_be_a_person(stem) else (unlikely, [])
    # Students name their archives. A folder on disk was named by the teacher.
    is_the_same_name = set(personal_words(names[0])) <= set(personal_words(stem))
    if has_archive_name(upload) and _may_be_a_person(stem) and not is_the_same_name:
        return names[0], [stem, *names]
    return names[0], list(dict.fromkeys(names))


def _may_be_a_person(name: str) -> bool:
    """Whether a name has a personal word, and no word such as "late" or "class"."""
    return bool(personal_words(name)) and not _CLASS_WORD.search(name)


def _stem(name: str) -> str:
    """A file's name without its extension, where .tar.gz counts as one."""
    return without_archive_suffix(name) if has_archive_name(name) else PureWindowsPath(name).stem
