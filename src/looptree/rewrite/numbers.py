"""Concrete integers and floats: the domain in which folding evaluates op meanings.

Operators behave as those of SMT-LIB terms do, so that one meaning serves here and in the prover.
Every operation is total, because a meaning evaluates both sides of a choice.
"""

from __future__ import annotations

import math
from typing import Any

from looptree.ir import FloatAttr, FloatType, IndexType, IntegerAttr, IntegerType, Type, f64
from looptree.ir.types import bit_width

Scalar = IntegerAttr | FloatAttr

PRECISIONS = {"f16": 11, "f32": 24, "f64": 53}


class Bits:
    """A two's complement integer. Comparisons, `/` and `>>` are signed."""

    __slots__ = ("signed", "width")

    def __init__(self, value: int, width: int) -> None:
        half = 1 << (width - 1)
        self.signed = ((value + half) & (2 * half - 1)) - half
        self.width = width

    @property
    def unsigned(self) -> int:
        return self.signed & ((1 << self.width) - 1)

    def size(self) -> int:
        return self.width

    def _read(self, other: Bits | int) -> int:
        return (other if isinstance(other, Bits) else Bits(other, self.width)).signed

    def __add__(self, other: Bits | int) -> Bits:
        return Bits(self.signed + self._read(other), self.width)

    def __sub__(self, other: Bits | int) -> Bits:
        return Bits(self.signed - self._read(other), self.width)

    def __mul__(self, other: Bits) -> Bits:
        return Bits(self.signed * other.signed, self.width)

    def __truediv__(self, other: Bits) -> Bits:
        magnitude = abs(self.signed) // abs(other.signed or 1)
        return Bits(magnitude if (self.signed < 0) == (other.signed < 0) else -magnitude, self.width)

    def __and__(self, other: Bits) -> Bits:
        return Bits(self.signed & other.signed, self.width)

    def __or__(self, other: Bits) -> Bits:
        return Bits(self.signed | other.signed, self.width)

    def __xor__(self, other: Bits) -> Bits:
        return Bits(self.signed ^ other.signed, self.width)

    def __lshift__(self, other: Bits) -> Bits:
        return Bits(self.signed << min(other.unsigned, self.width), self.width)

    def __rshift__(self, other: Bits) -> Bits:
        return Bits(self.signed >> min(other.unsigned, self.width), self.width)

    def __neg__(self) -> Bits:
        return Bits(-self.signed, self.width)

    def __eq__(self, other: Any) -> bool:
        return self.signed == self._read(other)

    def __lt__(self, other: Bits | int) -> bool:
        return self.signed < self._read(other)

    def __le__(self, other: Bits | int) -> bool:
        return self.signed <= self._read(other)


class Float:
    """An IEEE number. A double is precise enough that rounding `+ - * /` and `sqrt` twice does no harm."""

    __slots__ = ("type", "value")

    def __init__(self, value: float, type_: FloatType) -> None:
        self.value = value if type_.width == 64 else FloatAttr.of(value, type_).value
        self.type = type_

    def __add__(self, other: Float) -> Float:
        return Float(self.value + other.value, self.type)

    def __sub__(self, other: Float) -> Float:
        return Float(self.value - other.value, self.type)

    def __mul__(self, other: Float) -> Float:
        return Float(self.value * other.value, self.type)

    def __truediv__(self, other: Float) -> Float:
        if other.value == 0:
            return Float(self.value * math.copysign(math.inf, other.value), self.type)
        return Float(self.value / other.value, self.type)

    def __neg__(self) -> Float:
        return Float(-self.value, self.type)

    def __lt__(self, other: Float) -> bool:
        return self.value < other.value

    def __le__(self, other: Float) -> bool:
        return self.value <= other.value


_ROUNDINGS: dict[str, Any] = {"floor": math.floor, "ceil": math.ceil, "trunc": math.trunc, "roundeven": round}
_ROUNDINGS["round"] = lambda x: math.floor(abs(x)) + (abs(x) % 1 >= 0.5)


