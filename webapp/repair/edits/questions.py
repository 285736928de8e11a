"""Make up conditions that a program may have forgotten, from its own variables and methods."""

from collections.abc import Iterator
from itertools import islice

from webapp.repair.edits.program import VALUES, Program
from webapp.repair.edits.source import Node
from webapp.repair.edits.stock import NUMERIC, REACH, Stock
from webapp.repair.edits.system import parameters_of

RankedTests = Iterator[tuple[float, str]]  # conditions, each after its rank


def likely_tests(stock: Stock, node: Node, most: int) -> list[str]:
    """Return conditions that may have been forgotten at a statement or in its condition, the likeliest first."""
    program = stock.program
    visible, fixed = program.visible(node, node.start), program.off_limits.names
    used = {
        part.text: part
        for part in islice(_statement_of(node).walk(), 5 * REACH)
        if (part.kind in VALUES[1:3] and part.role != "function") or (part.is_variable and part.text in visible)
        if part.role not in ("index", "subscript", "array", "value")
    }
    usable = [part for part in used.values() if program.needs(part) <= visible.keys() and not part.names & fixed]
    made = [*(test for part in usable for test in _tests_of_value(stock, part)), *_tests_of_variables(stock, node)]
    own = [form for test in stock.near(node, "boolean", most) for form in (test, stock.opposite(test))]
    tests = [text for _, text in sorted(made + [(1 + rank / 4, test) for rank, test in enumerate(own)])]
    return [test for test in dict.fromkeys(tests) if test not in node.text][:most]


def further_tests(stock: Stock, node: Node) -> list[str]:
    """Return less likely conditions: that a number is not used up, or that it equals a parameter such as the day."""
    program, variables = stock.program, stock.targets(node, node.start)
    given = [
        name
        for name, type_, declared in variables
        if type_ in ("int", "") and declared.inside("parameters", "formal_parameters")
    ][:2]
    parts = islice(_statement_of(node).walk(), 5 * REACH)
    owners = [part for part in parts if part.is_variable and program.variable(part)][:3]
    fields = [text for owner in owners for text in _number_fields(program, owner)]
    elements = [name for name, type_, _ in variables if type_ in NUMERIC and name.endswith("]")]
    numbers = dict.fromkeys([*fields[:8], *elements[:6], *stock.near(node, "int", 8), *stock.near(node, "double", 4)])
    return [
        *(f"{number} {test}" for number in numbers for test in ("> 0", ">= 0")),
        *(f"{it.text}.{name}({value})" for it in owners for name in _questions(program, it) for value in given),
        *(f"{number} == {name}" for name in given for number in numbers if number != name),
    ]


def _statement_of(node: Node) -> Node:
    """The statement that this node is, or is a part of."""
    return next((holder for holder in (node, *node.above) if holder.kind.endswith("statement")), node)


def _tests_of_value(stock: Stock, value: Node) -> RankedTests:
    """Yield what is commonly asked about a value."""
    program, language = stock.program, stock.source.language
    type_, text = program.type_of(value), value.text
    if type_ in NUMERIC:
        yield from ((1, f"{text} > 0"), (2.5, f"{text} == 0"), (2.6, f"{text} >= 0"))
    elif type_.endswith("[]") and not language.typed:
        yield from ((1.5, f"len({text}) == 0"), (1.5, f"len({text}) > 0"))
    elif type_ not in ("boolean", "char", "float") and not type_.endswith("[]"):
        if value.kind == "subscript" or (value.role == "object" and text != "self"):
            yield from ((1.2, f"{text} != {language.null}"), (1.4, f"{text} == {language.null}"))
        for name in program.methods_of(type_, "boolean")[:4] if type_ or value.role == "object" else []:
            rank = min(program.uses[name] / 2, 1.5)
            yield from ((rank, f"{text}.{name}()"), (rank + 0.2, f"{language.negation}{text}.{name}()"))


def _tests_of_variables(stock: Stock, node: Node) -> RankedTests:
    """Yield what may be asked about the variables that can be used at a node."""
    for text, type_, _ in stock.fields(_statement_of(node), node.start):
        if type_ != "String":
            yield from ((1.7, test) for test in (text, stock.opposite(text)))
    for text, type_, _ in stock.targets(node, node.start):
        for name in stock.program.methods_of(type_, "boolean")[:3] if type_ else []:
            yield from ((1.3, test) for test in (f"{text}.{name}()", stock.opposite(f"{text}.{name}()")))
        if text.endswith("]") and type_[:1].isupper():
            yield from ((1.4, f"{text} {sign} {stock.source.language.null}") for sign in ("==", "!="))
        if type_ == "boolean":
            yield from ((1.6, test) for test in (text, stock.opposite(text)))


def _is_its_class(program: Program, scope: Node | None, owner: Node) -> bool:
    """Whether a scope is the class of an object. If its type isn't known, `pot` is taken to be a `Pot`."""
    name = program.type_of(owner) or owner.text
    return scope is not None and scope.kind == "class" and scope.last_name.text.lower() == name.lower()


def _number_fields(program: Program, owner: Node) -> list[str]:
    """Return the fields of an object that may be numbers, the least used first."""
    names = [
        variable.node.last_name.text
        for scope, variables in program.scopes.items()
        if _is_its_class(program, scope, owner)
        for variable in variables.values()
        if program.types[variable.node] in ("int", "") and not variable.node.parent.parent.text.startswith("private")
    ]
    return [f"{owner.text}.{name}" for name in sorted(names, key=program.uses.__getitem__)]


def _questions(program: Program, owner: Node) -> list[str]:
    """Return the names of an object's methods that take one value and give a truth value."""
    return [
        name
        for name, function in program.functions.items()
        if program.members.get(name) == "boolean" and len(parameters_of(function)) == 1
        if _is_its_class(program, function.inside("class"), owner)
    ]
