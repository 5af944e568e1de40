"""Cells whose lanes lie in different rows while the innermost loop walks along each row.

A few iterations of them load and store best as one short vector for each lane, transposed in registers.
"""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir.types import byte_width
from looptree.loops.tree.actions import Action
from looptree.loops.tree.expressions import Load

BLOCK_BYTES = 16  # Shuffles are cheapest within this much of a register.
_UNROLLED_SIZE = 260


def transposable(actions: Sequence[Action], index: str, vector: str, lanes: int, copies: int) -> tuple[list[Load], int]:
    """Those that every iteration over `index` touches, and how many iterations to take at once."""
    cells = [
        cell
        for action in actions
        if not action.predicates
        for cell, _ in action.accesses
        if cell.array.memref and cell.is_affine and byte_width(cell.type) in (4, 8) and cell.is_contiguous(index)
        if any(step for step in cell.steps(vector)[:-1])
    ]
    run = max((BLOCK_BYTES // byte_width(cell.type) for cell in cells), default=1)
    size = run * copies * len({expr for action in actions for expr in action.evaluated})
    if size > _UNROLLED_SIZE or lanes % run or any(action.is_opaque for action in actions):
        return [], 1
    return list(dict.fromkeys(cells)), run
