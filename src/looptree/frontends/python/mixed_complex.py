"""Python's complex numbers from 3.14 on, which follow C: a real operand stays real, and infinities are recovered."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Sequence

from looptree.dialects import arith, math, scf
from looptree.frontends.python import complexes
from looptree.frontends.python.conversions import cast, is_finite, is_infinite, truth
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import COMPLEX, FLOAT, Scalar
from looptree.ir import Value, f64

OPERATIONS = (ast.Add, ast.Sub, ast.Mult, ast.Div) if sys.version_info >= (3, 14) else ()
_Add, _Sub, _Mul, _Div = arith.AddF, arith.SubF, arith.MulF, arith.DivF


def binary(b: Emitter, operation: object, x: Scalar, y: Scalar) -> Scalar:
    if x.kind.is_complex and y.kind.is_complex:
        if operation in (ast.Add, ast.Sub):
            return complexes.add(b, _Add if operation is ast.Add else _Sub, x, y)
        return _product(b, x, y) if operation is ast.Mult else _quotient(b, x, y)
    z, real = (x, cast(b, y, FLOAT).value) if x.kind.is_complex else (y, cast(b, x, FLOAT).value)
    p, q = z.parts
    if operation is ast.Add:
        parts = b.value(_Add, (p, real), None, b.float_flags), q
    elif operation is ast.Sub:
        parts = (b.op(_Sub, p, real), q) if z is x else (b.op(_Sub, real, p), b.op(arith.NegF, q))
    elif operation is ast.Mult:
        parts = b.op(_Mul, p, real), b.op(_Mul, q, real)
    elif z is x:
        real = b.require(b.compare("une", real, 0), real, ZeroDivisionError, "division by zero")
        parts = b.op(_Div, p, real), b.op(_Div, q, real)
    else:
        return _real_quotient(b, real, z)
    return Scalar.take(iter(parts), COMPLEX)


def _unless_nan(b: Emitter, plain: Sequence[Value], recovered: Callable[[], Sequence[Value]]) -> Scalar:
    is_lost = b.all(*(b.compare("uno", part, part) for part in plain))
    return Scalar.take(iter(scf.if_(b, is_lost, recovered, lambda: plain).results), COMPLEX)


def _has_infinity(b: Emitter, parts: Sequence[Value]) -> Value:
    return b.any(*(is_infinite(b, part) for part in parts))


def _direction(b: Emitter, parts: Sequence[Value]) -> list[Value]:
    """Infinite parts as 1 and the others as 0, with their signs."""
    return [b.op(math.CopySign, b.select(is_infinite(b, x), b.constant(1, f64), 0), x) for x in parts]


def _times(b: Emitter, factor: float, parts: Sequence[Value]) -> list[Value]:
    return [b.op(_Mul, part, factor) for part in parts]


def _either(b: Emitter, condition: Value, first: Sequence[Value], second: Sequence[Value]) -> list[Value]:
    return [b.select(condition, *pair) for pair in zip(first, second, strict=True)]


def _product(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    plain = complexes.multiply(b, x, y).parts

    def recovered() -> list[Value]:
        def tamed(z: Scalar) -> Scalar:
            zeroed = [b.select(b.compare("uno", p, p), b.op(math.CopySign, b.constant(0, f64), p), p) for p in z.parts]
            return Scalar.take(iter(_either(b, _has_infinity(b, z.parts), _direction(b, z.parts), zeroed)), COMPLEX)

        terms = [b.op(_Mul, p, q) for p in x.parts for q in y.parts]
        again = _times(b, float("inf"), complexes.multiply(b, tamed(x), tamed(y)).parts)
        return _either(b, _has_infinity(b, [*x.parts, *y.parts, *terms]), again, plain)

    return _unless_nan(b, plain, recovered)


def _quotient(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    plain = complexes.divide(b, x, y).parts

    def against(top: Sequence[Value], bottom: Sequence[Value]) -> list[Value]:
        (p, q), (r, s) = top, bottom
        return [b.op(_Add, b.op(_Mul, p, r), b.op(_Mul, q, s)), b.op(_Sub, b.op(_Mul, q, r), b.op(_Mul, p, s))]

    def only_infinite(z: Scalar, other: Scalar) -> Value:
        return b.all(_has_infinity(b, z.parts), *(is_finite(b, part) for part in other.parts))

    def recovered() -> list[Value]:
        large = _times(b, float("inf"), against(_direction(b, x.parts), y.parts))
        small = _times(b, 0.0, against(x.parts, _direction(b, y.parts)))
        return _either(b, only_infinite(x, y), large, _either(b, only_infinite(y, x), small, plain))

    return _unless_nan(b, plain, recovered)


def _real_quotient(b: Emitter, top: Value, z: Scalar) -> Scalar:
    p, q = z.parts
    p = b.require(truth(b, z), p, ZeroDivisionError, "division by zero")
    is_wide = b.compare("oge", b.op(math.AbsF, p), b.op(math.AbsF, q))
    large, small = b.select(is_wide, p, q), b.select(is_wide, q, p)
    ratio = b.op(_Div, small, large)
    denominator, scaled = b.op(_Add, large, b.op(_Mul, small, ratio)), b.op(_Mul, top, ratio)
    real, imag = _either(b, is_wide, (top, scaled), (scaled, top))
    plain = b.op(_Div, real, denominator), b.op(_Div, b.op(arith.NegF, imag), denominator)

    def recovered() -> list[Value]:
        along, across = (b.op(_Mul, top, part) for part in _direction(b, z.parts))
        small = _times(b, 0.0, (along, b.op(arith.NegF, across)))
        return _either(b, b.all(is_finite(b, top), _has_infinity(b, z.parts)), small, plain)

    return _unless_nan(b, plain, recovered)
