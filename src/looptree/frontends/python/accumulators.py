"""Warns of totals that are kept in integers so narrow that they soon wrap."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping

from looptree.diagnostics import Diagnostic
from looptree.frontends.python import liveness
from looptree.frontends.python.source import Source
from looptree.frontends.python.values import Kind


def warnings(loop: ast.stmt, kinds: Mapping[str, Kind], source: Source) -> Iterator[Diagnostic]:
    """`kinds` has the types of the numbers that the loop carries, and of the arrays that it finds."""
    narrow = {name: kind for name, kind in kinds.items() if kind.is_integer and kind.dtype.itemsize < 4}
    for node in ast.walk(loop) if narrow else ():
        match target := _accumulated(node):
            case ast.Name(name) if name in narrow:
                remedy = f"convert the terms with `int(...)`, or start `{name}` as `np.int64`"
            case ast.Subscript(ast.Name(name), key) if name in narrow and _recurs(key, loop):
                remedy = f"give `{name}` a wider dtype"
            case _:
                continue
        kind = narrow[name]
        text = f"`{ast.unparse(target)}` accumulates in {kind.dtype}, which wraps after {kind.limits[1]}"
        yield Diagnostic("warning", text, source.span(target), help=remedy)


def _accumulated(node: ast.AST) -> ast.expr | None:
    match node:
        case ast.AugAssign(target, ast.Add() | ast.Sub() | ast.Mult()):
            return target
        case ast.Assign([target], ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult()) as total):
            terms = (ast.unparse(term) for term in ast.walk(total) if type(term) is type(target))
            return target if ast.unparse(target) in terms else None
    return None


def _recurs(key: ast.expr, loop: ast.stmt) -> bool:
    """Whether many iterations may pick one element: the subscript stays the same, or data decide it."""
    varying = liveness.read(key) & liveness.assigned(loop)
    is_over_data = isinstance(loop, ast.For) and not isinstance(loop.iter, ast.Call)
    return not varying or is_over_data or any(isinstance(node, ast.Subscript) for node in ast.walk(key))
