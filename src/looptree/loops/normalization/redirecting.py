"""Moves the accesses of an array to other cells."""

from __future__ import annotations

from collections.abc import Callable

from looptree.ir.records import replace
from looptree.loops.tree.actions import Assign
from looptree.loops.tree.expressions import Array, Expr, Load, rewrite
from looptree.loops.tree.nodes import Body, Forest, Statement, map_statements, statements_of


def users_of(forest: Forest, array: Array) -> list[Body]:
    return [s.body for s in statements_of(forest) if any(cell.array is array for cell, _ in s.action.accesses)]


def redirected(forest: Forest, array: Array, to: Callable[[Load], Load]) -> Forest:
    """A statement that would only assign a cell to itself goes."""

    def rule(expr: Expr) -> Expr:
        return to(expr) if isinstance(expr, Load) and expr.array is array else expr

    def changed(statement: Statement) -> Statement | None:
        if not users_of((statement,), array):
            return statement
        action = statement.action.mapped(rewrite(statement.action.roots, rule))
        is_identity = isinstance(action, Assign) and action.value is action.target
        return None if is_identity else Statement.of(replace(statement.body, action=action))

    return map_statements(forest, changed)
