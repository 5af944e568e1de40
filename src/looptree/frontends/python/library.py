"""The builtin, `math` and NumPy functions that compiled code may call."""

from __future__ import annotations

import math as python_math
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

from looptree.diagnostics import error
from looptree.dialects import arith, lt, math
from looptree.frontends.python import arrays
from looptree.frontends.python.conversions import convert, is_finite, to_integer, truth
from looptree.frontends.python.operators import Operators
from looptree.frontends.python.values import ARRAY_DTYPES, BOOL, FLOAT, INT, Array, Known, Scalar, Symbolic, describe
from looptree.ir import Builder, Op, Value

_DOMAIN_ERROR = (ValueError, "math domain error")
_RANGE_ERROR = (OverflowError, "math range error")


def number(b: Builder, value: Symbolic) -> Scalar:
    if not isinstance(value, Scalar):
        raise error(
            f"expected a number, not {describe(value)}", b.span, help="work on one element at a time, in a loop"
        )
    return value


def _double(b: Builder, value: Symbolic) -> Value:
    return convert(b, number(b, value), FLOAT).value


def _unary(
    kind: type[Op], infinite: tuple[type[Exception], str] | None, nan: bool, ops: Operators, x: Symbolic, /
) -> Scalar:
    """`infinite` is the error if a finite argument gives infinity; with `nan`, making a NaN is one too."""
    b, argument = ops.b, _double(ops.b, x)
    result = b.value(kind, (argument,))
    if kind is math.Sqrt:
        result = lt.require(b, arith.compare(b, "uge", argument, 0), result, *_DOMAIN_ERROR)
    if nan:
        explained = b.value(
            arith.OrI, (arith.compare(b, "ord", result, result), arith.compare(b, "uno", argument, argument))
        )
        result = lt.require(b, explained, result, *_DOMAIN_ERROR)
    if infinite:
        bounded = arith.compare(b, "une", b.value(math.AbsF, (result,)), python_math.inf)
        result = lt.require(
            b, b.value(arith.OrI, (bounded, arith.negation(b, is_finite(b, argument)))), result, *infinite
        )
    return Scalar(result, FLOAT)


def _binary(kind: type[Op], ops: Operators, x: Symbolic, y: Symbolic, /) -> Scalar:
    return Scalar(ops.b.value(kind, (_double(ops.b, x), _double(ops.b, y))), FLOAT)


def _log(ops: Operators, x: Symbolic, base: Symbolic | None = None, /) -> Scalar:
    logarithm = partial(_unary, math.Log, _DOMAIN_ERROR, True, ops)
    return logarithm(x) if base is None else ops.divide(logarithm(x), logarithm(base))


def _pow(ops: Operators, x: Symbolic, y: Symbolic, /) -> Scalar:
    b, base, exponent = ops.b, _double(ops.b, x), _double(ops.b, y)
    result = b.value(math.PowF, (base, exponent))
    special = arith.negation(b, b.value(arith.AndI, (is_finite(b, base), is_finite(b, exponent))))
    fine = b.value(arith.OrI, (special, is_finite(b, result)))
    too_large = b.value(arith.AndI, (arith.compare(b, "ord", result, result), arith.compare(b, "une", base, 0)))
    result = lt.require(b, b.value(arith.OrI, (fine, too_large)), result, *_DOMAIN_ERROR)
    return Scalar(lt.require(b, fine, result, *_RANGE_ERROR), FLOAT)


def _fmod(ops: Operators, x: Symbolic, y: Symbolic, /) -> Scalar:
    b, operands = ops.b, (_double(ops.b, x), _double(ops.b, y))
    result = b.value(arith.RemF, operands)
    explained = b.value(arith.OrI, (arith.compare(b, "ord", result, result), arith.compare(b, "uno", *operands)))
    return Scalar(lt.require(b, explained, result, *_DOMAIN_ERROR), FLOAT)


def _classify(predicate: str, ops: Operators, x: Symbolic, /) -> Scalar:
    magnitude = ops.b.value(math.AbsF, (_double(ops.b, x),))
    return Scalar(arith.compare(ops.b, predicate, magnitude, python_math.inf), BOOL)


def _rounded(rounding: type[Op] | None, ops: Operators, x: Symbolic, /) -> Scalar:
    return to_integer(ops.b, number(ops.b, x), rounding)


def _extreme(largest: bool, ops: Operators, first: Symbolic, second: Symbolic, /, *rest: Symbolic) -> Scalar:
    return reduce(partial(ops.extreme, largest=largest), [number(ops.b, x) for x in (first, second, *rest)])


def _length(ops: Operators, x: Symbolic, /) -> Scalar:
    if isinstance(x, tuple):
        return Scalar(arith.constant(ops.b, len(x), INT.type), INT)
    if not isinstance(x, Array) or not x.shape:
        raise error(f"{describe(x)} has no length", ops.b.span, help="`len` takes an array or a tuple")
    return Scalar(x.shape[0], INT)


def _new_array(fill: float | None, ops: Operators, /, shape: Symbolic, dtype: Symbolic | None = None) -> Array:
    b = ops.b
    sizes = [arrays.integer(b, size, "a size") for size in (shape if isinstance(shape, tuple) else (shape,))]
    element: np.dtype[Any]
    try:
        element = np.dtype(dtype.object if isinstance(dtype, Known) else dtype)  # type: ignore[arg-type]
    except TypeError:
        element = np.dtype(object)
    if element not in ARRAY_DTYPES:
        raise error("this dtype is not supported", b.span, help=f"use one of {', '.join(map(str, ARRAY_DTYPES))}")
    return arrays.allocate(b, sizes, element, fill)


FUNCTIONS: dict[Any, Callable[..., Symbolic]] = {
    abs: lambda ops, x, /: ops.absolute(number(ops.b, x)),
    bool: lambda ops, x, /: truth(ops.b, number(ops.b, x)),
    float: lambda ops, x, /: Scalar(_double(ops.b, x), FLOAT),
    int: partial(_rounded, None),
    len: _length,
    max: partial(_extreme, True),
    min: partial(_extreme, False),
    round: partial(_rounded, math.RoundEven),
    np.empty: partial(_new_array, None),
    np.zeros: partial(_new_array, 0),
    python_math.atan2: partial(_binary, math.Atan2),
    python_math.ceil: partial(_rounded, math.Ceil),
    python_math.copysign: partial(_binary, math.CopySign),
    python_math.floor: partial(_rounded, math.Floor),
    python_math.fmod: _fmod,
    python_math.isfinite: partial(_classify, "olt"),
    python_math.isinf: partial(_classify, "oeq"),
    python_math.isnan: partial(_classify, "uno"),
    python_math.log: _log,
    python_math.pow: _pow,
    python_math.trunc: partial(_rounded, None),
    python_math.fabs: partial(_unary, math.AbsF, None, False),
}
for _kinds, _infinite, _nan in (
    ((math.Sqrt, math.Atan, math.Tanh, math.Asinh, math.Erf, math.Erfc, math.Cbrt), None, False),
    ((math.Sin, math.Cos, math.Tan, math.Asin, math.Acos, math.Acosh), None, True),
    ((math.Exp, math.Exp2, math.ExpM1, math.Sinh, math.Cosh), _RANGE_ERROR, False),
    ((math.Log2, math.Log10, math.Log1p, math.Atanh), _DOMAIN_ERROR, True),
):
    for _kind in _kinds:
        FUNCTIONS[getattr(python_math, _kind.name.removeprefix("math."))] = partial(_unary, _kind, _infinite, _nan)
