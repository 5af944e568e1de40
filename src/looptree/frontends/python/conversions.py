"""Converts numbers between types, raising where Python or NumPy would."""

from __future__ import annotations

from looptree.dialects import arith, lt, math
from looptree.frontends.python.values import BOOL, FLOAT, INT, Kind, Scalar, literal
from looptree.ir import Builder, Op, Value, f64
from looptree.ir.types import bit_width


def truth(b: Builder, x: Scalar) -> Scalar:
    if x.kind.is_bool:
        return Scalar(x.value, BOOL)
    return Scalar(arith.compare(b, "une" if x.kind.is_float else "ne", x.value, 0), BOOL)


def convert(b: Builder, x: Scalar, kind: Kind) -> Scalar:
    """`x` as an operand, or as an array element, of type `kind`."""
    if x.value.type is kind.type:
        return Scalar(x.value, kind)
    if kind.is_bool:
        return Scalar(truth(b, x).value, kind)
    if x.known is not None and (kind.is_float or (isinstance(x.known, int) and _fits(x.known, kind))):
        return literal(b, x.known, kind)
    if kind.is_float:
        return Scalar(_to_float(b, x, kind), kind)
    value = to_integer(b, x).value if x.kind.is_float else x.value
    narrowed = arith.resize(b, value, kind.type, signed=not x.kind.is_bool)
    if bit_width(kind.type) < bit_width(value.type):
        exact = arith.compare(b, "eq", arith.resize(b, narrowed, value.type), value)
        text = f"Python integer {{0}} out of bounds for {kind.dtype}"
        narrowed = lt.require(b, exact, narrowed, OverflowError, text, [value])
    return Scalar(narrowed, kind)


def _fits(number: int, kind: Kind) -> bool:
    return -(limit := 1 << (bit_width(kind.type) - 1)) <= number < limit


def _to_float(b: Builder, x: Scalar, kind: Kind) -> Value:
    value = x.value
    if not x.kind.is_float:
        # NumPy takes a Python int to float32 by way of a double.
        value = b.value(arith.UIToFP if x.kind.is_bool else arith.SIToFP, (value,), f64)
    if value.type is kind.type:
        return value
    return b.value(arith.ExtF if kind.type is f64 else arith.TruncF, (value,), kind.type)


def to_integer(b: Builder, x: Scalar, rounding: type[Op] | None = None) -> Scalar:
    """`int(x)`, or with `rounding` one of `math.floor`, `math.ceil` and `round`."""
    if not x.kind.is_float:
        return convert(b, x, INT)
    value = convert(b, x, FLOAT).value
    value = lt.require(
        b, arith.compare(b, "ord", value, value), value, ValueError, "cannot convert float NaN to integer"
    )
    if rounding is not None:
        value = b.value(rounding, (value,))
    fits = b.value(arith.AndI, (arith.compare(b, "oge", value, -(2.0**63)), arith.compare(b, "olt", value, 2.0**63)))
    value = lt.require(b, fits, value, OverflowError, "float does not fit in a 64-bit integer")
    return Scalar(b.value(arith.FPToSI, (value,), INT.type), INT)


def is_finite(b: Builder, value: Value) -> Value:
    return arith.compare(b, "olt", b.value(math.AbsF, (value,)), float("inf"))
