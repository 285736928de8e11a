"""Read a list of people at the end of a line, such as "Staff: Ada, Bo (Modal Bass)" or "Hire whom? Ada, Bo"."""

import re
from typing import NamedTuple

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.lines import Line

_SPECIES = "\0"  # stands for a species' name, which could be taken for people's names
_LIST = re.compile(
    rf"(?P<head>.{{1,100}}?[?:>=)\[{{])(?P<items>(?>(?:[^\w{_SPECIES}]*+(?:[A-Z][a-z]++|{_SPECIES}|and|none))+))\W*"
)
_ITEM = re.compile(rf"[A-Z][a-z]+|{_SPECIES}")
_CANDIDATES = re.compile(r"(?i)availab|candida|applica|option|choose|you (?:can|may)")
_ABOUT_PEOPLE = words.STAFF, words.HIRING, words.DISMISSING, words.A_NAME
_NO_PERSON = *_ABOUT_PEOPLE, words.SPECIALTY


class NameList(NamedTuple):
    """The words before a list, and its people. Each has the species that follows their name, or None."""

    head: str
    people: dict[str, str | None]


def read_name_list(line: Line) -> NameList | None:
    """Read a line that ends with several people, or with one and their specialty. None for any other line."""
    text, species = line.text, iter(line.species)
    for mention in reversed(line.species):
        text = text[: mention.start] + _SPECIES + text[mention.end :]
    found = None if line.suppliers or line.names_a_supply else _LIST.fullmatch(text)
    if not found or _SPECIES in found["head"] or not any(each.search(found["head"]) for each in _ABOUT_PEOPLE):
        return None
    if _CANDIDATES.search(found["head"]):
        return None
    people: dict[str, str | None] = {}
    for item in _ITEM.findall(found["items"].replace("None", "")):
        if item == _SPECIES and people:
            people[[*people][-1]] = next(species).name
        elif item == _SPECIES or words.NO_NAME.fullmatch(item) or any(each.fullmatch(item) for each in _NO_PERSON):
            return None
        elif not re.search(rf"{item} [A-Z]|[a-z] (?<!and ){item}", found["items"]):
            people[item] = None
        else:  # with names of several words, we can't count the people
            return None
    return NameList(found["head"], people) if len(people) > 1 or any(people.values()) else None