class Concrete:
    """The primitives that meanings are written in. The prover has a symbolic twin."""

    def integer(self, value: int, width: int) -> Bits:
        return Bits(value, width)

    def real(self, value: float, type_: FloatType) -> Float:
        return Float(value, type_)

    def choose(self, condition: bool, if_true: Any, if_false: Any) -> Any:
        return if_true if condition else if_false

    def both(self, *conditions: bool) -> bool:
        return all(conditions)

    def either(self, *conditions: bool) -> bool:
        return any(conditions)

    def negate(self, condition: bool) -> bool:
        return not condition

    def below(self, x: Bits, y: Bits) -> bool:
        return x.unsigned < y.unsigned

    def udiv(self, x: Bits, y: Bits) -> Bits:
        return Bits(x.unsigned // (y.unsigned or 1), x.width)

    def urem(self, x: Bits, y: Bits) -> Bits:
        return Bits(x.unsigned % (y.unsigned or 1), x.width)

    def srem(self, x: Bits, y: Bits) -> Bits:
        return x - x / y * y

    def lshr(self, x: Bits, y: Bits) -> Bits:
        return Bits(x.unsigned >> min(y.unsigned, x.width), x.width)

    def resize(self, x: Bits, width: int, signed: bool) -> Bits:
        return Bits(x.signed if signed else x.unsigned, width)

    def is_nan(self, x: Float) -> bool:
        return math.isnan(x.value)

    def is_infinite(self, x: Float) -> bool:
        return math.isinf(x.value)

    def is_negative(self, x: Float) -> bool:
        return math.copysign(1, x.value) < 0

    def equals(self, x: Float, y: Float) -> bool:
        return x.value == y.value

    def magnitude(self, x: Float) -> Float:
        return Float(abs(x.value), x.type)

    def sqrt(self, x: Float) -> Float:
        return Float(math.nan if x.value < 0 else math.sqrt(x.value), x.type)

    def fma(self, x: Float, y: Float, z: Float) -> Float:
        if not math.isfinite(z.value) and math.isfinite(x.value) and math.isfinite(y.value):
            return z
        if not (x.value and y.value and math.isfinite(x.value) and math.isfinite(y.value)):
            return x * y + z  # The product is exact.
        (a, b), (c, d), (e, f) = (number.value.as_integer_ratio() for number in (x, y, z))
        numerator, denominator = a * c * f + e * b * d, b * d * f
        try:
            nearest = numerator / denominator
        except OverflowError:
            return Float(math.inf if numerator > 0 else -math.inf, x.type)
        top, bottom = nearest.as_integer_ratio()
        error = numerator * bottom - top * denominator
        if x.type.width < 64 and error and not FloatAttr.of(nearest, f64).bits & 1:
            nearest = math.nextafter(nearest, math.inf if error > 0 else -math.inf)  # An odd number is never a tie.
        return Float(nearest, x.type)

    def type_of(self, x: Bits | Float) -> Type:
        return x.type if isinstance(x, Float) else IntegerType(x.width)

    def round(self, x: Float, mode: str) -> Float:
        return Float(math.copysign(_ROUNDINGS[mode](x.value), x.value), x.type) if math.isfinite(x.value) else x

    def convert(self, x: Float, type_: FloatType) -> Float:
        return Float(x.value, type_)

    def from_integer(self, x: Bits, type_: FloatType, signed: bool) -> Float:
        value = x.signed if signed else x.unsigned
        # Round once, here: going through a double would round twice.
        unit = 1 << max(0, value.bit_length() - PRECISIONS[type_.name])
        quotient, remainder = divmod(value, unit)
        rounded = (quotient + (2 * remainder + quotient % 2 > unit and unit > 1)) * unit
        return Float(float(rounded) if rounded.bit_length() <= 1024 else math.inf if value > 0 else -math.inf, type_)

    def to_integer(self, x: Float, width: int, signed: bool) -> Bits:
        return Bits(int(x.value) if math.isfinite(x.value) else 0, width)

    def fits(self, x: Float, width: int, signed: bool) -> bool:
        low = -(1 << (width - 1)) if signed else 0
        return math.isfinite(x.value) and low <= int(x.value) < low + (1 << width)


CONCRETE = Concrete()


def is_number_type(type_: Type) -> bool:
    """Whether the domains can hold values of this scalar type."""
    if isinstance(type_, FloatType):
        return type_.name in PRECISIONS
    return isinstance(type_, IndexType) or (isinstance(type_, IntegerType) and type_.width > 0)


def from_attribute(attribute: Scalar) -> Bits | Float:
    if isinstance(attribute, FloatAttr):
        return Float(attribute.value, attribute.type)
    return Bits(attribute.value, bit_width(attribute.type))


def to_attribute(number: Bits | Float, type_: Type) -> Scalar:
    if isinstance(number, Float):
        return FloatAttr.of(number.value, number.type)
    return IntegerAttr.wrapping(number.signed, type_)
