"""What the visitor is looking at on a run page. It lives in the address, not in the store."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Day

Choices = dict[str, int]

# Letters that are no accented form of another, as an English keyboard spells them.
_AS_TYPED = str.maketrans({"ð": "d", "đ": "d", "þ": "th", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l"})


@dataclass(frozen=True, slots=True)
class View:
    """`choices` may hold the picked `dwarf` or `pot`, and a `dwarf_page` and a `pot_page`."""

    day: Day | None
    choices: Choices
    search_text: str
    matches: int  # how many dwarves and pots the search has found
    match: int  # which of them is picked, from 1

    @classmethod
    def read(cls, config: Config, fields: Mapping[str, str], day: Day | None = None) -> "View":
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
        """Relative to the run's page."""
        return self.query(**changes) or "?"

    def query(self, **changes: int | None) -> str:
        chosen = {"day": self.day, **self.choices, **changes}
        query = "&".join([f"{key}={value}" for key, value in chosen.items() if value is not None])
        return f"?{query}" if query else ""

    def picking(self, kind: str) -> str:
        """The address that picks a dwarf or a pot, all but its number."""
        others = self.query(dwarf=None, pot=None)
        return f"{others}{'&' if others else '?'}{kind}="


def _find(config: Config, search_text: str) -> list[tuple[str, int]]:
    """Dwarves and pots by name, whatever its case and accents. Whole names come before parts of names."""
    wanted = _normalize(search_text)
    named = [("dwarf", index, _normalize(name)) for index, name in enumerate(config.dwarves)]
    for index, pot in enumerate(config.pots):
        named += [("pot", index, name) for name in (_normalize(pot.name), f"pot {index}", str(index))]
    whole = [(kind, index) for kind, index, name in named if name == wanted]
    return list(dict.fromkeys(whole + [(kind, index) for kind, index, name in named if wanted in name]))


def _normalize(text: str) -> str:
    letters = (char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
    return "".join(letters).translate(_AS_TYPED).replace("dh", "d")
