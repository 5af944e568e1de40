"""Recognizes the `while` loops that count an integer's set bits, or all its bits, and makes each one op."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith, lt, math, scf
from looptree.ir import Builder, IntegerType, Op, Rewriter, Value, i1
from looptree.ir.types import bit_width
from looptree.passes.scalar.integers import checked_step, division_of
from looptree.passes.scalar.invariants import unchecked

_NEVER_ENDS = "this loop counts bits, and does not end for a negative number"


def count_bits_at_once(loop: scf.While) -> None:
    condition, *forwarded = loop.before.terminator.operands
    test, variables = condition.owner, loop.before.arguments
    if len(variables) != 2 or list(variables) != forwarded or not isinstance(test, arith.CmpI):
        return
    predicate = arith.INT_PREDICATES[test.predicate.value]
    if predicate not in ("ne", "sgt", "ugt") or test.lhs not in variables or arith.constant_of(test.rhs) != 0:
        return
    if not all(isinstance(value.type, IntegerType) and value.type.width >= 8 for value in variables):
        return
    at = variables.index(test.lhs)
    (word, count), (next_word, next_count) = (
        (values[at], values[1 - at]) for values in (loop.after.arguments, loop.after.terminator.operands)
    )
    halving, added = _halving(next_word, word), _added(next_count, count, word)
    kind: type[Op]
    if halving and added:
        kind = math.CtPop if added == "bit" else math.CtLz
    elif _clears_lowest_bit(next_word, word) and added == "one":
        kind = math.CtPop
    else:
        return
    # Anything else that may raise, write or not end must still happen.
    on_count = _overflow_checks(_in_either_arm(next_count))
    on_word = [
        op for op in loop.after.ops if not halving and isinstance(op, lt.Require) and _checks_decrement(op, word)
    ]
    lasting = {op for op in loop.walk() if not (op.speculatable() or op.is_terminator or isinstance(op, scf.If))}
    if lasting != {loop, *on_count, *on_word}:
        return

    b, first = Builder(loop), loop.inits[at]
    zero = left = arith.constant(b, 0, first.type)
    if predicate == "sgt":
        first, left = (b.value(extreme, (first, zero)) for extreme in (arith.MaxSI, arith.MinSI))
    elif on_word or halving == "signed":
        message = on_word[0].attributes if on_word else lt.message(b, OverflowError, _NEVER_ENDS)
        first = b.value(lt.Require, (arith.compare(b, "sge", first, zero), first), first.type, message)
    bits = b.value(kind, (first,))
    if kind is math.CtLz:
        bits = b.value(arith.SubI, (arith.constant(b, bit_width(first.type), first.type), bits))
    terms = loop.inits[1 - at], arith.resize(b, bits, count.type, signed=False)
    total = b.value(arith.AddI, terms)
    if on_count:
        total = b.value(lt.Require, (b.value(lt.SumFits, terms, i1), total), total.type, on_count[0].attributes)
    Rewriter().replace(loop, [left, total] if at == 0 else [total, left])


def _in_either_arm(value: Value) -> list[Value]:
    branch = value.owner
    return [region.entry.terminator.operands[0] for region in branch.regions] if isinstance(branch, scf.If) else [value]


def _overflow_checks(values: Sequence[Value]) -> list[lt.Require]:
    return [op for value in values if isinstance(op := value.owner, lt.Require) and checked_step(op)]


def _checks_decrement(op: lt.Require, word: Value) -> bool:
    """Whether it tests `word - 1` for overflow. Before a mask, it may do so only if that is negative."""
    test = op.condition.owner
    if isinstance(test, arith.Select) and arith.constant_of(test.false_value):
        test = test.true_value.owner
    return isinstance(test, lt.DifferenceFits) and test.lhs is word and arith.constant_of(test.rhs) == 1


def _is(value: Value, kind: type[Op], word: Value, constant: int) -> bool:
    op = unchecked(value).owner
    return isinstance(op, kind) and op.operands[0] is word and arith.constant_of(op.operands[1]) == constant


def _halving(value: Value, word: Value) -> str | None:
    if _is(value, arith.ShRSI, word, 1) or _is(value, arith.FloorDivSI, word, 2):
        return "signed"
    return "unsigned" if _is(value, arith.ShRUI, word, 1) or _is(value, arith.DivUI, word, 2) else None


def _clears_lowest_bit(value: Value, word: Value) -> bool:
    op = value.owner
    if not isinstance(op, arith.AndI):
        return False
    return any(x is word and _is(y, arith.SubI, word, 1) for x, y in (op.operands, op.operands[::-1]))


def _is_lowest_bit(value: Value, word: Value) -> bool:
    op = value.owner
    if isinstance(op, arith.ExtSI | arith.ExtUI | arith.TruncI) and op.source.type is not i1:
        return _is_lowest_bit(op.source, word)
    division = division_of(op) if isinstance(op, arith.SubI) else None
    return _is(value, arith.AndI, word, 1) or (division is not None and bool(_halving(division.result, word)))


def _added(value: Value, count: Value, word: Value) -> str | None:
    """What an iteration adds to the count: "one", or the word's lowest "bit"."""
    op = unchecked(value).owner
    if _is(value, arith.AddI, count, 1):
        return "one"
    if isinstance(op, arith.AddI) and op.lhs is count and _is_lowest_bit(op.rhs, word):
        return "bit"
    if isinstance(op, scf.If) and len(op.results) == 1 and isinstance(test := op.condition.owner, arith.CmpI):
        then, otherwise = (region.entry.terminator.operands[0] for region in op.regions)
        is_set = (arith.INT_PREDICATES[test.predicate.value], arith.constant_of(test.rhs)) in (("ne", 0), ("eq", 1))
        if is_set and _is_lowest_bit(test.lhs, word) and otherwise is count and _is(then, arith.AddI, count, 1):
            return "bit"
    return None
