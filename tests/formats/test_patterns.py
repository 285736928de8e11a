"""Our regular expressions match alike on every Python that we support."""

import ast
import re
from fractions import Fraction
from pathlib import Path

import pytest

import webapp
from webapp.exercises.hatchery.reading.closing_cash import read_closing_cash

# Before Python 3.11.5, a possessive repeat of a group keeps the characters of a repetition that failed halfway.
POSSESSIVE_GROUP = re.compile(r"(?<!\\)(?:\\\\)*\)(?:[*+?]|\{[\d,]+\})\+")


def strings_in(source):
    """A value in an f-string counts as a group, as it may be one."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.JoinedStr):
            yield "".join(part.value if isinstance(part, ast.Constant) else "()" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
            yield node.value if isinstance(node.value, str) else node.value.decode("latin-1")


def possessive_groups(source):
    return [text for text in strings_in(source) if POSSESSIVE_GROUP.search(text)]


@pytest.mark.parametrize(
    ("source", "is_found"),
    [
        (r'r"(?:a|-(?= ))*+"', True),
        (r'rb"(ab){1,3}+"', True),
        (r'rf"{NUMBER}++"', True),
        (r'r"(?>(?:ab)*)"', False),
        (r'r"\d++\)*+"', False),
    ],
)
def test_the_guard_finds_a_possessive_group(source, is_found):
    assert bool(possessive_groups(source)) == is_found


def test_a_minus_that_could_be_a_dash_is_kept():
    [figure] = read_closing_cash("Quarter 1\nCash -£500.25\n", 1, Fraction(10_000), len)
    assert figure.cash == Fraction("-500.25")


def test_no_pattern_repeats_a_group_possessively():
    sources = Path(webapp.__file__).parent.rglob("*.py")
    found = {str(path): possessive_groups(path.read_text("utf-8")) for path in sources}
    assert {name: texts for name, texts in found.items() if texts} == {}, "Write (?>(?:…)*) instead of (?:…)*+"
