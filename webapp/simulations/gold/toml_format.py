"""Gold Fetchers configs as TOML."""

from collections.abc import Mapping
from typing import Any

import tomli_w

from webapp.formats.toml import TomlDocument
from webapp.simulations.gold.config import Config, make_config


def read_toml(text: str, rules: Mapping[str, object]) -> Config:
    document = TomlDocument(text)
    return make_config({**document.values, **rules}, lambda path: None if path[0] in rules else document.line_of(path))


def write_toml(draft: Mapping[str, Any]) -> str:
    """A config, valid or not yet, with one dwarf and one pot a line."""
    settings = {key: value for key, value in draft.items() if key not in ("dwarves", "pots") and value != ""}
    dwarves = "".join(f"    {_pair('name', name).removeprefix('name = ')},\n" for name in draft["dwarves"])
    pots = "".join(
        "    { " + ", ".join(_pair(key, value) for key, value in pot.items() if value != "") + " },\n"
        for pot in draft["pots"]
    )
    return f"{tomli_w.dumps(settings)}\ndwarves = [\n{dwarves}]\n\npots = [\n{pots}]\n"


def _pair(key: str, value: object) -> str:
    return tomli_w.dumps({key: value}).rstrip("\n")
