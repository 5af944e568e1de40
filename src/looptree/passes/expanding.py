"""What the passes share that expand one op into loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.dialects import scf
from looptree.ir import Block, Builder, Op, Rewriter, Value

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
