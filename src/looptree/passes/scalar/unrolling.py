"""The pass `unroll-short-loops`. With constant subscripts, checks fold and small arrays can live in registers."""

from __future__ import annotations

from looptree.dialects import arith, memref, scf
from looptree.ir import Builder, Op, Rewriter, VectorType

_MOST_TRIPS = 9
_MOST_OPS = 600  # In all copies of one loop.
_MOST_GROWTH = 3000  # Ops, for all loops together.


def unroll_short_loops(root: Op) -> None:
    allowance = _MOST_GROWTH
    for loop in reversed([op for op in root.walk() if isinstance(op, scf.For)]):
        counters = few_counters(loop) or range(0)
        size = _size(loop, _MOST_OPS // len(counters)) if counters else None
        if size is not None and size * (len(counters) - 1) <= allowance:
            allowance -= size * (len(counters) - 1)
            write_out(loop, counters)


def few_counters(loop: scf.For) -> range | None:
    """None unless they are few and known."""
    lower, upper, step = map(arith.constant_of, (loop.lower, loop.upper, loop.step))
    if not isinstance(lower, int) or not isinstance(upper, int) or not isinstance(step, int) or step < 1:
        return None
    return range(lower, upper, step) if upper - lower <= _MOST_TRIPS * step and not loop.is_unsigned else None


def _size(loop: scf.For, most: int) -> int | None:
    """None unless the body is short, scalar and without loops. Vector loops are as the cost model wants them."""
    size = 0
    for op in loop.walk():
        is_vector = any(isinstance(value.type, VectorType) for value in op.operands)
        is_nested = op.regions and op is not loop and not isinstance(op, scf.If)
        size += not isinstance(op, arith.Constant)
        if size > most or is_vector or is_nested or isinstance(op, memref.Allocation):
            return None
    return size


def write_out(loop: scf.For, counters: range) -> None:
    b, carried = Builder(loop), list(loop.inits)
    for counter in counters:
        copies = dict(zip(loop.body.arguments, (arith.constant(b, counter, loop.counter.type), *carried), strict=True))
        for op in loop.body.ops[:-1]:
            b.add(op.clone(copies))
        carried = [copies.get(value, value) for value in loop.body.terminator.operands]
    Rewriter().replace(loop, carried)
