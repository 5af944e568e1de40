"""Makes the subscript checks and periodic wraps that no guard could remove cheap in the usual case."""

from __future__ import annotations

from looptree.dialects import arith, llvm, lt, scf
from looptree.ir import Block, Builder, Rewriter, Value, i1, i64


def expect_plain_subscripts(block: Block) -> None:
    """One comparison accepts a subscript that counts from the start. Others take a side path."""
    for op in [op for top in block.ops for op in top.walk() if isinstance(op, lt.Subscript | arith.FloorDivSI)]:
        if isinstance(op, lt.Subscript):
            _split(op)
        elif op.result.type is i64 and arith.constant_of(op.rhs) is None and _is_offset(op.lhs):
            _expect_one_period(op)


def _is_offset(value: Value) -> bool:
    """A sum, as in `(i + step) % n`, which is seldom more than a period out."""
    op = value.owner
    return _is_offset(op.value) if isinstance(op, lt.Require) else isinstance(op, arith.AddI | arith.SubI)


def _expect_one_period(division: arith.FloorDivSI) -> None:
    b, position, period = Builder(division), division.lhs, division.rhs

    def near() -> list[Value]:
        after, before = arith.compare(b, "sge", position, period), arith.compare(b, "slt", position, 0)
        return [b.value(arith.SubI, [b.value(arith.ExtUI, (x,), i64) for x in (after, before)], i64)]

    span = b.value(arith.MulI, (period, arith.constant(b, 3, i64)), i64)
    is_near = arith.compare(b, "ult", b.value(arith.AddI, (position, period), i64), span)
    is_near = b.value(arith.AndI, (is_near, arith.compare(b, "ult", period, 2**60)), i1)
    Rewriter().replace(division, scf.if_(b, is_near, near, lambda: b.add(division.clone()).results).results)


def _split(check: lt.Subscript) -> None:
    b = Builder(check)
    is_plain = arith.compare(b, "ult", check.position, check.size)
    is_plain = llvm.intrinsic(b, "expect", (is_plain, arith.constant(b, 1, i1)), i1).result
    branch = scf.if_(b, is_plain, lambda: [check.position], lambda: b.add(check.clone()).results)
    Rewriter().replace(check, branch.results)
