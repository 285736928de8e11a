"""Edits for a loop that does too much in one pass. They give a part of its work a second loop."""

from collections.abc import Iterator

from webapp.repair.edit import Edit, Splice
from webapp.repair.edits.languages import JUMPS
from webapp.repair.edits.layout import Gap, indent_of, nested, removal, statements_of, text_of
from webapp.repair.edits.source import Node, Source
from webapp.repair.edits.stock import Stock


def splits(stock: Stock) -> Iterator[Edit]:
    """Split a loop in two: before one of its statements, or before the `else` of its last."""
    source = stock.source
    for node in statements_of(source):
        body, loop = node.parent, node.parent.parent
        if (body.role, loop.kind, loop.parent.kind) != ("body", "for_statement", "block"):
            continue
        if stock.program.off_limits.holds(source, loop) or not _stands_alone(stock, node):
            continue
        head = source.data[loop.start : body.parts[0].start].decode(errors="replace")
        new_line = source.newline + indent_of(source, loop)
        again = (new_line + "}") * source.language.typed + new_line + head
        if before := node.beside(-1):
            yield source.edit(node.start, "split", 2.4, Splice(before.end, node.start, again))
        if (other := node.child("alternative")) and (first := node.child("consequence")) and not node.beside(1):
            test = source.data[node.start : first.start].decode(errors="replace")
            skip = "{}" if source.language.typed else "pass"
            yield source.edit(other.start, "split", 2.4, Splice(first.end, first.end, again + test + skip))


def _stands_alone(stock: Stock, node: Node) -> bool:
    """Whether a statement and the rest of its block need no Java variable that is declared earlier in that block."""
    needed = {name for it in node.parent.between(node.start, node.parent.end) for name in stock.program.needs(it)}
    return all(
        it.node.start > node.start or name not in needed for name, it in stock.program.scopes[node.parent].items()
    )


def delays(stock: Stock) -> Iterator[Edit]:
    """In Python, let what is done to each item as it is collected wait until a later `if` accepts the collection."""
    source = stock.source
    for call in source.all("call"):
        owner, loop = (call.child("function") or call).child("object"), call.inside("for_statement")
        if source.language.typed or call.last_name.text != "append" or not (owner and loop):
            continue
        later = [it for it in loop.parent.between(loop.end, loop.parent.end) if it.kind == "if_statement"]
        for item in (it for it in call.arguments if it.kind == "identifier" and stock.may_set(it)):
            uses = [it for it in call.parent.parent.parts if item.text in it.variables and it is not call.parent]
            for run in filter(None, (uses[:4], *([it] for it in uses[:4]))):
                for gap in (gap for test in later[:2] for gap in _places_in_and_after(test)):
                    yield _delayed(source, run, f"for {item.text} in {owner.text}:", gap)


def _places_in_and_after(test: Node) -> list[Gap]:
    """The starts of an `if`'s branches. If it leaves early, the place after it."""
    blocks = [it for it in test.walk() if it.kind == "block" and it.parts and it.inside("if_statement") is test][:2]
    return [Gap(test, True) if it.parts[-1].kind in JUMPS else Gap(it.parts[0], False) for it in blocks]


def _delayed(source: Source, statements: list[Node], head: str, gap: Gap) -> Edit:
    """Move statements into a new loop with this head."""
    body = "\n".join(text_of(source, [node]) for node in statements)
    added = gap.filled(source, nested(head, body).replace("\n", source.newline))
    return source.edit(statements[0].start, "split", 2.6, added, *(removal(source, node) for node in statements))
