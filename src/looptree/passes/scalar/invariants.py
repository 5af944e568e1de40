"""Finds the integers that a loop does not change, and computes them ahead of it."""

from __future__ import annotations

from looptree.dialects import arith, lt, memref, scf
from looptree.ir import Builder, Op, Value

_DEEPEST = 8
_TOTAL = (
    *(arith.Constant, arith.AddI, arith.SubI, arith.MulI, arith.AndI, arith.OrI, arith.MinSI, arith.MaxSI),
    *(arith.CmpI, arith.Select, arith.IndexCast, arith.ExtSI, arith.ExtUI, arith.TruncI),
)


def unchecked(value: Value) -> Value:
    while isinstance(value.owner, lt.Require):
        value = value.owner.value
    return value


def loop_around(op: Op) -> scf.For | scf.While | None:
    """The innermost one, looking only through branches."""
    around = op.parent_op
    while isinstance(around, scf.If):
        around = around.parent_op
    return around if isinstance(around, scf.For | scf.While) else None


def is_outside(value: Value, loop: Op) -> bool:
    around = value.block.parent_op if value.block else None
    while around is not None and around is not loop:
        around = around.parent_op
    return around is None


def is_invariant(value: Value, loop: Op, depth: int = _DEEPEST) -> bool:
    op = value.owner
    if isinstance(op, arith.Constant) or is_outside(value, loop):
        return True
    if isinstance(op, lt.Require):
        return is_invariant(op.value, loop, depth)
    is_total = isinstance(op, _TOTAL) or (isinstance(op, memref.Dim) and op.speculatable())
    return isinstance(op, Op) and is_total and depth > 0 and all(is_invariant(x, loop, depth - 1) for x in op.operands)


def ahead_of(loop: Op, invariant: Value) -> Value:
    """A copy before the loop. It equals the invariant wherever the loop's checks let that be computed."""
    op = invariant.owner
    if is_outside(invariant, loop):
        return invariant
    assert isinstance(op, Op)
    if isinstance(op, lt.Require):
        return ahead_of(loop, op.value)
    copy = op.clone({operand: ahead_of(loop, operand) for operand in op.operands})
    copy.attributes.pop("overflowFlags", None)
    return Builder(loop).add(copy).result
