"""Where statements stand, and how to take one out or put one in with the right indentation."""

from typing import NamedTuple

from webapp.repair.edit import Splice
from webapp.repair.edits.languages import JUMPS, LOOPS
from webapp.repair.edits.source import Node, Source

MOVABLE = ("expression_statement", "local_variable_declaration", "if_statement", "pass_statement", *JUMPS, *LOOPS)


class Gap(NamedTuple):
    """A place for a statement: just before or just after another, or after the brace of an empty block."""

    neighbour: Node
    after: bool

    @property
    def position(self) -> int:
        return self.neighbour.end if self.after else self.neighbour.start

    def filled(self, source: Source, text: str) -> Splice:
        indent = indent_of(source, self.neighbour) + "    " * (self.neighbour.kind == "{")
        text = text.replace("\n", "\n" + indent)
        if self.after:
            end = source.line_end(self.position)
            return Splice(end, end, source.newline + indent + text)
        return Splice(self.position, self.position, text + source.newline + indent)


def statements_of(source: Source) -> list[Node]:
    """Return the statements that begin a line, other than docstrings."""
    return [
        node
        for node in source.all(*MOVABLE)
        if node.parent.kind == "block" and node.text[:1] not in "\"'" and not source.before(node.start).strip()
    ]


def gaps_of(source: Source) -> dict[Node | None, list[Gap]]:
    """Return the gaps of each function, in the order of the file."""
    statements = statements_of(source)
    known = set(statements)
    gaps = [Gap(block.children[0], True) for block in source.all("block") if block.children and not block.parts]
    for node in statements:
        gaps.append(Gap(node, False))
        if node.beside(1) not in known and node.kind not in JUMPS:
            gaps.append(Gap(node, True))
    found: dict[Node | None, list[Gap]] = {}
    for gap in sorted(gaps, key=lambda gap: gap.position):
        found.setdefault(gap.neighbour.inside("function"), []).append(gap)
    return found


def text_of(source: Source, statements: list[Node]) -> str:
    """Return the text of statements that follow each other, without the indentation that they share."""
    text = source.data[statements[0].start : statements[-1].end].decode(errors="replace")
    return text.replace("\n" + indent_of(source, statements[0]), "\n")


def removal(source: Source, *statements: Node) -> Splice:
    """Return the splice that takes out statements that follow each other, with their lines if nothing else is there."""
    node, last = statements[0], statements[-1]
    if len(node.parent.parts) == len(statements) and not source.language.typed:
        return Splice(node.start, last.end, "pass")
    line, end = source.line_at(node.start), source.line_end(last.end)
    if line > 1 and source.data[end : end + 1] in b"\r\n":
        start = source.line_starts[line - 1]
        return Splice(start - (2 if source.data.endswith(b"\r\n", 0, start) else 1), end, "")
    return Splice(node.start, last.end, "")


def nested(head: str, body: str, indent: str = "") -> str:
    """Return the head of an `if` or a loop, with this body one level further in. `indent` is that of the head."""
    step = "\t" if "\t" in indent else "    "
    return f"{head}\n{indent}{step}" + body.replace("\n", "\n" + step)


def indent_of(source: Source, node: Node) -> str:
    before = source.before(node.start)
    return before[: len(before) - len(before.lstrip(" \t"))]
