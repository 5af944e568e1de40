"""Whether a number keeps its value in another type."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from looptree.dialects import arith, lt, scf
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import INT, Kind, Scalar
from looptree.ir import IntegerType, Op, Value, f64

_Interval = tuple[int, int]
_DEPTH = 8
_USUAL_COUNT = 2**30


def whole_numbers(kind: Kind) -> _Interval:
    """The range in which a type has every integer."""
    if kind.is_half:
        return -(2**11), 2**11
    if not kind.is_inexact:
        return kind.limits
    most = 2 ** (53 if kind.type is f64 else 24)
    return -most, most


def holds_every(kind: Kind, other: Kind) -> bool:
    if kind.is_time or other.is_time:
        return kind == other
    if other.is_inexact or other.is_half:
        return bool(np.can_cast(other.dtype, kind.dtype))
    low, high = whole_numbers(kind)
    return low <= other.limits[0] and other.limits[1] <= high


def is_exact(b: Emitter, x: Scalar, kind: Kind) -> bool:
    """False if nothing shows it. The proof may rest on a check of the arguments at the start of the call."""
    if holds_every(kind, x.kind):
        return True
    if kind.is_half and x.kind.is_float and x.known is not None:
        with np.errstate(over="ignore"):
            return bool(float(np.float16(x.known)) == x.known)
    if kind.is_time or x.kind.is_time:
        return False
    if x.kind.is_inexact:
        return kind.is_inexact and (kind.is_complex or x.imag is None) and all(map(_is_single, x.parts))
    low, high = whole_numbers(kind)
    if x.known is not None:
        return low <= x.known <= high or (kind.is_inexact and int(kind.real.dtype.type(x.known)) == x.known)
    if x.kind.dtype != INT.dtype:
        return False
    return is_within(b, x.value, low, high) or _is_settled(b, [x.value], max(low, -(2**63)), min(high, 2**63 - 1))


def _alternatives(value: Value) -> Sequence[Value]:
    """The values of which this is one, if it is a choice."""
    op = value.owner
    if isinstance(op, scf.If):
        return [region.entry.terminator.operands[op.results.index(value)] for region in op.regions]
    if isinstance(op, arith.Select):
        return op.operands[1:]
    return op.operands[1:2] if isinstance(op, lt.Require) else ()


def _is_single(value: Value, depth: int = _DEPTH) -> bool:
    """Whether a double is surely a float32 too."""
    if (known := arith.constant_of(value)) is not None:
        with np.errstate(over="ignore"):
            return known != known or float(np.float32(known)) == known
    options = _alternatives(value) if depth else ()
    return all(_is_single(x, depth - 1) for x in options) if options else isinstance(value.owner, arith.ExtF)


def is_within(b: Emitter, value: Value, low: int, high: int) -> bool:
    """Whether a signed 64-bit integer is, by how it was computed."""
    presumed: list[Value] = []
    least, most = interval(b, value, presumed)
    return low <= least and most <= high and are_usual_counts(b, presumed)


def are_usual_counts(b: Emitter, presumed: Sequence[Value]) -> bool:
    return not presumed or _is_settled(b, presumed, -_USUAL_COUNT, _USUAL_COUNT)


def _is_settled(b: Emitter, values: Sequence[Value], low: int, high: int) -> bool:
    with b.on_trial():
        tests = [b.compare(predicate, x, limit) for x in values for predicate, limit in (("sge", low), ("sle", high))]
        return bool(b.settle(b.all(*tests)))


def interval(b: Emitter, value: Value, presumed: list[Value], depth: int = _DEPTH) -> _Interval:
    """The least and the greatest that it can be, provided that the loop bounds added to `presumed` are usual."""
    op = value.owner
    if isinstance(known := arith.constant_of(value), int):
        return known, known
    if value in b.counters:
        for bound in b.counters[value]:
            least, most = interval(b, bound, presumed, depth - 1) if depth > 0 else INT.limits
            if max(-least, most) > _USUAL_COUNT:
                presumed.append(bound)
        return 0 if value in b.sizes else -_USUAL_COUNT, _USUAL_COUNT
    if depth <= 0 or not isinstance(op, Op):
        return INT.limits
    if isinstance(op, arith.ExtSI | arith.ExtUI) and isinstance(narrow := op.operands[0].type, IntegerType):
        count = 2**narrow.width
        return (0, count - 1) if isinstance(op, arith.ExtUI) else (-count // 2, count // 2 - 1)
    if isinstance(op, arith.AndI) and isinstance(mask := arith.constant_of(op.operands[1]), int) and mask >= 0:
        return 0, mask
    if isinstance(op, arith.AddI | arith.SubI | arith.MulI):
        x, y = (interval(b, operand, presumed, depth - 1) for operand in op.operands)
        ends = [
            p + q if isinstance(op, arith.AddI) else p - q if isinstance(op, arith.SubI) else p * q
            for p in x
            for q in y
        ]
    else:
        ends = [end for option in _alternatives(value) for end in interval(b, option, presumed, depth - 1)]
    return (min(ends), max(ends)) if ends and all(map(INT.holds, ends)) else INT.limits
