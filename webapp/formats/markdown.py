"""Put a user's text into Markdown so that it stays text, and turn Markdown into HTML."""

import re

from markdown_it import MarkdownIt
from markupsafe import Markup

_SIGNS = re.compile(r"[\\`*_\[\]<>&|#~$]|^[-+=]|(?<=\d)[.)](?= |$)")  # what may start markup, also at a line's start
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def as_text(value: object) -> str:
    """Escape a value, and put it on one line. A `Markup` is already Markdown, and stays as it is."""
    return value if isinstance(value, Markup) else _SIGNS.sub(r"\\\g<0>", re.sub(r"\s+", " ", str(value)))


def code(value: object) -> Markup:
    """Show a value as code inside a line. Don't use it for a user's text in a table, where a | would end the cell."""
    text = " ".join(str(value).splitlines())
    ticks, space = _more_backticks_than(text, least=1), " " if "`" in text else ""
    return Markup(f"{ticks}{space}{text}{space}{ticks}")


def block(text: str, language: str = "text") -> Markup:
    """Show lines exactly as they are, in a block of code."""
    fence, lines = _more_backticks_than(text, least=3), text.removesuffix("\n")
    return Markup(f"{fence}{language}\n{lines}\n{fence}")


def to_html(markdown: str) -> Markup:
    """Render Markdown with tables. Any HTML in it is shown as text, and no picture is loaded."""
    tokens = _PARSER.parse(markdown)
    for token in tokens:
        if alignment := token.attrs.pop("style", None):  # our pages allow no inline styles
            token.attrSet("class", str(alignment).removeprefix("text-align:"))
        if token.type == "table_open":  # a wide table scrolls, also by keyboard
            token.attrSet("tabindex", 0)
    return Markup(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def _more_backticks_than(text: str, least: int) -> str:
    """A row of backticks that is longer than any in the text."""
    return "`" * max([least, *(len(row) + 1 for row in re.findall("`+", text))])
