"""What may stay true of a loop's integer variable, judged by a glance at how it is updated."""

from __future__ import annotations

from enum import Enum, auto

from looptree.dialects import arith, lt, memref, scf
from looptree.ir import Block, Op, Value
from looptree.passes.scalar.inequalities import Linear
from looptree.passes.scalar.invariants import loop_around

_FAR = 2**61
_MOST_VALUES = 64  # That are looked at for one variable.


class Guess(Enum):
    NATURAL = auto()
    RISES = auto()  # It is never below its first value.
    FALLS = auto()
    NOT_HUGE = auto()  # Far enough from the greatest integer for sums not to overflow.
    NOT_TINY = auto()
    PACED = auto()  # It has risen by no more than one for each iteration.

    def claim(self, now: Linear, first: Linear, iterations: Linear | None) -> Linear:
        if self is Guess.NATURAL:
            return now
        if self in (Guess.NOT_HUGE, Guess.NOT_TINY):
            return now.times(-1 if self is Guess.NOT_HUGE else 1).shifted(_FAR)
        if self is Guess.PACED:
            assert iterations is not None
            return first.plus(iterations).minus(now)
        return now.minus(first) if self is Guess.RISES else first.minus(now)


def guesses_for(loop: scf.For | scf.While, position: int) -> list[Guess]:
    """A wrong guess is found out, but costs another reading of the nest."""
    guesses, seen = set(Guess), set[Value]()
    if isinstance(loop, scf.For):  # Its variables seldom have a test that holds them back.
        guesses -= {Guess.NOT_HUGE, Guess.NOT_TINY}
    body = loop.regions[-1].entry
    pending = [body.terminator.operands[position]]
    while pending and len(seen) < _MOST_VALUES:
        value = pending.pop()
        if value not in seen:
            seen.add(value)
            guesses -= _ruled_out(value.owner, loop)
            pending += _sources(value, loop)
    return [guess for guess in Guess if guess in guesses]


def _ruled_out(op: Op | Block, loop: Op) -> set[Guess]:
    if isinstance(op, memref.Load | arith.ExtSI | arith.FPToSI):
        return set(Guess)
    if isinstance(op, arith.AddI | arith.SubI):
        step = arith.constant_of(op.rhs)
        if step is None:
            return {Guess.PACED, Guess.FALLS if isinstance(op, arith.AddI) else Guess.RISES}
        step = step if isinstance(op, arith.AddI) else -step
        is_in_inner_loop = loop_around(op) is not loop
        return {Guess.FALLS if step > 0 else Guess.RISES} | ({Guess.PACED} if step > 1 or is_in_inner_loop else set())
    if isinstance(op, Block | lt.Require | arith.Select | arith.Constant | scf.If | scf.For | scf.While):
        return set()
    return {Guess.PACED}


def _sources(value: Value, loop: Op) -> list[Value]:
    """The values that this one is a copy of, or a constant away from."""
    op = value.owner
    if isinstance(op, lt.Require):
        return [op.value]
    if isinstance(op, arith.Select):
        return [op.true_value, op.false_value]
    if isinstance(op, scf.If | scf.For | scf.While):
        n = op.results.index(value)
        ends = [region.entry.terminator for region in op.regions]
        given = [end.operands[n] for end in ends if isinstance(end, scf.Yield) and n < len(end.operands)]
        return [source for source in (*given, *getattr(op, "inits", ())[n : n + 1]) if source.type is value.type]
    return []
