"""A parsed source file, as a tree that looks the same for both languages."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

import tree_sitter

from webapp.repair.edit import Edit, Splice
from webapp.repair.edits.languages import BY_SUFFIX, KINDS, Language

MOST_BYTES = 200_000  # of one source
MOST_NODES = 30_000  # of all sources together, which is about 3,000 lines
MOST_DEPTH = 120


class TooMuch(Exception):
    """A program is too long or too deeply nested to be edited."""


@dataclass(eq=False, repr=False)
class Node:
    """A piece of the source. Comments are left out."""

    kind: str
    role: str  # what it is to its parent, such as "condition"
    start: int
    end: int
    data: bytes
    named: bool  # false for keywords and punctuation
    above: tuple[Node, ...]  # the nearest first
    children: list[Node] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        return self.data[self.start : self.end].decode(errors="replace")

    @cached_property
    def parts(self) -> list[Node]:
        """The children that aren't keywords or punctuation."""
        return [child for child in self.children if child.named]

    @cached_property
    def names(self) -> frozenset[str]:
        """Every name in it."""
        return frozenset(node.text for node in self.walk() if node.kind == "identifier")

    @cached_property
    def variables(self) -> frozenset[str]:
        """The names in it that stand for variables."""
        return frozenset(node.text for node in self.walk() if node.is_variable)

    @property
    def is_variable(self) -> bool:
        member = self.role in ("attribute", "field", "function", "name") or self.parent.kind == "dotted_name"
        return self.kind == "identifier" and not member

    @property
    def parent(self) -> Node:
        return self.above[0] if self.above else self

    @property
    def arguments(self) -> list[Node]:
        given = self.child("arguments")
        return given.parts if given and given.kind == "argument_list" else []

    @cached_property
    def last_name(self) -> Node:
        """What it is called: `c` for `a.b.c(d)`, and `b` for `a.b[i]`."""
        inner = self.child("name", "function", "attribute", "field", "array", "value", "type")
        return inner.last_name if inner else self

    def child(self, *roles: str) -> Node | None:
        """Return the child with the first of these roles that any has."""
        for role in roles:
            if role in self._roles:
                return self._roles[role]
        return None

    @cached_property
    def _roles(self) -> dict[str, Node]:
        return {child.role: child for child in reversed(self.children)}

    def beside(self, step: int) -> Node | None:
        """Return the part of the parent that comes before this one (-1) or after it (1)."""
        place = bisect_right(self.parent.parts, self.start, key=attrgetter("start")) - 1 + step
        return self.parent.parts[place] if 0 <= place < len(self.parent.parts) else None

    def between(self, start: int, end: int) -> list[Node]:
        """Return the parts that lie wholly between two positions."""
        first = bisect_left(self.parts, start, key=attrgetter("start"))
        return self.parts[first : bisect_right(self.parts, end, key=attrgetter("end"))]

    def inside(self, *kinds: str) -> Node | None:
        """Return the nearest node of one of these kinds that holds this one."""
        return next((node for node in self.above if node.kind in kinds), None)

    def walk(self) -> Iterator[Node]:
        """Yield this node and all below it, in the order of the file."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)


class Source:
    """One file of the program, which makes the edits to itself."""

    def __init__(self, path: str, data: bytes, language: Language, room: int) -> None:
        tree = tree_sitter.Parser(language.grammar).parse(data[:MOST_BYTES])
        if len(data) > MOST_BYTES or tree.root_node.descendant_count > room:
            raise TooMuch
        self.path, self.data, self.language = path, data, language
        self.newline = "\r\n" if b"\r\n" in data else "\n"
        self.line_starts = [0, *(found.end() for found in re.finditer(rb"\r\n?|\n", data))]
        self.root = self._read(tree.root_node, "", ())
        self.nodes = list(self.root.walk())

    def _read(self, raw: tree_sitter.Node, role: str, above: tuple[Node, ...]) -> Node:
        kind = KINDS.get(raw.type, raw.type) if raw.is_named else raw.type
        node = Node(kind, role, raw.start_byte, raw.end_byte, self.data, raw.is_named, above)
        if len(above) > MOST_DEPTH:
            raise TooMuch
        if raw.child_count:
            above = (node, *above)
            node.children = [
                self._read(child, raw.field_name_for_child(index) or "", above)
                for index, child in enumerate(raw.children)
                if not child.type.endswith(("comment", "line_continuation"))
            ]
            if node.children and kind not in ("string_content", "format_specifier"):
                node.start, node.end = node.children[0].start, node.children[-1].end
        return node

    def all(self, *kinds: str) -> list[Node]:
        return [node for node in self.nodes if node.kind in kinds and node.named]

    def line_at(self, position: int) -> int:
        return bisect_right(self.line_starts, position)

    def before(self, position: int) -> str:
        """Return the text from the start of the line up to here."""
        return self.data[self.line_starts[self.line_at(position) - 1] : position].decode(errors="replace")

    def line_end(self, position: int) -> int:
        """Return where the line ends, if only spaces or a comment follow, and else this position."""
        rest = re.compile(rb"[ \t]*(?:(?:#|//)[^\r\n]*)?(?![^\r\n])").match(self.data, position)
        return rest.end() if rest else position

    def edit(self, at: int, kind: str, cost: float, *splices: Splice) -> Edit:
        return Edit(self.path, tuple(sorted(splices)), self.line_at(at), kind, cost)

    def replace(self, node: Node, text: str, kind: str, cost: float) -> Edit:
        return self.edit(node.start, kind, cost, Splice(node.start, node.end, text))


def parsed(sources: Mapping[str, str]) -> list[Source]:
    """Parse the Python and Java files. If one is too much to read, return none: it may hide calls to the system."""
    found, room = [], MOST_NODES
    try:
        for path, text in sources.items():
            if language := BY_SUFFIX.get(path.rpartition(".")[2].lower()):
                found.append(Source(path, text.encode(), language, room))
                room -= len(found[-1].nodes)
    except (TooMuch, UnicodeEncodeError):
        return []
    return found
