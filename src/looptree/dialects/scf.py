"""Structured control flow."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.dialects.shapes import mixed, mixed_problem
from looptree.ir import (
    ArrayAttr,
    Block,
    Blocks,
    Builder,
    DenseArrayAttr,
    Derived,
    Effects,
    Op,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Region,
    Regions,
    Results,
    Shared,
    SingleBlock,
    UnitAttr,
    Value,
    i1,
    index,
    op,
)
from looptree.ir.constraints import (
    INTEGER,
    RANKED_TENSOR,
)
from looptree.ir.fields import effects_by_op
from looptree.ir.signatures import mismatch

_Counter = Shared(INTEGER)


@op("scf.yield", syntax="attr-dict ($values^ `:` type($values))?")
class Yield(Op):
    effects = Effects.NONE
    is_terminator = True
    parent_names = ("scf.for", "scf.if", "scf.while", "scf.execute_region", "scf.index_switch")
    values = Operands()

    def verify(self) -> str | None:
        parent = self.parent_op
        if parent is None:
            return None
        expected = parent.operands if isinstance(parent, While) else parent.results
        return mismatch(f"operands in `{parent.name}`", self.operands, expected)


@op("scf.for", syntax="(`unsigned` $unsignedCmp^)? custom<For> attr-dict")
class For(Op):
    """Counts from `lower` up to `upper`, exclusive, by a positive `step`."""

    effects = Effects.RECURSIVE
    lower = Operand(_Counter)
    upper = Operand(_Counter)
    step = Operand(_Counter)
    inits = Operands()
    outputs = Results(Derived("inits"))
    body = SingleBlock(Yield)
    is_unsigned = OptionalProperty(UnitAttr, name="unsignedCmp")

    @property
    def counter(self) -> Value:
        return self.body.arguments[0]

    @property
    def carried(self) -> tuple[Value, ...]:
        return self.body.arguments[1:]

    def verify(self) -> str | None:
        return mismatch("body arguments", self.body.arguments, (self.lower, *self.inits))


@op("scf.if", syntax="$condition custom<Arrow>($outputs) $then (`else` $otherwise^)? attr-dict")
class If(Op):
    """The second region may be empty when there are no results."""

    effects = Effects.RECURSIVE
    condition = Operand(i1)
    outputs = Results()
    then = SingleBlock(Yield)
    otherwise = Blocks(Yield)

    def verify(self) -> str | None:
        return branches_problem(self)


def branches_problem(choice: Op) -> str | None:
    """What is wrong with the regions of an op that runs one of them."""
    if any(region.blocks and region.entry.arguments for region in choice.regions):
        return "must have regions without arguments"
    if choice.results and not all(region.blocks for region in choice.regions):
        return "must have an else block if it defines values"
    return None


@op("scf.condition", syntax="`(` $condition `)` attr-dict ($forwarded^ `:` type($forwarded))?")
class Condition(Op):
    effects = Effects.NONE
    is_terminator = True
    parent_names = ("scf.while",)
    condition = Operand(i1)
    forwarded = Operands()

    def verify(self) -> str | None:
        return mismatch("forwarded values", self.forwarded, self.parent_op.results) if self.parent_op else None


@op("scf.while", syntax="custom<While> `do` custom<WholeRegion>($after) attr-dict-with-keyword")
class While(Op):
    effects = Effects.RECURSIVE | Effects.DIVERGE
    inits = Operands()
    outputs = Results()
    before = SingleBlock(Condition)
    after = SingleBlock(Yield)

    def verify(self) -> str | None:
        problem = mismatch("arguments of the first region", self.before.arguments, self.inits)
        return problem or mismatch("arguments of the second region", self.after.arguments, self.results)


@op("scf.execute_region", syntax="custom<Arrow>($outputs) (`no_inline` $no_inline^)? $body attr-dict")
class ExecuteRegion(Op):
    """Runs its region once. With several blocks, that may loop."""

    effects = effects_by_op(
        Effects.RECURSIVE | Effects.DIVERGE,
        lambda self: Effects.RECURSIVE | (Effects.DIVERGE if len(self.body.blocks) > 1 else Effects.NONE),
    )
    outputs = Results()
    body = Blocks()
    no_inline = OptionalProperty(UnitAttr)

    def verify(self) -> str | None:
        return branches_problem(self) if self.body.blocks else "needs at least one block"


@op("scf.index_switch", syntax="$flag attr-dict (`->` type($outputs)^)? custom<CaseRegions>($cases)")
class IndexSwitch(Op):
    effects = Effects.RECURSIVE
    flag = Operand(index)
    outputs = Results()
    cases = Property(DenseArrayAttr)
    default = SingleBlock(Yield)
    case_regions = Regions(Yield)

    def verify(self) -> str | None:
        values = self.cases.values
        if not len(set(values)) == len(values) == len(self.case_regions) or not all(r.blocks for r in self.regions):
            return "must have one region for each case, and no case twice"
        return branches_problem(self)


@op("scf.reduce.return", syntax="$value attr-dict `:` type($value)")
class ReduceReturn(Op):
    effects = Effects.NONE
    is_terminator = True
    parent_names = ("scf.reduce",)
    value = Operand()


@op("scf.reduce", syntax="(`(` $values^ `:` type($values) `)`)? ($reductions^)? attr-dict")
class Reduce(Op):
    """Ends an `scf.parallel`. Each region combines two partial results of one value."""

    effects = Effects.RECURSIVE
    is_terminator = True
    parent_names = ("scf.parallel",)
    values = Operands()
    reductions = Regions(ReduceReturn)

    def verify(self) -> str | None:
        if len(self.regions) != len(self.operands) or not all(region.blocks for region in self.regions):
            return "must have one region for each operand"
        for value, region in zip(self.operands, self.regions, strict=True):
            ends = (*region.entry.arguments, *region.entry.terminator.operands)
            if problem := mismatch("two arguments and result of a reduction", ends, [value] * 3):
                return problem
        return None


@op("scf.parallel", syntax="custom<Parallel> attr-dict")
class Parallel(Op):
    """A nest of loops whose iterations may run in any order."""

    effects = Effects.RECURSIVE
    lowers = Operands(index)
    uppers = Operands(index)
    steps = Operands(index)
    inits = Operands()
    outputs = Results(Derived("inits"))
    body = SingleBlock(Reduce)

    def verify(self) -> str | None:
        if not self.steps or min(len(self.lowers), len(self.uppers)) < len(self.steps):
            return "must have at least one step, and a lower and an upper bound for each"
        problem = mismatch("body arguments", self.body.arguments, self.steps)
        return problem or mismatch("reduced values", self.body.terminator.operands, self.results)


@op("scf.forall.in_parallel", syntax="$body attr-dict")
class InParallel(Op):
    effects = Effects.RECURSIVE
    is_terminator = has_graph_regions = True
    parent_names = ("scf.forall",)
    body = SingleBlock()


@op("scf.forall", syntax="custom<Forall>($staticLowerBound, $staticUpperBound, $staticStep) attr-dict")
class Forall(Op):
    """Like `scf.parallel`, but its results are tensors that the iterations fill in."""

    effects = Effects.RECURSIVE
    dynamic_lowers = Operands(index)
    dynamic_uppers = Operands(index)
    dynamic_steps = Operands(index)
    inits = Operands(RANKED_TENSOR)
    outputs = Results(Derived("inits"))
    static_lowers = Property(DenseArrayAttr, name="staticLowerBound")
    static_uppers = Property(DenseArrayAttr, name="staticUpperBound")
    static_steps = Property(DenseArrayAttr, name="staticStep")
    mapping = OptionalProperty(ArrayAttr)
    body = SingleBlock(InParallel)

    @property
    def lists(self) -> list[tuple[DenseArrayAttr, Sequence[Value]]]:
        """The static and the dynamic part of each of the `bounds`."""
        statics = self.static_lowers, self.static_uppers, self.static_steps
        return list(zip(statics, (self.dynamic_lowers, self.dynamic_uppers, self.dynamic_steps), strict=True))

    @property
    def bounds(self) -> list[list[Value | int]]:
        """The lower bounds, the upper bounds and the steps."""
        return [mixed(*pair) for pair in self.lists]

    def verify(self) -> str | None:
        rank = len(self.static_uppers.values)
        problem = mixed_problem(rank, *self.lists)
        return problem or mismatch("body arguments", self.body.arguments, [*[index] * rank, *self.inits])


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
