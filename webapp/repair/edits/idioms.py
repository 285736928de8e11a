"""Edits for the misunderstandings that beginners often have. Each may change several places at once."""

import re
from collections.abc import Iterator
from itertools import groupby, product

from webapp.repair.edit import Edit, Splice
from webapp.repair.edits.languages import LOOPS
from webapp.repair.edits.layout import Gap, nested, removal, statements_of, text_of
from webapp.repair.edits.program import operator_of
from webapp.repair.edits.source import Node
from webapp.repair.edits.stock import Stock, counters


def unused_results(stock: Stock) -> Iterator[Edit]:
    """Store a result that is thrown away, as in `name.strip()` or `total + 1`."""
    source = stock.source
    for statement in source.all("expression_statement"):
        node = statement.parts[0] if statement.parts else statement
        if node.kind not in ("call", "binary") or node.last_name.text.startswith(("print", "write")):
            continue
        owner = (node.child("function") or node).child("object", "left")
        for target in filter(None, (owner, *node.arguments[:2])):
            is_void = stock.program.type_of(node) == "void"
            if target.kind in ("identifier", "attribute") and not is_void and stock.may_set(target):
                yield source.replace(node, f"{target.text} = {node.text}", "result", 2.2)


def quantifiers(stock: Stock) -> Iterator[Edit]:
    """Turn a loop that asks "is any of them so?" into one that asks "are they all?", or the other way round."""
    source, language = stock.source, stock.source.language
    for test in stock.conditions:
        statement, loop = test.inside("if_statement"), test.inside(*LOOPS)
        if not (statement and loop):
            continue
        inside = [node for node in statement.walk() if node.kind == "boolean"][:1]
        for neighbour in filter(None, (loop.beside(1), loop.beside(-1))):
            outside = [node for node in neighbour.walk() if node.kind == "boolean"][:1]
            if inside and outside and inside[0].text != outside[0].text:
                swap = [
                    Splice(node.start, node.end, language.false if node.text == language.true else language.true)
                    for node in inside + outside
                ]
                opposite = Splice(test.start, test.end, stock.opposite(test.text))
                yield source.edit(test.start, "quantifier", 2, opposite, *swap)


def early_answers(stock: Stock) -> Iterator[Edit]:
    """Let a loop look at every item, where an `else` gives the answer after the first."""
    source = stock.source
    for node in source.all("if_statement"):
        body, other, loop = node.child("consequence"), node.child("alternative"), node.inside(*LOOPS)
        returns = [part for part in other.walk() if part.kind == "return_statement"] if other else []
        if body and loop and len(returns) == 1:
            after = loop.beside(1)
            rest = Splice(after.start, after.end, returns[0].text) if after else None
            ending = rest or Gap(loop, True).filled(source, returns[0].text)
            yield source.edit(returns[0].start, "move", 2, Splice(body.end, node.end, ""), ending)


def centres(stock: Stock) -> Iterator[Edit]:
    """Skip the middle, in two loops that visit the places around one."""
    source, language = stock.source, stock.source.language
    for node in statements_of(source):
        if node.beside(-1) or len(names := counters(node)) < 2:
            continue
        loops = [holder for holder in node.above if holder.kind == "for_statement"][:2]
        for middle in product(*map(_middles, loops)):
            test = f" {language.both} ".join(f"{name} == {value}" for name, value in zip(names, middle, strict=False))
            skip = Gap(node, False).filled(source, nested(language.guard.format(test), "continue" + language.end))
            yield source.edit(node.start, "guard", 2.5, skip)


def _middles(loop: Node) -> list[str]:
    """The value in the middle of a loop that goes from one less than it to one more."""
    head = loop.text.partition("\n")[0]
    return re.findall(r"(\w+) ?- ?1\b", head)[:1] or (["0"] if "-1" in head else [])


def lower_bounds(stock: Stock) -> Iterator[Edit]:
    """Test that an index is not negative, where a condition tests only that it is not too large."""
    language = stock.source.language
    forms = {"<": f"(0 <= {{}} {language.both} {{}})", ">=": f"({{}} < 0 {language.either} {{}})"}
    for test in stock.conditions:
        bounds = [it for it in test.walk() if it.kind == "binary" and len(it.parts) == 2 and operator_of(it) in forms]
        splices = [Splice(it.start, it.end, forms[operator_of(it)].format(it.parts[0].text, it.text)) for it in bounds]
        if splices and test.parent.kind != "for_statement":
            yield stock.source.edit(test.start, "bound", 2.5, *splices)


