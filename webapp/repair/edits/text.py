"""Edits to the text that a program prints."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

from webapp.repair.edit import Edit, Splice
from webapp.repair.edits.program import operator_of
from webapp.repair.edits.source import Node, Source
from webapp.repair.edits.stock import Stock

LONGEST_LINE = 300
ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"})
CONTINUATIONS = {bytes([byte]) for byte in range(0x80, 0xC0)}  # the bytes in the middle of a UTF-8 character
WORD = re.compile(rb"(?<![\\%])[A-Za-z]{3,}")
PIECE = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)


def slips(stock: Stock) -> Iterator[Edit]:
    """Mend the slips in a string that need no knowledge of the right output."""
    source = stock.source
    for node in _strings(source):
        text = node.text
        if "/n" in text:
            yield source.replace(node, text.replace("/n", "\\n"), "text", 1)
        if "\\n" in text:
            yield source.replace(node, text.replace("\\n", ""), "text", 3)
        if not source.language.typed and text[0] in "\"'" and "{" in text and node.role != "object":
            yield source.replace(node, "f" + text, "text", 1)
        if text[1:-1] in ("True", "False"):
            yield source.replace(node, text.lower(), "text", 1.5)
        if text[1:-1] in ("true", "false"):
            yield source.replace(node, '"true"' if "false" in text else '"false"', "constant", 2)
    for node in source.all("call"):
        if node.last_name.text == "join" and (between := next((it for it in node.walk() if it.kind == "string"), None)):
            yield source.replace(node, f"({node.text} + {between.text})", "text", 1.2)
    for node in source.all("character_literal"):
        if node.parent.kind == "binary" and "+" in node.parent.text and '"' not in node.text:
            yield source.replace(node, f'"{node.text[1:-1]}"', "text", 2)


def labels(stock: Stock) -> Iterator[Edit]:
    """Put another of the source's labels, such as "ready", for one that is stored or compared."""
    found = [node for node in _strings(stock.source) if _is_label(node)]
    others = list(dict.fromkeys(node.text for node in found))[:8]
    for node in found:
        for other in others:
            yield stock.source.replace(node, other, "constant", 1.2 if other.lower() == node.text.lower() else 2.2)


def _is_label(node: Node) -> bool:
    compared = operator_of(node.parent) in ("==", "!=") or node.parent.parent.last_name.text == "equals"
    stored = node.role in ("right", "value") and operator_of(node.parent) == "="
    return 2 < len(node.text) < 20 and (compared or stored)


def spellings(source: Source, right_output: str) -> Iterator[Edit]:
    """Put a word of the right output for one in a string that is nearly the same."""
    known = set(WORD.findall(right_output[:20_000].encode()))
    for node in source.all("string_content", "string_fragment"):
        for word in WORD.finditer(source.data, node.start, node.end):
            for other in [] if word[0] in known else get_close_matches(word[0], known, 2, 0.75):
                yield source.edit(word.start(), "text", 1.5, Splice(word.start(), word.end(), other.decode()))


def corrections(source: Source, expected: str, found: str) -> Iterator[Edit]:
    """Change a string in the way that turns the line that was found into the one that was expected."""
    found, expected = found[:LONGEST_LINE], expected[:LONGEST_LINE]
    by_words, by_letters = _changes(PIECE.findall(found), PIECE.findall(expected)), _changes(found, expected)
    for before, wrong, after, right in dict.fromkeys([*by_words, *by_letters]):
        for node in _strings(source):
            first = node.children[0].end
            content = source.data[first : node.children[-1].start]
            for at in range(min(len(content), LONGEST_LINE) + 1):
                if not content.startswith(wrong, at):
                    continue
                left, rest = content[:at], content[at + len(wrong) :]
                shared = _shared(left[::-1], before[::-1]) + len(wrong) + _shared(rest, after)
                if (shared >= min(len(content), 4)) and rest[:1] not in CONTINUATIONS:
                    splice = Splice(first + at, first + at + len(wrong), right.decode().translate(ESCAPES))
                    yield source.edit(first + at, "text", 1 + 2 / (1 + shared), splice)


def _changes(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[bytes, ...]]:
    """Yield the first differences, and all of them as one: what is before it, the wrong, what follows, the right."""
    changes = [change for change in SequenceMatcher(None, old, new, False).get_opcodes() if change[0] != "equal"]
    if len(changes) > 1:
        changes = [*changes[:3], ("replace", changes[0][1], changes[-1][2], changes[0][3], changes[-1][4])]
    for _, start, end, new_start, new_end in changes:
        parts = old[:start], old[start:end], old[end:], new[new_start:new_end]
        yield tuple("".join(pieces).encode(errors="replace") for pieces in parts)


def _shared(first: bytes, second: bytes) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(first), len(second)))


def _strings(source: Source) -> list[Node]:
    return [node for node in source.all("string") if node.children and node.parent.kind != "expression_statement"]
