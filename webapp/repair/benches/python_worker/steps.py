"""Rewrites a source so that its loops count their steps. Working on the text is twice as quick as on a syntax tree."""

import re
from types import CodeType

STEP = "__step__"  # a built-in function that takes a step, and returns True
COUNTED = "__counted__"  # a built-in function that wraps an iterable, so that each item takes a step

_SHORT_STRING = r""""(?>(?:[^"\\\n]|\\.)*)"|'(?>(?:[^'\\\n]|\\.)*)'"""
_LONG_STRING = r'"""(?>(?:[^"\\]|\\.|"(?!""))*)"""' + r"|'''(?>(?:[^'\\]|\\.|'(?!''))*)'''"
_ITERABLE = rf"""(?>(?:{_SHORT_STRING}|[^:#"'\n]|:(?![ \t\r]*+[#\n]))+)"""
_LOOP_OR_NOT_CODE = re.compile(
    rf"""\#[^\n]*+|{_LONG_STRING}|{_SHORT_STRING}
    |\n[ \t]*+(?:(?P<while>while\b)(?![ \t]*+\w++[ \t]*+:=)|for\b[^\n]{{1,80}}?\bin\b(?P<iterable>{_ITERABLE})(?=:))""",
    re.DOTALL | re.VERBOSE,
)


def compile_with_steps(data: bytes, path: str, flags: int = 0) -> CodeType:
    """Compile a source in UTF-8. Its line numbers stay. A loop of an unusual form is left to the limit on time."""
    text = data.decode()
    counting = _LOOP_OR_NOT_CODE.sub(_with_step, f"\n{text}")[1:]
    try:
        code: CodeType = compile(counting, path, "exec", flags, dont_inherit=True)
    except SyntaxError:
        if counting == text:
            raise
        code = compile(text, path, "exec", flags, dont_inherit=True)
    return code


def _with_step(found: re.Match[str]) -> str:
    """Rewrite the first line of a loop. Strings, comments and the last lines of comprehensions stay as they are."""
    if found["while"]:
        return f"{found[0]} {STEP}() and "
    if (items := found["iterable"]) and sum(map(items.count, "([{")) == sum(map(items.count, ")]}")):
        return f"{found[0].removesuffix(items)} {COUNTED}(({items}))" if items.strip() else found[0]
    return found[0]
