"""Scalar promotion: keeps the cells that a loop does not move across in registers."""

from __future__ import annotations

from collections.abc import Collection

from looptree.ir.records import replace
from looptree.loops.legality.pieces import pieces_of
from looptree.loops.legality.promotion import refused_promotions
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Array, Load
from looptree.loops.tree.nodes import Forest, If, Local, Loop, Node, loops_of, walk
from looptree.loops.tree.steady import steady_state

_Promotion = tuple[tuple[int, ...], Load]  # A loop's positions, and a cell.


def promote_cells(tree: Forest) -> Forest:
    """Mark, on a tree with bounds, each cell at the outermost loop where the judge lets it stay in a register."""
    refused: set[_Promotion] = set()
    while True:
        marked = _proposed(tree, refused)
        newly = {(at.positions, cell) for at, cell in refused_promotions(pieces_of(marked))} if marked != tree else None
        if not newly:
            return marked
        refused |= newly


def _proposed(tree: Forest, refused: Collection[_Promotion]) -> Forest:
    boxes = (box for node in walk(tree) if isinstance(node, Local) for box in node.boxes)
    in_registers = {box.array for box in boxes if box.is_register}

    def visit(at: Cursor, outer: frozenset[Load]) -> Node:
        node = at.node
        cells = _invariant_cells(at, in_registers) if isinstance(node, Loop) else []
        # An outer loop holds nothing at its edges, and partial results always need a register.
        cells = [c for c in cells if (c not in outer or at.loop.marks.reorders) and (at.positions, c) not in refused]
        children = tuple(visit(child, outer.union(cells)) for child in at.children)
        if isinstance(node, If):
            return If(node.conditions, children[: len(node.body)], children[len(node.body) :])
        if isinstance(node, Loop):
            return replace(node, body=children, promoted=tuple(cells))
        return node.map_forests(lambda _: children)

    return tuple(visit(Cursor(node, position, None, tree), frozenset()) for position, node in enumerate(tree))


def _invariant_cells(at: Cursor, in_registers: Collection[Array]) -> list[Load]:
    """Loads from arrays that the loop never writes are hoisted anyway."""
    loop, loops = at.loop, loops_of((at.loop,))
    if any(inner.marks.grain for inner in loops):
        return []
    declared = {box.array for node in walk((loop,)) if isinstance(node, Local) for box in node.boxes}
    arrays, indices = loop.written.difference(in_registers, declared), {inner.index for inner in loops}
    steady = steady_state(loop, [outer.index for outer in at.loops if outer.marks.width > 1])
    reached = {cell for statement in steady.reached for cell, _ in statement.action.accesses}
    cells = dict.fromkeys(cell for s in loop.statements for cell, _ in s.action.accesses if cell in reached)
    return [
        cell
        for cell in cells
        if cell.array in arrays and cell.is_affine and (cell.subscripts or cell.array.memref)
        if cell.names.isdisjoint(indices)
    ]
