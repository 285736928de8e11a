"""Reduce a program to what a disguise leaves alone: its tokens, without names, comments, texts and layout."""

from array import array
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename, get_lexer_by_name
from pygments.token import Comment, Keyword, Name, String, is_token_subtype

from webapp.marking.pages.student_texts import is_readme

PHRASE = 6  # so many tokens in a row make a phrase, the smallest thing that can match
MAX_CHARACTERS = 200_000  # of one program; more is a library that was handed in with it
_OPTIONAL = {"", "{", "}", ";", "\\", "public", "protected", "private", "static", "final", "const"}
_IMPORTS = {"import", "from", "package", "using"}


class _Token(NamedTuple):
    """One word or sign of a source."""

    text: str
    is_name: bool
    line: int  # from 1


class Program:
    """The sources of one program. Each token has a file, a line, and a hash of the phrase that starts there."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts: dict[str, str] = {}
        self.paths: list[str] = []
        tokens: list[_Token] = []
        room = MAX_CHARACTERS
        for path in sorted(texts, key=lambda path: (path.count("/"), path)):
            if len(texts[path]) <= room and not is_readme(path):
                self.texts[path] = texts[path].replace("\r\n", "\n").replace("\r", "\n")
                room -= len(texts[path])
                tokens += _simplified(_tokens(path, self.texts[path]))
                self.paths += [path] * (len(tokens) - len(self.paths))
        self.lines = array("I", (token.line for token in tokens))
        self.phrases = array("q", _phrases(tokens))

    def covered_by(self, phrases: Container[int]) -> set[int]:
        """The positions of the tokens that are part of one of these phrases."""
        starts = [start for start, phrase in enumerate(self.phrases) if phrase in phrases]
        return {position for start in starts for position in range(start, start + PHRASE)}

    def language_at(self, positions: set[int]) -> str:
        """The language of most of these tokens."""
        endings = Counter(self.paths[position].rpartition(".")[2] for position in positions)
        return _lexer(max(endings, key=endings.__getitem__)).name


@cache
def _lexer(ending: str) -> Lexer:
    """Look a lexer up, which is slow. C++'s also reads C, and finds the words and signs of an unknown language."""
    found = None if ending in ("c", "h", "txt") else find_lexer_class_for_filename(f"name.{ending}")
    return found() if found else get_lexer_by_name("c++")


def _tokens(path: str, source: str) -> Iterator[_Token]:
    """Split a source into tokens. Comments, imports and optional words are left out, and all texts look the same."""
    lexer = _lexer(path.rpartition(".")[2])
    line, import_line, previous = 1, 0, ""
    for _, kind, written in lexer.get_tokens_unprocessed(source + "\n"):
        text = written.strip()
        if text and not is_token_subtype(kind, Comment) and not is_token_subtype(kind, String.Doc):
            if text in _IMPORTS and is_token_subtype(kind, Keyword):
                import_line = line
            text = '"' if is_token_subtype(kind, String) else text
            if line != import_line and text not in _OPTIONAL and not text == previous == '"':
                yield _Token(text, is_token_subtype(kind, Name), line)
                previous = text
            if text == ";":
                import_line = 0
        line += written.count("\n")


def _simplified(tokens: Iterator[_Token]) -> list[_Token]:
    """Give one form to what is easy to rewrite: `owner.a` becomes `a`, and `a = a + b` becomes `a += b`."""
    kept: list[_Token] = []
    for token in tokens:
        if token.text == "." and kept and (kept[-1].is_name or kept[-1].text == "this"):
            kept.pop()
        elif (
            token.text in ("+", "-", "*") and len(kept) > 2 and kept[-2].text == "=" and kept[-3].text == kept[-1].text
        ):
            kept[-2:] = token, kept[-2]
        else:
            kept.append(token)
    return kept


def _phrases(tokens: list[_Token]) -> Iterator[int]:
    """Hash each phrase. A name counts only by where the phrase used it before.

    So `a = b * a` matches `x = y * x`, but not `x = y * y`.
    """
    last_seen: dict[str, int] = {}
    distances = []
    for position, token in enumerate(tokens):
        distances.append(position - last_seen.get(token.text, position) if token.is_name else 0)
        last_seen[token.text] = position
    shapes = ["" if token.is_name else token.text for token in tokens]
    for start in range(len(tokens) - PHRASE + 1):
        repeats = [back if back <= place else 0 for place, back in enumerate(distances[start : start + PHRASE])]
        yield hash((*shapes[start : start + PHRASE], *repeats))
