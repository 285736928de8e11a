"""What the visitor is looking at on a run page. It lives in the address, not in the store."""

import unicodedata
from dataclasses import dataclass

from werkzeug.datastructures import MultiDict

from webapp.runs.store import Run
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Day
from webapp.web.gold.stored import computed

Choices = dict[str, int]


@dataclass(frozen=True, slots=True)
class View:
    """`choices` may hold the picked `dwarf` or `pot`, and a `dwarf_page` and a `pot_page`."""

    day: Day | None
    choices: Choices
    not_found: str

    @classmethod
    def read(cls, run: Run, fields: "MultiDict[str, str]", day: Day | None = None) -> "View":
        config = computed(run).schedule.config
        bounds = {"dwarf": len(config.dwarves), "pot": len(config.pots)}
        bounds |= {"dwarf_page": len(config.dwarves) + 1, "pot_page": len(config.pots) + 1}
        choices = {key: value for key, bound in bounds.items() if 0 <= (value := fields.get(key, -1, type=int)) < bound}
        sought = fields.get("find", "").strip()[:200]
        found = _find(config, sought) if sought else {}
        return cls(day, found or choices, "" if found else sought)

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


def _find(config: Config, sought: str) -> Choices:
    """A dwarf or a pot by name, whatever its case and accents; a whole name wins over part of one."""
    wanted = _plain(sought)
    named = [("dwarf", index, _plain(name)) for index, name in enumerate(config.dwarves)]
    for index, pot in enumerate(config.pots):
        named += [("pot", index, name) for name in (_plain(pot.name), f"pot {index}", str(index))]
    whole = next(({kind: index} for kind, index, name in named if name == wanted), None)
    return whole or next(({kind: index} for kind, index, name in named if wanted in name), {})


def _plain(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
