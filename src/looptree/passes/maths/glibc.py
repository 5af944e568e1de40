"""How far glibc's functions, before their last rounding, can be from the true value.

A kernel's result is the library's if all numbers within a margin of its estimate round alike. The margin is
the library's error and the kernel's own together. Each comment gives the bound that glibc's source states, in units in
the last place (ULP) of the rounded result; half a unit of that is the rounding itself. Where the error comes from
adding a small correction to an entry of a table, it does not grow with the result, and neither does the margin.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from looptree._system import glibc_version
from looptree.ir import Type, f32, f64
from looptree.passes.maths.lanes import Lanes, fma, where
from looptree.passes.maths.pairs import Estimate

FIRST_VERSION, LAST_VERSION = "2.28", "2.42"  # Those whose sources have been read.
Margin = Callable[[Estimate], Lanes]
_U = 2.0**-53  # One ULP of a double from 0.5 to 1. As a relative error, it is between half a ULP and one.


@cache
def is_on_this_machine() -> bool:
    return FIRST_VERSION <= glibc_version() <= LAST_VERSION


def _size(estimate: Estimate) -> Lanes:
    return abs(estimate.value.high)


def _exp(estimate: Estimate) -> Lanes:
    """0.511, from a relative error."""
    return estimate.value.high.like(0.014 * _U)


def _pow(estimate: Estimate) -> Lanes:
    """That of `exp`, and a relative error of 1.5 * 2 ** -68 in the logarithm."""
    if estimate.exponent is None:
        return _size(estimate) * (0.016 * _U)  # The result is within 2 ** 120 of 1.
    return fma(abs(estimate.exponent), 2.0**-65, 0.015 * _U)


def _by_size(limit: float, relative: float, absolute: float) -> Margin:
    """Results below `limit` come from a polynomial, and the others from a table."""
    return lambda estimate: where(_size(estimate) < limit, _size(estimate) * relative, absolute)


def _tan(estimate: Estimate) -> Lanes:
    """0.506 below 0.06; 0.62 just above and near 16, from an error in the angle."""
    size = _size(estimate)
    return where(size < 0.06, size * (0.02 * _U), (size * (0.26 * _U)).at_most(fma(size * size, 0.02 * _U, 0.02 * _U)))


def _in_ulps(excess: float) -> Margin:
    return lambda estimate: (estimate.value.high.recast() & 0x7FF << 52).recast() * (2 * excess * _U)


def _short(relative: float, absolute: float | None = None) -> Margin:
    def margin(estimate: Estimate) -> Lanes:
        scaled = abs(estimate.rounded()) * relative
        return scaled.at_most(absolute) if absolute else scaled

    return margin


def _short_pow(estimate: Estimate) -> Lanes:
    """A relative error of 1.69 * 2 ** -34, and one of 1.83 * 2 ** -33 in the logarithm."""
    assert estimate.exponent is not None
    return estimate.rounded() * fma(abs(estimate.exponent), 2.0**-32, 1.1 * 2.0**-33)


_SINE = _by_size(0.12, 0.016 * _U, 0.014 * _U)  # 0.501 below 1/8, 0.55 just above, and 0.513 from 1/2 on.
_ARCTANGENT = _by_size(0.06, 0.026 * _U, 0.012 * _U)  # 0.511 below 1/16, 0.56 just above, and 0.504 from pi/4 on.
MARGINS: dict[tuple[str, Type], Margin] = {
    ("exp", f64): _exp,
    ("exp2", f64): _exp,
    ("pow", f64): _pow,
    ("log", f64): _by_size(0.06, 0.028 * _U, 0.026 * _U / 8),  # 0.507 below 1/16, and 0.52 just above.
    ("log2", f64): _by_size(0.06, 0.12 * _U, 0.06 * _U / 8),  # 0.55 on both sides of 1/16.
    ("sin", f64): _SINE,
    ("cos", f64): _SINE,
    ("tan", f64): _tan,
    ("atan", f64): _ARCTANGENT,
    ("atan2", f64): _ARCTANGENT,
    ("asin", f64): _in_ulps(0.03),  # 0.524
    ("acos", f64): _in_ulps(0.03),  # 0.523
    ("exp", f32): _short(1.1 * 2.0**-33),  # A relative error of 1.69 * 2 ** -34.
    ("exp2", f32): _short(1.1 * 2.0**-33),
    ("pow", f32): _short_pow,
    ("log", f32): _short(1.05 * 2.0**-25, 2.0**-28.4),  # A relative error of 1.957 * 2 ** -26.
    ("log2", f32): _short(1.05 * 2.0**-25, 2.0**-28.4),
    ("sin", f32): _short(0.065 * 2.0**-23),  # 0.5607
    ("cos", f32): _short(0.065 * 2.0**-23),
}
