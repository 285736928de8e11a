"""Edits inside one expression."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations, product

from webapp.repair.edit import Edit, Splice
from webapp.repair.edits.program import COMPARISONS, LOGIC, VALUES, operator_of
from webapp.repair.edits.questions import further_tests, likely_tests
from webapp.repair.edits.source import Node
from webapp.repair.edits.stock import NUMERIC, Stock
from webapp.repair.edits.system import parameters_of

# What an operator may have been meant to be, the likeliest first.
OPERATORS = {
    "<": "<= > != == >=",
    "<=": "< == >= >",
    ">": ">= < == != <=",
    ">=": "> == <= <",
    "==": "!= >= <= > <",
    "!=": "== < >",
    "+": "- *",
    "-": "+",
    "*": "+ // /",
    "/": "// * %",
    "//": "/ % *",
    "%": "// /",
    "and": "or",
    "or": "and",
    "&&": "||",
    "||": "&&",
    "=": "+= -=",
    "+=": "= -=",
    "-=": "+= =",
    "*=": "+= =",
    "++": "--",
    "--": "++",
    "is": "==",
    "is not": "!=",
    "in": "not_in",
    "not in": "in",
}
SEQUENCES = ("pattern_list", "tuple_pattern", "expression_list", "tuple")
WHOLE_VALUES = ("assignment", "variable_declarator", "return_statement")  # what holds a value that is no part
NUMBERS = ("int", "long", "double", "float", "char", "")


def operators(stock: Stock) -> Iterator[Edit]:
    """Put one operator for another."""
    source, typed = stock.source, stock.source.language.typed
    for node in source.all("binary", "assignment", "update_expression"):
        sign = next((child for child in node.children if not child.named), None)
        if not sign or not node.parts:
            continue
        left, right = node.parts[0], node.parts[-1]
        types = {stock.program.type_of(left), stock.program.type_of(right)}
        others = [other for other in OPERATORS.get(sign.text, "").split() if not typed or other != "//"]
        if sign.text not in LOGIC and (right.kind == "null" or not types <= set(NUMBERS)):
            adds = "String" in types or (not typed and "boolean" not in types)
            others = [
                other for other in others if other in ("==", "!=", "=", "in", "not_in") or (other == "+=" and adds)
            ]
        if sign.text == "=" and (variable := stock.program.variable(left)) and variable.node is left:
            others = []
        for rank, other in enumerate(others):
            cost = 1 + rank / 2 + 2 * (node.role == "update")
            yield source.replace(sign, other.replace("_", " "), "operator", cost)
        if sign.text == "==" and node.parent.kind == "expression_statement":
            yield source.replace(sign, "=", "operator", 1)
        if sign.text == "=" and right.text[:1] in ("+", "-"):
            yield source.replace(node, f"{left.text} {right.text[0]}= {right.text[1:].strip()}", "operator", 1)
        if typed and sign.text in ("==", "!=") and "String" in types and right.kind != "null":
            yield source.replace(node, f"{'!' * (sign.text == '!=')}{left.text}.equals({right.text})", "operator", 1)
        if typed and sign.text == "=" and node.parent.role == "condition":
            yield source.replace(sign, "==", "operator", 1)
        if sign.text in ("++", "--") and node.parent.kind == "expression_statement":
            for amount in stock.near(left, "int", 4):
                yield source.replace(node, f"{left.text} {sign.text[0]}= {amount}", "operator", 3)
        if not typed and sign.text == "+=" and stock.program.type_of(left).endswith("[]"):
            yield source.replace(node, f"{left.text}.append({right.text})", "operator", 2)
        if typed and sign.text == "/":
            yield source.replace(left, f"(double) {left.text}", "conversion", 2.5)
        if sign.text in ("-", "/", "//", "%") or (sign.text == "=" and right.kind in VALUES[:3] and others):
            yield source.replace(node, f"{right.text} {sign.text} {left.text}", "swap", 3.5)
        if sign.text in ("*", "/", "//", "%") and operator_of(node.parent) in ("+", "-") and node.role == "right":
            grouped = f"({node.parent.parts[0].text} {operator_of(node.parent)} {left.text}) {sign.text} {right.text}"
            yield source.replace(node.parent, grouped, "parentheses", 2.5)


def comparisons(stock: Stock) -> Iterator[Edit]:
    """Ask "is there any?" in the place of "are there enough?", or the other way round."""
    for node in stock.source.all("binary"):
        left, right = node.parts[0], node.parts[-1]
        if operator_of(node) == ">=" and right.kind != "integer":
            yield stock.source.replace(node, f"{left.text} > 0", "bound", 3)
        elif operator_of(node) in (">", "!=") and right.text == "0":
            for rank, other in enumerate(stock.near(right, "int", 10)):
                yield stock.source.replace(node, f"{left.text} >= {other}", "bound", 3 + rank / 4)


def variables(stock: Stock) -> Iterator[Edit]:
    """Put another value of the same type in the place of a variable, a field, an element or a result."""
    source, program = stock.source, stock.program
    for node in stock.values:
        type_ = program.type_of(node)
        if node.last_name.text in program.off_limits.names or (source.language.typed and not type_):
            continue
        if node.kind == "identifier":
            own = ("this." if source.language.typed else "self.") + node.text
            fields = program.scopes.get(node.inside("class") or source.root, {})
            if own in fields or (source.language.typed and fields.get(node.text) not in (None, program.variable(node))):
                yield source.replace(node, own, "variable", 1 if _is_set(node) else 2.5)
        if node in program.types or (node.role == "left" and node.parent.kind.startswith("for_")):
            continue
        cost = 2 if node.kind == "identifier" else 3
        for rank, other in enumerate(stock.near(node, type_, 10 if node.kind == "identifier" else 5)):
            if not (_is_set(node) and other.endswith((")", ".length"))) and not (" " in other and type_ == "boolean"):
                yield source.replace(node, other, "variable", cost + rank / 4 + _is_set(node) / 2)
        if type_ in ("int", "") and not _is_set(node) and node.role not in ("object", "value", "array"):
            for number in "01":
                yield source.replace(node, number, "constant", 4.2)


def members(stock: Stock) -> Iterator[Edit]:
    """Call another function, use another field, or swap two arguments or the names that a line unpacks."""
    source, program, fixed = stock.source, stock.program, stock.program.off_limits.names
    for node in source.all("call", "attribute", "new", *SEQUENCES):
        name = node.last_name
        if name.text not in fixed and node.role != "function":
            groups = [group.split() for group in source.language.confused]
            others = [other for group in groups if name.text in group for other in group] + _alike(stock, node)
            for rank, other in enumerate([other for other in others if other not in fixed][:8]):
                yield source.replace(name, other, "name", 1.8 + rank / 5)
        if node.kind == "attribute" and node.role != "function" and name.text in program.functions.keys() - fixed:
            yield from [] if source.language.typed else [source.replace(node, node.text + "()", "call", 1)]
        for first, second in combinations((node.parts if node.kind in SEQUENCES else node.arguments)[:6], 2):
            same = program.type_of(first) == program.type_of(second) or not source.language.typed
            if same and not (first.names | second.names) & fixed and name.text not in ("min", "max", "print"):
                swap = Splice(first.start, first.end, second.text), Splice(second.start, second.end, first.text)
                yield source.edit(first.start, "swap", 2, *swap)


def _alike(stock: Stock, node: Node) -> list[str]:
    """Return the functions or fields of the same class and type as the one that this node uses."""
    program, name = stock.program, node.last_name.text

    def shape(function: Node) -> tuple[object, ...]:
        types = [type_.text if (type_ := given.child("type")) else "" for given in parameters_of(function)]
        return function.inside("class"), program.members.get(function.last_name.text), types

    if node.kind == "call" and name in program.functions:
        wanted = shape(program.functions[name])
        return [other for other, function in program.functions.items() if shape(function) == wanted]
    if node.kind != "attribute":
        return []
    classes = [variables for scope, variables in program.scopes.items() if scope.kind == "class" or not scope.above]
    fields = [[variable.node.last_name.text for variable in variables.values()] for variables in classes]
    others = [other for names in fields if name in names for other in names]
    alike = [other for other in others if program.members.get(other, "") in (program.members.get(name, ""), "")]
    return sorted(alike, key=lambda other: -SequenceMatcher(None, name, other).ratio())


def wrappings(stock: Stock) -> Iterator[Edit]:
    """Add what is missing around a value: one more or less, a limit or a conversion."""
    source, language = stock.source, stock.source.language
    for node in stock.values + source.all("binary"):
        if _is_set(node) or node.role in ("object", "array") or (node.role, node.parent.kind) == ("value", "subscript"):
            continue
        type_, sign = stock.program.type_of(node), operator_of(node.parent) if node.parent.kind == "binary" else ""
        whole = node.parent.kind in WHOLE_VALUES
        if type_ in NUMERIC or (not type_ and not language.typed):
            bound = sign in COMPARISONS or node.parent.kind == "slice" or node.parent.parent.last_name.text == "range"
            for step in ("+", "-"):
                text = f"({node.text} {step} 1)" if sign and sign not in COMPARISONS else f"{node.text} {step} 1"
                yield source.replace(node, text, "bound", 2 if bound else 2.6 if whole else 3.3)
            if whole or (node.parent.kind == "argument_list" and type_) or sign == "-":
                yield source.replace(node, f"{language.limits[1]}(0, {node.text})", "limit", 3.5)
                for rank, other in enumerate(stock.near(node, type_ or "int", 8 if whole else 3)):
                    yield source.replace(node, f"{language.limits[0]}({node.text}, {other})", "limit", 3.2 + rank / 5)
        if node.kind != "binary" or whole or type_ != "boolean":
            for form in language.conversions.get("[]" if type_.endswith("[]") else type_, ()):
                text = f"({node.text})" if node.kind == "binary" and form.startswith("{}.") else node.text
                if "{1}" not in form or type_.endswith("[][]"):
                    changed = form.format(text, type_.rstrip("[]"))
                    yield source.replace(node, changed, "conversion", 2.8 if whole else 3.6)
    for node in stock.values:
        type_ = stock.program.type_of(node)
        if type_ and not _is_set(node) and operator_of(node.parent) == "+":
            for name in stock.program.methods_of(type_, "String")[:3]:
                yield source.replace(node, f"{node.text}.{name}()", "conversion", 2)
        elif type_.endswith("[]") and not language.typed and node.role == "right":
            for size in stock.near(node, "int", 4):
                yield source.replace(node, f"{node.text}[:{size}]", "limit", 3.4)
    for node in source.all("binary"):
        if operator_of(node) == "*" and node.parts[0].kind == "list" and node.parts[0].text.startswith("[["):
            rows = f"[{node.parts[0].text[1:-1]} for _ in range({node.parts[-1].text})]"
            yield source.replace(node, rows, "conversion", 1)


def terms(stock: Stock) -> Iterator[Edit]:
    """Add a forgotten term or factor to a number."""
    source, program = stock.source, stock.program
    for node in stock.values + source.all("binary"):
        type_ = program.type_of(node)
        if _is_set(node) or not (type_ in NUMERIC or (not type_ and not source.language.typed)):
            continue
        text = f"({node.text})" if node.kind == "binary" else node.text
        if node.parent.kind in WHOLE_VALUES and node.role != "name":
            others = [*stock.calls_near(node), *stock.near(node, type_ or "int", 5)]
            for (rank, other), sign in product(enumerate(others), "-+*"):
                yield source.replace(node, f"{text} {sign} {other}", "term", 4 + rank / 4)
        if node.parent.kind == "binary" or node.parent.kind in WHOLE_VALUES:
            for rank, twin in enumerate(stock.twins_of(node)):
                yield source.replace(node, f"({text} + {twin})", "term", 3.4 + rank / 4)


def surpluses(stock: Stock) -> Iterator[Edit]:
    """Keep only a part of an expression."""
    source, type_of = stock.source, stock.program.type_of
    for node in source.all("binary", "unary", "call", "subscript", "cast_expression", "update_expression"):
        kept = node.parts
        if node.kind == "call":
            owner = (node.child("function") or node).child("object")
            kept = [] if node.parent.kind == "expression_statement" else node.arguments + ([owner] if owner else [])
            if node.last_name.text == "range" and len(node.arguments) > 1:
                yield source.replace(node, f"range({node.arguments[1].text})", "surplus", 1.5)
            elif node.last_name.text == "range" and node.arguments:
                yield source.replace(node, f"range(1, {node.arguments[0].text})", "bound", 2.5)
        elif node.kind == "subscript":
            kept = node.parts[:1] if node.parts[-1].kind == "slice" else []
        elif node.kind == "update_expression" and node.parent.kind == "assignment":
            yield source.replace(node.parent, node.text, "surplus", 1)
        if operator_of(node) not in COMPARISONS and node.kind != "update_expression":
            for part in kept:
                if not source.language.typed or type_of(part) == type_of(node):
                    slight = node.kind == "unary" or any(other.kind == "integer" for other in node.parts)
                    cost = 1.5 if slight or operator_of(node) in LOGIC else 3
                    yield source.replace(node, part.text, "surplus", cost + (part.kind in ("integer", "string")))


def conditions(stock: Stock) -> Iterator[Edit]:
    """Negate a condition or a part of it, add a part, or use another condition."""
    source, language = stock.source, stock.source.language
    parts = [part for node in source.all("binary") if operator_of(node) in LOGIC for part in node.parts]
    for node in stock.conditions + parts:
        if operator_of(node) not in COMPARISONS and node.kind != "unary":
            yield source.replace(node, stock.opposite(node.text), "negation", 1.5)
    for node in stock.conditions:
        text = f"({node.text})" if operator_of(node) == language.either else node.text
        counts = node.parent.kind == "for_statement"
        for rank, test in enumerate(likely_tests(stock, node, 4 if counts else 14)):
            cost = 3.2 + rank / 8 + counts
            pair = (test, text) if test.endswith((language.null, "> 0")) else (text, test)
            yield source.replace(node, f" {language.both} ".join(pair), "condition", cost)
            yield source.replace(node, test, "condition", cost + 0.8)
            yield source.replace(node, f"{text} {language.either} {test}", "condition", cost + 1.2)
        for rank, test in enumerate([] if counts else further_tests(stock, node)[:40]):
            yield source.replace(node, f"{text} {language.both} {test}", "condition", 4.4 + rank / 25)
            yield source.replace(node, test, "condition", 4.8 + rank / 25)


def _is_set(node: Node) -> bool:
    return node.parent.kind in ("update_expression", "pattern_list", "tuple_pattern") or (
        node.role == "left" and node.parent.kind != "binary"
    )
