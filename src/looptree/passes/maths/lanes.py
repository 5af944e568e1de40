"""Arithmetic that builds IR, so that a kernel is written once, as formulas, for scalars and for vectors."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from looptree.dialects import arith, llvm, math, vector
from looptree.ir import Builder, FloatType, Op, Type, Value, VectorType, f32, f64, i8, i32, i64
from looptree.ir.types import bit_width, element_of, shaped_like

Number: TypeAlias = "Lanes | float"
TABLE_ROWS = 256
_SAME_WIDTH: dict[Type, Type] = {f64: i64, f32: i32, i64: f64, i32: f32}
_TWO_COLUMNS = VectorType((2,), f64)


@cache
def _derived() -> Any:
    """What tools/derive_maths.py wrote."""
    return json.loads(Path(__file__).with_name("numbers.json").read_bytes())


def numbers(name: str) -> list[float]:
    """The high and low part of a constant, or the coefficients of a polynomial from the lowest."""
    return list(_derived()["numbers"][name])


def table_bytes(name: str) -> bytes:
    return bytes.fromhex("".join(_derived()["tables"][name]))


class Arithmetic:
    """Where a kernel is built. It is precise if its results are doubles, so that it must work beyond them."""

    def __init__(self, b: Builder, is_precise: bool, table: Callable[[str], Value]) -> None:
        self.b, self.is_precise, self.table = b, is_precise, table


class Lanes:
    """A float, an integer or a truth value in each lane. A scalar is one lane."""

    def __init__(self, arithmetic: Arithmetic, value: Value) -> None:
        self.arithmetic, self.value = arithmetic, value

    @property
    def is_precise(self) -> bool:
        return self.arithmetic.is_precise

    @property
    def _element(self) -> Type:
        return element_of(self.value.type)

    def like(self, number: Number) -> Lanes:
        if isinstance(number, Lanes):
            return number
        return Lanes(self.arithmetic, arith.constant(self.arithmetic.b, number, self.value.type))

    def _op(self, kind: type[Op], *others: Number) -> Lanes:
        operands = (self.value, *(self.like(x).value for x in others))
        return Lanes(self.arithmetic, self.arithmetic.b.value(kind, operands))

    def _cast(self, kind: type[Op], element: Type) -> Lanes:
        type_ = shaped_like(self.value.type, element)
        return Lanes(self.arithmetic, self.arithmetic.b.value(kind, (self.value,), type_))

    def _compare(self, predicate: str, other: Number) -> Lanes:
        return Lanes(self.arithmetic, arith.compare(self.arithmetic.b, predicate, self.value, self.like(other).value))

    def __add__(self, other: Number) -> Lanes:
        return self._op(arith.AddF if isinstance(self._element, FloatType) else arith.AddI, other)

    def __sub__(self, other: Number) -> Lanes:
        return self._op(arith.SubF, other)

    def __rsub__(self, other: float) -> Lanes:
        return self.like(other) - self

    def __mul__(self, other: Number) -> Lanes:
        return self._op(arith.MulF, other)

    def __truediv__(self, other: Number) -> Lanes:
        return self._op(arith.DivF, other)

    def __rtruediv__(self, other: float) -> Lanes:
        return self.like(other) / self

    def __neg__(self) -> Lanes:
        return self._op(arith.NegF)

    def __abs__(self) -> Lanes:
        return self._op(math.AbsF)

    def __and__(self, other: Number) -> Lanes:
        return self._op(arith.AndI, other)

    def __or__(self, other: Number) -> Lanes:
        return self._op(arith.OrI, other)

    def __xor__(self, other: Number) -> Lanes:
        return self._op(arith.XOrI, other)

    def __invert__(self) -> Lanes:
        return self ^ -1

    def __lshift__(self, places: int) -> Lanes:
        return self._op(arith.ShLI, places)

    def __rshift__(self, places: int) -> Lanes:
        return self._op(arith.ShRUI, places)

    def __lt__(self, other: Number) -> Lanes:
        return self._compare("olt", other)

    def __gt__(self, other: Number) -> Lanes:
        return self._compare("ogt", other)

    def equals(self, other: Number) -> Lanes:
        return self._compare("oeq", other)

    def is_between(self, low: float, high: float) -> Lanes:
        return (self > low) & (self < high)

    def is_normal(self) -> Lanes:
        """Whether it is above zero, finite and not subnormal."""
        places, width = (52, 64) if self._element is f64 else (23, 32)
        return (self.recast() + -(1 << places))._compare("ult", (1 << width - 1) - (2 << places))

    def at_most(self, limit: Number) -> Lanes:
        """NaN stays."""
        return where(self > limit, self.like(limit), self)

    def at_least(self, limit: Number) -> Lanes:
        """NaN stays."""
        return where(self < limit, self.like(limit), self)

    def sqrt(self) -> Lanes:
        return self._op(math.Sqrt)

    def recast(self) -> Lanes:
        """The bits of a float, or the float with these bits."""
        return self._cast(arith.Bitcast, _SAME_WIDTH[self._element])

    def rounded_to(self, element: Type) -> Lanes:
        if element is self._element:
            return self
        return self._cast(arith.ExtF if element is f64 else arith.TruncF, element)

    def as_float(self) -> Lanes:
        return self._cast(arith.SIToFP, _SAME_WIDTH[self._element])

    def sign(self) -> Lanes:
        """The sign bit, in its place."""
        return self.recast() & 1 << bit_width(self._element) - 1

    def flipped(self, sign: Lanes) -> Lanes:
        return (self.recast() ^ sign).recast()

    def nearest_integer(self, factor: float, offset: float = 0) -> tuple[Lanes, Lanes]:
        """`self * factor + offset` rounded: as a float, and in the low bits of an integer."""
        rounder = 1.5 * 2.0 ** (52 if self._element is f64 else 23)
        shifted = fma(self, factor, offset) + rounder if offset else fma(self, factor, rounder)
        return shifted - rounder, shifted.recast()

    def polynomial(self, name: str) -> Lanes:
        coefficients = numbers(name)
        # Pairs of terms are independent, which halves the chain of dependent instructions.
        pairs = [coefficients[n : n + 2] for n in range(0, len(coefficients), 2)]
        terms = [fma(self, pair[1], pair[0]) if len(pair) == 2 else self.like(pair[0]) for pair in pairs]
        square, total = self * self, terms.pop()
        while terms:
            total = fma(total, square, terms.pop())
        return total

    def row_of(self, table: str) -> list[Lanes]:
        """The columns of the row that the low bits name. Whole rows are loaded, since gathers are slower."""
        b, start = self.arithmetic.b, self.arithmetic.table(table)
        row_bytes = len(table_bytes(table)) // TABLE_ROWS
        offsets = ((self & TABLE_ROWS - 1) << row_bytes.bit_length() - 1).value
        lanes = vector.lanes_of(offsets)
        rows = [
            llvm.offset(b, start, x, i8) for x in [vector.extract(b, offsets, n) for n in range(lanes)] or [offsets]
        ]
        columns: list[Value] = []
        for column in range(0, row_bytes // 8, 2 if lanes else 1):
            distance = arith.constant(b, column, i64)
            cells = [llvm.offset(b, row, distance, f64) if column else row for row in rows]
            if not lanes:
                columns.append(llvm.load(b, cells[0], f64, 8))
                continue
            pairs = [llvm.load(b, cell, _TWO_COLUMNS, 16) for cell in cells]
            even, odd = joined(b, pairs[::2]), joined(b, pairs[1::2])
            for which in (0, 1):
                picks = [n - n % 2 + which + n % 2 * lanes for n in range(lanes)]
                columns.append(vector.shuffle(b, even, odd, picks))
        return [Lanes(self.arithmetic, column) for column in columns]


def fma(x: Lanes, y: Number, z: Number) -> Lanes:
    return x._op(math.Fma, y, z)


def where(test: Lanes, then: Lanes, otherwise: Number) -> Lanes:
    chosen = arith.select(test.arithmetic.b, test.value, then.value, then.like(otherwise).value)
    return Lanes(test.arithmetic, chosen)


def joined(b: Builder, parts: Sequence[Value]) -> Value:
    """Vectors end to end."""
    if len(parts) == 1:
        return parts[0]
    first, second = joined(b, parts[: len(parts) // 2]), joined(b, parts[len(parts) // 2 :])
    return vector.shuffle(b, first, second, range(vector.lanes_of(first) + vector.lanes_of(second)))
