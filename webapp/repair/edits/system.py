"""Finds what no edit may touch: imports, calls to the system, and whatever flows into them.

Values are followed by name alone, through all files. That protects too much rather than too little.
"""

from collections import defaultdict
from collections.abc import Iterator

from webapp.repair.edit import Edit
from webapp.repair.edits.languages import JUMPS
from webapp.repair.edits.source import Node, Source

# An argument is protected only if it flows into a call to the system.
HARMLESS = ("sys.stdout", "sys.stdin", "sys.stderr", "sys.maxsize", "sys.argv")
WRITES = {"write", "writelines", "writeString", "write_text", "writerow", "print", "println", "printf", "close"}
BINDINGS = ("assignment", "variable_declarator", "for_statement", "for_in_clause", "resource", "as_pattern")


class OffLimits:
    """The parts of a program that choose its files or call the system."""

    def __init__(self, sources: list[Source]) -> None:
        self.names: set[str] = set()  # no edit puts one of these for another name, or another name for it
        self._feeds: dict[str, list[tuple[Node, Node]]] = defaultdict(list)  # by name: where it is set, and from what
        self.reached: set[str] = set()  # every name in a call to the system, or on the way to one
        self._nodes: set[Node] = set()
        self._system_functions: set[Node] = set()  # those that call the system, by themselves or through others
        calls = [call for source in sources for call in source.all("call", "new")]
        self._calls: dict[str, list[Node]] = defaultdict(list)
        for call in calls:
            self._calls[call.last_name.text].append(call)
        for source in sources:
            self._note_feeds(source)
        for source in sources:
            self._nodes.update(source.all("import"))
            for use in _system_uses(source):
                self._protect(use)
                self._protect_calls_of(use.inside("function"))
        for source in sources:
            self._protect_tests(source, self.names & self.reached)
        for call in calls:
            if call.last_name.text in WRITES and (file := (call.child("function") or call).child("object")):
                self.names.add(file.last_name.text)
        self._marks = {source.path: bytearray(len(source.data) + 1) for source in sources}
        self._mark(sources)

    def allows(self, edit: Edit) -> bool:
        marks = self._marks[edit.path]
        return not any(any(marks[start:end]) or marks[start] == 2 for start, end, _ in edit.splices)

    def holds(self, source: Source, node: Node) -> bool:
        """Say whether any part of this node is protected."""
        return any(self._marks[source.path][node.start : node.end])

    def _mark(self, sources: list[Source]) -> None:
        """Mark the first byte of each protected node with 1, as text may go before it, and the rest with 2."""
        for source in sources:
            for node in reversed(source.nodes):
                if node in self._nodes and node.end > node.start:
                    self._marks[source.path][node.start : node.end] = b"\1" + b"\2" * (node.end - node.start - 1)

    def _note_feeds(self, source: Source) -> None:
        for node in source.nodes:
            if node.kind in BINDINGS and (target := node.child("left", "name", "alias")):
                value = node.child("right", "value") or node.parts[0]
                for name in _bound_names(target):
                    self._feeds[name] += [(target, value), (value if node.child("body") else node, value)]
            elif node.kind == "update_expression":
                self._feeds[node.parts[0].last_name.text].append((node, node))
            elif node.kind == "return_statement" and (function := node.inside("function")):
                self._feeds[function.last_name.text].append((node, node))
            elif node.kind == "call" and node.parent.kind == "expression_statement":
                if node.last_name.text not in WRITES and (owner := (node.child("function") or node).child("object")):
                    self._feeds[owner.last_name.text].append((node, node))
            elif node.kind == "function":
                self._note_parameters(node)

    def _note_parameters(self, function: Node) -> None:
        name, owner = function.last_name.text, function.inside("class")
        calls = self._calls[owner.last_name.text if owner and name == "__init__" else name]
        for index, parameter in enumerate(parameters_of(function)):
            own = parameter_name(parameter)
            self._feeds[own].append((parameter, parameter))
            for call in calls:
                named = [given for given in call.arguments if given.last_name.text == own]
                self._feeds[own] += [(given, given) for given in named + call.arguments[index : index + 1]]

    def _protect(self, use: Node) -> None:
        for holder in use.above:
            if holder.kind in BINDINGS and (target := holder.child("left", "name", "alias")):
                self.names.update(() if holder.child("body") else _bound_names(target))
            elif holder.kind == "function":
                self.names.add(holder.last_name.text)
        only_first = use.kind == "call" and use.last_name.text in WRITES and use.arguments
        waiting = [(node, node) for node in ([*use.children[:-1], use.arguments[0]] if only_first else [use])]
        while waiting:
            place, value = waiting.pop()
            self._nodes.add(place)
            self._nodes.update(test for node in place.above if (test := _choice(node)))
            for name in value.names - self.reached - {"self", "cls"}:
                self.reached.add(name)
                if feeds := self._feeds.get(name):
                    self.names.add(name)
                    waiting += feeds

    def _protect_calls_of(self, function: Node | None) -> None:
        """Protect the conditions that decide whether a function which calls the system is itself called."""
        if function and function not in self._system_functions:
            self._system_functions.add(function)
            for call in self._calls[function.last_name.text]:
                self._nodes.update(test for node in call.above if (test := _choice(node)))
                self._protect_calls_of(call.inside("function"))

    def _protect_tests(self, source: Source, flowing: set[str]) -> None:
        """Protect the conditions that look at a protected value, and the jumps that they lead to."""
        for node in source.nodes:
            if (test := node.child("condition")) and test.variables & flowing:
                self._nodes.add(test)
                if body := node.child("consequence"):
                    self._nodes.update(part for part in (body, *body.parts) if part.kind in JUMPS)


def parameters_of(function: Node) -> list[Node]:
    listed = function.child("parameters")
    return [parameter for parameter in listed.parts if parameter.text not in ("self", "cls")] if listed else []


def parameter_name(parameter: Node) -> str:
    return (parameter.child("name") or next(iter(parameter.parts), parameter)).text


def _choice(node: Node) -> Node | None:
    return node.child("condition") if node.kind in ("if_statement", "elif_clause", "ternary_expression") else None


def _bound_names(target: Node) -> frozenset[str]:
    return frozenset([target.last_name.text]) if target.kind in ("attribute", "subscript") else target.names


def _system_uses(source: Source) -> Iterator[Node]:
    """Yield each whole use of a name that leads to the system, such as `os.path.join(a, b)`."""
    words = set(source.language.system)
    if not source.language.typed:
        words |= {name for node in source.all("import") if node.names & words for name in node.names}
    for node in source.all("identifier", "type_identifier"):
        if node.text in words and not node.parent.text.startswith(HARMLESS):
            use = node
            while use.parent.kind in ("attribute", "scoped_type_identifier") and use.above:
                use = use.parent
            if use.parent.kind == "superclass" or use.parent.role == "superclasses":  # its own kind of file, say
                yield from (it for it in use.parent.parent.walk() if it.parts and it.text.startswith("super("))
            elif use.parent.kind in ("call", "new", "subscript"):
                yield use.parent
            elif node.kind == "identifier" and not node.inside("import"):
                yield use
        elif node.text == "file" and node.parent.kind == "keyword_argument" and node.role == "name":
            yield node.parent.parts[-1]
