"""What the visitor is looking at on a run's page. This is kept in the URL, and is not stored."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Day

Choices = dict[str, int]

# How people type the letters that are not on an English keyboard and are not just accented letters.
_AS_TYPED = str.maketrans({"ð": "d", "đ": "d", "þ": "th", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l"})


@dataclass(frozen=True, slots=True)
class View:
    """The day that the visitor is looking at, the visitor's choices, and any search.

    `choices` may hold the picked `dwarf` or `pot`, and a `dwarf_page` and a `pot_page`.
    """

    day: Day | None
    choices: Choices
    search_text: str
    matches: int  # how many dwarves and pots the search has found
    match: int  # which of them is picked, from 1

    @classmethod
    def read(cls, config: Config, fields: Mapping[str, str], day: Day | None = None) -> "View":
        """Build a view from a query or form, ignoring invalid values. A search in the field `find` picks its match."""
        bounds = {"dwarf": len(config.dwarves), "pot": len(config.pots)}
        bounds |= {"dwarf_page": len(config.dwarves) + 1, "pot_page": len(config.pots) + 1}
        given = {key: int(fields[key]) for key in bounds if key in fields and re.fullmatch("[0-9]{1,9}", fields[key])}
        choices = {key: value for key, value in given.items() if value < bounds[key]}
        search_text = fields.get("find", "").strip()[:200]
        found = _find(config, search_text) if search_text else []
        if not found:
            return cls(day, choices, search_text, 0, 0)
        # Searching again goes on to the match after the one that is picked.
        place = next((at + 1 for at, match in enumerate(found) if match in choices.items()), 0) % len(found)
        return cls(day, dict([found[place]]), search_text, len(found), place + 1)

    def url(self, **changes: int | None) -> str:
        """The relative URL of this view with some values changed. A value of None is left out."""
        return self.query(**changes) or "?"

    def query(self, **changes: int | None) -> str:
        """The query string of this view with some values changed, or an empty string if it has no values."""
        chosen = {"day": self.day, **self.choices, **changes}
        query = "&".join([f"{key}={value}" for key, value in chosen.items() if value is not None])
        return f"?{query}" if query else ""

    def picking(self, kind: str) -> str:
        """The start of a URL that picks a "dwarf" or a "pot". The caller appends the number."""
        others = self.query(dwarf=None, pot=None)
        return f"{others}{'&' if others else '?'}{kind}="


def _find(config: Config, search_text: str) -> list[tuple[str, int]]:
    """Find the dwarves and pots whose names contain the text, ignoring case and accents. Exact matches come first."""
    wanted = _normalize(search_text)
    named = [("dwarf", index, _normalize(name)) for index, name in enumerate(config.dwarves)]
    for index, pot in enumerate(config.pots):
        named += [("pot", index, name) for name in (_normalize(pot.name), f"pot {index}", str(index))]
    whole = [(kind, index) for kind, index, name in named if name == wanted]
    return list(dict.fromkeys(whole + [(kind, index) for kind, index, name in named if wanted in name]))


def _normalize(text: str) -> str:
    """Convert text to lower case without accents or special letters, so that names can be compared in a search."""
    letters = (char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
    return "".join(letters).translate(_AS_TYPED).replace("dh", "d")
