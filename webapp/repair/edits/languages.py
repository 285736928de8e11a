"""What differs between Python and Java. Types have their Java names in both, and "" is a type that isn't known."""

from collections.abc import Mapping
from dataclasses import dataclass

import tree_sitter_java
import tree_sitter_python
from tree_sitter import Language as Grammar


@dataclass(frozen=True)
class Language:
    """How one language spells what the edits write."""

    grammar: Grammar
    typed: bool  # whether it has declared types and braces
    true: str
    false: str
    null: str
    both: str
    either: str
    negation: str
    end: str  # of a statement
    guard: str
    repeat: str  # the head of a loop that runs a number of times
    round_up: str
    refill: str  # sets each element of an array to one value
    limits: tuple[str, str]
    conversions: Mapping[str, tuple[str, ...]]  # what may be missing around a value, by its type
    confused: tuple[str, ...]  # groups of words, of which one is often written for another
    system: frozenset[str]  # the names that lead to files and to the system


PYTHON = Language(
    Grammar(tree_sitter_python.language()),
    typed=False,
    true="True",
    false="False",
    null="None",
    both="and",
    either="or",
    negation="not ",
    end="",
    guard="if {}:",
    repeat="for _ in range({}):",
    round_up="(-int(-({}) // 1))",
    refill="{0} = [{1}] * len({0})",
    limits=("min", "max"),
    conversions={
        "int": ("str({})",),
        "double": ("int({})", "round({})", "str({})"),
        "boolean": ("str({}).lower()",),
        "String": ("int({})", "{}.strip()", "{}.lower()", '{} + "\\n"', "list({})"),
        "[]": ("{}.copy()", "len({})", "sorted({})", "[row[:] for row in {}]", '"".join({})'),
        "": ("int({})", "str({})", "{}.copy()", "[row[:] for row in {}]", "{}.strip()", "list({})"),
    },
    confused=("min max", "any all", "append extend", "int float round", "lower upper", "sum len", "keys values items"),
    system=frozenset(
        "open os sys subprocess shutil pathlib Path argparse tempfile glob fileinput io codecs socket urllib "
        "ctypes importlib exec eval __import__ unlink rmdir mkdir rename touch with_name with_suffix "
        "savetxt to_csv".split()
    ),
)
JAVA = Language(
    Grammar(tree_sitter_java.language()),
    typed=True,
    true="true",
    false="false",
    null="null",
    both="&&",
    either="||",
    negation="!",
    end=";",
    guard="if ({})",
    repeat="for (int time = 0; time < {}; time++)",
    round_up="(int) Math.ceil({})",
    refill="java.util.Arrays.fill({}, {})",
    limits=("Math.min", "Math.max"),
    conversions={"String": ("{}.trim()", '{} + "\\n"'), "[]": ("{}.clone()", "new {1}[{0}.length][{0}[0].length]")},
    confused=("min max", "print println", "next nextLine", "floor ceil round", "toLowerCase toUpperCase"),
    system=frozenset(
        "File Files Path Paths FileReader FileWriter FileInputStream FileOutputStream FileChannel RandomAccessFile "
        "PrintWriter PrintStream Formatter Runtime ProcessBuilder Socket URL exit getenv getProperty renameTo "
        "deleteOnExit".split()
    ),
)
BY_SUFFIX = {"py": PYTHON, "java": JAVA}

LOOPS = ("for_statement", "while_statement", "do_statement")
JUMPS = ("break_statement", "continue_statement", "return_statement")

# One name for the nodes that the two grammars name differently.
KINDS = {
    name: kind
    for kind, names in {
        "binary": "binary_operator boolean_operator comparison_operator binary_expression",
        "unary": "not_operator unary_operator unary_expression",
        "assignment": "augmented_assignment assignment_expression",
        "call": "method_invocation",
        "new": "object_creation_expression",
        "attribute": "field_access",
        "subscript": "array_access",
        "integer": "decimal_integer_literal",
        "float": "decimal_floating_point_literal",
        "string": "string_literal",
        "boolean": "true false",
        "null": "none null_literal",
        "function": "function_definition method_declaration constructor_declaration",
        "class": "class_definition class_declaration enum_declaration record_declaration",
        "block": "module constructor_body",
        "for_statement": "enhanced_for_statement",
        "import": "import_statement import_from_statement import_declaration package_declaration",
    }.items()
    for name in names.split()
}
