"""Checks storage folding: that a temporary may keep only its latest few rows, each in the place of an earlier one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from looptree.loops import poly
from looptree.loops.legality.dependences import distance, same_cell
from looptree.loops.legality.pieces import Piece
from looptree.loops.tree.affine import Affine, Constraints
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Load
from looptree.loops.tree.nodes import Box, Local, Loop

Use = tuple[Piece, Load]


def refused_folds(pieces: Sequence[Piece]) -> Iterator[tuple[Cursor, Box]]:
    for at in dict.fromkeys(cursor for piece in pieces for cursor in piece.path):
        for box in at.node.boxes if isinstance(at.node, Local) else ():
            if not box.fold:
                continue
            inside = (piece for piece in pieces if at in piece.path)
            uses = [(p, cell) for p in inside for cell in dict(p.statement.action.accesses) if cell.array is box.array]
            is_sized = bool(box.array.sizes) and box.extents[box.array.private] == (Affine((), box.fold),)
            if not is_sized or not _keeps_enough_rows(box.fold, uses, len(at.loops)):
                yield at, box


def _keeps_enough_rows(rows: int, uses: Sequence[Use], depth: int) -> bool:
    """Whether each row is done with before any that is `rows` further on is written.

    `uses` are all accesses of the temporary, whose storage is fresh in each iteration of their first `depth` loops.
    """
    axis = uses[0][1].array.private
    if rows.bit_count() != 1 or any(piece.statement.action.is_opaque for piece, _ in uses):
        return False
    writes = [(piece, cell) for piece, cell in uses if cell in piece.statement.action.writes]
    for (source, old), (sink, new) in product(uses, writes):
        low, high = old.subscripts[axis], new.subscripts[axis]
        if not isinstance(low, Affine) or not isinstance(high, Affine):
            return False
        column = same_cell(_without(old, axis), source.renaming, _without(new, axis))
        pairs = (*source.earlier_points, *sink.points, *column, high - low.substitute(source.renaming) - rows)
        loops = [node for node in source.common(sink) if isinstance(node, Loop)]
        pairs += tuple(gap for loop in loops[:depth] for gap in (distance(loop.index), -distance(loop.index)))
        if not _is_a_step_later(pairs, loops[depth:]):
            return False
    return True


def _without(cell: Load, axis: int) -> Load:
    return Load(cell.array, (*cell.subscripts[:axis], None, *cell.subscripts[axis + 1 :]))


def _is_a_step_later(pairs: Constraints, loops: Sequence[Loop]) -> bool:
    """Within one step, stores may be put off, which would let an old row overwrite a new one."""
    for loop in loops:
        gap = distance(loop.index)
        if not poly.implies(pairs, gap) or (loop.marks.grain and not poly.implies(pairs, -gap)):
            return False
        pairs += (gap, -gap + (loop.marks.width - 1))
    return poly.is_empty(pairs)
