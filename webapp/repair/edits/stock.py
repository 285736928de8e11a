"""The values of one source, from which its edits are built."""

from bisect import bisect_left
from collections import defaultdict
from functools import cache, cached_property

from webapp.repair.edit import Edit, Splice
from webapp.repair.edits.layout import indent_of, nested
from webapp.repair.edits.program import LOGIC, TESTS, VALUES, Program, key_of, operator_of
from webapp.repair.edits.source import Node, Source
from webapp.repair.edits.system import parameter_name, parameters_of

SIMPLE_TESTS = set(TESTS) - set(LOGIC)
NUMERIC = ("int", "long", "double")
REACH = 60  # how many values before and after a place are near it
FAR = 800  # in bytes, like the other distances


class Stock:
    """What one source has that could be used elsewhere in it."""

    def __init__(self, program: Program, source: Source) -> None:
        self.program, self.source = program, source
        self._nearest = cache(self._ranked)

    @cached_property
    def values(self) -> list[Node]:
        """Each use of a variable, a field, an element or a result."""
        return [
            node
            for node in self.source.all(*VALUES)
            if (node.kind != "identifier" or (node.is_variable and self.program.variable(node)))
            and node.role != "function"
            and node.parent.kind != "expression_statement"
            and not node.inside("parameters", "global_statement", "import")
            and not self.program.off_limits.holds(self.source, node)
        ]

    @cached_property
    def conditions(self) -> list[Node]:
        """Each whole condition, without the parentheses of Java."""
        tests = [node for node in self.source.nodes if node.role == "condition"]
        tests += [node.parts[0] for node in self.source.all("if_clause") if node.parts]
        returned = [node.parts[0] for node in self.source.all("return_statement") if node.parts]
        tests += [node for node in returned if node.kind != "boolean" and self.program.type_of(node) == "boolean"]
        return [node.parts[0] if node.kind == "parenthesized_expression" and node.parts else node for node in tests]

    @cached_property
    def comparisons(self) -> dict[Node | None, list[Node]]:
        """The comparisons of sizes, by their function."""
        found = defaultdict(list)
        for node in self.source.all("binary"):
            if operator_of(node) in ("<", "<=", ">", ">="):
                found[node.inside("function")].append(node)
        return found

    @cached_property
    def _by_function(self) -> dict[Node | None, list[tuple[Node, str, set[str]]]]:
        found = defaultdict(list)
        tests = [node for node in self.source.all("binary") if operator_of(node) in SIMPLE_TESTS]
        for node in sorted(self.values + tests, key=lambda node: node.start):
            if len(node.text) < 50 and node.text != "self" and not node.names & self.program.off_limits.names:
                found[node.inside("function")].append((node, self.program.type_of(node), self.program.needs(node)))
        return found

    def targets(self, node: Node, position: int) -> list[tuple[str, str, Node]]:
        """Return the variables here, and their elements at the loops' counters, with their types and declarations."""
        found, indexes = [], [name for name in counters(node) if name not in self.program.off_limits.names][:2]
        for name, variable in self.program.visible(node, position).items():
            if variable.node.last_name.text not in self.program.off_limits.names:
                type_ = self.program.types[variable.node]
                found.append((name, type_, variable.node))
                found += [(f"{name}[{index}]", type_[:-2], variable.node) for index in indexes if type_.endswith("[]")]
        return found

    def fields(self, node: Node, position: int) -> list[tuple[str, str, Node]]:
        """Return the fields and keys of the Python objects that this node uses, in the form of `targets`."""
        owners = self.program.visible(node, position).keys() & node.variables
        return [(text, self.program.type_of(it), it) for text, it in self._fields.items() if it.parts[0].text in owners]

    @cached_property
    def _fields(self) -> dict[str, Node]:
        """One use of each field or key, such as `pot.gold` or `pot["gold"]`."""
        found = [] if self.source.language.typed else self.values
        usable = [node for node in found if not node.names & self.program.off_limits.names]
        return {node.text: node for node in usable if node.kind == "attribute" or key_of(node)}

    def near(self, node: Node, type_: str, most: int) -> list[str]:
        """Return values of this type that could stand where this node is, the nearest first."""
        return self._nearest(node, type_)[:most]

    def calls_near(self, node: Node) -> list[str]:
        """Return calls of the program's other functions whose parameters are named like variables here."""
        program, visible = self.program, self.program.visible(node, node.start)
        calls = []
        for name, function in program.functions.items():
            given = [parameter_name(parameter) for parameter in parameters_of(function)]
            gives_a_number = program.members.get(name) in ("", *NUMERIC) and name not in program.off_limits.names
            if gives_a_number and given and set(given) <= visible.keys() and function not in node.above:
                calls.append(f"{name}({', '.join(given)})")
        return calls[:3]

    def twins_of(self, node: Node) -> list[str]:
        """Return values that differ from this one in one name, such as `self.spare[i]` for `self.main[i]`."""
        name = node.last_name
        if node.kind not in ("subscript", "attribute"):
            return []
        before, after = (self.source.data[a:b].decode() for a, b in ((node.start, name.start), (name.end, node.end)))
        alike = [other for other in self.values if other.kind == node.kind and other.text.startswith(before)]
        names = [it.last_name.text for it in sorted(alike, key=lambda other: abs(other.start - node.start))]
        fixed = self.program.off_limits.names | {name.text}
        return [before + other + after for other in dict.fromkeys(names) if other not in fixed][:3]

    def sizes_near(self, node: Node, most: int) -> list[str]:
        """Return numbers that may say how often to do something here. Those that count a loop somewhere come first."""
        return sorted(self.near(node, "int", 25), key=lambda text: text not in self._loop_bounds)[:most]

    @cached_property
    def _loop_bounds(self) -> set[str]:
        """The values that end a counting loop, or that a length is compared with."""
        ranges = [node for node in self.source.all("call") if node.last_name.text == "range"]
        tests = [node for node in self.source.all("binary") if operator_of(node) in ("<", "==", ">=")]
        ends = [node.parts[-1] for node in tests if node.role == "condition" or node.parent.role == "condition"]
        return {node.text for node in ends + [argument for call in ranges for argument in call.arguments]}

    def may_set(self, node: Node) -> bool:
        """Whether an edit may give this variable or field a new value."""
        return node.text != "self" and node.last_name.text not in self.program.off_limits.names

    def put_under(self, head: str, statements: list[Node], kind: str, cost: float) -> Edit:
        """Put statements that follow each other under the head of an `if` or a loop."""
        source, start, end = self.source, statements[0].start, statements[-1].end
        indent, body = indent_of(source, statements[0]), source.data[start:end].decode(errors="replace")
        has_braces = source.language.typed and len(statements) > 1
        text = nested(f"{head} {{", body, indent) + f"\n{indent}}}" if has_braces else nested(head, body, indent)
        text = text.replace("\r\n", "\n").replace("\n", source.newline)
        return source.edit(start, kind, cost, Splice(start, end, text))

    def _ranked(self, node: Node, type_: str) -> list[str]:
        visible = self.program.visible(node, node.start)
        known = self._by_function[node.inside("function")]
        middle = bisect_left(known, node.start, key=lambda value: value[0].start)
        offers = [
            (abs(other.start - node.start) + 100 * (other.kind != "identifier"), other.text, other_type)
            for other, other_type, needs in known[max(0, middle - REACH) : middle + REACH]
            if needs <= visible.keys() and (other.kind != "binary" or type_ == "boolean")
        ]
        offers += [
            (self._distance(declared, node) + FAR // 4 * (text != declared.text), text, other_type)
            for text, other_type, declared in self.targets(node, node.start)
        ]
        offers += [
            (FAR // 2 if self.program.uses[name] == 1 else FAR + 1, f"{text}.{name}()", type_)
            for _, text, owner in offers
            if owner and type_ == "int"
            for name in self.program.methods_of(owner, type_)
        ]
        loose = not self.source.language.typed
        fitting = sorted(
            (distance + FAR // 2 * (other != type_), text)
            for distance, text, other in offers
            if other == type_
            or (type_, other) == ("double", "int")
            or (loose and (not other or not type_ or other[-2:] == type_[-2:] == "[]"))
        )
        return list(dict.fromkeys(text for _, text in fitting if text != node.text))

    def _distance(self, declared: Node, node: Node) -> int:
        """Say how far a variable is from a node. A loop's counter is near, and so is a variable that nothing reads."""
        if declared.parent in node.above or self.program.uses[declared.last_name.text] == 1:
            return 0
        return FAR // 2 if declared.inside("function") is node.inside("function") else FAR

    def opposite(self, test: str) -> str:
        negation = self.source.language.negation
        return f"{negation}({test})" if " " in test else negation + test


def counters(node: Node) -> list[str]:
    """Return the variables of the `for` loops whose bodies hold this node, the nearest first."""
    loops = [body.parent for body in (node, *node.above) if (body.role, body.parent.kind) == ("body", "for_statement")]
    heads = [loop.child("left", "name", "init") for loop in loops]
    return [(head.parts[-1] if head.parts else head).last_name.text for head in heads if head]
