"""Turns a `while` that steps a counter towards a fixed limit into an `scf.for`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from looptree.dialects import arith, lt, scf
from looptree.ir import Builder, Effects, IntegerType, Op, Rewriter, Value, effects_of, i1, index

_DIRECTIONS = {"slt": 1, "sle": 1, "sgt": -1, "sge": -1}
_LARGEST_STEP = 1 << 20


class _Count(NamedTuple):
    position: int  # Among the loop's variables.
    limit: Value
    step: int
    is_inclusive: bool
    check: lt.Require | None  # That the step does not overflow.


def count_whiles(root: Op) -> None:
    for loop in reversed([op for op in root.walk() if isinstance(op, scf.While) and op is not root]):
        if count := _count_of(loop):
            _replace(loop, count)


def _count_of(loop: scf.While) -> _Count | None:
    variables, (condition, *forwarded) = loop.before.arguments, loop.before.terminator.operands
    test = condition.owner
    if list(variables) != forwarded or not isinstance(test, arith.CmpI) or test.parent is not loop.before:
        return None
    name = arith.INT_PREDICATES[test.predicate.value]
    if name not in _DIRECTIONS or not all(op is test or _is_invariant(op, test, loop) for op in loop.before.ops[:-1]):
        return None
    for counter, limit, direction in ((test.lhs, test.rhs, 1), (test.rhs, test.lhs, -1)):
        is_countable = counter.type is index or (isinstance(counter.type, IntegerType) and counter.type.width >= 32)
        if counter not in variables or limit in variables or not is_countable:
            continue
        position, is_inclusive = variables.index(counter), name.endswith("e")
        step, check = _step(loop.after.arguments[position], loop.after.terminator.operands[position])
        # Any other unchecked counter may wrap round without ever failing the test.
        may_wrap = check is None and (is_inclusive or abs(step) > 1)
        if 0 < step * direction * _DIRECTIONS[name] < _LARGEST_STEP and not may_wrap:
            return _Count(position, limit, step, is_inclusive, check)
    return None


def _is_invariant(op: Op, test: Op, loop: scf.While) -> bool:
    """Whether an op of the first region may run once, ahead of the loop. That region runs at least once."""
    if op.regions or any(x.owner in (loop.before, test) for x in op.operands):
        return False
    if op.effects is Effects.READ:
        return not effects_of(loop) & (Effects.WRITE | Effects.FREE | Effects.UNKNOWN)
    return op.effects in (Effects.NONE, Effects.RAISE)


def _step(old: Value, new: Value) -> tuple[int, lt.Require | None]:
    """The constant that is added, or else zero."""
    check = new.owner if isinstance(new.owner, lt.Require) else None
    op = check.value.owner if check else new.owner
    if not isinstance(op, arith.AddI | arith.SubI) or op.lhs is not old:
        return 0, None
    amount, is_sum = arith.constant_of(op.rhs), isinstance(op, arith.AddI)
    if not isinstance(amount, int):
        return 0, None
    fits = check.condition.owner if check else None
    is_checked = isinstance(fits, lt.SumFits if is_sum else lt.DifferenceFits) and fits.operands == op.operands
    return amount if is_sum else -amount, check if is_checked else None


def _replace(loop: scf.While, count: _Count) -> None:
    b, rewriter, body = Builder(loop), Rewriter(), loop.after
    type_, position = count.limit.type, count.position
    for op in loop.before.ops[:-1]:
        if op is not loop.before.terminator.operands[0].owner:
            rewriter.insert(op, before=loop)

    def upward(value: Value) -> Value:
        """`-1 - x` reverses the order, cannot overflow, and is its own inverse."""
        return value if count.step > 0 else b.value(arith.SubI, (arith.constant(b, -1, type_), value))

    lower, upper = upward(loop.inits[position]), upward(count.limit)
    if count.is_inclusive:
        assert count.check is not None
        # With no room above the limit, the counter itself would overflow in the end.
        pair = upper, arith.constant(b, 1, type_)
        upper = b.value(
            lt.Require, (b.value(lt.SumFits, pair, i1), b.value(arith.AddI, pair)), type_, count.check.attributes
        )
    is_carried = abs(count.step) > 1 and bool(loop.results[position].users)
    kept = [n for n in range(len(loop.inits)) if n != position or is_carried]

    def iteration(counter: Value, carried: Sequence[Value]) -> list[Value]:
        counter.hint = body.arguments[position].hint
        for n, value in (dict(zip(kept, carried, strict=True)) | {position: upward(counter)}).items():
            value.hint = body.arguments[n].hint
            rewriter.replace_uses(body.arguments[n], value)
        for op in body.ops[:-1]:
            rewriter.insert(op, at_end=counter.block)
        return [body.terminator.operands[n] for n in kept]

    bounds = lower, upper, arith.constant(b, abs(count.step), type_)
    results = dict(zip(kept, scf.for_(b, bounds, [loop.inits[n] for n in kept], iteration).results, strict=True))
    if not is_carried:
        results[position] = upward(b.value(arith.MaxSI, (lower, upper)))
    rewriter.replace(loop, [results[n] for n in range(len(loop.results))])
