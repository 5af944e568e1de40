"""Removes ops whose results nothing needs."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir import Op, Rewriter
from looptree.ir.dominance import reverse_postorder
from looptree.ir.effects import is_removable


def remove_dead_code(root: Op) -> None:
    erase_unused(list(root.walk())[1:])


def remove_unreachable_blocks(root: Op) -> None:
    """Their ops may use each other in cycles, which have no lowering."""
    for op in root.walk():
        for region in op.regions:
            if len(region.blocks) > 1:
                reachable = set(reverse_postorder(region))
                Rewriter().erase_block(*[block for block in region.blocks if block not in reachable])


def erase_unused(ops: Sequence[Op]) -> None:
    """`ops` has definitions before their users, and each op before those in it."""
    rewriter = Rewriter()
    holding: set[Op | None] = set()  # Known to hold an op with lasting effects, so that no nest is walked twice.
    # Backwards, so that erasing a user frees its operands' definitions in the same sweep.
    for op in reversed(ops):
        if op in holding:
            holding.add(op.parent_op)
        elif not op.is_terminator and not any(result.is_used for result in op.results):
            if is_removable(op):
                rewriter.erase(op)
            else:
                holding.add(op.parent_op)
