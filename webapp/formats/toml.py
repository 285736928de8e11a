"""Read TOML with what `tomllib` lacks: limits on size, keys in any letter case, and the line of every value."""

import re
import tomllib
from collections import Counter, deque
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from webapp.formats.problems import FieldPath, Refusal, describe
from webapp.formats.values import SPACES

MAX_DEPTH = 8
MAX_TOKENS = 100_000
MAX_VALUE_LENGTH = 1_000

_UP_TO_LIMIT = f"{{0,{MAX_VALUE_LENGTH}}}"
_TOKEN = re.compile(
    rf"""[{SPACES}]*(?:
        (?P<comment>\#[^\n]*|\Z)
      | (?P<string>\"\"\"(?:[^\\]|\\.){_UP_TO_LIMIT}?"{{3,5}} | '''.{_UP_TO_LIMIT}?'{{3,5}}
                 | "(?!"")(?:[^"\\\n]|\\.){_UP_TO_LIMIT}" | '(?!'')[^'\n]{_UP_TO_LIMIT}')
      | (?P<mark>[\[\]{{}}=,.])
      | (?P<bare>[^{SPACES}\[\]{{}}=,.\#"']+)
      | (?P<unclosed>.)
    )""",
    re.VERBOSE | re.DOTALL,
)
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")


class _Token(NamedTuple):
    """A word, string or punctuation mark of a TOML file. `spaced` says whether white space comes before it."""

    text: str
    line: int
    spaced: bool


class TomlDocument:
    """A parsed TOML file. In `values`, every key is in lower case."""

    def __init__(self, text: str) -> None:
        self._tokens = list(_scan(text))
        self.values: dict[str, Any] = self._lower_keys(_parse(self._tokens), ())

    def line_of(self, path: FieldPath) -> int:
        """The line number of the value at `path`. If the value is missing, that of the table that should hold it."""
        path = tuple(step.lower() if isinstance(step, str) else step for step in path)
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)

    @cached_property
    def _lines(self) -> dict[FieldPath, int]:
        """The line number of every key and list item, by its path."""
        return _Locator(self._tokens).lines

    def _lower_keys(self, value: Any, path: FieldPath) -> Any:
        """Copy the value with all keys in lower case. Two keys that differ only in case are refused."""
        if isinstance(value, list):
            return [self._lower_keys(item, (*path, index)) for index, item in enumerate(value)]
        if not isinstance(value, dict):
            return value
        table = {}
        for key, item in value.items():
            place = (*path, key.lower())
            if key.lower() in table:
                raise Refusal.because(f"The key {describe(key)} is given twice.", self.line_of(place))
            table[key.lower()] = self._lower_keys(item, place)
        return table


def _scan(text: str) -> Iterator[_Token]:
    """Split TOML text into tokens, and refuse anything that would make `tomllib` slow or overflow its stack."""
    line, counted, depth, dots = 1, 0, 0, 0
    for count, match in enumerate(_TOKEN.finditer(text)):
        kind = match.lastgroup or 0
        token, start = match[kind], match.start(kind)
        line += text.count("\n", counted, start)
        counted = start
        if count > MAX_TOKENS:
            raise Refusal.because(f"The file has more than {MAX_TOKENS:,} words, marks and comments.", line)
        if kind == "comment":
            continue
        if kind == "unclosed":
            raise Refusal.because(f"A quote is not closed within {MAX_VALUE_LENGTH:,} characters.", line)
        if kind == "bare" and token[0] in "“”„‘’":
            raise Refusal.because('Expected straight quotes ("), found curly ones.', line)
        if kind == "bare" and len(token) > MAX_VALUE_LENGTH:
            raise Refusal.because(f"A value is longer than {MAX_VALUE_LENGTH:,} characters.", line)
        if kind == "mark":
            depth = max(0, depth + (token in "[{") - (token in "]}"))
            dots = dots + 1 if token == "." else 0
            if max(depth, dots) > MAX_DEPTH:
                raise Refusal.because(f"Lists or tables are nested more than {MAX_DEPTH} deep.", line)
        yield _Token(token, line, spaced=start > match.start())


def _parse(tokens: list[_Token]) -> dict[str, Any]:
    """Join the tokens into clean TOML and parse that. So odd spaces, comments and blank lines don't matter."""
    pieces: list[str] = []
    source_lines: list[int] = []
    for text, line, spaced in tokens:
        starts_line = not source_lines or line > source_lines[-1]
        pieces.append(("\n" if starts_line else " " if spaced else "") + text)
        source_lines.extend(range(line + (not starts_line), line + text.count("\n") + 1))
    plain = "".join(pieces)[1:]
    try:
        return tomllib.loads(plain)
    except tomllib.TOMLDecodeError as error:
        position = _POSITION.search(str(error))
        row = int(position[1]) - 1 if position and position[1] else -1
        cause = _POSITION.sub("", str(error))[:120]
        found = describe(plain.split("\n")[row].strip())
        raise Refusal.because(f"This is not valid TOML ({cause}): {found}.", source_lines[row]) from None


class _Locator:
    """Walks through the tokens of a valid document, and records the line of each key and list item."""

    def __init__(self, tokens: list[_Token]) -> None:
        self.lines: dict[FieldPath, int] = {}
        self._rest = deque(tokens)
        self._table_counts: Counter[FieldPath] = Counter()
        table: FieldPath = ()
        while self._rest:
            if self._rest[0].text == "[":
                table = self._header()
            else:
                self._value(self._key(table, until="="))

    def _take(self, mark: str) -> bool:
        """Consume the next token if it is `mark`, and return whether it was."""
        found = self._rest[0].text == mark
        if found:
            self._rest.popleft()
        return found

    def _header(self) -> FieldPath:
        """Consume a [table] or [[table]] header, and return its path."""
        line = self._rest.popleft().line
        repeats = self._take("[")
        path = self._key((), until="]")
        if repeats:
            self._take("]")
            self._table_counts[path] += 1
            path = (*path, self._table_counts[path] - 1)
        self.lines[path] = line
        return path

    def _key(self, path: FieldPath, until: str) -> FieldPath:
        """Consume a dotted key up to the token `until`, and return `path` with the key's parts added."""
        while (token := self._rest.popleft()).text != until:
            if token.text != ".":
                path = (*path, token.text.strip("\"'").lower())
                self.lines.setdefault(path, token.line)
        return path

    def _value(self, path: FieldPath) -> None:
        """Consume one value, and record its line and the lines of all that it holds."""
        first = self._rest.popleft()
        self.lines[path] = first.line
        if first.text == "[":
            index = 0
            while not self._take("]"):
                self._value((*path, index))
                index += self._take(",")
        elif first.text == "{":
            while not self._take("}"):
                self._value(self._key(path, until="="))
                self._take(",")
        else:  # floats and dates are several tokens
            while self._rest and self._rest[0].line == first.line and self._rest[0].text not in ",]}":
                self._rest.popleft()
