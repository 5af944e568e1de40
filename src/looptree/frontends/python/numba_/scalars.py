"""Numba's arithmetic on numbers. Integers widen to 64 bits and wrap, and only a zero divisor raises."""

from __future__ import annotations

import ast
import math as python_math
import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from looptree.dialects import arith, math
from looptree.frontends.python import complexes, operators
from looptree.frontends.python.conversions import cast, truth
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.numba_.typing import BOOLEAN, FLOAT64, INT64, not_modelled, resolve
from looptree.frontends.python.operators import Operation
from looptree.frontends.python.values import UINT64, Kind, Scalar, choice, literal, promote
from looptree.ir import Op

_DIVISIONS = (ast.Div, ast.FloorDiv, ast.Mod)
_SHIFTS = (ast.LShift, ast.RShift)
_UNARY: dict[type[ast.unaryop], tuple[Any, Callable[[Emitter, Scalar], Scalar]]] = {
    ast.USub: (operator.neg, operators.negative),
    ast.UAdd: (operator.pos, operators.positive),
    ast.Invert: (operator.invert, operators.invert),
}


def _are_ordinary(*numbers: Scalar) -> bool:
    """For these the rules are NumPy's, so Numba's tables, which are slow to load, are not asked."""
    return all(x.kind in (INT64, FLOAT64) for x in numbers)


def _as_taken(b: Emitter, function: Any, numbers: Sequence[Scalar], ordinary: Kind) -> tuple[list[Scalar], Kind]:
    """The operands and the type of the result. Ordinary ones all become `ordinary`."""
    if _are_ordinary(*numbers):
        return [cast(b, x, ordinary) for x in numbers], ordinary
    kinds, result = resolve(b, function, [x.kind for x in numbers])
    return [cast(b, x, kind) for x, kind in zip(numbers, kinds, strict=True)], result


def unary(b: Emitter, operation: type[ast.unaryop], x: Scalar) -> Scalar:
    function, build = _UNARY[operation]
    (x,), kind = _as_taken(b, function, [x], x.kind)
    return cast(b, build(b, cast(b, x, kind) if x.kind.is_bool else x), kind)  # Only the result is widened.


def binary(b: Emitter, operation: Operation, x: Scalar, y: Scalar, *, raises: bool) -> Scalar:
    """For any operator but `**`. `raises` is whether a zero divisor does."""
    ordinary = FLOAT64 if operation is ast.Div else promote(x.kind, y.kind)
    (x, y), kind = _as_taken(b, operators.PYTHON[operation], [x, y], ordinary)
    if issubclass(operation, ast.cmpop):
        return operators.binary(b, operation, x, y)
    x, y = cast(b, x, kind), cast(b, y, kind)
    if operation in _SHIFTS and kind.is_integer:
        # Numba leaves a longer shift to the machine, which keeps the count's last six bits.
        y = literal(b, y.known & 63, kind) if y.known is not None else Scalar(b.op(arith.AndI, y.value, 63), kind)
    if operation not in _DIVISIONS:
        return operators.binary(b, operation, x, y)
    if kind.is_complex:
        raise not_modelled(b, "a complex division")
    if raises:
        y = Scalar(b.require(truth(b, y), y.value, ZeroDivisionError, "division by zero"), kind) if not y.known else y
    result = operators.binary(b, operation, x, y)
    if operation is ast.FloorDiv and kind.is_signed and y.known in (None, -1):
        overflows = b.all(b.compare("eq", x.value, kind.limits[0]), b.compare("eq", y.value, -1))
        return choice(b, overflows, literal(b, 0, kind), result)
    return result


def power_operands(b: Emitter, x: Scalar, y: Scalar) -> tuple[Scalar, Scalar]:
    """The base in the result's type, and the exponent, which is of that type too or else an int64."""
    if _are_ordinary(x, y):
        return cast(b, x, promote(x.kind, y.kind)), y
    (_, exponent), kind = resolve(b, operator.pow, [x.kind, y.kind])
    if kind.is_complex:
        raise not_modelled(b, "a complex power")
    return cast(b, x, kind), cast(b, cast(b, y, exponent), INT64 if exponent.is_integer else kind)


