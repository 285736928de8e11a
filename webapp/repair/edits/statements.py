"""Edits that drop, move or guard a whole statement, or change its keyword."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import product

from webapp.repair.edit import Edit, Splice
from webapp.repair.edits.languages import JUMPS, LOOPS
from webapp.repair.edits.layout import Gap, gaps_of, indent_of, removal, statements_of, text_of
from webapp.repair.edits.questions import further_tests, likely_tests
from webapp.repair.edits.source import Node, Source
from webapp.repair.edits.stock import Stock


def drops(stock: Stock) -> Iterator[Edit]:
    """Drop a statement, an `else`, or the `if` around some statements."""
    source = stock.source
    for node in statements_of(source):
        if node.kind not in ("local_variable_declaration", "pass_statement") and not (
            source.language.typed and _returns_value(node)
        ):
            yield source.edit(node.start, "drop", 3 if node.kind in LOOPS else 2, removal(source, node))
        if node.kind == "if_statement" and (body := node.child("consequence")) and body.kind == "block" and body.parts:
            text = text_of(source, body.parts).replace("\n", "\n" + indent_of(source, node))
            yield source.replace(node, text, "drop", 2.8)
            if node.child("alternative"):
                yield source.edit(body.end, "drop", 3, Splice(body.end, node.end, ""))


def moves(stock: Stock) -> Iterator[Edit]:
    """Move a statement up or down, or in or out of a block. In Python, the next one may go with it."""
    source, gaps = stock.source, gaps_of(stock.source)
    for node in statements_of(source):
        offers = [(cost, gap) for gap in _gaps_for(node, gaps[node.inside("function")]) if (cost := _effort(node, gap))]
        for cost, gap in sorted(offers, key=lambda offer: offer[0])[:18]:
            if _compiles_at(stock, node, gap):
                splices = removal(source, node), gap.filled(source, text_of(source, [node]))
                yield source.edit(node.start, "move", cost, *splices)
        if not source.language.typed and (second := node.beside(1)) and node.kind == "expression_statement":
            elsewhere = [it for it in offers if it[1].neighbour.parent is not node.parent]
            for cost, gap in sorted(elsewhere, key=lambda offer: offer[0])[: 4 * (second.kind == node.kind)]:
                splices = removal(source, node, second), gap.filled(source, text_of(source, [node, second]))
                yield source.edit(node.start, "move", cost + 1, *splices)


def _gaps_for(node: Node, gaps: list[Gap]) -> list[Gap]:
    """Return the gaps near a statement, and those near the two ends of the statements that hold it."""
    ends = [end for holder in node.above[:6] if holder.kind == "block" for end in (holder.parent.start, holder.end)]
    found = []
    for position, reach in [(node.start, 15), (node.end, 15), *((end, 3) for end in ends)]:
        middle = bisect_left(gaps, position, key=lambda gap: gap.position)
        found += gaps[max(0, middle - reach) : middle + reach]
    return [gap for gap in dict.fromkeys(found) if node is not gap.neighbour and node not in gap.neighbour.above]


def _effort(node: Node, gap: Gap) -> float | None:
    """Return the cost of a move, from the blocks that it crosses and the statements that it passes."""
    block = gap.neighbour.parent
    levels = sum(holder.kind == "block" for holder in set(node.above) ^ set(gap.neighbour.above))
    low, high = (node.end, gap.position) if gap.position >= node.end else (gap.position, node.start)
    passed = sum(len(holder.between(low, high)) for holder in {block, node.parent})
    if levels > 3 or not (levels or passed):
        return None
    if not gap.neighbour.beside(1 if gap.after else -1):  # the ends of a block are likely, however far they are
        passed = min(passed, 4)
    return 1.6 + 0.6 * levels + 0.45 * math.pow(passed, 0.7) + (node.kind in LOOPS) / 2


def _compiles_at(stock: Stock, node: Node, gap: Gap) -> bool:
    if node.kind in JUMPS[:2] and not gap.neighbour.inside(*LOOPS):
        return False
    if not stock.source.language.typed:
        return True
    if node.kind in JUMPS and (not gap.after or _returns_value(node)):
        return False
    if node.kind == "local_variable_declaration":
        declared = {part.last_name.text for part in node.parts}
        passed = node.parent.between(node.end, gap.position)
        if gap.neighbour.parent not in node.above or any(other.names & declared for other in passed):
            return False
    return stock.program.needs(node) <= stock.program.visible(gap.neighbour.parent, gap.position).keys()


def guards(stock: Stock) -> Iterator[Edit]:
    """Run a statement only under a condition. Or do so with it and the next, or with the rest of its block."""
    source, head = stock.source, stock.source.language.guard
    for node in statements_of(source):
        rest = node.parent.between(node.start, node.parent.end)
        runs = [([node], 3.3)] if node.kind in ("expression_statement", *JUMPS[:2], *LOOPS) else []
        runs += [(run, 4.2) for run in (rest[:2], rest) if 1 < len(run) < 6 and not any(map(_returns_value, run))]
        tests = [*likely_tests(stock, node, 6), *further_tests(stock, node)[:8]] if runs else []
        for (run, cost), (rank, test) in product(runs, enumerate(tests)):
            yield stock.put_under(head.format(test), run, "guard", cost + rank / 4)


def keywords(stock: Stock) -> Iterator[Edit]:
    """Mend the wrong keyword, a stray `static` or `;`, or a variable that hides another."""
    source, typed = stock.source, stock.source.language.typed
    others = {"break": "continue", "continue": "break", "while": "if", "elif": "if"}
    for node in source.nodes:
        if not node.named and node.kind in others and node.parent.kind != "do_statement":
            yield source.replace(node, others[node.kind], "keyword", 2)
        elif node.kind == "static" and node.parent.parent.kind == "field_declaration":
            cost = 5 if "final" in node.parent.text else 1.5
            yield source.edit(node.start, "keyword", cost, Splice(node.start, node.end + _spaced(source, node), ""))
        elif node.kind == ";" and node.role in ("body", "consequence"):
            yield source.replace(node, "", "semicolon", 1)
        elif node.kind == "else" and typed and node.parent.children[-1].kind == "if_statement":
            yield source.edit(node.start, "keyword", 2, Splice(node.start, node.end + _spaced(source, node), ""))
        elif node.kind == "else_clause":
            yield from _other_owners(source, node)
    for node in statements_of(source):
        if node.kind == "if_statement":
            if (last := node.beside(-1)) and last.kind == node.kind and not last.child("alternative"):
                yield source.replace(node.children[0], "else if" if typed else "elif", "keyword", 2)
            if not node.child("alternative"):
                yield source.replace(node.children[0], "while", "keyword", 3.5)
        elif node.kind in JUMPS and node.inside(*LOOPS):
            for jump in ("break", "continue", "return") if node.inside("function") else ("break", "continue"):
                yield source.replace(node, jump + source.language.end, "keyword", 2.5)
        elif node.kind == "local_variable_declaration" and node.parts[-1].child("value"):
            if node.parts[-1].last_name.text in stock.program.visible(node, node.start):
                yield source.replace(node, node.parts[-1].text + ";", "keyword", 1)
        elif not typed and node.kind == "expression_statement" and (function := node.inside("function")):
            target, body = node.parts[0].child("left"), function.child("body")
            if (
                target
                and body
                and target.text in stock.program.scopes[source.root].keys() - stock.program.off_limits.names
            ):
                declared = Gap(body.parts[0], False).filled(source, f"global {target.text}")
                yield source.edit(node.start, "keyword", 2, declared)
            elif node.parts[0].kind != "assignment" and node.end == function.end:
                yield source.replace(node, "return " + node.text, "keyword", 3)


def _other_owners(source: Source, clause: Node) -> Iterator[Edit]:
    """Indent Python's `else` so that it belongs to the statement around its own, or to the last one inside."""
    last = clause.beside(-1)
    inner = last.parts[-1] if last and last.parts and last.parts[-1].kind == "if_statement" else None
    for owner in filter(None, (clause.parent.inside("if_statement", *LOOPS), inner)):
        text = clause.text.replace("\n" + indent_of(source, clause), "\n" + indent_of(source, owner))
        start = clause.start - len(source.before(clause.start).encode())
        yield source.edit(clause.start, "move", 2.5, Splice(start, clause.end, indent_of(source, owner) + text))


def _spaced(source: Source, node: Node) -> bool:
    return source.data[node.end : node.end + 1] == b" "


def _returns_value(node: Node) -> bool:
    return node.kind == "return_statement" and bool(node.parts) and node.parent.parent.kind == "function"
