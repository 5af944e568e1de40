"""Finds the arrays of counts that each thread of a loop may keep its own copy of."""

from __future__ import annotations

from functools import lru_cache

from looptree.dialects import arith, memref
from looptree.loops.tree.actions import Action
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.expressions import Apply, Array
from looptree.loops.tree.kernels import atomic_update
from looptree.loops.tree.nodes import Loop, loops_of


@lru_cache(maxsize=256)
def histograms_in(loop: Loop) -> tuple[Array, ...]:
    """The dense arrays to which the loop only adds integers, at cells that data picks."""
    inner = {member.index for member in loops_of(loop.body)} - set(loop.tile[:1] if loop.tile else ())

    def only_counts(action: Action, array: Array) -> bool:
        update = atomic_update(action)
        if update is None or update[0] is not arith.AddI or (cell := action.writes[0]).array is not array:
            return False
        (value,) = action.inputs
        flags = dict(value.attributes).get("overflowFlags") if isinstance(value, Apply) else None
        if arith.has_flag(flags, "nsw") or arith.has_flag(flags, "nuw"):
            return False  # A part may overflow where the whole did not.
        # Where the loop, or one around it, has a row to itself, a copy of the whole would be a waste.
        return not cell.is_affine and all(inner.issuperset(s.names) for s in cell.subscripts if isinstance(s, Affine))

    actions = [statement.action for statement in loop.statements]
    return tuple(
        array
        for array in dict.fromkeys(cell.array for action in actions for cell in action.writes)
        if array.memref is not None and memref.type_of(array.memref).layout is None
        if all(only_counts(a, array) for a in actions if any(cell.array is array for cell, _ in a.accesses))
    )
