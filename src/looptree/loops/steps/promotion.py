"""Keeps the cells that a loop does not move across in registers."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir.records import replace
from looptree.loops.legality.pieces import Piece, pieces_of
from looptree.loops.legality.storage import may_promote
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Array, Load
from looptree.loops.tree.nodes import Forest, If, Local, Loop, Node, walk


def promote_cells(tree: Forest) -> Forest:
    """Mark, on a tree with bounds, each cell at the outermost loop that may hold it."""
    pieces = pieces_of(tree)
    in_registers = {
        box.array for node in walk(tree) if isinstance(node, Local) for box in node.boxes if box.is_register
    }
    kept = {(cursor.parent, cursor.position): cursor for piece in pieces for cursor in piece.path}

    def visit(cursor: Cursor, outer: frozenset[Load]) -> Node:
        node = cursor.node
        promoted = _promotable(cursor, pieces, in_registers, outer) if isinstance(node, Loop) else ()
        children = tuple(visit(kept[cursor, position], outer.union(promoted)) for position in range(len(node.children)))
        if isinstance(node, If):
            return If(node.conditions, children[: len(node.body)], children[len(node.body) :])
        return (
            replace(node, body=children, promoted=promoted)
            if isinstance(node, Loop)
            else node.map_forests(lambda _: children)
        )

    return tuple(visit(kept[None, position], frozenset()) for position in range(len(tree)))


def _promotable(
    at: Cursor, pieces: Sequence[Piece], in_registers: set[Array], outer: frozenset[Load]
) -> tuple[Load, ...]:
    loop = at.node
    assert isinstance(loop, Loop)
    if any(isinstance(node, Loop) and node.marks.grain for node in walk((loop,))):
        return ()
    declared = {box.array for node in walk((loop,)) if isinstance(node, Local) for box in node.boxes}
    cells = dict.fromkeys(cell for statement in loop.statements for cell, _ in statement.action.accesses)
    return tuple(
        cell
        for cell in cells
        # Loads from arrays that the loop never writes are hoisted anyway.
        if cell.array in loop.written
        and cell.array not in in_registers
        and cell.array not in declared
        and (cell.subscripts or cell.array.memref)
        and loop.index not in cell.names
        # An outer loop holds nothing at its edges, and partial results always need a register.
        and (cell not in outer or loop.marks.reorders)
        and may_promote(cell, at, pieces)
    )
