"""The one legality check. It sees only the finished candidate, so illegal steps on the way are fine."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.loops import poly
from looptree.loops.legality.dependences import Dependences
from looptree.loops.legality.folding import refused_folds
from looptree.loops.legality.kernels import check_kernels
from looptree.loops.legality.order import check_instances, check_order
from looptree.loops.legality.pieces import Piece, pieces_of
from looptree.loops.legality.promotion import refused_promotions
from looptree.loops.legality.races import check_races
from looptree.loops.legality.refusal import Refusal
from looptree.loops.legality.storage import check_copies, check_locals
from looptree.loops.legality.totals import has_total_for_each_thread, is_outer_temporary
from looptree.loops.tree.actions import Opaque
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Load
from looptree.loops.tree.lockstep import can_widen
from looptree.loops.tree.nodes import Body, Forest
from looptree.loops.tree.printing import describe, show_expr
from looptree.loops.tree.screening import screen_of

_OPERATIONS = 4_000_000
_SCREEN_WIDTHS = {2**n for n in range(1, 8)}


def judge(tree: Forest, dependences: Dependences, results: Sequence[Load] = ()) -> Refusal | None:
    """None if the tree computes exactly what the program does. Unproved means illegal."""
    pieces = pieces_of(tree)
    try:
        with poly.budget(_OPERATIONS):
            return (
                check_kernels(tree, pieces)
                or _check_shape(pieces)
                or check_races(pieces)
                or check_order(pieces, dependences)
                or check_instances(pieces, dependences.bodies)
                or check_locals(pieces, dependences, results)
                or check_copies(pieces, dependences)
                or _check_folds(pieces)
                or _check_promotions(pieces)
            )
    except poly.OverBudget:
        return Refusal("proving it legal would take too long")


def _check_shape(pieces: Sequence[Piece]) -> Refusal | None:
    for piece in pieces:
        if problem := _shape_problem(piece):
            return Refusal(problem, (piece.statement.body,))
    return None


def _shape_problem(piece: Piece) -> str | None:
    """What stops the marks around a statement from meaning anything."""
    action, loops = piece.statement.action, piece.loops
    if len(set(piece.indices)) < len(loops) or any(loop.bounds is None for loop in loops):
        return "a loop has no bounds, or no index of its own"
    for depth, loop in enumerate(loops):
        marks = loop.marks
        if marks.is_on_device:
            continue
        if marks.grain and any(outer.marks.width > 1 or outer.marks.grain for outer in loops[:depth]):
            return f"`{loop.index}` cannot be parallel inside a jammed, vector or parallel loop"
        shares_register = marks.grain and any(_is_shared_register(cell, piece, depth) for cell in action.writes)
        if shares_register and not has_total_for_each_thread(piece, depth):
            return f"the threads of `{loop.index}` would write one scalar"
        is_scalar = all(outer.marks.width == 1 for outer in loops)
        if marks.screens and not (marks.screens in _SCREEN_WIDTHS and is_scalar and screen_of(loop.body)):
            return f"the iterations of `{loop.index}` cannot be screened"
        if marks.lanes == 1:
            continue
        if marks.jam > 1 or marks.lanes.bit_count() > 1 or any(outer.marks.lanes > 1 for outer in loops[:depth]):
            return f"`{loop.index}` cannot be a vector loop of this form here"
        if isinstance(action, Opaque) and not can_widen(action):
            return f"{describe(action.op)} has no vector form"
        for cell in action.writes:
            is_shared = loop.index not in cell.names or _is_shared_register(cell, piece, depth)
            if is_shared and not _is_partial_result(cell, piece, depth):
                return f"all lanes of `{loop.index}` would write `{show_expr(cell)}`"
    return None


def _is_shared_register(cell: Load, piece: Piece, depth: int) -> bool:
    """Whether the cell is in a register that exists outside the loop at `depth`."""
    return any(cell in loop.promoted for loop in piece.loops[: depth + 1]) or is_outer_temporary(cell, piece, depth)


def _is_partial_result(cell: Load, piece: Piece, depth: int) -> bool:
    loop = piece.loops[depth]
    is_innermost = loop.height == 1 and not loop.marks.aligned
    kind, is_temporary = piece.statement.action.reduction, is_outer_temporary(cell, piece, depth)
    # While the lanes hold parts of it, the cell itself has no value that anything else could use.
    users = [
        statement.action
        for statement in loop.statements
        if any(other is cell or (is_temporary and other.array is cell.array) for other, _ in statement.action.accesses)
    ]
    return (
        loop.marks.reorders
        and is_innermost
        and loop.index not in cell.names
        and kind is not None
        and all(action.reduction is kind and action.writes == (cell,) for action in users)
        and (is_temporary or cell in loop.promoted)
    )


def _check_folds(pieces: Sequence[Piece]) -> Refusal | None:
    for at, box in refused_folds(pieces):
        return Refusal(f"a row of `{box.array.name}` would be overwritten before it is done with", _bodies(at))
    return None


def _check_promotions(pieces: Sequence[Piece]) -> Refusal | None:
    for at, cell in refused_promotions(pieces):
        return Refusal(f"`{show_expr(cell)}` cannot stay in a register", _bodies(at))
    return None


def _bodies(at: Cursor) -> tuple[Body, ...]:
    return tuple(statement.body for statement in at.node.statements)
