"""When each thread of a parallel loop may keep its own part of a total."""

from __future__ import annotations

from looptree.loops.legality.pieces import Piece
from looptree.loops.tree.expressions import Load
from looptree.loops.tree.nodes import Local


def has_total_for_each_thread(piece: Piece, depth: int) -> bool:
    """Whether the statement only adds to a scalar outside the loop at `depth`, in a way that no order can change."""
    action = piece.statement.action
    if not action.is_exact_reduction or not is_outer_temporary(total := action.writes[0], piece, depth):
        return False
    # While the threads hold parts of it, the total has no value that anything else could use.
    users = [
        s.action for s in piece.loops[depth].statements if any(c.array is total.array for c, _ in s.action.accesses)
    ]
    return all(user.reduction is action.reduction and user.writes == (total,) for user in users)


def is_outer_temporary(cell: Load, piece: Piece, depth: int) -> bool:
    if not cell.subscripts and cell.array.memref is None:
        return True
    locals_ = [
        c for c in piece.path if isinstance(c.node, Local) and (box := c.node.box_of(cell.array)) and box.is_register
    ]
    return any(len(cursor.loops) <= depth for cursor in locals_)
