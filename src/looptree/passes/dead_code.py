"""Removes ops whose results nothing needs."""

from __future__ import annotations

from looptree.ir import Op, Rewriter
from looptree.ir.effects import is_removable


def remove_dead_code(root: Op) -> None:
    rewriter = Rewriter()
    # Backwards, so that erasing a user frees its operands' definitions in the same sweep.
    for op in reversed(list(root.walk())[1:]):
        if not any(result.is_used for result in op.results) and is_removable(op):
            rewriter.erase(op)
