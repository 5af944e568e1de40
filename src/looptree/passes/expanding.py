"""What the passes share that expand one op into loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.dialects import scf
from looptree.ir import Block, Builder, Op, Rewriter, Value

Bounds = tuple[Value, Value, Value]


def inline(b: Builder, block: Block, arguments: Sequence[Value] = ()) -> Op:
    """Move all but the terminator to the builder's place, and give the terminator."""
    for old, new in zip(block.arguments, arguments, strict=True):
        Rewriter().replace_uses(old, new)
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

    def inner(counters: Sequence[Value], carried: Sequence[Value]) -> Sequence[Value]:
        if len(counters) == len(bounds):
            return body(counters, carried)
        return scf.for_(b, bounds[len(counters)], carried, lambda i, values: inner((*counters, i), values)).results

    return inner((), inits)
