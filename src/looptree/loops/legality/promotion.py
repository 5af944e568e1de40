"""Checks scalar promotion: no other access may meet a cell while it is in a register."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from looptree.loops import poly
from looptree.loops.legality.dependences import earlier, renamed, same_cell
from looptree.loops.legality.pieces import Piece
from looptree.loops.legality.storage import same_lockstep
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Load
from looptree.loops.tree.nodes import Loop
from looptree.loops.tree.steady import steady_state


def refused_promotions(pieces: Sequence[Piece]) -> Iterator[tuple[Cursor, Load]]:
    for at in dict.fromkeys(cursor for piece in pieces for cursor in piece.path if isinstance(cursor.node, Loop)):
        yield from ((at, cell) for cell in at.loop.promoted if not _is_safe(cell, at, pieces))


def _is_safe(cell: Load, at: Cursor, pieces: Sequence[Piece]) -> bool:
    """Whether a cell can stay in a register through the steady state of the loop `at`."""
    loop, around = at.node, at.loops
    assert isinstance(loop, Loop) and loop.bounds is not None
    lockstep = [outer for outer in around if outer.marks.width > 1]
    steady = steady_state(loop, [outer.index for outer in lockstep])
    depth = len(at.path)
    inside = [
        p
        for p in pieces
        if p.path[depth - 1 : depth] == (at,) and not (steady.conditions and p.path[depth + 1].in_otherwise)
    ]
    accesses = [(p, *access) for p in inside for access in p.statement.action.accesses if access[0].array is cell.array]
    is_written = any(other is cell and writes for _, other, writes in accesses)
    sure = [p for p in inside if p.statement in steady.certain and (cell, is_written) in p.statement.action.accesses]
    if is_written and not sure:
        # It is loaded in any case, which must be safe, and stored only if it has changed.
        reached = [p for p in inside if p.statement in steady.reached]
        sure = [p for p in reached if p.statement.action.loads_are_safe and cell in p.statement.action.reads]
    if not sure or not cell.is_affine or any(cell.names & set(p.indices[len(around) :]) for p in inside):
        return False
    if is_written and any(_mixes_lanes_and_copies(subscript, lockstep) for subscript in cell.subscripts):
        return False
    renaming = earlier(outer.index for outer in around)
    # The other access is in the steady state of the copy that holds the cell, too.
    holder = renamed((*loop.bounds.known, *steady.conditions), renaming)
    holder += tuple(c.substitute(renaming) for c in sure[0].points if not c.mentions(sure[0].indices[len(around) :]))
    for piece, other, writes in accesses:
        if piece.statement.action.is_opaque and other is cell:
            return False
        meetings = (*piece.points, *holder, *same_lockstep(around), *same_cell(cell, renaming, other))
        if other is not cell and (writes or is_written) and not poly.is_empty(meetings):
            return False
    return True


def _mixes_lanes_and_copies(subscript: object, lockstep: Sequence[Loop]) -> bool:
    """Then one copy's vector overlaps the next one's."""
    assert isinstance(subscript, Affine)
    moving = [loop for loop in lockstep if subscript.coefficient(loop.index)]
    return len(moving) > 1 and any(loop.marks.lanes > 1 for loop in moving)
