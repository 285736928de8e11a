"""Read and write Gold Fetchers configs as TOML."""

from collections.abc import Mapping
from itertools import starmap
from typing import Any

import tomli_w

from webapp.formats.toml import TomlDocument
from webapp.simulations.gold.config import Config, make_config
from webapp.simulations.gold.manual_play import refuse_if_dismissed_while_away, replay_past
from webapp.simulations.gold.rules import FURTHER_RULES


def read_toml(text: str, rules: Mapping[str, object]) -> Config:
    """Parse a config in TOML, or raise a Refusal. The values in `rules` override the file's."""
    document = TomlDocument(text)
    config = make_config(
        {**document.values, **rules}, lambda path: None if path[0] in rules else document.line_of(path)
    )
    if any(change.let_go for change in config.changes):
        company, _ = replay_past(config, max(change.day for change in config.changes))
        refuse_if_dismissed_while_away(company, document.line_of)
    return config


def write_toml(draft: Mapping[str, Any]) -> str:
    """Format a config's values as TOML, with one dwarf or pot on each line. The values need not be valid."""
    settings = {
        key: value
        for key, value in draft.items()
        if key not in ("dwarves", "pots", "changes") and value not in ("", FURTHER_RULES.get(key, ""))
    }
    dwarves = "".join(f"    {_pair('name', name).removeprefix('name = ')},\n" for name in draft["dwarves"])
    pots = "".join(f"    {_table(pot)},\n" for pot in draft["pots"])
    changes = "".join(
        f"\n[[changes]]\n{''.join(starmap(_line, change.items()))}" for change in draft.get("changes", ())
    )
    return f"{tomli_w.dumps(settings)}\ndwarves = [\n{dwarves}]\n\npots = [\n{pots}]\n{changes}"


def _table(pot: Mapping[str, object]) -> str:
    """Format a pot as a TOML inline table, leaving out empty values."""
    return "{ " + ", ".join(_pair(key, value) for key, value in pot.items() if value != "") + " }"


def _line(key: str, value: Any) -> str:
    """Format one field of a change as a line of TOML."""
    return f"pots = [{', '.join(map(_table, value))}]\n" if key == "pots" else f"{_pair(key, value)}\n"


def _pair(key: str, value: object) -> str:
    """Format a key and its value as TOML, without a line break."""
    return tomli_w.dumps({key: value}).rstrip("\n")
