"""Gives each iteration of an outer loop its own subtotal, so that a sum which may be reordered can use threads.

The subtotals are made whatever the number of threads, so the result does not depend on it.
"""

from __future__ import annotations

from looptree.dialects import arith
from looptree.ir.records import replace
from looptree.loops.tree.actions import Assign, combined, identity_of
from looptree.loops.tree.affine import variable
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.expressions import Array, Const, Load, rewrite
from looptree.loops.tree.nodes import Body, Forest, Loop, Nest, Node, Statement, loops_of, map_statements, walk


def totals_to_split(root: Node) -> list[tuple[str, Load]]:
    """In the outermost loop that has any: that loop, and each total."""
    at = next((c for c in cursors((root,)) if isinstance(c.node, Loop) and _totals(c)), None)
    return [(at.loop.index, total) for total in _totals(at)] if at else []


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


def with_subtotal(nest: Nest, index: str, total: Load) -> Nest:
    """for i: for j: s += x  ->  for i: part = 0; for j: part += x; s += part"""
    at = next(c for c in cursors(nest.tree) if isinstance(c.node, Loop) and c.node.index == index)
    loop, indices = at.loop, (*(outer.index for outer in at.loops), index)
    inner = {member.index for member in loops_of(loop.body)}
    first = _users(loop, total)[0]
    kind, domain = first.action.reduction, tuple(c for c in first.domain if not c.mentions(inner))
    assert kind is not None
    part = Load(Array(f"{total.array.name}_part", total.type, private=len(indices)), tuple(map(variable, indices)))
    start = Const(arith.number(identity_of(kind, total.type), total.type))
    before, after = (
        Statement.of(Body(None, indices, domain, Assign((), cell, value), first.body.span))
        for cell, value in ((part, start), (total, combined(kind, total, part)))
    )
    return replace(nest, tree=at.replaced_by((loop.around((before, *_into(loop.body, total, part), after)),)))


def _into(forest: Forest, total: Load, part: Load) -> Forest:
    def moved(statement: Statement) -> Statement:
        action = statement.action
        if total not in action.writes:
            return statement
        action = action.mapped(rewrite(action.roots, lambda expr: part if expr is total else expr))
        return Statement.of(replace(statement.body, action=action))

    return map_statements(forest, moved)
