"""Loops in which most iterations change nothing, such as a running minimum and its position.

Such a loop may test several iterations at once, and skip them if none would change anything. That is exact:
as long as nothing changes, each test sees the values that it would have seen in its own turn.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from looptree.dialects import arith
from looptree.loops.tree.actions import Assign
from looptree.loops.tree.expressions import Apply, Array, Expr, rewrite
from looptree.loops.tree.nodes import Forest, Local, Statement


def screen(statements: Sequence[Statement], private: Collection[Array]) -> list[Expr] | None:
    """Conditions of which one holds in every iteration that writes anything but its `private` scalars."""
    scalars: dict[Expr, Expr] = {}
    conditions: list[Expr] = []
    for statement in statements:
        action = statement.action
        if not isinstance(action, Assign) or any(expr.unsafe for expr in action.roots):
            return None
        inlined = rewrite(action.roots, lambda expr: scalars.get(expr, expr))
        if action.target.array in private:
            if action.predicates or action.target in scalars or action.target in action.reads:
                return None
            scalars[action.target] = inlined[action.value]
        elif action.predicates:
            conditions.append(inlined[action.predicates[0]])
        elif (
            isinstance(value := action.value, Apply)
            and value.kind is arith.Select
            and value.arguments[2] is action.target
        ):
            conditions.append(inlined[value.arguments[0]])
        else:
            return None
    is_complete = all(condition.reads.isdisjoint(private) for condition in conditions)
    return list(dict.fromkeys(conditions)) if conditions and is_complete else None


def screen_of(body: Forest) -> list[Expr] | None:
    """For the body of a finished loop."""
    private: set[Array] = set()
    while len(body) == 1 and isinstance(local := body[0], Local):
        private.update(box.array for box in local.boxes if box.is_register)
        body = local.body
    statements = [node for node in body if isinstance(node, Statement)]
    return screen(statements, private) if len(statements) == len(body) else None
