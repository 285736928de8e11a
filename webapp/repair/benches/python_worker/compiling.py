"""Compiles edits of a source. Compiling takes longer than most trials, so only the changed part is compiled again."""

import ast
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from types import CodeType
from typing import NamedTuple

from .steps import compile_with_steps

EXEC = "__exec__"  # another name for the built-in `exec`, which a program won't use for something else
COMPILE_ERRORS = SyntaxError, ValueError, RecursionError, MemoryError, OverflowError

Splices = Sequence[tuple[int, int, bytes]]

_ANNOTATIONS_FLAG = compile("from __future__ import annotations", "", "exec").co_flags
_PLACE = "the place of an edit"  # a constant that is replaced by the edited code
_INDENT_OF_CODE = re.compile(rb"(?m)^[ \t]*+(?=[^\s#])")


class _Function(NamedTuple):
    """An outermost function, or a method of an outermost class. Its positions are in bytes."""

    start: int
    body: int
    end: int
    indent: int
    chain: Sequence[CodeType]  # the code of the module, of any class, and of the function


class _Block(NamedTuple):
    """Statements that follow each other outside all functions and classes, such as the body of a script's loop."""

    bounds: Sequence[int]  # the start of each statement's first line, and then the end of the last statement
    indent: bytes


class Source:
    """One file of the program. `code` is None if it doesn't compile."""

    def __init__(self, path: str, data: bytes) -> None:
        self._path, self._data = path, data
        self._starts = [0, 0, *accumulate(map(len, data.splitlines(keepends=True)))]  # of each line, by its number
        self.code: CodeType | None = None
        self._functions: list[_Function] = []
        self._blocks: list[_Block] = []
        self._frames: dict[tuple[int, int], CodeType] = {}  # the module's code with a gap, by the gap's start and end
        with suppress(*COMPILE_ERRORS):
            self.code, tree = compile_with_steps(data, path), ast.parse(data.decode())
            self._flags = self.code.co_flags & _ANNOTATIONS_FLAG
            self._functions = list(self._find_functions(tree.body, [self.code]))
            self._blocks = list(self._find_blocks(tree.body))

    def edited(self, splices: Splices) -> CodeType:
        """Return the module's code with the splices made. Raises one of COMPILE_ERRORS."""
        data, first, last = self._data, splices[0][0], splices[-1][1]
        for start, end, text in reversed(splices):
            data = data[:start] + text + data[end:]
        # A part that doesn't compile alone, such as one with `break`, may compile within a larger part.
        for function in self._functions:
            if function.body <= first and last <= function.end:
                with suppress(SyntaxError):
                    return self._with_function(function, data)
        for block in self._blocks:
            if block.bounds[0] <= first and last <= block.bounds[-1]:
                with suppress(SyntaxError):
                    return self._with_statements(block, first, last, data)
        return compile_with_steps(data, self._path)

    def _with_function(self, function: _Function, data: bytes) -> CodeType:
        """The module's code, with this function compiled from the edited file `data`."""
        body = self._edited_lines(function.body, function.end, data, function.indent + 1)
        heading = f"class {function.chain[1].co_name}:\n".encode() if function.chain[2:] else b""
        code = compile_with_steps(heading + data[function.start : function.body] + body, self._path, self._flags)
        for old in function.chain[1:]:
            code = next(each for each in _inner_code(code) if each.co_name == old.co_name)
        if code.co_freevars != function.chain[-1].co_freevars:
            raise SyntaxError("The use of super() has changed.")
        for outer, old in zip(function.chain[-2::-1], function.chain[:0:-1], strict=True):
            code = outer.replace(co_consts=tuple([code if each is old else each for each in outer.co_consts]))
        return code

    def _with_statements(self, block: _Block, first: int, last: int, data: bytes) -> CodeType:
        """The module's code, in which `exec` runs the edited statements around the bytes from `first` to `last`."""
        start = block.bounds[max(0, bisect_left(block.bounds, first) - 1)]
        end = next((bound for bound in block.bounds if bound > last), last)
        lines = self._edited_lines(start, end, data, len(block.indent))
        if _INDENT_OF_CODE.findall(lines)[:1] != [block.indent]:
            raise SyntaxError("The block's indent has changed.")
        code = compile_with_steps(b"if 1:\n" + lines if block.indent else lines, self._path, self._flags)
        if (start, end) not in self._frames:
            text = self._data[:start] + block.indent + f"{EXEC}({_PLACE!r})\n".encode() + self._data[end:]
            self._frames[start, end] = compile_with_steps(text, self._path, self._flags)
        frame = self._frames[start, end]
        return frame.replace(co_consts=tuple([code if each == _PLACE else each for each in frame.co_consts]))

    def _edited_lines(self, start: int, end: int, data: bytes, indent: int) -> bytes:
        """What the lines from `start` to `end` have become. Raises SyntaxError if they have left their block."""
        lines = data[start : end + len(data) - len(self._data)]
        is_whole = lines.endswith(b"\n") or end == len(self._data)
        if not is_whole or min(map(len, _INDENT_OF_CODE.findall(lines)), default=-1) < indent:
            raise SyntaxError("The edit reaches outside its block.")
        return lines

    def _find_functions(self, block: list[ast.stmt], chain: list[CodeType]) -> Iterator[_Function]:
        """Yield the functions among the statements of a module or a class, whose code is the last in `chain`."""
        codes = {(code.co_name, code.co_firstlineno): code for code in _inner_code(chain[-1])}
        for node in block:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and (code := codes.get((node.name, _first_line(node)))):
                if isinstance(node, ast.FunctionDef) and (body := self._as_block(node.body)):
                    start = self._starts[node.lineno]
                    yield _Function(start, body.bounds[0], body.bounds[-1], node.col_offset, [*chain, code])
                elif isinstance(node, ast.ClassDef) and len(chain) == 1:
                    yield from self._find_functions(node.body, [*chain, code])

    def _find_blocks(self, statements: list[ast.stmt]) -> Iterator[_Block]:
        """Yield the blocks within these statements, inner ones first, and then the block that they make."""
        for node in statements:
            if isinstance(node, ast.If | ast.For | ast.While | ast.With | ast.Try):
                yield from self._find_blocks(node.body)
                yield from self._find_blocks(getattr(node, "orelse", []))
        if block := self._as_block(statements):
            yield block

    def _as_block(self, statements: list[ast.stmt]) -> _Block | None:
        """Find where these statements are. None unless each begins a line, and they are a block of their own."""
        bounds = [self._starts[_first_line(node)] for node in statements]
        indents = [self._data[start : start + node.col_offset] for start, node in zip(bounds, statements, strict=True)]
        if not bounds or b"".join(indents).strip() or self._data.startswith(b"elif", bounds[0] + len(indents[0])):
            return None
        return _Block([*bounds, self._starts[(statements[-1].end_lineno or 0) + 1]], indents[0])


def _first_line(node: ast.stmt) -> int:
    """The number of a statement's first line, which may be that of a decorator."""
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])


def _inner_code(code: CodeType) -> list[CodeType]:
    """The code of the functions and classes that are defined directly in this code."""
    return [each for each in code.co_consts if isinstance(each, CodeType)]
