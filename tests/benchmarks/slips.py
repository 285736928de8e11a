"""Mechanical one-line slips in any Java or Python source. Some don't compile; whoever builds them drops those."""

import re
from itertools import pairwise
from typing import NamedTuple

QUOTED = r'''"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''
JAVA_TEXT = re.compile(rf"(?P<comment>//[^\n]*|/\*.*?\*/)|{QUOTED}", re.DOTALL)
PYTHON_TEXT = re.compile(rf"(?P<comment>#[^\n]*)|'''(?:\\.|[^\\])*?'''|{QUOTED}", re.DOTALL)
TOKEN = re.compile(r"\d+\.\d+|not\b *|\w+|->|<<=?|>>>?=?|\+\+|--|&&|\|\||[-+*/%<>=!]=|\S")
NO_SIMPLE_STATEMENT = re.compile(r"""(import|from|package|for|while|if|else|elif|case|default)\b|[@}]|"+$""")

OPERATORS = {
    "<": ["<=", ">", ">="],
    "<=": ["<", "==", ">=", ">"],
    ">": [">=", "<", "<="],
    ">=": [">", "==", "<=", "<"],
    "==": ["<=", ">=", "!="],
    "!=": ["<", ">", "=="],
    "+": ["-"],
    "-": ["+"],
    "+=": ["-=", "="],
    "-=": ["+=", "="],
}
JAVA_TOKENS = OPERATORS | {
    "true": ["false"],
    "false": ["true"],
    "&&": ["||"],
    "||": ["&&"],
    "!": [""],
    "++": ["--"],
    "--": ["++"],
}
PYTHON_TOKENS = OPERATORS | {"True": ["False"], "False": ["True"], "and": ["or"], "or": ["and"], "not": [""]}


class Slip(NamedTuple):
    cause: str
    source: str


def slips(file_name, source):
    """Every slip of one file, whose name tells its language."""
    is_java = file_name.endswith(".java")
    lines = source.split("\n")
    code = masked(source, is_java).split("\n")

    def slip(first, count, new_lines):
        old, new = (" / ".join(line.strip() for line in part) for part in (lines[first : first + count], new_lines))
        changed = [*lines[:first], *new_lines, *lines[first + count :]]
        return Slip(f"{file_name}:{first + 1}: `{old}` -> `{new}`", "\n".join(changed))

    statements = list(one_line_statements(code, is_java))
    for index in statements:
        yield slip(index, 1, ["" if is_java else indent(lines[index]) + "pass"])
    for first, second in pairwise(statements):
        between = slice(first + 1, second)
        adjacent = not "".join(code[between]).strip() and indent(lines[first]) == indent(lines[second])
        if adjacent and lines[first] != lines[second]:
            yield slip(first, second - first + 1, [lines[second], *lines[between], lines[first]])
    for index, line in enumerate(lines):
        for token in TOKEN.finditer(code[index]):
            for replacement in replacements(token[0].strip(), is_java):
                yield slip(index, 1, [line[: token.start()] + replacement + line[token.end() :]])


def masked(source, is_java):
    """The source at its own length, with spaces for comments and quote marks for string literals."""

    def mask(text):
        return re.sub(r"[^\n]", " " if text["comment"] else '"', text[0])

    return (JAVA_TEXT if is_java else PYTHON_TEXT).sub(mask, source)


def one_line_statements(code, is_java):
    """The indexes of the masked lines that hold a whole simple statement."""
    open_brackets = 0
    continued = False
    for index, line in enumerate(code):
        text = line.strip()
        if not text:
            continue
        starts = not continued
        open_brackets += sum(map(text.count, "([" if is_java else "([{"))
        open_brackets -= sum(map(text.count, ")]" if is_java else ")]}"))
        if is_java:
            continued = open_brackets > 0 or not (text.endswith((";", "{", "}", ":")) or text.startswith("@"))
            ends = text.endswith(";")
        else:
            continued = open_brackets > 0 or text.endswith("\\")
            ends = not text.endswith(":") and text != "pass"
        if starts and ends and not continued and not NO_SIMPLE_STATEMENT.match(text):
            yield index


def replacements(token, is_java):
    if token.isdecimal():
        return [str(int(token) - 1), str(int(token) + 1)]
    return (JAVA_TOKENS if is_java else PYTHON_TOKENS).get(token, [])


def indent(line):
    return line[: len(line) - len(line.lstrip())]
