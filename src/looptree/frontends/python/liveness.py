"""Which variables may be read later. Only those are carried through loops and branches."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence


def _names(nodes: Iterable[ast.AST], context: type[ast.expr_context]) -> set[str]:
    found = (inner for node in nodes for inner in ast.walk(node))
    return {name.id for name in found if isinstance(name, ast.Name) and isinstance(name.ctx, context)}


def assigned(*nodes: ast.AST) -> set[str]:
    return _names(nodes, ast.Store)


def live_before(statements: Sequence[ast.stmt], live_after: set[str]) -> set[str]:
    live = live_after
    for statement in reversed(statements):
        match statement:
            case ast.For():
                live = live_at_head(statement, live) | _names([statement.iter], ast.Load)
            case ast.While():
                live = live_at_head(statement, live)
            case ast.If(test, body, orelse):
                live = live_before(body, live) | live_before(orelse, live) | _names([test], ast.Load)
            case ast.Assign():
                live = live - assigned(statement) | _names([statement], ast.Load)
            case _:
                live = live | _names([statement], ast.Load) | assigned(statement)
    return live


def live_at_head(loop: ast.For | ast.While, live_after: set[str]) -> set[str]:
    """What is live between two iterations."""
    inside = live_before(loop.body, set())
    if isinstance(loop, ast.For):
        return inside - assigned(loop.target) | live_after
    return inside | _names([loop.test], ast.Load) | live_after
