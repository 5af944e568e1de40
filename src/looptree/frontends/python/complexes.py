"""Complex arithmetic, on pairs of floats."""

from __future__ import annotations

import math as python_math
from collections.abc import Sequence
from functools import cache, partial, reduce

import numpy as np

from looptree.dialects import arith, math, scf
from looptree.frontends.python.conversions import cast, is_finite, is_infinite, is_negative, truth
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import FLOAT, Scalar, choice, literal
from looptree.ir import Op, Value, f64, i64

_Add, _Sub, _Mul, _Div = arith.AddF, arith.SubF, arith.MulF, arith.DivF


def add(b: Emitter, kind: type[Op], x: Scalar, y: Scalar) -> Scalar:
    """A sum or a difference."""
    return Scalar.take(
        (b.value(kind, pair, None, b.float_flags) for pair in zip(x.parts, y.parts, strict=True)), x.kind
    )


def multiply(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    (p, q), (r, s) = x.parts, y.parts

    def op(kind: type[Op], *operands: Value) -> Value:
        return b.value(kind, operands, None, b.float_flags)

    return Scalar(op(_Sub, op(_Mul, p, r), op(_Mul, q, s)), x.kind, op(_Add, op(_Mul, p, s), op(_Mul, q, r)))


@cache
def numpy_fuses() -> bool:
    x = np.full(8, complex(1 + 2.0**-30, 1))
    return bool((x * x)[0].real != 2.0**-29)


def multiply_elements(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    """As NumPy multiplies arrays: with fused multiply-adds on the machines that have them."""
    if not numpy_fuses():
        return multiply(b, x, y)
    (p, q), (r, s) = x.parts, y.parts
    real = b.op(math.Fma, p, r, b.op(arith.NegF, b.op(_Mul, q, s)))
    return Scalar(real, x.kind, b.op(math.Fma, p, s, b.op(_Mul, q, r)))


def divide(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    """By Smith's method. Python divides by the denominator, and NumPy multiplies by its reciprocal."""
    (p, q), (r, s) = x.parts, y.parts
    if x.kind.weak:
        r = b.require(truth(b, y), r, ZeroDivisionError, "complex division by zero")
    size = b.op(math.AbsF, r)
    is_wide = b.compare("oge", size, b.op(math.AbsF, s))
    large, small = b.select(is_wide, r, s), b.select(is_wide, s, r)
    ratio = b.op(_Div, small, large)
    denominator = b.op(_Add, large, b.op(_Mul, small, ratio))
    pr, qr = b.op(_Mul, p, ratio), b.op(_Mul, q, ratio)
    tops = (
        b.select(is_wide, b.op(_Add, p, qr), b.op(_Add, pr, q)),
        b.select(is_wide, b.op(_Sub, q, pr), b.op(_Sub, qr, p)),
    )
    if x.kind.weak:
        return Scalar.take((b.op(_Div, top, denominator) for top in tops), x.kind)
    scale = b.op(_Div, b.constant(1, r.type), denominator)
    usual = Scalar.take((b.op(_Mul, top, scale) for top in tops), x.kind)
    return choice(b, truth(b, y), usual, Scalar(b.op(_Div, p, size), x.kind, b.op(_Div, q, size)))


def conjugate(b: Emitter, x: Scalar) -> Scalar:
    return x if x.imag is None else Scalar(x.value, x.kind, b.op(arith.NegF, x.imag))


def hypot(b: Emitter, x: Value, y: Value) -> Value:
    """Without overflow, and with one step of correction that makes the rounding nearly always right."""
    if x.type is not f64:
        p, q = (b.value(arith.ExtF, (z,), f64) for z in (x, y))
        result = b.value(arith.TruncF, (b.op(math.Sqrt, b.op(_Add, b.op(_Mul, p, p), b.op(_Mul, q, q))),), x.type)
    else:
        p, q = b.op(math.AbsF, x), b.op(math.AbsF, y)
        swap = b.compare("olt", p, q)
        p, q = b.select(swap, q, p), b.select(swap, p, q)
        scale = b.select(b.compare("ogt", p, 2.0**400), b.constant(2.0**-600, f64), 1.0)
        scale = b.select(b.compare("olt", p, 2.0**-400), b.constant(2.0**600, f64), scale)
        p, q = b.op(_Mul, p, scale), b.op(_Mul, q, scale)
        root = b.op(math.Sqrt, b.op(math.Fma, p, p, b.op(_Mul, q, q)))
        root2, p2 = (b.op(arith.NegF, b.op(_Mul, z, z)) for z in (root, p))
        lost = b.op(_Sub, b.op(math.Fma, root, root, root2), b.op(math.Fma, p, p, p2))
        excess = b.op(_Add, b.op(math.Fma, b.op(arith.NegF, q), q, b.op(_Sub, p2, root2)), lost)
        better = b.op(_Sub, root, b.op(_Div, excess, b.op(_Add, root, root)))
        result = b.op(_Div, b.select(b.compare("ogt", root, 0), better, root), scale)
    return b.select(b.any(is_infinite(b, x), is_infinite(b, y)), b.constant(python_math.inf, x.type), result)


def length(b: Emitter, parts: Sequence[Value]) -> Value:
    """As `hypot`, for any number of doubles. What rounding takes from the squares and their sum is kept apart."""
    largest = reduce(partial(b.op, arith.MaxNumF), [b.op(math.AbsF, x) for x in parts])
    scale = b.select(b.compare("ogt", largest, 2.0**400), b.constant(2.0**-600, f64), 1.0)
    scale = b.select(b.compare("olt", largest, 2.0**-400), b.constant(2.0**600, f64), scale)
    total = lost = b.constant(0.0, f64)
    for x in (b.op(_Mul, part, scale) for part in parts):
        square, old = b.op(_Mul, x, x), total
        total = b.op(_Add, old, square)
        gained = b.op(_Sub, total, old)
        dropped = b.op(_Add, b.op(_Sub, old, b.op(_Sub, total, gained)), b.op(_Sub, square, gained))
        lost = b.op(_Add, lost, b.op(_Add, dropped, b.op(math.Fma, x, x, b.op(arith.NegF, square))))
    root = b.op(math.Sqrt, total)
    missing = b.op(_Add, b.op(math.Fma, b.op(arith.NegF, root), root, total), lost)
    better = b.op(_Add, root, b.op(_Div, missing, b.op(_Add, root, root)))
    result = b.op(_Div, b.select(b.compare("ogt", root, 0), better, root), scale)
    return b.select(is_infinite(b, largest), largest, result)


def absolute(b: Emitter, x: Scalar) -> Scalar:
    result = hypot(b, *x.parts)
    return Scalar(in_range(b, x, Scalar(result, x.kind.real)).value if x.kind.weak else result, x.kind.real)


def in_range(b: Emitter, x: Scalar, result: Scalar) -> Scalar:
    """Python raises where a finite argument gives an infinite result."""
    finite = b.all(*(is_finite(b, part) for part in x.parts))
    fine = b.negation(b.all(finite, b.any(*(is_infinite(b, part) for part in result.parts))))
    return Scalar(b.require(fine, result.value, OverflowError, "math range error"), result.kind, result.imag)


def angle(b: Emitter, x: Scalar) -> Scalar:
    real, imag = x.parts
    return Scalar(b.op(math.Atan2, imag, real), x.kind.real)


def _scaled(b: Emitter, factor: Value, x: Value) -> Value:
    """An exact zero stays one, even beside infinity."""
    zero = b.select(b.compare("olt", factor, 0), b.op(arith.NegF, x), x)
    return b.select(b.all(b.compare("oeq", x, 0), b.negation(is_finite(b, factor))), zero, b.op(_Mul, factor, x))


def exp(b: Emitter, x: Scalar) -> Scalar:
    real, imag = x.parts
    # The size may overflow where its products with the sine and the cosine do not.
    is_large = b.compare("ogt", real, 88.0 if x.kind.dtype.char == "F" else 709.0)
    size = b.op(math.Exp, b.select(is_large, b.op(_Mul, real, 0.5), real))
    again = b.select(is_large, size, 1.0)
    parts = b.op(_Mul, size, b.op(math.Cos, imag)), _scaled(b, size, b.op(math.Sin, imag))
    result = Scalar(b.op(_Mul, again, parts[0]), x.kind, _scaled(b, again, parts[1]))
    if x.kind.weak:
        return result
    vanished = b.op(math.CopySign, b.constant(0, real.type), imag)
    limit = Scalar(size, x.kind, b.select(b.compare("olt", real, 0), vanished, b.op(_Sub, imag, imag)))
    return choice(b, b.all(is_infinite(b, real), b.negation(is_finite(b, imag))), limit, result)


def log(b: Emitter, x: Scalar) -> Scalar:
    p, q = (b.op(math.AbsF, cast(b, Scalar(part, x.kind.real), FLOAT).value) for part in x.parts)
    large, small = b.op(arith.MaximumF, p, q), b.op(arith.MinimumF, p, q)
    size = hypot(b, p, q)
    # Near the unit circle the logarithm of the rounded size would lose every digit.
    excess = b.op(math.Fma, b.op(_Sub, large, 1.0), b.op(_Add, large, 1.0), b.op(_Mul, small, small))
    is_near = b.all(b.compare("ogt", size, 0.7), b.compare("olt", size, 1.7))
    real = b.select(is_near, b.op(_Mul, b.op(math.Log1p, excess), 0.5), b.op(math.Log, size))
    return Scalar(cast(b, Scalar(real, FLOAT), x.kind.real).value, x.kind, angle(b, x).value)


def sqrt(b: Emitter, x: Scalar) -> Scalar:
    real, imag = x.parts
    mean = b.op(_Add, b.op(_Mul, b.op(math.AbsF, real), 0.5), b.op(_Mul, hypot(b, real, imag), 0.5))
    large = b.op(math.Sqrt, mean)
    small = b.select(b.compare("oeq", large, 0), large, b.op(_Div, b.op(math.AbsF, imag), b.op(_Add, large, large)))
    infinite = b.constant(python_math.inf, real.type)
    large, small = (b.select(is_infinite(b, imag), infinite, part) for part in (large, small))
    left = is_negative(b, real)
    return Scalar(b.select(left, small, large), x.kind, b.op(math.CopySign, b.select(left, large, small), imag))


def _hyperbolic(b: Emitter, x: Scalar, first: type[Op], second: type[Op]) -> Scalar:
    real, imag = x.parts
    sizes = b.op(first, real), b.op(second, real)
    parts = [b.op(_Mul, sizes[0], b.op(math.Cos, imag)), _scaled(b, sizes[1], b.op(math.Sin, imag))]
    if not x.kind.weak:  # Without an angle, C still gives a part whose size is 0, and a real part that is infinite.
        has_no_angle = b.negation(is_finite(b, imag))
        tests = [b.compare("oeq", size, 0) for size in sizes]
        kept = b.select(tests[0], sizes[0], python_math.inf), b.constant(0, real.type)
        tests[0] = b.any(tests[0], is_infinite(b, real))
        parts = [b.select(b.all(has_no_angle, test), *pair) for test, *pair in zip(tests, kept, parts, strict=True)]
    return Scalar.take(iter(parts), x.kind)


def cosh(b: Emitter, x: Scalar) -> Scalar:
    return _hyperbolic(b, x, math.Cosh, math.Sinh)


def sinh(b: Emitter, x: Scalar) -> Scalar:
    return _hyperbolic(b, x, math.Sinh, math.Cosh)


def _times_i(b: Emitter, x: Scalar) -> Scalar:
    real, imag = x.parts
    return Scalar(b.op(arith.NegF, imag), x.kind, real)


def cos(b: Emitter, x: Scalar) -> Scalar:
    return cosh(b, _times_i(b, x))


def sin(b: Emitter, x: Scalar) -> Scalar:
    real, imag = sinh(b, _times_i(b, x)).parts
    is_unsigned = b.all(is_infinite(b, real), b.negation(is_finite(b, x.value)))  # C leaves this sign open.
    return Scalar(imag, x.kind, b.select(is_unsigned, real, b.op(arith.NegF, real)))


def power(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    count, one = y.known, literal(b, 1, x.kind)
    if count is not None and not count.imag and count.real.is_integer() and abs(count.real) < 100:
        result, square, bits = None, x, abs(int(count.real))
        while bits:
            if bits & 1:
                result = square if result is None else multiply(b, result, square)
            square, bits = multiply(b, square, square), bits >> 1
        result = divide(b, one, result or one) if count.real < 0 else result or one
    else:
        is_whole = b.all(b.compare("oeq", b.op(math.Trunc, y.value), y.value), b.compare("oeq", y.parts[1], 0))
        is_small = b.all(is_whole, b.compare("olt", b.op(math.AbsF, y.value), 100.0), truth(b, x))
        sides = (lambda: _small_power(b, x, y.value).parts), (lambda: _any_power(b, x, y).parts)
        result = Scalar.take(iter(scf.if_(b, is_small, *sides).results), x.kind)
    return in_range(b, x, result) if x.kind.weak else result


def _small_power(b: Emitter, x: Scalar, count: Value) -> Scalar:
    """By repeated squaring, which keeps `1j ** 4` exact."""
    one, bits = literal(b, 1, x.kind), b.value(arith.FPToSI, (b.op(math.AbsF, count),), i64)

    def step(bit: Value, state: Sequence[Value]) -> list[Value]:
        result, square = Scalar(state[0], x.kind, state[1]), Scalar(state[2], x.kind, state[3])
        is_set = b.compare("ne", b.op(arith.AndI, b.op(arith.ShRUI, bits, bit), 1), 0)
        return [*choice(b, is_set, multiply(b, result, square), result).parts, *multiply(b, square, square).parts]

    result = Scalar.take(iter(b.loop((0, 7, 1), [*one.parts, *x.parts], step)), x.kind)
    if not x.kind.weak:  # NumPy spells these out, with no factor 1 to change the sign of a zero.
        square = multiply(b, x, x)
        for exponent, spelled in ((1, x), (2, square), (3, multiply(b, x, square))):
            result = choice(b, b.compare("oeq", count, exponent), spelled, result)
    inverse = scf.if_(b, b.compare("olt", count, 0), lambda: divide(b, one, result).parts, lambda: result.parts)
    return Scalar.take(iter(inverse.results), x.kind)


def _any_power(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    one = literal(b, 1, x.kind)
    is_positive = b.compare("ogt", y.value, 0)
    if x.kind.weak:
        is_positive = b.all(is_positive, b.compare("oeq", y.parts[1], 0))
    at_zero = choice(b, is_positive, literal(b, 0, x.kind), literal(b, complex("nan+nanj"), x.kind))
    result = choice(b, truth(b, y), choice(b, truth(b, x), exp(b, multiply(b, y, log(b, x))), at_zero), one)
    if x.kind.weak:
        defined = b.any(truth(b, x), is_positive, b.negation(truth(b, y)))
        text = "zero to a negative or complex power"
        result = Scalar(b.require(defined, result.value, ZeroDivisionError, text), x.kind, result.imag)
    return result
