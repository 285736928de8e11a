"""Write and read the file that a run is exported as."""

import json
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Annotated, Any

from pydantic import BaseModel, Field

from webapp.formats import fields, kinds
from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.storage import upgrades
from webapp.storage.upgrades import Export

MAX_EXPORT_BYTES = 64 * MEGABYTE

_FORMAT = "goldfetchers-run"
_MAX_VALUES = 1_000_000  # counted before parsing, as each takes far more memory than text


class _Content(BaseModel):
    """The fields of an export file that describe the run."""

    simulation: str
    title: Annotated[str, fields.name("a title")]
    config: dict[str, Any]
    seed: Annotated[int, fields.number("a seed", 0, 2**63 - 1)]
    state: dict[str, Any]
    parts: list[tuple[str, Annotated[int, Field(ge=0, lt=2**31)], str]]


def write_export(run: Export) -> str:
    """Format a run as the JSON of an export file. The seed is a string, as many JSON tools round long numbers."""
    parts = [[kind, number, b64encode(data).decode()] for (kind, number), data in sorted(run.parts.items())]
    content = run._asdict() | {"seed": str(run.seed), "parts": parts}
    head = {"format": _FORMAT, "version": upgrades.FORMAT_VERSION, "sha256": _digest(content)}
    return json.dumps(head | content, ensure_ascii=False, separators=(",", ":")) + "\n"


def read_export(text: str) -> Export:
    """Parse an export file, and upgrade the run to the current format. Its simulation must still validate it.

    Raises a Refusal for a file that is no export or is damaged, and ValueError for a malformed field.
    """
    with kinds.expecting(kinds.EXPORT, text):
        return _read(text)


def _read(text: str) -> Export:
    """Parse the JSON of an export, and verify its format, version and checksum."""
    if sum(map(text.count, ",[{")) > _MAX_VALUES:
        raise Refusal.because(f"The file has more than {_MAX_VALUES:,} values, which no exported run has.")
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        if _FORMAT not in text[:1_000]:
            raise Refusal.because("This is not an exported run: it isn’t JSON.") from None
        raise Refusal.because("The file is damaged or cut short.", getattr(error, "lineno", None)) from None
    if not isinstance(found, dict) or found.pop("format", None) != _FORMAT:
        raise Refusal.because("This JSON is not an exported run. Make one with “Export” in a run’s Share menu.")
    version, digest = found.pop("version", None), found.pop("sha256", None)
    if type(version) is int and version > upgrades.FORMAT_VERSION:
        raise Refusal.because("This run was exported by a newer Gold Fetchers. Upgrade this one to import it.")
    if type(version) is not int or version < 1 or digest != _digest(found):
        raise Refusal.because("The file is damaged: it has been changed since it was exported.")
    content = _Content.model_validate(found)
    parts = {(kind, number): b64decode(data, validate=True) for kind, number, data in content.parts}
    return upgrades.upgraded(Export(**dict(content))._replace(parts=parts), version)


def _digest(content: dict[str, Any]) -> str:
    """The SHA-256 of an export's content. It doesn't depend on spacing or on the order of keys."""
    return sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
