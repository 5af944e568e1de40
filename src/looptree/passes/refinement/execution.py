"""Runs a function on symbols, down all its paths at once. Each op runs under the condition for reaching it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

import z3

from looptree.dialects import cf, func, scf
from looptree.ir import Block, Op, Region, Value
from looptree.ir.dominance import reverse_postorder
from looptree.passes.refinement.machine import Machine
from looptree.passes.refinement.operations import HANDLERS
from looptree.passes.refinement.state import FALSE, TRUE, Symbol, Unsupported, both, choose, either, negate

MOST_STEPS = 10_000
_MOST_VERSIONS = 2
_DEEPEST = 100  # Regions and calls.
Values = dict[Value, Any]


class Execution(Machine):
    """A loop whose test is open may go round `bound` times. `exceeded` says when a run would go further."""

    def __init__(self, module: Op, shared: dict[object, int], bound: int) -> None:
        super().__init__(module, shared)
        self.exceeded = FALSE
        # A name for each condition that picks between versions of a loop. The solver does best with one at a time.
        self.versions: list[tuple[Any, Any]] = []
        self._bound, self._steps, self._depth = bound, 0, 0
        self._active: list[Op] = []

    def enter(self, function: func.Func, guard: Any, arguments: Sequence[Symbol]) -> list[Symbol] | None:
        """Gives None if no path returns."""
        if self._active.count(function) > self._bound:
            self._cut(guard)
            return None
        self._active.append(function)
        results = self._region(function.body, guard, arguments, {})
        self._active.pop()
        return results

    def _cut(self, guard: Any) -> None:
        beyond = both(guard, negate(self.stopped))
        self.exceeded, self.stopped = either(self.exceeded, beyond), either(self.stopped, beyond)

    def _block(self, block: Block, guard: Any, arguments: Sequence[Symbol], values: Values) -> list[Any] | None:
        """Run all but the terminator, and give its operands."""
        self._depth += 1
        if self._depth > _DEEPEST:
            raise Unsupported(f"it is nested more than {_DEEPEST} deep")
        values.update(zip(block.arguments, arguments, strict=True))
        try:
            for op in block.ops:
                self._steps += 1
                if self._steps > MOST_STEPS:
                    raise Unsupported(f"it takes more than {MOST_STEPS} steps once its loops are unrolled")
                operands = [values[operand] for operand in op.operands]
                if op is block.last:
                    return operands
                results = self._op(op, guard, operands, values)
                if results is None:
                    break
                values.update(zip(op.results, results, strict=True))
            return None
        finally:
            self._depth -= 1

    def _op(self, op: Op, guard: Any, operands: list[Any], values: Values) -> Sequence[Symbol] | None:
        if isinstance(op, scf.If):
            taken = self.truth(guard, operands[0])
            is_open = guard.eq(TRUE) and not (taken.eq(TRUE) or taken.eq(FALSE))
            if is_open and len(self.versions) < _MOST_VERSIONS and all(map(_holds_loop, op.regions)):
                self.versions.append((z3.FreshBool(), taken))
                taken = self.versions[-1][0]
            then, otherwise = (
                self._region(region, both(guard, when), (), values) if region.blocks else []
                for region, when in zip(op.regions, (taken, negate(taken)), strict=True)
            )
            return _merged(taken, then, otherwise)
        if isinstance(op, scf.For):
            return self._for(op, guard, operands, values)
        if isinstance(op, scf.While):
            return self._while(op, guard, operands, values)
        if op.name in ("scf.execute_region", "memref.alloca_scope"):
            return self._region(op.regions[0], guard, (), values)
        callee = self.symbols.lookup(op, op.callee) if isinstance(op, func.Call) else None
        if isinstance(callee, func.Func) and callee.body.blocks:
            return self.enter(callee, guard, operands)
        if op.name in HANDLERS:
            return HANDLERS[op.name](self, op, guard, *operands)
        return self.perform(op, guard, operands)

    def _for(self, op: scf.For, guard: Any, operands: list[Any], values: Values) -> Sequence[Symbol] | None:
        lower, upper, step, *carried = operands
        results = carried
        widen = partial(z3.ZeroExt if op.is_unsigned else z3.SignExt, MOST_STEPS.bit_length() + 1)  # It never wraps.
        start, end, stride = (widen(x.value) for x in (lower, upper, step))
        self.undefined_if(guard, either(lower.poison, upper.poison, step.poison, both(start < end, stride <= 0)))
        for trip in count():
            counter = start + stride * trip
            goes_on = z3.simplify(counter < end)
            if goes_on.eq(FALSE):
                break
            if trip >= self._bound and not goes_on.eq(TRUE):
                self._cut(both(guard, goes_on))
                break
            position = lower._replace(value=z3.simplify(lower.value + step.value * trip))
            following = self._block(op.body, both(guard, goes_on), [position, *carried], values)
            if following is None:
                break
            carried, results = following, choose(goes_on, following, results)
        return results

    def _while(self, op: scf.While, guard: Any, carried: list[Any] | None, values: Values) -> Sequence[Symbol] | None:
        results, open_trips = None, 0
        while carried is not None and not guard.eq(FALSE):
            tested = self._block(op.before, guard, carried, values)
            if tested is None:
                break
            goes_on = self.truth(guard, tested[0])
            results = _merged(guard, tested[1:], results)
            guard, open_trips = both(guard, goes_on), open_trips + (not goes_on.eq(TRUE))
            if open_trips > self._bound:
                self._cut(guard)
                break
            carried = None if guard.eq(FALSE) else self._block(op.after, guard, tested[1:], values)
        return results

    def _region(self, region: Region, guard: Any, arguments: Sequence[Symbol], values: Values) -> list[Symbol] | None:
        """At any time a run waits at just one block, so the waiting blocks may take turns in any order."""
        order = reverse_postorder(region)
        waiting = {} if guard.eq(FALSE) else {region.entry: (guard, list(arguments))}
        visits, results = dict.fromkeys(order, 0), None
        while waiting:
            block = min(waiting, key=order.index)
            when, given = waiting.pop(block)
            visits |= dict.fromkeys(order[order.index(block) + 1 :], 0)  # An inner loop starts again.
            visits[block] += not when.eq(guard)
            if visits[block] > self._bound + 1:
                self._cut(when)
                continue
            defined = [*block.arguments, *(result for op in block.ops for result in op.results)]
            earlier = {value: values[value] for value in defined if value in values} if len(order) > 1 else {}
            operands = self._block(block, when, given, values)
            for target, taken, passed in self._edges(block.terminator, when, values) if operands is not None else ():
                if not taken.eq(FALSE):
                    other, theirs = waiting.get(target, (FALSE, passed))
                    waiting[target] = either(other, taken), choose(taken, passed, theirs)
            values |= {value: choose(when, values[value], old) for value, old in earlier.items()}
            if block.terminator.name == "ub.unreachable":
                self.undefined_if(when, TRUE)
            elif not block.successors:
                results = _merged(when, operands, results)
        return results

    def _edges(self, end: Op, guard: Any, values: Values) -> list[tuple[Block, Any, list[Any]]]:
        if not end.successors:
            return []
        if not isinstance(end, cf.Branch | cf.CondBranch | cf.Switch):
            raise Unsupported(f"`{end.name}` is not modelled")
        tests = []
        if not isinstance(end, cf.Branch):
            flag = values[end.operands[0]]
            self.undefined_if(guard, flag.poison)
            tests = [z3.simplify(flag.value == case) for case in (end.cases if isinstance(end, cf.Switch) else [0])]
        edges = zip(end.successors, [both(*map(negate, tests)), *tests], end.passed(), strict=True)
        return [(target, both(guard, test), [values[value] for value in passed]) for target, test, passed in edges]


def _holds_loop(region: Region) -> bool:
    return any(isinstance(op, scf.For) for block in region.blocks for top in block.ops for op in top.walk())


def _merged(when: Any, new: list[Any] | None, old: list[Any] | None) -> list[Any] | None:
    merged: list[Any] | None = old if new is None else new if old is None else choose(when, new, old)
    return merged