def constant_power(b: Emitter, x: Scalar, exponent: int) -> Scalar:
    """The factors are multiplied in Numba's order, from the exponent's lowest bit."""
    factors = [x] * (exponent & 1)
    while exponent := exponent >> 1:
        x = operators.binary(b, ast.Mult, x, x)
        factors += [x] * (exponent & 1)
    return reduce(partial(operators.binary, b, ast.Mult), factors or [literal(b, 1, x.kind)])


def whole_power(base: Any, exponent: int, one: Any) -> Any:
    """A recipe, which is translated with Numba's meaning."""
    result, factor, bits = one, base, abs(exponent)
    while bits != 0:
        if bits & 1:
            result *= factor
        factor *= factor
        bits >>= 1
    return result


def _real(function: Any, kind: type[Op], b: Emitter, *numbers: Scalar) -> Scalar:
    numbers_taken, result = _as_taken(b, function, numbers, FLOAT64)
    if not result.is_float or (function is python_math.pow and not numbers[-1].kind.is_float):
        raise not_modelled(b, function)
    return Scalar(b.op(kind, *(cast(b, x, result).value for x in numbers_taken)), result)


def _hypot(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    if UINT64 in (x.kind, y.kind):
        raise not_modelled(b, "`hypot` of unsigned integers")
    numbers, kind = _as_taken(b, python_math.hypot, [x, y], FLOAT64)
    return Scalar(complexes.hypot(b, *(cast(b, z, kind).value for z in numbers)), kind)


def _rounded(rounding: type[Op], b: Emitter, x: Scalar) -> Scalar:
    if x.kind == INT64:
        return x
    if not x.kind.is_float:
        raise not_modelled(b, f"rounding {x}")
    return cast(b, Scalar(b.op(rounding, x.value), x.kind), INT64)


def _classified(predicate: str, b: Emitter, x: Scalar) -> Scalar:
    return Scalar(b.compare(predicate, b.op(math.AbsF, cast(b, x, FLOAT64).value), python_math.inf), BOOLEAN)


def _converted(function: Any, ordinary: Kind, b: Emitter, x: Scalar) -> Scalar:
    (x,), kind = _as_taken(b, function, [x], ordinary)
    return cast(b, x, kind)


def _absolute(b: Emitter, x: Scalar) -> Scalar:
    (x,), kind = _as_taken(b, abs, [x], x.kind)
    return cast(b, operators.absolute(b, x), kind)


def _extreme(largest: bool, b: Emitter, first: Scalar, second: Scalar, *rest: Scalar) -> Scalar:
    def pick(x: Scalar, y: Scalar) -> Scalar:
        kind = promote(x.kind, y.kind)
        return operators.extreme(b, cast(b, x, kind), cast(b, y, kind), largest=largest)

    return reduce(pick, rest, pick(first, second))


_REAL: tuple[type[Op], ...] = (
    *(math.Sqrt, math.Exp, math.ExpM1, math.Log, math.Log2, math.Log10, math.Log1p, math.Erf, math.Erfc),
    *(math.Sin, math.Cos, math.Tan, math.Asin, math.Acos, math.Atan),
    *(math.Sinh, math.Cosh, math.Tanh, math.Asinh, math.Acosh, math.Atanh),
)
_ONE = {getattr(python_math, kind.name.removeprefix("math.")): kind for kind in _REAL} | {python_math.fabs: math.AbsF}
_TWO = {python_math.atan2: math.Atan2, python_math.copysign: math.CopySign, python_math.pow: math.PowF}

FUNCTIONS: dict[tuple[Any, int], Callable[..., Scalar]] = {
    **{(function, 1): partial(_real, function, kind) for function, kind in _ONE.items()},
    **{(function, 2): partial(_real, function, kind) for function, kind in _TWO.items()},
    **{(function, count): partial(_extreme, function is max) for function in (min, max) for count in range(2, 10)},
    (abs, 1): _absolute,
    (float, 1): partial(_converted, float, FLOAT64),
    (int, 1): partial(_converted, int, INT64),
    (round, 1): partial(_rounded, math.RoundEven),
    (python_math.ceil, 1): partial(_rounded, math.Ceil),
    (python_math.floor, 1): partial(_rounded, math.Floor),
    (python_math.trunc, 1): partial(_rounded, math.Trunc),
    (python_math.hypot, 2): _hypot,
    (python_math.isfinite, 1): partial(_classified, "olt"),
    (python_math.isinf, 1): partial(_classified, "oeq"),
    (python_math.isnan, 1): partial(_classified, "uno"),
}
"""By the function and its number of arguments."""
