"""The Jinja set-up that the pages and the stand-alone reports share."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, MemcachedBytecodeCache, StrictUndefined

from webapp.formats import amounts, markdown, words
from webapp.quick_jinja import QuickJinja
from webapp.resources import STATIC, TEMPLATES


class _InMemory(dict[str, bytes]):
    """A dict with the `set` method that Jinja's bytecode cache expects of a memcached client."""

    def set(self, key: str, value: bytes, timeout: int | None = None) -> None:
        self[key] = value


OPTIONS: dict[str, Any] = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True, "extensions": [QuickJinja]}
# A process compiles each template once, however many apps and reports it makes.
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


def render_markdown(template: str, **values: object) -> str:
    """Render a Markdown template. Each value stays text, unless it goes through `code`, `block` or `safe`."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        finalize=markdown.as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        bytecode_cache=OPTIONS["bytecode_cache"],
    )
    environment.filters.update(FILTERS, code=markdown.code, block=markdown.block)
    return environment.get_template(template).render(values)


def render_folder(folder: str, **values: object) -> dict[str, str]:
    """Read the Java and Python files below a folder of templates, by their paths in it.

    A file whose name also ends in .jinja is rendered with the values. They are not escaped.
    """
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    files = {}
    for path in sorted((TEMPLATES / folder).rglob("*.*")):
        if path.suffix in (".java", ".py", ".jinja"):
            name, text = path.relative_to(TEMPLATES / folder).as_posix(), path.read_text("utf-8")
            is_template = path.suffix == ".jinja"
            files[name.removesuffix(".jinja")] = environment.from_string(text).render(values) if is_template else text
    return files


def report_environment() -> Environment:
    """A Jinja environment for stand-alone HTML reports. It also loads stylesheets, which reports include."""
    environment = Environment(loader=FileSystemLoader([TEMPLATES, STATIC]), **OPTIONS)
    environment.filters.update(FILTERS)
    return environment
