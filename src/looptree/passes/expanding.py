"""What the passes share that expand one op into loops, or widen one."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.dialects import scf
from looptree.ir import Block, Builder, Op, Region, Rewriter, Type, Value

Bounds = tuple[Value, Value, Value]


def inline(b: Builder, block: Block, arguments: Sequence[Value] = ()) -> Op:
    """Move all but the terminator to the builder's place, and give the terminator."""
    Rewriter().substitute(dict(zip(block.arguments, arguments, strict=True)))
    for op in block.ops[:-1]:
        b.move(op)
    return block.terminator


def nest(
    b: Builder,
    bounds: Sequence[Bounds],
    inits: Sequence[Value],
    body: Callable[[Sequence[Value], Sequence[Value]], Sequence[Value]],
) -> Sequence[Value]:
    """A perfect nest of `scf.for`. `body` maps the counters and the carried values to the next ones."""
    loops: list[scf.For] = []
    with b.at(b.place):
        for bound in bounds:
            loops.append(loop := scf.for_(b, bound, inits, lambda _, carried: carried))
            b.place, inits = loop.body.terminator, loop.carried
        values = body([loop.counter for loop in loops], inits)
    for loop in reversed(loops):
        Rewriter().set_operands(loop.body.terminator, values)
        values = loop.results
    return values


def with_more_results(op: Op, inits: Sequence[Value], types: Sequence[Type]) -> tuple[Op, Sequence[Value]]:
    """Replace a loop or a branch whose regions yield more than they did. Gives the new op and its added results."""
    rewriter, count = Rewriter(), len(op.results)
    regions = [rewriter.move_blocks(region, Region()) for region in op.regions]
    types = [*(result.type for result in op.results), *types]
    wider = Builder(op).create(type(op), (*op.operands, *inits), types, op.attributes, regions)
    for old, new in zip(op.results, wider.results, strict=False):
        new.hint = old.hint
    rewriter.replace(op, wider.results[:count])
    return wider, wider.results[count:]
