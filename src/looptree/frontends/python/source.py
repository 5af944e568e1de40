"""A function's syntax tree, its places in the file, and the names around it."""

from __future__ import annotations

import ast
import inspect
import linecache
from types import FunctionType

from looptree.diagnostics import Span, error

MISSING = object()


class Source:
    def __init__(self, function: FunctionType) -> None:
        self.function = function
        code = function.__code__
        self._file = code.co_filename
        start = Span(self._file, code.co_firstlineno)
        if code.co_name == "<lambda>":
            raise error("a lambda cannot be compiled", start, help="define the function with `def`")
        try:
            lines, first = inspect.getsourcelines(code)
        except OSError:
            raise error(
                f"the source of `{code.co_name}` is not available", help="define the function in a file"
            ) from None
        # An indented definition parses under a dummy block, with its columns intact.
        indented = lines[0][0].isspace()
        tree = ast.parse("if 1:\n" * indented + "".join(lines))
        ast.increment_lineno(tree, first - 1 - indented)
        definition = next((node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)), None)
        if definition is None or definition.name != code.co_name:
            raise error(
                f"`{code.co_name}` is not a plain `def` here", start, help="if the file has changed, import it again"
            )
        self.definition = definition
        self.locals = frozenset(code.co_varnames + code.co_cellvars)

    def span(self, node: ast.expr | ast.stmt | ast.arg) -> Span:
        # `ast` counts columns in UTF-8 bytes.
        line = linecache.getline(self._file, node.lineno).encode()
        end = node.end_col_offset if node.end_lineno == node.lineno else len(line.rstrip())
        column = len(line[: node.col_offset].decode(errors="ignore"))
        return Span(self._file, node.lineno, column + 1, len(line[node.col_offset : end].decode(errors="ignore")))

    def lookup(self, name: str) -> object:
        """What a closure variable, a global or a builtin is bound to now, else `MISSING`."""
        function = self.function
        if name in function.__code__.co_freevars:
            assert function.__closure__ is not None
            try:
                return function.__closure__[function.__code__.co_freevars.index(name)].cell_contents
            except ValueError:
                return MISSING
        return function.__globals__.get(name, function.__builtins__.get(name, MISSING))
