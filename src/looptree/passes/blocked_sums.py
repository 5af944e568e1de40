"""Cuts a long loop whose sum may be reordered into blocks, so that each can get a subtotal and a thread.

The blocks are the same for any number of threads, and so is the result.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.dialects import arith, scf
from looptree.ir import Builder, Op, Rewriter, Value, i64, index
from looptree.passes.scalar.invariants import loop_around

_BLOCK = 4096
_FEWEST_BLOCKS = 8


def block_sums(root: Op, estimate: Callable[[Value], int | None]) -> None:
    """`estimate` gives an integer's likely value."""
    for loop in [op for op in root.walk() if isinstance(op, scf.For) and op.results and _is_lone_sum(op)]:
        if (estimate(loop.upper) or 0) >= _FEWEST_BLOCKS * _BLOCK:
            _cut(loop)


def _is_lone_sum(loop: scf.For) -> bool:
    lower = arith.constant_of(loop.lower)
    is_plain = isinstance(lower, int) and 0 <= lower < _BLOCK and arith.constant_of(loop.step) == 1
    if not is_plain or loop.is_unsigned or loop.counter.type not in (i64, index) or loop_around(loop):
        return False
    ops = [op for top in loop.body.ops for op in top.walk()]
    sums = (op for op in ops if isinstance(op, arith.AddF) and not set(op.operands).isdisjoint(loop.carried))
    may_reorder = any(arith.has_flag(op.attributes.get("fastmath"), "reassoc") for op in sums)
    return may_reorder and not any(isinstance(op, scf.For | scf.While) for op in ops)


def _cut(loop: scf.For) -> None:
    b, rewriter, (lower, upper, step) = Builder(loop), Rewriter(), loop.operands[:3]
    size, zero = (arith.constant(b, number, step.type) for number in (_BLOCK, 0))
    count = b.value(arith.AddI, (b.value(arith.FloorDivSI, (upper, size)), step))

    def block(number: Value, state: Sequence[Value]) -> Sequence[Value]:
        number.hint = "block"
        first = b.value(arith.MulI, (number, size))
        # An index this close to the greatest integer would take centuries to reach.
        ends = b.value(arith.MaxSI, (first, lower)), b.value(arith.MinSI, (b.value(arith.AddI, (first, size)), upper))
        inner = b.add(loop.clone())
        rewriter.set_operands(inner, (*ends, step, *state))
        return inner.results

    rewriter.replace(loop, scf.for_(b, (zero, count, step), loop.inits, block).results)
