"""The exponentials, and the hyperbolic functions."""

from __future__ import annotations

from looptree.passes.maths.lanes import TABLE_ROWS, Lanes, fma, numbers, where
from looptree.passes.maths.pairs import Estimate, Pair, plus_product

_ONE = 1023 << 52


def _limit(x: Lanes) -> float:
    """Up to this size of `x`, `exp(x)` is a normal number."""
    return 708 if x.is_precise else 87


def _reduced(x: Pair) -> tuple[Lanes, Lanes, Lanes]:
    """`s`, `a` and `q`, where `exp(x) = s * (1 + a + q)`, `a` is small, and `q` is about half its square."""
    ln2, ln2_low = numbers("ln2")
    if not x.high.is_precise:
        k, bits = x.high.nearest_integer(1 / ln2)
        r = fma(k, -ln2, x.high)
        return ((bits << 52) + _ONE).recast(), r, r * r * r.polynomial("short exp")
    k, bits = x.high.nearest_integer(TABLE_ROWS / ln2)
    power, error = bits.row_of("exp")
    exact = fma(k, -ln2 / TABLE_ROWS, x.high)
    rest = fma(k, -ln2_low / TABLE_ROWS, x.low) if x.low else k * (-ln2_low / TABLE_ROWS)
    r = exact + rest
    q = fma(r * r, r.polynomial("exp"), rest) + fma(error, r, error)
    return (power.recast() + (bits << 44)).recast(), exact, q


def exponential(x: Pair) -> Estimate:
    s, a, q = _reduced(x)
    return Estimate(Pair(s, a + q), abs(x.high) < _limit(s), scale=s, exponent=x.high)


def _underflow(x: Lanes) -> tuple[Lanes, Lanes]:
    """Far tails are common, as in a Gaussian or a softmax, so they stay out of the library."""
    return x < (-746 if x.is_precise else -105), x.like(0)


def exp(x: Lanes) -> Estimate:
    return exponential(Pair(x))._replace(shortcut=_underflow(x))


def exp2(x: Lanes) -> Estimate:
    natural = Pair(x) * Pair(x).constant("ln2")
    return exponential(natural)._replace(shortcut=_underflow(natural.high))


def single_exp(x: Lanes) -> Estimate:
    """In float32 throughout."""
    high, low = numbers("ln2 to 16 places")
    k, bits = x.nearest_integer(numbers("1/ln2")[0])
    exact, rest = fma(k, -high, x), k * -low
    r = exact + rest
    s, small = ((bits << 23) + (127 << 23)).recast(), fma(r * r, r.polynomial("single exp"), rest) + exact
    return Estimate(Pair(s, small), abs(x) < _limit(x), scale=s, shortcut=_underflow(x))


def _less_one(s: Lanes, a: Lanes, q: Lanes) -> Pair:
    """`s * (1 + a + q) - 1`"""
    start = Pair(s) + -1
    if start.low is None:
        return Pair(fma(s, a + q, start.high))
    high, low = plus_product(start.high, s, a)
    return Pair(high, low + fma(s, q, start.low))


def expm1(x: Lanes) -> Estimate:
    size = abs(_less_one(*_reduced(Pair(x.at_least(-40)))).rounded())
    return Estimate(Pair(size), x < _limit(x), sign=x.sign())


def _halved(x: Lanes) -> tuple[tuple[Lanes, Lanes, Lanes], Lanes]:
    """The parts of `exp(abs(x))`, scaled down if that would overflow; and the factor that gives half of it."""
    s, a, q = _reduced(Pair(abs(x).at_most(720 if x.is_precise else 100)))
    if not x.is_precise:
        return (s, a, q), x.like(0.5)
    is_large = abs(x) > 600
    return (where(is_large, (s.recast() + -(64 << 52)).recast(), s), a, q), where(is_large, x.like(2.0**63), 0.5)


def sinh(x: Lanes) -> Estimate:
    parts, half = _halved(x)
    e = _less_one(*parts)
    return Estimate(Pair((e + e / (e + 1).normalized()).rounded() * half), None, sign=x.sign())


def cosh(x: Lanes) -> Estimate:
    (s, a, q), half = _halved(x)
    e = Pair(s, s * (a + q)).normalized() if x.is_precise else Pair(fma(s, a + q, s))
    return Estimate(Pair((e + 1 / e).rounded() * half), None)


def tanh(x: Lanes) -> Estimate:
    e = _less_one(*_reduced(Pair(abs(x).at_most(20) * 2)))
    return Estimate(e / (e + 2).normalized(), None, sign=x.sign())