def other_branches(stock: Stock) -> Iterator[Edit]:
    """In Python, add a forgotten `else`, which stores or writes a blank where the `if` has a value."""
    source = stock.source
    for node in [] if source.language.typed else source.all("if_statement"):
        body = node.child("consequence")
        if body and len(body.parts) == 1 and body.parts[0].parts and not node.child("alternative"):
            done = body.parts[0].parts[0]
            value = done.child("right") if done.kind == "assignment" else next(iter(done.arguments), None)
            if value and not stock.program.off_limits.holds(source, node):
                for blank in "0", '""', '"0"', '"false"':
                    other = nested("else:", blank.join(done.text.rsplit(value.text, 1)))
                    yield source.edit(
                        body.start, "add", 3, Gap(node, True).filled(source, other.replace("\n", source.newline))
                    )


def fresh_starts(stock: Stock) -> Iterator[Edit]:
    """In Python, start with nothing where something old is kept: a copy, or the global variables of the last call."""
    source = stock.source
    for node in [] if source.language.typed else source.all("assignment"):
        name, value, scope = node.parts[0].text, node.parts[-1], node.inside("function") or source.root
        blanks = {".add(": "set()", ".append(": "[]", "[": f"[[0] * len(row) for row in {value.text}]"}
        if operator_of(node) == "=" and value.kind in ("identifier", "attribute", "call", "list_comprehension"):
            for use, blank in blanks.items():
                yield from [source.replace(value, blank, "reset", 2.5)] if name + use in scope.text else []
    for function in [] if source.language.typed else source.all("function"):
        changed = {it.parts[0].last_name.text for it in function.walk() if it.kind == "assignment"}
        changed |= {it.parts[0].text for it in function.walk() if it.role == "function" and it.parts}
        for is_changed, group in groupby(source.root.parts, lambda node: _name_set_by(node) in changed):  # noqa: B023
            if is_changed and (body := function.child("body")) and body.parts:
                run, first = list(group), next((it for it in body.parts if it.text[:1] not in "\"'"), body.parts[0])
                added = Gap(first, False).filled(source, text_of(source, run))
                yield source.edit(run[0].start, "reset", 2, removal(source, *run), added)


def _name_set_by(statement: Node) -> str:
    """The variable that a statement sets. Empty if it is no assignment."""
    is_assignment = statement.parts and statement.parts[0].kind == "assignment"
    return statement.parts[0].parts[0].text if is_assignment else ""


def roundings(stock: Stock) -> Iterator[Edit]:
    """Round up and not down, and let `%` give no negative number in Java."""
    source, language = stock.source, stock.source.language
    for node in source.all("call", "cast_expression"):
        if node.last_name.text in ("int", "round") and len(node.arguments) == 1:
            yield source.replace(node, language.round_up.format(node.arguments[0].text), "rounding", 2)
        elif node.kind == "cast_expression" and node.parts[0].text == "int":
            yield source.replace(node, language.round_up.format(node.parts[-1].text), "rounding", 2)
    for node in source.all("binary"):
        if operator_of(node) == ("/" if language.typed else "//"):
            exact = f"1.0 * {node.parts[0].text} / {node.parts[-1].text}"
            yield source.replace(node, language.round_up.format(exact), "rounding", 2.5)
    for function in source.all("function") if language.typed else ():
        rests = [node for node in function.walk() if node.kind == "binary" and operator_of(node) == "%"]
        splices = [Splice(it.start, it.end, f"Math.floorMod({it.parts[0].text}, {it.parts[-1].text})") for it in rests]
        for chosen in filter(None, (splices, *([splice] for splice in splices))):
            yield source.edit(chosen[0].start, "rounding", 2, *chosen)


def repetitions(stock: Stock) -> Iterator[Edit]:
    """Do several times what is done once."""
    source = stock.source
    for node in statements_of(source):
        if node.kind in ("expression_statement", "if_statement") and node.inside(*LOOPS) and node.text.count("\n") < 5:
            for rank, times in enumerate(["2", *stock.sizes_near(node, 3)]):
                yield stock.put_under(source.language.repeat.format(times), [node], "repeat", 4.2 + rank / 4)
    for node in source.all("list", "string"):
        is_one = len(node.parts) == 1 if node.kind == "list" else node.text[1:-1] == ","
        for times in stock.sizes_near(node, 4) if is_one and not source.language.typed else ():
            yield source.replace(node, f"{node.text} * {times}", "repeat", 3)
