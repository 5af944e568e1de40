"""Stores a subexpression in a temporary: packing, transposing, and computing once what is reused."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir import MemRefType
from looptree.ir.records import replace
from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, out_of_range, register_step
from looptree.loops.tree.actions import Assign
from looptree.loops.tree.affine import project, variable
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.expressions import Array, Expr, Load, postorder
from looptree.loops.tree.nodes import (
    Body,
    Forest,
    Loop,
    Marks,
    Statement,
    map_statements,
    nested,
    statements_of,
)
from looptree.target import Target


@register_step
class Pack(Step):
    """Before the loop, or first thing `inside` it, copies what it reads of an array into the order of use."""

    word, follows_pack = "pack", True
    array: str
    loop: str
    inside: bool = False

    @property
    def anchors(self) -> tuple[str, ...]:
        return (self.loop,)

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        if not (cells := _cells(at.loop, self.array)):
            remedy = "name an array that the loop reads with affine subscripts and does not update"
            return Refusal(f"`{self.loop}` has no read of `{self.array}` to pack", notes=(remedy,))
        return _copied(at, cells, self.inside)


@register_step
class Precompute(Step):
    """As `pack`, for any value that the loop computes: its nth, with operands counted before what is made of them.

    With `lanes`, the loop that computes it is a vector loop.
    """

    word, follows_pack = "precompute", True
    loop: str
    value: int
    lanes: int = 1
    inside: bool = False

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        values = _values(at.loop)
        if not 0 < self.value <= len(values):
            return Refusal(f"`{self.loop}` computes {len(values)} values")
        if isinstance(values[self.value - 1].type, MemRefType):
            return Refusal(f"value {self.value} is a whole array", notes=("choose one that is a number",))
        return out_of_range(self.lanes, 1) or _copied(at, [values[self.value - 1]], self.inside, self.lanes)


def copying(loop: Loop, expr: Expr, *, lanes: int = 1, inside: bool = False) -> Step:
    """The plainest step that stores `expr`."""
    if isinstance(expr, Load) and lanes == 1 and _cells(loop, expr.array.name) == [expr]:
        return Pack(expr.array.name, loop.index, inside)
    return Precompute(loop.index, _values(loop).index(expr) + 1, lanes, inside)


def _own(forest: Forest) -> list[Statement]:
    return [statement for statement in statements_of(forest) if statement.body.number is not None]


def _values(loop: Loop) -> list[Expr]:
    return list(dict.fromkeys(expr for statement in _own((loop,)) for expr in statement.unstored.evaluated))


def _cells(loop: Loop, array: str) -> list[Expr]:
    actions = (statement.unstored for statement in _own((loop,)))
    cells = (cell for action in actions for cell in action.reads if cell not in action.writes)
    return list(dict.fromkeys(cell for cell in cells if cell.array.name == array and cell.is_affine))


def _copied(at: Cursor, exprs: Sequence[Expr], inside: bool, lanes: int = 1) -> Forest | Refusal:
    forest, around = (at.loop.body, [*at.loops, at.loop]) if inside else ((at.loop,), at.loops)
    for expr in exprs:
        readers = (
            c for c in cursors(forest) if c.node in _own(forest) and expr in c.node.statements[0].action.evaluated
        )
        if (reader := next(readers, None)) is None:
            return Refusal("that value is already read from a copy")
        # The vector loop's index comes last, so that its lanes are neighbours in the copy.
        loops = sorted((loop for loop in reader.loops if loop.index in expr.names), key=lambda loop: loop.marks.lanes)
        panel = loops[-1].marks.lanes if loops and loops[-1].marks.aligned else 0
        layout = [loop.index for loop in loops]
        result = materialize(forest, expr, layout, _filling(expr, layout, panel, lanes), panel, around)
        if isinstance(result, Refusal):
            return result
        forest = result
    return at.replaced_by((at.loop.around(forest),) if inside else forest)


def _filling(expr: Expr, layout: Sequence[str], panel: int, lanes: int) -> list[Loop]:
    """The loops that fill a copy. They read its source along its rows."""
    if not layout:
        return []
    *rest, last = layout
    across = Loop(last, (), Marks(lanes=panel or lanes, aligned=panel > 0))
    is_by_rows = all(x.is_contiguous(last) for x in postorder([expr]) if isinstance(x, Load) and last in x.names)
    others = [Loop(index, ()) for index in rest]
    return [*others, across] if is_by_rows or not panel else [across, *others]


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
    array = Array(f"{name}_packed", expr.type, private=len(subscripts), panel=panel, remade_in=outer, is_copy=True)
    cell = Load(array, tuple(map(variable, subscripts)))
    fill = Body(None, (), (), Assign((), cell, expr), first.node.body.span)
    known = tuple(c for loop in around for c in loop.tile_constraints)
    filling = nested(loops, (Statement(fill, (), project(first.node.domain + known, hidden[::-1]), ()),))
    readers = {cursor.node for cursor in users}
    return filling + map_statements(
        forest, lambda s: replace(s, storage=(*s.storage, (expr, cell))) if s in readers else s
    )
