"""Edits for a source that doesn't compile."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from webapp.repair.edit import Edit, Splice
from webapp.repair.edits.source import Node, Source
from webapp.repair.edits.system import OffLimits

LOOKALIKES = {"=": "==", "==": "=", ",": ";", ";": ",", ":": ";", ")": "]", "]": ")", "elseif": "else if"}
WORDS = "String System length size println True False None true false null elif return while".split()


def near_errors(source: Source, errors: str, off_limits: OffLimits) -> Iterator[Edit]:
    """Add, drop or change one token, on or just before the first line that the compiler names in this file.

    A broken line may not be understood. So if it has a name that leads to the system, it is only closed at its end.
    """
    name = re.split(r"[/\\]", source.path)[-1]
    place = re.search(rf'(?<!\w){re.escape(name)}(?::|"?, line )(\d{{1,7}})', errors)
    if not place:
        return
    lines: dict[int, list[Node]] = {}
    for node in source.nodes:
        if not node.children and node.end > node.start:
            lines.setdefault(source.line_at(node.start), []).append(node)
    named, fixed = int(place[1]), off_limits.reached | source.language.system
    for rank, line in enumerate([line for line in sorted(lines, reverse=True) if line <= named][:3]):
        tokens = lines[line][:80]
        delicate = any(token.text in fixed for token in tokens)
        for edit in _on_line(source, tokens, 1 + rank / 2):
            [(start, end, text)] = edit.splices
            closes = start == end >= tokens[
                -1 - (tokens[-1].text in ";:{" and len(tokens) > 1)
            ].end and text.strip() in (";", ":", ")", "]", "{")
            if closes or (not delicate and text not in fixed and off_limits.allows(edit)):
                yield edit
    if source.language.typed:
        yield from _braces(source, list(lines.values()))


def _on_line(source: Source, tokens: list[Node], cost: float) -> Iterator[Edit]:
    typed = source.language.typed
    text = source.data[tokens[0].start : tokens[-1].end].decode(errors="replace")
    missing = [closer for opener, closer in ("()", "[]", "{}") if text.count(opener) > text.count(closer)]
    missing += [opener for opener, closer in ("()", "[]") if text.count(opener) < text.count(closer)]
    missing += [quote for quote in "\"'" if text.count(quote) % 2]
    known = sorted({node.text for node in source.all("identifier", "type_identifier")} | set(WORDS))
    for token in tokens:
        last = token is tokens[-1]
        for mark in [*missing, *([";", " {"] if typed else [":"]) * last, ",", " +", *["()", ";"] * typed]:
            likely = mark in missing or (last and mark in ";:")
            extra = (0 if last else 0.3) if likely else 2
            yield source.edit(token.start, "syntax", cost + extra, Splice(token.end, token.end, mark))
        if not token.named:
            yield source.replace(token, "", "syntax", cost + 1)
        if token.text in LOOKALIKES:
            yield source.replace(token, LOOKALIKES[token.text], "syntax", cost + 0.8)
        if token.kind in ("identifier", "type_identifier"):
            for word in get_close_matches(token.text[:40], known, 3, 0.7):
                yield source.replace(token, word, "syntax", cost + 1.2)
    for old, new in [("length()", "length"), (".length", ".size()")] if typed else [("else if", "elif")]:
        if old in text:
            splice = Splice(tokens[0].start, tokens[-1].end, text.replace(old, new, 1))
            yield source.edit(splice.start, "syntax", cost + 0.5, splice)
    start = tokens[0].start
    if not typed and not (indent := source.before(start)).strip():
        earlier = source.data[max(0, start - 2000) : start].decode(errors="replace").splitlines()
        indents = {line[: len(line) - len(line.lstrip(" \t"))] for line in earlier}
        for other in sorted(indents | {indent + "    "}):
            splice = Splice(start - len(indent.encode()), start, other)
            yield source.edit(start, "syntax", cost + 0.6 + abs(len(other) - len(indent)) / 20, splice)


def _braces(source: Source, lines: list[list[Node]]) -> Iterator[Edit]:
    """Add or drop a brace where the indentation shows one, since the compiler notices far too late."""
    marks = [token.text for tokens in lines for token in tokens]
    surplus = marks.count("{") - marks.count("}")
    depths = [len(source.before(tokens[0].start).expandtabs(4)) for tokens in lines]
    step = min((depth for depth in depths if depth), default=4)
    for index, tokens in enumerate(lines):
        last = tokens[-1]
        following, closes = (depths[index + 1], lines[index + 1][0].text == "}") if lines[index + 1 :] else (0, False)
        fall = depths[index] + step * (last.text == "{") - following - step * closes
        if surplus > 0 and (fall > 0 or tokens is lines[-1]):
            end, closer = source.line_end(last.end), " " * max(depths[index] - step, 0) + "}"
            yield source.edit(last.start, "syntax", 1 if fall > 0 else 2, Splice(end, end, source.newline + closer))
        if surplus < 0 and fall < 0 and last.text != ";":
            yield source.edit(last.start, "syntax", 1, Splice(last.end, last.end, " {"))
        if surplus < 0 and last.text == "}":
            yield source.replace(last, "", "syntax", 1.5 if fall or depths[index - 1] <= depths[index] else 3)
