"""Arithmetic on `datetime64` and `timedelta64`. NumPy says which types each operation takes and gives."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

import numpy as np

from looptree.dialects import arith, math
from looptree.frontends.python import samples
from looptree.frontends.python.conversions import cast, convert, storable
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.packed import combined, is_nat, nat_if
from looptree.frontends.python.values import FLOAT, INT, Kind, Scalar
from looptree.ir import Value

UFUNCS: dict[Any, Any] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.remainder,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
_PREDICATES = {np.equal: "eq", np.less: "slt", np.less_equal: "sle", np.greater: "sgt", np.greater_equal: "sge"}
_REMEDY = "divide a duration by one such as `np.timedelta64(1, 's')`, or take the ticks with `.view(np.int64)`"


def apply(b: Emitter, ufunc: Any, *numbers: Scalar) -> Scalar:
    try:
        dtypes = samples.quietly(ufunc.resolve_dtypes, (*(x.kind.dtype for x in numbers), None))
    except (AttributeError, TypeError, OverflowError):
        raise _refusal(b, numbers) from None
    *kinds, kind = (Kind(storable(b, dtype)) for dtype in dtypes)
    operands = [convert(b, x, wanted) for x, wanted in zip(numbers, kinds, strict=True)]
    result = (_unary if len(operands) == 1 else _binary)(b, ufunc, *operands)
    if result is None:
        raise _refusal(b, numbers)
    return Scalar(result, kind)


def _refusal(b: Emitter, numbers: Sequence[Scalar]) -> Exception:
    return b.error(f"this does not apply to {' and '.join(str(x.kind) for x in numbers)}", _REMEDY)


def _unary(b: Emitter, ufunc: Any, x: Scalar) -> Value | None:
    """NaT is the one integer that is its own negative."""
    if ufunc in (np.isnat, np.isnan, np.isfinite):
        return b.negation(is_nat(b, x.value)) if ufunc is np.isfinite else is_nat(b, x.value)
    if ufunc is np.negative:
        return b.op(arith.SubI, b.constant(0), x.value)
    return b.op(math.AbsI, x.value) if ufunc is np.absolute else x.value if ufunc is np.positive else None


def _binary(b: Emitter, ufunc: Any, x: Scalar, y: Scalar) -> Value | None:
    is_missing = b.any(*(is_nat(b, z.value) for z in (x, y) if z.kind.is_time))
    if ufunc is np.not_equal:
        return b.any(is_missing, b.compare("ne", x.value, y.value))
    if ufunc in _PREDICATES:
        return b.all(b.negation(is_missing), b.compare(_PREDICATES[ufunc], x.value, y.value))
    if ufunc in (np.add, np.subtract):
        return combined(b, arith.AddI if ufunc is np.add else arith.SubI, x.value, y.value, is_missing)
    if ufunc in (np.minimum, np.fmax):  # NaT is the least integer.
        return b.op(arith.MinSI if ufunc is np.minimum else arith.MaxSI, x.value, y.value)
    if ufunc is np.maximum:
        return nat_if(b, is_missing, b.op(arith.MaxSI, x.value, y.value))
    if ufunc is np.fmin:
        return b.select(is_missing, *(b.op(kind, x.value, y.value) for kind in (arith.MaxSI, arith.MinSI)))
    if ufunc not in (np.multiply, np.divide, np.floor_divide, np.remainder):
        return None
    if x.kind.is_time and y.kind.is_time:
        return _ratio(b, ufunc, x, y, is_missing)
    if x.kind.is_float or y.kind.is_float:
        kind = arith.MulF if ufunc is np.multiply else arith.DivF
        real = b.op(kind, *(cast(b, z, FLOAT).value for z in (x, y)))
        return nat_if(b, is_missing, cast(b, Scalar(real, FLOAT), INT).value)  # What does not fit becomes NaT.
    if ufunc is np.multiply:
        return combined(b, arith.MulI, x.value, y.value, is_missing)
    is_void, divisor = _safe_divisor(b, y, is_missing)
    return nat_if(b, is_void, b.op(arith.DivSI, x.value, divisor))


def _safe_divisor(b: Emitter, y: Scalar, is_missing: Value) -> tuple[Value, Value]:
    is_void = b.any(is_missing, b.compare("eq", y.value, 0))
    return is_void, b.select(is_void, b.constant(1), y.value)


def _ratio(b: Emitter, ufunc: Any, x: Scalar, y: Scalar, is_missing: Value) -> Value:
    if ufunc is np.divide:
        real = b.op(arith.DivF, *(cast(b, z, FLOAT).value for z in (x, y)))
        return b.select(is_missing, b.constant(np.nan, real.type), real)
    is_void, divisor = _safe_divisor(b, y, is_missing)
    quotient = b.op(arith.FloorDivSI, x.value, divisor)
    if ufunc is np.floor_divide:
        return b.select(is_void, b.constant(0), quotient)
    return nat_if(b, is_void, b.op(arith.SubI, x.value, b.op(arith.MulI, quotient, divisor)))
