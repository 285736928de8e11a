"""The variables and functions of a program, with their scopes and types."""

from collections import Counter, defaultdict
from functools import cache
from itertools import islice
from typing import NamedTuple

from webapp.repair.edits.source import Node, Source
from webapp.repair.edits.system import OffLimits, parameter_name, parameters_of

MOST_VARIABLES = 150  # of one scope
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
LOGIC = ("and", "or", "&&", "||")
TESTS = (*COMPARISONS, *LOGIC, "not", "!", "in", "is", "not in", "is not")
VALUES = ("identifier", "attribute", "subscript", "call")
LITERALS = {"integer": "int", "float": "double", "string": "String", "boolean": "boolean"}
WELL_KNOWN = {
    name: result
    for result, names in {
        "int": "len int sum min max abs round size length nextInt parseInt index indexOf count",
        "String": "str input strip readline join lower upper format nextLine trim toString substring",
        "boolean": "any all equals isEmpty contains hasNext hasNextLine startswith startsWith",
        "String[]": "split readlines splitlines",
        "int[]": "range",
        "[]": "list sorted",
    }.items()
    for name in names.split()
}


class Variable(NamedTuple):
    name: str
    node: Node  # where it is declared or first set
    scope: Node


class Program:
    """All the sources, and what can be known of them without running them."""

    def __init__(self, sources: list[Source]) -> None:
        self.off_limits = OffLimits(sources)
        self.functions = {node.last_name.text: node for source in sources for node in source.all("function")}
        self.uses = Counter(node.text for source in sources for node in source.all("identifier"))
        self.members: dict[str, str] = {}  # the types of fields, of a dictionary's keys, and of what functions return
        self.types: dict[Node, str] = {}  # by the node of each variable
        self.scopes: dict[Node, dict[str, Variable]] = defaultdict(dict)
        self.needs = cache(self._needs)
        self.methods_of = cache(self._methods_of)
        for source in sources:
            (self._read_declarations if source.language.typed else self._read_assignments)(source)

    def _declare(self, name: Node, scope: Node, type_: str) -> None:
        first = self.scopes[scope].setdefault(name.text, Variable(name.text, name, scope)).node
        if self.types.get(first, "") in ("", "[]"):
            self.types[first] = type_
        if scope.kind == "class":
            self.members[name.last_name.text] = self.types[first]

    def _refine(self, node: Node, type_: str) -> None:
        if variable := self.variable(node):
            self._declare(variable.node, variable.scope, type_)

    def _read_declarations(self, source: Source) -> None:
        for node in source.all("enum_constant"):
            if (name := node.child("name")) and (owner := node.inside("class")):
                self._declare(name, owner, owner.last_name.text)
        for node in source.all("variable_declarator", "formal_parameter", "for_statement", "resource", "function"):
            name = node.child("name")
            type_ = (node.parent if node.kind == "variable_declarator" else node).child("type")
            if name and type_ and node.kind == "function":
                self.members[name.text] = type_.text
            elif name and type_:
                kinds = ("block", "for_statement", "function", "class", "try_with_resources_statement", "switch_block")
                written = "" if type_.text == "var" else type_.text + "[]" * bool(node.child("dimensions"))
                self._declare(name, name.inside(*kinds) or source.root, written)

    def _read_assignments(self, source: Source) -> None:
        for node in source.all("pair"):
            if node.parts[0].kind == "string":
                self.members.setdefault(node.parts[0].text, self.type_of(node.parts[-1]))
        for node in source.all("assignment", "for_statement", "for_in_clause", "function", "call"):
            if node.kind == "call" and node.last_name.text == "append" and node.arguments and node.parts[0].parts:
                self._refine(node.parts[0].parts[0], self.type_of(node.arguments[0]) + "[]")
            scope = node.inside("function") or source.root
            if node.kind == "function":
                self.members[node.last_name.text] = _result_of(node)
            target, value = node.child("left"), node.child("right")
            for parameter in parameters_of(node):
                name = next((part for part in parameter.walk() if part.text == parameter_name(parameter)), parameter)
                self._declare(name, node, "")
            if not target or not value:
                continue
            type_ = self.type_of(value) if node.kind == "assignment" else element_of(self.type_of(value))
            if target.kind == "attribute" and target.parts[0].text == "self":
                self._declare(target, node.inside("class") or scope, type_)
            elif key := key_of(target):
                self.members[key] = self.members.get(key) or type_
            for name in [target] if target.kind in VALUES else target.parts:
                if name.kind == "identifier":
                    own_scope = node.parent if node.kind == "for_in_clause" else scope
                    self._declare(name, own_scope, type_ if name is target else "")
        for node in source.all("identifier"):
            if node.role == "subscript":
                self._refine(node, "int")

    def visible(self, node: Node, position: int) -> dict[str, Variable]:
        """Return the variables that may be used at a position in or next to this node."""
        found: dict[str, Variable] = {}
        in_function = False
        for scope in (node, *node.above):
            for name, variable in islice(self.scopes.get(scope, {}).items(), MOST_VARIABLES):
                declared = variable.node.parent.end if variable.node.parent.child("value") else variable.node.end
                if (
                    in_function
                    or scope is variable.node.parent
                    or declared <= position
                    or "comprehension" in scope.kind
                ):
                    found.setdefault(name, variable)
            in_function = in_function or scope.kind == "function"
        return found

    def variable(self, node: Node) -> Variable | None:
        return next((found for scope in node.above if (found := self.scopes.get(scope, {}).get(node.text))), None)

    def _methods_of(self, type_: str, result: str) -> list[str]:
        """Return the methods of a class that take nothing and give this result. Those never called come first."""
        found = [
            name
            for name, function in self.functions.items()
            if (owner := function.inside("class")) and type_ in (owner.last_name.text, "") and "__" not in name
            if self.members.get(name) == result and not parameters_of(function)
        ]
        return sorted((name for name in found if name not in self.off_limits.names), key=self.uses.__getitem__)

    def _needs(self, node: Node) -> set[str]:
        """Return the variables that must be in scope wherever this node is put."""
        found = (self.variable(part) for part in node.walk() if part.is_variable)
        return {variable.name for variable in found if variable and not node.start <= variable.node.start < node.end}

    def type_of(self, node: Node) -> str:
        match node.kind:
            case "identifier":
                variable = self.variable(node)
                return self.types[variable.node] if variable else ""
            case "attribute" | "call":
                name = node.last_name.text
                if name == "get" and (owner := node.child("object")):
                    return element_of(self.type_of(owner))
                return self.members.get(name) or WELL_KNOWN.get(name, "")
            case "subscript" if key := key_of(node):
                return self.members.get(key, "")
            case "subscript":
                whole = self.type_of(node.parts[0])
                return whole if node.parts[-1].kind == "slice" else element_of(whole)
            case "list" | "list_comprehension":
                return (self.type_of(node.parts[0]) if node.parts else "") + "[]"
            case "parenthesized_expression" | "unary" | "binary" if node.parts:
                if operator_of(node) in TESTS:
                    return "boolean"
                types = [self.type_of(part) for part in node.parts]
                return next((wide for wide in ("String", "double") if wide in types), types[0] or types[-1])
            case "new":
                return node.last_name.text
        return LITERALS.get(node.kind, "")


def _result_of(function: Node) -> str:
    """Return "void" or "boolean" if a Python function plainly gives that, and "" if it gives something else."""
    results = [node.parts[0] for node in function.walk() if node.kind == "return_statement" and node.parts]
    tests = [node for node in results if node.kind == "boolean" or operator_of(node) in TESTS]
    return "boolean" if tests else "" if results else "void"


def operator_of(node: Node) -> str:
    return next((child.text for child in node.children if not child.named), "")


def key_of(node: Node) -> str:
    """Return the string in `pot["gold"]`, with its quotes. Empty for any other node."""
    return node.parts[-1].text if node.kind == "subscript" and node.parts[-1].kind == "string" else ""


def element_of(type_: str) -> str:
    """Return the type of what an array or a list holds."""
    if type_.endswith("[]"):
        return type_[:-2]
    return type_.partition("<")[2][:-1].replace("Integer", "int")
