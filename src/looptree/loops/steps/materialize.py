"""Stores a subexpression in a temporary: packing, transposing, and computing once what is reused."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir.records import replace
from looptree.loops.legality import Refusal
from looptree.loops.tree.actions import Assign
from looptree.loops.tree.affine import project, variable
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.expressions import Array, Expr, Load
from looptree.loops.tree.nodes import Body, Forest, Loop, Statement, map_statements, nested


def materialize(
    forest: Forest,
    expr: Expr,
    layout: Sequence[str],
    loops: Sequence[Loop],
    panel: int = 0,
    around: Sequence[Loop] = (),
) -> Forest | Refusal:
    """for j, k: S(e(k, j))  ->  for k, j: T[k, j] = e(k, j); for j, k: S(T[k, j])

    `layout` orders the temporary's dimensions, and `loops` are the ones that fill it.
    With `panel`, the last dimension is stored in separate strips of that width. `around` holds
    the loops around the forest.
    """
    users = [
        c
        for c in cursors(forest)
        if isinstance(c.node, Statement) and c.node.body.number is not None and expr in c.node.unstored.evaluated
    ]
    if not users:
        return Refusal("no statement here computes that expression")
    first = users[0]
    assert isinstance(first.node, Statement)
    hidden = [loop.index for loop in first.loops if loop.index not in layout]
    if expr.names.intersection(hidden) or sorted(layout) != sorted(loop.index for loop in loops):
        return Refusal("the expression depends on a loop that the temporary has no dimension for")
    name = "_".join(sorted(array.name for array in expr.reads)) or "value"
    outer = tuple(sorted(expr.names.intersection(loop.index for loop in around)))
    subscripts = (*outer, *layout) if panel else (*layout, *outer)
    array = Array(f"{name}_packed", expr.type, private=len(subscripts), panel=panel, remade_in=outer)
    cell = Load(array, tuple(map(variable, subscripts)))
    fill = Body(None, (), (), Assign((), cell, expr), first.node.body.span)
    known = tuple(c for loop in around for c in loop.tile_constraints)
    filling = nested(loops, (Statement(fill, (), project(first.node.domain + known, hidden[::-1]), ()),))
    readers = {cursor.node for cursor in users}
    return filling + map_statements(
        forest, lambda s: replace(s, storage=(*s.storage, (expr, cell))) if s in readers else s
    )
