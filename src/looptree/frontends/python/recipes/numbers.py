"""Functions of Python's own numbers."""

import cmath
import math
from typing import Any

import numpy as np

from looptree.frontends.python.library import demand, insist
from looptree.frontends.python.primitives import by_numpy

__all__ = ["comb", "factorial", "gamma", "isclose", "isqrt", "lcm", "lgamma", "modf", "prod"]
__all__ += ["dist", "frexp", "fsum", "ldexp", "nextafter"]

# Lanczos's approximation with 13 terms, as a ratio of polynomials. CPython uses it in place of the C library's.
_G = 6.024680040776729583740234375
_TOP = (
    *(23531376880.410759688572007674451636754734846804940, 42919803642.649098768957899047001988850926355848959),
    *(35711959237.355668049440185451547166705960488635843, 17921034426.037209699919755754458931112671403265390),
    *(6039542586.3520280050642916443072979210699388420708, 1439720407.3117216736632230727949123939715485786772),
    *(248874557.86205415651146038641322942321632125127801, 31426415.585400194380614231628318205362874684987640),
    *(2876370.6289353724412254090516208496135991145378768, 186056.26539522349504029498971604569928220784236328),
    *(8071.6720023658162106380029022722506138218516325024, 210.82427775157934587250973392071336271166969580291),
    2.5066282746310002701649081771338373386264310793408,
)
_BOTTOM = (0, 39916800, 120543840, 150917976, 105258076, 45995730, 13339535, 2637558, 357423, 32670, 1925, 66, 1)


def _floats(items: Any) -> Any:
    return np.array([float(+x) for x in items], np.float64)  # Unlike `float`, the sign takes no string.


def _exact_sum(terms: Any) -> Any:
    return np.float64(math.fsum(terms.tolist()))


def _distance(p: Any, q: Any) -> Any:
    return np.float64(math.dist(p.tolist(), q.tolist()))


def fsum(items: Any, /) -> float:
    return float(by_numpy(_exact_sum, _floats(items)))


def dist(p: Any, q: Any, /) -> float:
    """CPython computes it, as the last bit depends on its version."""
    return float(by_numpy(_distance, _floats(p), _floats(q)))


def _lanczos(x: float) -> float:
    top = bottom = 0.0
    if x < 5:
        for p, q in zip(_TOP[::-1], _BOTTOM[::-1], strict=True):
            top, bottom = top * x + p, bottom * x + q
    else:
        for p, q in zip(_TOP, _BOTTOM, strict=True):
            top, bottom = top / x + p, bottom / x + q
    return top / bottom


def _sin_pi(x: float) -> float:
    """For a positive `x`, reduced exactly."""
    y = math.fmod(x, 2.0)
    quarter = int(2 * y + 0.5)
    if quarter % 2:
        return (2 - quarter) * math.cos(math.pi * (y - quarter / 2))
    return math.sin(math.pi * (1 - y if quarter == 2 else y - quarter / 2))


def _in_range(x: float) -> float:
    if math.isinf(x):
        raise OverflowError("math range error")
    return x


def gamma(value: Any, /) -> float:
    x = float(value)
    if math.isnan(x) or x == math.inf:
        return x
    size, is_whole = abs(x), x == -math.inf or x % 1 == 0
    if is_whole and x <= 0:
        raise ValueError("math domain error")
    result = 1.0
    if is_whole and x <= 23:
        for factor in range(2, int(x)):
            result *= factor
    elif size < 1e-20:
        result = 1 / x
    elif size > 200:
        result = math.inf if x > 0 else -0.0 / _sin_pi(size)
    else:
        shift = _G - 0.5
        y = size + shift
        correction = (y - size - shift if size > shift else y - shift - size) * _G / y
        # The power is applied in two halves where it would overflow.
        power = math.pow(y, size - 0.5 if size < 140 else size / 2 - 0.25)
        again = 1.0 if size < 140 else power
        if x > 0:
            result = _lanczos(size) / math.exp(y)
            result = (result + correction * result) * power * again
        else:
            result = -math.pi / _sin_pi(size) / size * math.exp(y) / _lanczos(size)
            result = (result - correction * result) / power / again
    return _in_range(result)


def lgamma(value: Any, /) -> float:
    x = float(value)
    size = abs(x)
    if not math.isfinite(x):
        return size
    if x % 1 == 0 and x <= 2:
        if x <= 0:
            raise ValueError("math domain error")
        return 0.0
    if size < 1e-20:
        return -math.log(size)
    result = math.log(_lanczos(size)) - _G + (size - 0.5) * (math.log(size + _G - 0.5) - 1)
    if x < 0:
        result = math.log(math.pi) - math.log(abs(_sin_pi(size))) - math.log(size) - result
    return _in_range(result)


