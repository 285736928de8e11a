"""The Jinja set-up that the pages and the stand-alone reports share."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, MemcachedBytecodeCache

from webapp.formats import amounts, words
from webapp.resources import STATIC, TEMPLATES


class _InMemory(dict[str, bytes]):
    """A dict with the `set` method that Jinja's bytecode cache expects of a memcached client."""

    def set(self, key: str, value: bytes, timeout: int | None = None) -> None:
        self[key] = value


# A process compiles each template once, however many apps and reports it makes.
OPTIONS: dict[str, Any] = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}
OPTIONS["bytecode_cache"] = MemcachedBytecodeCache(_InMemory())  # type: ignore[arg-type]
FILTERS: dict[str, Any] = {
    "counted": words.count,
    "listing": words.listing,
    "shorten": words.shorten,
    "figure": "{:,}".format,
    "pounds": amounts.pounds,
    "rounding_gap": amounts.rounding_gap,
    "price": amounts.price,
    "quantity": amounts.quantity,
    "percent": "{:.1%}".format,
}


def report_environment() -> Environment:
    """A Jinja environment for stand-alone HTML reports. It also loads stylesheets, which reports include."""
    environment = Environment(loader=FileSystemLoader([TEMPLATES, STATIC]), **OPTIONS)
    environment.filters.update(FILTERS)
    return environment
