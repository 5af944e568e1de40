"""Numbers with more precision than a kernel's result, and the estimates that kernels give."""

from __future__ import annotations

from typing import NamedTuple

from looptree.ir import Type
from looptree.passes.maths.lanes import Lanes, fma, numbers, where


class Pair:
    """`high + low`. For a float32 result one double is precise enough, and there is no `low`."""

    def __init__(self, high: Lanes, low: Lanes | None = None) -> None:
        self.high, self.low = high, low

    def constant(self, name: str) -> Pair:
        high, low = map(self.high.like, numbers(name))
        return Pair(high, low if high.is_precise else None)

    def _paired(self, other: Pair | float) -> Pair:
        return other if isinstance(other, Pair) else Pair(self.high.like(other))

    def __neg__(self) -> Pair:
        return Pair(-self.high, self.low and -self.low)

    def __add__(self, other: Pair | float) -> Pair:
        other = self._paired(other)
        high = self.high + other.high
        if not high.is_precise:
            return Pair(high)
        taken = high - self.high
        lost = (self.high - (high - taken)) + (other.high - taken)
        return Pair(high, _total(lost, self.low, other.low))

    def __mul__(self, other: Pair) -> Pair:
        """At least one must have a `low` that is only a few units in the last place of its `high`."""
        high = self.high * other.high
        if not high.is_precise:
            return Pair(high)
        low = fma(self.high, other.high, -high)
        low = fma(self.low, other.high, low) if self.low else low
        return Pair(high, fma(other.low, self.high, low) if other.low else low)

    def __truediv__(self, other: Pair) -> Pair:
        """`other` must be normalized."""
        if not self.high.is_precise:
            return Pair(self.high / other.high)
        inverse = 1 / other.high
        high = self.high * inverse
        rest = _total(fma(-high, other.high, self.high), self.low)
        return Pair(high, (fma(-high, other.low, rest) if other.low else rest) * inverse)

    def __rtruediv__(self, other: float) -> Pair:
        return self._paired(other) / self

    def sqrt(self) -> Pair:
        """Of a normalized number above zero."""
        root = self.high.sqrt()
        if not root.is_precise:
            return Pair(root)
        return Pair(root, _total(fma(-root, root, self.high), self.low) / (root + root))

    def normalized(self) -> Pair:
        """With a `low` below the last place of `high`."""
        if self.low is None:
            return self
        high = self.high + self.low
        return Pair(high, (self.high - high) + self.low)

    def rounded(self) -> Lanes:
        return _total(self.high, self.low)


def choose(test: Lanes, then: Pair, otherwise: Pair) -> Pair:
    high = where(test, then.high, otherwise.high)
    if then.low is None and otherwise.low is None:
        return Pair(high)
    return Pair(high, where(test, then.low or high.like(0), otherwise.low or 0))


def plus_product(total: Lanes, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    """`total + x * y`, and what rounding it lost. `total` is zero, or at least about twice the product."""
    high = fma(x, y, total)
    return high, fma(x, y, total - high)


def _total(first: Lanes, *others: Lanes | None) -> Lanes:
    for other in others:
        first = first + other if other else first
    return first


class Estimate(NamedTuple):
    """A function's value before its last rounding."""

    value: Pair
    is_valid: Lanes | None  # The other lanes hold nothing of use, and go to the C library.
    scale: Lanes | None = None  # The unit of `value.low`.
    sign: Lanes | None = None  # A sign bit to flip at the end.
    known: tuple[Lanes, Lanes] | None = None  # Lanes with a result of their own, and that result.
    shortcut: tuple[Lanes, Lanes] | None = None  # Invalid lanes whose result is plain, and that result.
    exponent: Lanes | None = None  # For a power, the logarithm of the result, with which its error grows.

    def rounded(self, shift: Lanes | None = None) -> Lanes:
        """As a double, after `shift` has been added: to the low part, if the result is precise."""
        high, low = self.value.high, self.value.low
        if shift and not high.is_precise:
            return self.rounded() + shift
        low = _total(low, shift) if low else shift
        return fma(self.scale, low, high) if self.scale and low else _total(high, low)

    def result(self, element: Type, shift: Lanes | None = None) -> Lanes:
        size = self.rounded(shift)
        return (size.flipped(self.sign) if self.sign else size).rounded_to(element)