def _natural(n: Any) -> int:
    whole = range(n).stop
    if whole < 0:
        raise ValueError("the argument must not be negative")
    return whole


def factorial(n: Any, /) -> int:
    result = 1
    for factor in range(_natural(n)):
        result *= factor + 1
    return result


def comb(n: Any, k: Any, /) -> int:
    n, k = _natural(n), _natural(k)
    result = int(k <= n)
    for taken in range(min(k, n - k)):
        common = math.gcd(result, taken + 1)  # Dividing first keeps every step within the result.
        result = result // common * ((n - taken) // ((taken + 1) // common))
    return result


def isqrt(n: Any, /) -> int:
    whole = _natural(n)
    root = min(int(math.sqrt(whole)), 3037000499)
    return root - (root * root > whole)


def lcm(x: Any, y: Any, /) -> int:
    return abs(int(x) // max(math.gcd(x, y), 1) * int(y))


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-9, abs_tol: Any = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    x, y, share = float(a), float(b), float(rel_tol)
    gap = abs(x - y)
    is_near = gap <= abs(share * x) or gap <= abs(share * y) or gap <= float(abs_tol)
    return x == y or (is_near and not math.isinf(x) and not math.isinf(y))


def modf(value: Any, /) -> tuple[float, float]:
    x = float(value)
    fraction = math.copysign(0, x) if math.isinf(x) else math.fmod(x, 1)
    return fraction, math.copysign(x - fraction, x)


def frexp(value: Any, /) -> tuple[float, int]:
    fraction, exponent = np.frexp(float(value))
    return float(fraction), int(exponent) if math.isfinite(value) else 0


def ldexp(value: Any, exponent: Any, /) -> float:
    demand(isinstance(exponent, int), "the exponent must be a Python int", "convert it with `int(...)`")
    result = float(np.ldexp(float(value), exponent))
    return _in_range(result) if math.isfinite(value) else result


def nextafter(x: Any, y: Any, /) -> float:
    return float(np.nextafter(float(x), float(y)))


def _is_nan(z: Any, /) -> bool:
    return bool(np.isnan(complex(z)))


def _is_infinite(z: Any, /) -> bool:
    return bool(np.isinf(complex(z)))


def _is_finite(z: Any, /) -> bool:
    return bool(np.isfinite(complex(z)))


def _polar(z: Any, /) -> tuple[float, float]:
    return abs(complex(z)), cmath.phase(z)


def _rectangular(r: Any, phi: Any, /) -> complex:
    insist(math.isfinite(r) and math.isfinite(phi), "`cmath.rect` takes finite numbers here; test them first")
    return complex(float(r) * math.cos(phi), float(r) * math.sin(phi))


OF_COMPLEX: dict[Any, Any] = {
    cmath.isnan: _is_nan,
    cmath.isinf: _is_infinite,
    cmath.isfinite: _is_finite,
    cmath.polar: _polar,
    cmath.rect: _rectangular,
}


def prod(items: Any, /, *, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start


def bit_length(n: Any) -> int:
    rest, length = abs(n), 0
    while rest:
        rest, length = rest >> 1, length + 1
    return length


def bit_count(n: Any) -> int:
    rest, count = abs(n), 0
    while rest:
        rest, count = rest & (rest - 1), count + 1
    return count


def _modular_product(x: int, y: int, modulus: int) -> int:
    if modulus <= 3037000500:
        return x * y % modulus
    result = 0
    while y:  # By doubling, with no sum above the modulus.
        if y & 1:
            result = result + x if result < modulus - x else result - (modulus - x)
        x, y = x + x if x < modulus - x else x - (modulus - x), y >> 1
    return result


def _inverse(x: int, modulus: int) -> int:
    rest, old, new = modulus, 1, 0
    while rest:
        x, rest, old, new = rest, x % rest, new, old - x // rest * new
    if x != 1:
        raise ValueError("base is not invertible for the given modulus")
    return old % modulus


def modular_power(base: int, exp: int, mod: int) -> int:
    are_ints = isinstance(base, int) and isinstance(exp, int) and isinstance(mod, int)
    demand(are_ints, "`pow` with a modulus takes Python ints", "convert them with `int(...)`")
    if mod == 0:
        raise ValueError("pow() 3rd argument cannot be 0")
    size, result = abs(mod), 1
    base = _inverse(base % size, size) if exp < 0 else base % size
    exp = abs(exp)
    while exp:
        if exp & 1:
            result = _modular_product(result, base, size)
        base, exp = _modular_product(base, base, size), exp >> 1
    return result % mod
