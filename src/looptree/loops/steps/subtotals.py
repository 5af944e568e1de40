"""Gives each iteration of an outer loop its own subtotal, so that a sum which may be reordered can use threads.

The subtotals are made whatever the number of threads, so the result does not depend on it.
"""

from __future__ import annotations

from looptree.dialects import arith
from looptree.ir import Op, i1
from looptree.ir.records import replace
from looptree.loops.tree.actions import Assign, identity_of
from looptree.loops.tree.affine import variable
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.expressions import Apply, Array, Const, Expr, Load, rewrite
from looptree.loops.tree.nodes import Forest, Loop, Statement, map_statements, walk


def with_subtotals(tree: Forest) -> Forest:
    """for i: for j: s += x  ->  for i: part = 0; for j: part += x; s += part

    The new statements have the numbers of old ones.
    """
    for position, node in enumerate(tree):
        at = next((c for c in cursors((node,)) if isinstance(c.node, Loop) and _totals(c)), None)
        if at is not None:
            tree = (*tree[:position], *at.replaced_by((_split(at),)), *tree[position + 1 :])
    return tree


def _shared(loop: Loop) -> list[Load]:
    """The cells that more than one iteration writes."""
    cells = (cell for statement in loop.statements for cell in statement.action.writes)
    return list(dict.fromkeys(cell for cell in cells if loop.index not in cell.names))


def _users(loop: Loop, total: Load) -> list[Statement]:
    return [s for s in loop.statements if any(cell.array is total.array for cell, _ in s.action.accesses)]


def _totals(at: Cursor) -> list[Load]:
    """The scalars that the loops inside this one add to, if nothing else keeps it or an outer loop from threads."""
    loop = at.node
    assert isinstance(loop, Loop)
    if loop.height < 2 or not all(map(_shared, at.loops)):
        return []
    inner = {node.index for node in walk(loop.body) if isinstance(node, Loop)}
    totals = []
    for cell in _shared(loop):
        users = _users(loop, cell)
        kinds = {(s.action.reduction, s.action.writes) for s in users}
        ranges = {frozenset(c for c in s.domain if not c.mentions(inner)) for s in users}
        if cell.array.memref or cell.array.sizes or len(kinds) > 1 or len(ranges) > 1 or not users[0].action.reduction:
            return []
        totals += [cell] * any(statement not in loop.body for statement in users)
    return totals


def _split(at: Cursor) -> Loop:
    loop = at.node
    assert isinstance(loop, Loop)
    indices = (*(outer.index for outer in at.loops), loop.index)
    inner = {node.index for node in walk(loop.body) if isinstance(node, Loop)}
    body = loop.body
    for total in _totals(at):
        first = _users(loop, total)[0]
        kind, domain = first.action.reduction, tuple(c for c in first.domain if not c.mentions(inner))
        assert kind is not None
        part = Load(Array(f"{total.array.name}_part", total.type, private=len(indices)), tuple(map(variable, indices)))
        start = Const(arith.number(identity_of(kind, total.type), total.type))
        before, after = (
            Statement.of(replace(first.body, indices=indices, domain=domain, action=Assign((), cell, value)))
            for cell, value in ((part, start), (total, _combined(kind, total, part)))
        )
        body = (before, *_into(body, total, part), after)
    return loop.around(body)


def _into(forest: Forest, total: Load, part: Load) -> Forest:
    def moved(statement: Statement) -> Statement:
        action = statement.action
        if total not in action.writes:
            return statement
        action = action.mapped(rewrite(action.roots, lambda expr: part if expr is total else expr))
        return Statement.of(replace(statement.body, action=action))

    return map_statements(forest, moved)


def _combined(kind: type[Op], total: Load, part: Load) -> Expr:
    if kind not in (arith.MaxNumF, arith.MinNumF):
        return Apply(kind, (total, part), total.type)
    # As in the loop itself, a NaN that was there from the start stays.
    compare, attributes = arith.comparison("ogt" if kind is arith.MaxNumF else "olt", total.type)
    is_beyond = Apply(compare, (part, total), i1, tuple(attributes.items()))
    return Apply(arith.Select, (is_beyond, part, total), total.type)
