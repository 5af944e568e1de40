"""Unrolls a loop that swaps arrays between its variables, until each variable keeps one array."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith, scf
from looptree.ir import Builder, MemRefType, Rewriter, Value

_LARGEST_BODY = 1500


def unroll_swaps(loop: scf.For) -> scf.For:
    """for t: S(u, v); u, v = v, u  ->  for t by 2: S(u, v); S(v, u), and then the odd step if any

    Gives the loop itself if it does not just swap arrays in pairs.
    """
    carried, following = loop.carried, loop.body.terminator.operands
    arrays = [n for n, value in enumerate(carried) if isinstance(value.type, MemRefType)]
    sources = {n: carried.index(following[n]) for n in arrays if following[n] in carried}
    if not arrays or len(sources) < len(arrays) or any(sources[sources[n]] != n for n in arrays):
        return loop
    if loop.is_unsigned or arith.constant_of(loop.step) != 1 or sum(1 for _ in loop.walk()) > _LARGEST_BODY:
        return loop
    b, scalars = Builder(loop), [n for n in range(len(carried)) if n not in arrays]

    def step(counter: Value, state: Sequence[Value]) -> list[Value]:
        values = dict(zip(loop.body.arguments, (counter, *state), strict=True))
        for op in loop.body.ops[:-1]:
            b.add(op.clone(values))
        return [values.get(value, value) for value in following]

    def with_arrays(numbers: Sequence[Value]) -> list[Value]:
        given = dict(zip(scalars, numbers, strict=True))
        return [given.get(n, init) for n, init in enumerate(loop.inits)]

    def two_steps(counter: Value, numbers: Sequence[Value]) -> list[Value]:
        counter.hint = loop.counter.hint
        state = step(b.value(arith.AddI, (counter, loop.step)), step(counter, with_arrays(numbers)))
        return [state[n] for n in scalars]

    # For an empty loop this may wrap around, so it is used only if the loop runs.
    runs = arith.compare(b, "slt", loop.lower, loop.upper)
    last = arith.select(b, runs, b.value(arith.SubI, (loop.upper, loop.step)), loop.lower)
    two = arith.constant(b, 2, loop.step.type)
    pairs = scf.for_(b, (loop.lower, last, two), [loop.inits[n] for n in scalars], two_steps)
    parity = b.value(arith.AndI, (b.value(arith.XOrI, (loop.lower, loop.upper)), loop.step))
    is_odd = b.value(arith.AndI, (runs, arith.compare(b, "ne", parity, 0)))
    state = with_arrays(pairs.results)
    Rewriter().replace(loop, scf.if_(b, is_odd, lambda: step(last, state), lambda: state).results)
    return pairs
