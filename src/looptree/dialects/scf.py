"""Structured control flow."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.ir import Block, Builder, Effects, Op, Operand, Operands, Region, Value, op


@op("scf.yield")
class Yield(Op):
    effects = Effects.NONE
    is_terminator = True


@op("scf.for")
class For(Op):
    """Counts from `lower` up to `upper`, exclusive, by a positive `step`."""

    effects = Effects.RECURSIVE
    lower = Operand(0)
    upper = Operand(1)
    step = Operand(2)
    inits = Operands(3)

    @property
    def body(self) -> Block:
        return self.regions[0].entry

    @property
    def counter(self) -> Value:
        return self.body.arguments[0]

    @property
    def carried(self) -> tuple[Value, ...]:
        return self.body.arguments[1:]

    def verify(self) -> str | None:
        groups = (self.inits, self.carried, self.body.terminator.operands, self.results)
        agree = len({tuple(value.type for value in group) for group in groups}) == 1
        return None if agree else "must carry the same types in, around and out"


@op("scf.if")
class If(Op):
    """The second region may be empty when there are no results."""

    effects = Effects.RECURSIVE
    condition = Operand(0)


@op("scf.while")
class While(Op):
    effects = Effects.RECURSIVE | Effects.DIVERGE


@op("scf.condition")
class Condition(Op):
    effects = Effects.NONE
    is_terminator = True
    condition = Operand(0)
    forwarded = Operands(1)


def for_(
    b: Builder,
    bounds: tuple[Value, Value, Value],
    inits: Sequence[Value],
    body: Callable[[Value, Sequence[Value]], Sequence[Value]],
) -> For:
    """A loop over (lower, upper, step). `body` maps the counter and carried values to the next ones."""
    types = [value.type for value in inits]
    block = Block([bounds[0].type, *types])
    with b.at(block):
        b.create(Yield, body(block.arguments[0], block.arguments[1:]))
    return b.create(For, (*bounds, *inits), types, regions=[Region([block])])


def if_(
    b: Builder,
    condition: Value,
    then: Callable[[], Sequence[Value]],
    otherwise: Callable[[], Sequence[Value]] = tuple,
) -> If:
    blocks = Block(), Block()
    for block, build in zip(blocks, (then, otherwise), strict=True):
        with b.at(block):
            b.create(Yield, build())
    types = [value.type for value in blocks[0].terminator.operands]
    return b.create(If, (condition,), types, regions=[Region([block]) for block in blocks])


def while_(
    b: Builder,
    inits: Sequence[Value],
    test: Callable[[Sequence[Value]], tuple[Value, Sequence[Value]]],
    body: Callable[[Sequence[Value]], Sequence[Value]],
) -> While:
    """`test` gives the condition and the values that go on to `body` or out of the loop."""
    before = Block(value.type for value in inits)
    with b.at(before):
        condition, forwarded = test(before.arguments)
        b.create(Condition, (condition, *forwarded))
    types = [value.type for value in forwarded]
    after = Block(types)
    with b.at(after):
        b.create(Yield, body(after.arguments))
    return b.create(While, inits, types, regions=[Region([before]), Region([after])])
