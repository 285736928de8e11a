"""Read a config in the course's format or in TOML. The content decides which, not the file's name."""

import re
from collections.abc import Mapping

from webapp.formats import kinds
from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.course_format import MAX_TITLE_LINES, Line, content_lines, read_course_format
from webapp.simulations.gold.toml_format import read_toml

_TOML_LINE = re.compile(r"""(?!sep=)[\w"'][\w\s"'.-]*=|\[""", re.IGNORECASE)


def read_config(text: str, rules: Mapping[str, object] | None = None) -> Config:
    """Parse a config's text in either format, or raise a Refusal. The values in `rules` override the file's."""
    with kinds.expecting(kinds.GOLD_CONFIG, text):
        opening = content_lines(text, most=MAX_TITLE_LINES + 2)
        if opening and opening[0].text.startswith("{"):
            message = "Expected the course's format or TOML, found what looks like JSON."
            raise Refusal.because(message, opening[0].number)
        read = read_toml if _is_toml(opening) else read_course_format
        return read(text, rules or {})


def _is_toml(opening: list[Line]) -> bool:
    """Whether a file with these first lines is TOML rather than the course's format."""
    for line, following in zip(opening, [*opening[1:], None], strict=False):
        if line.is_number:
            return False
        is_title = following is not None and following.is_number and not line.text.endswith("[")
        if _TOML_LINE.match(line.text) and not is_title:
            return True
    return False
