"""How the values in an opaque statement differ between the lanes that reach them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from looptree.dialects import arith, lt, memref, scf
from looptree.ir import Block, Op, Value, i64, index
from looptree.loops.tree.actions import Opaque

Step = int | None
"""What a value grows by from one lane to the next: 0 if it is uniform, and None if it may be anything."""

_LARGEST_STEP = 1 << 20


def lane_steps(action: Opaque, given: Mapping[Value, Step], varies: Callable[[Op], bool]) -> dict[Value, Step]:
    """`given` answers for the values that the statement is handed.

    `varies` says whether a load gives each lane another cell, even with uniform operands.
    """
    analysis = _Analysis(action, given, varies)
    analysis.visit(action.op)
    return analysis.steps


class _Analysis:
    """Starts from the hope that a loop's variables keep their first steps, and gives that up where they do not."""

    def __init__(self, action: Opaque, given: Mapping[Value, Step], varies: Callable[[Op], bool]) -> None:
        self._action, self._given, self._varies = action, given, varies
        self.steps = dict(given)

    def _of(self, values: Sequence[Value]) -> list[Step]:
        return [self.steps[value] for value in values]

    def _meet(self, values: Sequence[Value], steps: Sequence[Step]) -> bool:
        """Whether that changed anything."""
        before = [self.steps.setdefault(value, step) for value, step in zip(values, steps, strict=True)]
        self.steps.update((value, None) for value, old, new in zip(values, before, steps, strict=True) if old != new)
        return before != self._of(values)

    def _block(self, block: Block) -> list[Step]:
        for op in block.ops[:-1]:
            if not (op.results and op.results[0] in self._given):
                self.visit(op)
        return self._of(block.terminator.operands)

    def visit(self, op: Op) -> None:
        results: Sequence[Step]
        if isinstance(op, scf.If):
            results = self._branch(op)
        elif isinstance(op, scf.For):
            results = self._count(op)
        elif isinstance(op, scf.While):
            results = self._repeat(op)
        elif isinstance(op, memref.Load):
            results = [None if self._varies(op) or any(step != 0 for step in self._of(op.indices)) else 0]
        else:
            results = [self._operation(op) for _ in op.results]
        self._meet(op.results, results)

    def _branch(self, op: scf.If) -> list[Step]:
        blocks = [region.entry for region in op.regions if region.blocks]
        for block in blocks:
            self._block(block)
        is_uniform = self.steps[op.condition] == 0
        pairs = zip(blocks[0].terminator.operands, blocks[-1].terminator.operands, strict=True)
        return [self.steps[x] if x is y or (is_uniform and self.steps[x] == self.steps[y]) else None for x, y in pairs]

    def _count(self, op: scf.For) -> list[Step]:
        lower, upper, stride, *inits = self._of(op.operands)
        self._meet(op.body.arguments, [lower if stride == 0 else None, *inits])
        while self._meet(op.carried, self._block(op.body)):
            pass
        return self._of(op.carried) if lower == upper == stride == 0 else [None] * len(inits)

    def _repeat(self, op: scf.While) -> list[Step]:
        self._meet(op.before.arguments, self._of(op.inits))
        while True:
            condition, *forwarded = self._block(op.before)
            self._meet(op.after.arguments, forwarded)
            if not self._meet(op.before.arguments, self._block(op.after)):
                return forwarded if condition == 0 else [None] * len(forwarded)

    def _operation(self, op: Op) -> Step:
        steps = self._of(op.operands)
        if isinstance(op, lt.Require):
            return steps[1]
        if op in self._action.proved:
            return steps[0]
        known = [step for step in steps if step is not None]
        if len(known) < len(steps):
            return None
        if not any(known):
            return 0
        if any(value.type not in (i64, index) for value in (*op.operands, op.result)):
            return None
        step = _linear(op, known)
        return step if step is None or abs(step) <= _LARGEST_STEP else None


def _linear(op: Op, steps: Sequence[int]) -> Step:
    if isinstance(op, arith.IndexCast | arith.AddI):
        return sum(steps)
    if isinstance(op, arith.SubI):
        return steps[0] - steps[1]
    if isinstance(op, arith.MulI):
        for step, factor in zip(steps, op.operands[::-1], strict=True):
            if isinstance(number := arith.constant_of(factor), int):
                return step * number
    return None
