"""The circular functions and their inverses."""

from __future__ import annotations

from math import pi

from looptree.passes.maths.lanes import TABLE_ROWS, Lanes, fma, numbers, where
from looptree.passes.maths.pairs import Estimate, Pair, choose, plus_product

_STEPS = TABLE_ROWS // 2  # In half a turn.


def _short_sine(x: Lanes, half_turns: float) -> Estimate:
    """`sin(x + half_turns * pi)`"""
    high, low = numbers("pi")
    k, bits = x.nearest_integer(1 / pi, half_turns)
    k = k - half_turns if half_turns else k
    r = fma(k, -low, fma(k, -high, x))
    square = r * r
    result = r * fma(square, square.polynomial("short sin"), 1)
    return Estimate(Pair(result.flipped(bits << 63)), abs(x) < 2.0**24)


def sincos(x: Lanes) -> tuple[Estimate, Estimate]:
    """From the sine and cosine of the nearest of 256 angles, by the formulas for a sum."""
    if not x.is_precise:
        return _short_sine(x, 0), _short_sine(x, 0.5)
    high, low = numbers("pi")
    k, bits = x.nearest_integer(_STEPS / pi)
    sine, sine_low, cosine, cosine_low = bits.row_of("sin")
    exact, rest = fma(k, -high / _STEPS, x), k * (-low / _STEPS)
    r = exact + rest
    square = r * r
    odd, even = fma(r * square, square.polynomial("sin"), rest), square * square.polynomial("cos")
    # Reducing `x` errs by up to 2 ** -104 of it, which must be nothing beside the result.
    is_near, least = abs(x) < 2.0**32, abs(x) * 2.0**-36

    def turned(start: Lanes, start_low: Lanes, slope: Lanes, slope_low: Lanes) -> Estimate:
        high, low = plus_product(start, slope, exact)
        small = fma(start, even, fma(slope, odd, fma(slope_low, r, start_low) + low))
        return Estimate(Pair(high, small), is_near & (abs(high) > least))

    return (
        turned(sine, sine_low, cosine, cosine_low)._replace(shortcut=(x.equals(0), x)),
        turned(cosine, cosine_low, -sine, -sine_low),
    )


def sin(x: Lanes) -> Estimate:
    return sincos(x)[0]


def cos(x: Lanes) -> Estimate:
    return sincos(x)[1]


def tan(x: Lanes) -> Estimate:
    sine, cosine = sincos(x)
    assert sine.is_valid is not None and cosine.is_valid is not None
    return Estimate(sine.value / cosine.value.normalized(), sine.is_valid & cosine.is_valid, shortcut=sine.shortcut)


def _angle(height: Pair, width: Pair, is_left: Lanes) -> tuple[Pair, Lanes]:
    """Of a point in the upper half plane, from its distances to the axes; and where that is valid."""
    is_steep = height.high > width.high
    near, far = choose(is_steep, width, height), choose(is_steep, height, width)
    n, d = near.high, far.high
    is_valid = d.is_between(2.0**-400, 2.0**400) & ((n > 2.0**-400) | n.equals(0))
    ratio = n / d
    if not n.is_precise:
        square = ratio * ratio
        angle = fma(ratio * square, square.polynomial("short atan"), ratio)
        angle = where(is_steep, pi / 2 - angle, angle)
        return Pair(where(is_left, pi - angle, angle)), is_valid
    # atan(n / d) = atan(c) + atan((n - c * d) / (d + c * n)), where c is so short that the numerator is exact.
    k, bits = ratio.at_most(63 / 64).nearest_integer(64)
    c = k * (1 / 64)
    top, (bottom, bottom_low) = Pair(fma(-c, d, n)), plus_product(d, c, n)
    if near.low and far.low:
        top, bottom_low = Pair(top.high, fma(-c, far.low, near.low)), bottom_low + fma(c, near.low, far.low)
    tangent = top / Pair(bottom, bottom_low)
    eighth = where(is_steep, bits.like(64), 0) | where(is_left, bits.like(128), 0)
    start, start_low = (bits | eighth).row_of("atan")
    direction = where(is_steep ^ is_left, n.like(-1), 1)
    t, square = tangent.high, tangent.high * tangent.high
    assert tangent.low is not None
    high, low = plus_product(start, direction, t)
    rest = fma(t * square, square.polynomial("atan"), tangent.low)
    return Pair(high, fma(direction, rest, low + start_low)), is_valid


def atan2(y: Lanes, x: Lanes) -> Estimate:
    return Estimate(*_angle(Pair(abs(y)), Pair(abs(x)), x < 0), sign=y.sign())


def atan(x: Lanes) -> Estimate:
    return atan2(x, x.like(1))


def _other_side(x: Lanes) -> Pair:
    """`sqrt(1 - x * x)`"""
    return (Pair(-x) * Pair(x) + 1).normalized().sqrt()


def asin(x: Lanes) -> Estimate:
    angle, is_valid = _angle(Pair(abs(x)), _other_side(x), x.like(1) < 0)
    return Estimate(angle, is_valid & (abs(x) < 1), sign=x.sign())


def acos(x: Lanes) -> Estimate:
    angle, is_valid = _angle(_other_side(x), Pair(abs(x)), x < 0)
    return Estimate(angle, is_valid & (abs(x) < 1))
