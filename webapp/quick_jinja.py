"""A Jinja extension that makes the templates of a click quicker. They are escaped as usual.

Jinja sends each `a.b` and each `f(x)` through a lookup of its own, which costs more than the work itself. The templates
in PLAIN_PYTHON are compiled without these lookups. So in them:

- `a.b` is always an attribute, and a missing one is an error. Write `a["b"]` for an item.
- A function is not given Jinja's context, even if it asks with `pass_context`.
"""

import re
from functools import lru_cache

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from markupsafe import Markup, escape

PLAIN_PYTHON = ("gold/_today.html", "gold/_side.html", "gold/_charts.html", "gold/_figures.html")
CACHED_CALLS = 2_048  # for each macro

_SPECIAL = re.compile("[&<>'\"]")


class QuickJinja(Extension):
    """Installs the compiler below, and the filter `cached`.

    `{% set icon = icon | cached %}` makes a macro remember its results. It must depend on nothing but its arguments.
    """

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.code_generator_class = _Compiler
        environment.filters["cached"] = lru_cache(CACHED_CALLS, typed=True)


def as_html(value: object) -> str:
    """Escape a value as Jinja does, but with no work for a macro's result, a number or harmless text."""
    if type(value) is Markup or (type(value) is str and not _SPECIAL.search(value)):
        return value
    return f"{value}" if type(value) is int or type(value) is float else escape(value)


class _Compiler(CodeGenerator):
    """Jinja's compiler, with `as_html` for every template, and Python's own dots and calls for some."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import as_html as escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        if self.name not in PLAIN_PYTHON:
            return super().visit_Getattr(node, frame)
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if self.name not in PLAIN_PYTHON or forward_caller or node.kwargs or node.dyn_args or node.dyn_kwargs:
            return super().visit_Call(node, frame, forward_caller=forward_caller)
        self.visit(node.node, frame)
        self.write("(")
        for argument in node.args:
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")
