"""The logarithms, powers, and the inverse hyperbolic functions."""

from __future__ import annotations

from math import inf

from looptree.passes.maths.exponentials import exponential
from looptree.passes.maths.lanes import Lanes, fma, numbers, where
from looptree.passes.maths.pairs import Estimate, Pair

_ONE = 1023 << 52
_LEAST_FRACTION = _ONE - (150 << 44) - (1 << 43)  # About sqrt(0.5). The table's rows start here.
_SHORT_LEAST_FRACTION = 0x3FE6A09E667F3BCD  # sqrt(0.5)
_SINGLE_LEAST_FRACTION = 0x3F3504F3


def _split(x: Lanes, least: int) -> tuple[Lanes, Lanes, Lanes]:
    """`k` and `z`, where `x = z * 2 ** k` and `z` has the bits `least` or more; and how many more."""
    lifted = x.recast() + (_ONE - least)
    k = ((lifted >> 52) | _ONE + (52 << 52)).recast() - (2.0**52 + 1023)
    return k, ((lifted & (1 << 52) - 1) + least).recast(), lifted


def _logarithm(x: Lanes, *, is_long: bool = False) -> Pair:
    """Of a normal number. A power needs the long form, as it magnifies the error."""
    if not x.is_precise:
        k, z, _ = _split(x, _SHORT_LEAST_FRACTION)
        s = (z - 1) / (z + 1)
        square = s * s
        return Pair(fma(s, fma(square, square.polynomial("short log"), 2), k * numbers("ln2")[0]))
    k, z, position = _split(x, _LEAST_FRACTION)
    head, packed = (position >> 44).row_of("log")
    inverse = (packed.recast() & -1 << 43).recast()
    r = fma(z, inverse, -1)  # Exact, since `inverse` is short.
    ln2, ln2_low = numbers("ln2 to 42 places")
    start = fma(k, ln2, head)  # Exact too.
    high = start + r
    low = ((start - high) + r) + fma(packed - inverse, 2.0**-30, k * ln2_low)
    if not is_long:
        return Pair(high, fma(r * r, r.polynomial("log"), low))
    half = r * -0.5
    total = fma(half, r, high)
    low = low + fma(half, r, high - total)
    return Pair(total, fma(r * r * r, r.polynomial("long log"), low)).normalized()


def _logarithm_of_pair(x: Pair) -> Lanes:
    """`x` has a `low` of only a few units in the last place."""
    result = _logarithm(x.high)
    return Pair(result.high, result.low + x.low / x.high).rounded() if result.low and x.low else result.high


def log(x: Lanes) -> Estimate:
    return Estimate(_logarithm(x), x.is_normal())


def single_log(x: Lanes) -> Estimate:
    """In float32 throughout."""
    lifted = x.recast() + -_SINGLE_LEAST_FRACTION
    k, z = (lifted & -1 << 23).as_float(), ((lifted & (1 << 23) - 1) + _SINGLE_LEAST_FRACTION).recast()
    ln2, ln2_low = (part * 2.0**-23 for part in numbers("ln2 to 16 places"))
    r, start = z - 1, k * ln2
    high = start + r
    low = fma(k, ln2_low, (start - high) + r)
    return Estimate(Pair(high, fma(r * r, r.polynomial("single log"), low)), x.is_normal())


def _to_base(x: Lanes, factor: str) -> Estimate:
    natural = _logarithm(x)
    return Estimate(natural * natural.constant(factor), x.is_normal())


def log2(x: Lanes) -> Estimate:
    return _to_base(x, "1/ln2")


def log10(x: Lanes) -> Estimate:
    return _to_base(x, "1/ln10")


def log1p(x: Lanes) -> Estimate:
    tiny = abs(x) < 2.0**-28, fma(x * -0.5, x, x)
    return Estimate(Pair(_logarithm_of_pair(Pair(x) + 1)), x.is_between(-1, inf), known=tiny)


def _own_value_if_tiny(x: Lanes) -> tuple[Lanes, Lanes]:
    return abs(x) < (2.0**-28 if x.is_precise else 2.0**-14), x


def asinh(x: Lanes) -> Estimate:
    size = Pair(abs(x))
    result = _logarithm_of_pair(size + (size * size + 1).sqrt())
    return Estimate(Pair(result), size.high < 2.0**500, sign=x.sign(), known=_own_value_if_tiny(x))


def acosh(x: Lanes) -> Estimate:
    root = (Pair(x) * Pair(x) + -1).normalized().sqrt()
    return Estimate(Pair(_logarithm_of_pair(Pair(x) + root)), x.is_between(1, 2.0**500))


def atanh(x: Lanes) -> Estimate:
    ratio = (Pair(x) + 1) / (Pair(-x) + 1)
    return Estimate(Pair(_logarithm_of_pair(ratio) * 0.5), abs(x) < 1, known=_own_value_if_tiny(x))


def cbrt(x: Lanes) -> Estimate:
    size = abs(x)
    is_tiny = size < 2.0**-1000
    logarithm = _logarithm(where(is_tiny, size * 2.0**300, size)).normalized()
    root = exponential(logarithm * logarithm.constant("1/3")).rounded() * where(is_tiny, x.like(2.0**-100), 1)
    return Estimate(Pair(root), None, sign=x.sign(), known=(~size.is_between(0, inf), x))


def power(x: Lanes, y: Lanes) -> Estimate:
    result = exponential(_logarithm(abs(x), is_long=True) * Pair(y))
    whole, bits = y.nearest_integer(1)
    is_real = (x > 0) | (whole.equals(y) & (abs(y) < 2.0**50))
    assert result.is_valid is not None
    return result._replace(is_valid=result.is_valid & abs(x).is_normal() & is_real, sign=x.sign() & (bits << 63))


def short_power(exponent: float, x: Lanes) -> Estimate:
    whole, has_root = divmod(int(abs(2 * exponent)), 2)
    result = base = Pair(x)
    for bit in f"{whole:b}"[1:]:
        result = result * result
        result = result * base if bit == "1" else result
    if has_root:
        result = result * base.sqrt() if whole else base.sqrt()
    result = 1 / result if exponent < 0 else result
    zero = (x.equals(0), x if exponent % 2 == 1 else x.like(0)) if exponent > 0 else None
    size = abs(result.high)
    twos, _, _ = _split(size, _SHORT_LEAST_FRACTION)
    most_logarithm = None if x.is_precise else (abs(twos) + 0.5) * numbers("ln2")[0]
    return Estimate(result, size.is_between(2.0**-120, 2.0**120), shortcut=zero, exponent=most_logarithm)
