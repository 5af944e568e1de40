"""Storage folding: a temporary whose users pass through it together keeps only its latest few rows."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from looptree.ir.records import replace
from looptree.loops.legality.folding import refused_folds
from looptree.loops.legality.pieces import Piece, pieces_of
from looptree.loops.tree.affine import Affine, constant
from looptree.loops.tree.expressions import Load
from looptree.loops.tree.nodes import Box, Forest, Local

_MOST_ROWS = 16


def proposed_fold(box: Box, uses: Sequence[tuple[Piece, Load]], depth: int) -> Box:
    """With the rows that one step of its users spans, if they all move at one pace. `depth` loops are outside."""
    axis, sizes = box.array.private, box.array.sizes
    if len(sizes) < 2 or box.extents[axis] != sizes[:1] or not sizes[0].terms:
        return box
    rows = [row for _, cell in uses if isinstance(row := cell.subscripts[axis], Affine)]
    if len(rows) < len(uses) or len({row.terms for row in rows}) > 1:
        return box
    moving = {loop.marks for piece, _ in uses for loop in piece.loops[depth:] if rows[0].coefficient(loop.index)}
    if not moving or any(marks.lanes > 1 for marks in moving):
        return box
    spread = max(row.constant for row in rows) - min(row.constant for row in rows)
    return _with_rows(box, max(2, 1 << (spread + prod(marks.jam for marks in moving) - 1).bit_length()))


def with_accepted_folds(tree: Forest) -> Forest:
    """Where the judge refuses a fold, it gets more rows, and in the end all."""
    while refused := next(refused_folds(pieces_of(tree)), None):
        at, box = refused
        assert isinstance(at.node, Local)
        boxes = tuple(_with_rows(box, 2 * box.fold) if other is box else other for other in at.node.boxes)
        tree = at.replaced_by((Local(boxes, at.node.body),))
    return tree


def _with_rows(box: Box, rows: int) -> Box:
    axis, fold = box.array.private, rows if rows <= _MOST_ROWS else 0
    extent = constant(fold) if fold else box.array.sizes[0]
    return replace(box, extents=(*box.extents[:axis], (extent,), *box.extents[axis + 1 :]), fold=fold)
