"""Arithmetic and comparison of numbers, as CPython with NumPy 2 does them."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from looptree.diagnostics import error
from looptree.dialects import arith, lt, math, scf
from looptree.frontends.python.conversions import convert, is_finite
from looptree.frontends.python.values import BOOL, FLOAT, INT, Kind, Scalar, literal, promote
from looptree.ir import Attribute, Builder, FlagsAttr, Op, Value
from looptree.ir.types import bit_width

_TOO_LARGE = "integer result does not fit in 64 bits"
_EXACT_IN_DOUBLE = 2**53
_RING: dict[type[ast.operator], tuple[type[Op], type[Op], type[Op], Callable[[Any, Any], Any]]] = {
    ast.Add: (arith.AddF, arith.AddI, lt.SumFits, operator.add),
    ast.Sub: (arith.SubF, arith.SubI, lt.DifferenceFits, operator.sub),
    ast.Mult: (arith.MulF, arith.MulI, lt.ProductFits, operator.mul),
}
_BITWISE: dict[type[ast.operator], type[Op]] = {ast.BitAnd: arith.AndI, ast.BitOr: arith.OrI, ast.BitXor: arith.XOrI}
_PREDICATES: dict[type[ast.cmpop], tuple[str, str]] = {
    ast.Eq: ("eq", "oeq"),
    ast.NotEq: ("ne", "une"),
    ast.Lt: ("slt", "olt"),
    ast.LtE: ("sle", "ole"),
    ast.Gt: ("sgt", "ogt"),
    ast.GtE: ("sge", "oge"),
}


class Operators:
    def __init__(self, b: Builder, fastmath: bool) -> None:
        self.b = b
        self._float_flags: dict[str, Attribute] = (
            {"fastmath": FlagsAttr("arith.fastmath", ("reassoc", "contract"))} if fastmath else {}
        )

    def binary(self, operation: type[ast.operator], x: Scalar, y: Scalar) -> Scalar:
        if operation is ast.Div:
            return self.divide(x, y)
        kind = promote(x.kind, y.kind)
        if kind.is_bool and operation not in _BITWISE:
            if not kind.weak:
                raise error(
                    "arithmetic on two NumPy booleans is not supported", self.b.span, help="use `int(...)`, `&` or `|`"
                )
            kind = INT
        if operation is ast.Pow:
            return self._power(x, y, kind)
        x, y = convert(self.b, x, kind), convert(self.b, y, kind)
        if operation in _RING:
            return self._ring(operation, x, y)
        if operation in (ast.FloorDiv, ast.Mod):
            quotient, remainder = (self._float_divmod if kind.is_float else self._integer_divmod)(x, y)
            return Scalar(quotient() if operation is ast.FloorDiv else remainder, kind)
        if kind.is_float or operation is ast.MatMult:
            raise error(
                f"this operator does not apply to {kind}", self.b.span, help="convert the operands with `int(...)`"
            )
        if operation in _BITWISE:
            return Scalar(self.b.value(_BITWISE[operation], (x.value, y.value)), kind)
        return self._shift(x, y, left=operation is ast.LShift)

    def _ring(self, operation: type[ast.operator], x: Scalar, y: Scalar) -> Scalar:
        b, kind, operands = self.b, x.kind, (x.value, y.value)
        float_op, integer_op, fits, evaluate = _RING[operation]
        if kind.is_float:
            return Scalar(b.value(float_op, operands, None, self._float_flags), kind)
        if x.known is not None and y.known is not None and abs(exact := evaluate(x.known, y.known)) < 2**63:
            return literal(b, exact, kind)
        result = b.value(integer_op, operands)
        if kind.weak:
            result = lt.require(b, b.value(fits, operands, BOOL.type), result, OverflowError, _TOO_LARGE)
        return Scalar(result, kind)

    def negative(self, x: Scalar) -> Scalar:
        if not x.kind.is_float:
            return self.binary(ast.Sub, literal(self.b, 0, x.kind), x)
        if x.known is not None:
            return literal(self.b, -x.known, x.kind)
        return Scalar(self.b.value(arith.NegF, (x.value,)), x.kind)

    def absolute(self, x: Scalar) -> Scalar:
        if x.kind.is_bool:
            return convert(self.b, x, INT) if x.kind.weak else x
        result = self.b.value(math.AbsF if x.kind.is_float else math.AbsI, (x.value,))
        if x.kind == INT:
            result = lt.require(self.b, arith.compare(self.b, "sge", result, 0), result, OverflowError, _TOO_LARGE)
        return Scalar(result, x.kind)

    def _divisor(self, y: Scalar) -> Value:
        """Python's numbers refuse a zero divisor; NumPy's do not."""
        if not y.kind.weak or y.known not in (None, 0):
            return y.value
        nonzero = arith.compare(self.b, "une" if y.kind.is_float else "ne", y.value, 0)
        return lt.require(self.b, nonzero, y.value, ZeroDivisionError, "division by zero")

    def divide(self, x: Scalar, y: Scalar) -> Scalar:
        kind = promote(x.kind, y.kind)
        if kind == INT:
            x, y = self._exact_in_double(x), self._exact_in_double(y)
        kind = kind if kind.is_float else Kind(FLOAT.dtype, kind.weak)
        x, y = convert(self.b, x, kind), convert(self.b, y, kind)
        return Scalar(self.b.value(arith.DivF, (x.value, self._divisor(y))), kind)

    def _exact_in_double(self, x: Scalar) -> Scalar:
        """Python divides ints exactly, which a double can only do for ints that it holds."""
        if x.kind.is_bool or (x.known is not None and abs(x.known) <= _EXACT_IN_DOUBLE):
            return x
        b = self.b
        limits = (
            arith.compare(b, "sle", x.value, _EXACT_IN_DOUBLE),
            arith.compare(b, "sge", x.value, -_EXACT_IN_DOUBLE),
        )
        text = "true division of an integer beyond 2**53; convert it with float()"
        return Scalar(lt.require(b, b.value(arith.AndI, limits), x.value, OverflowError, text), x.kind)

    def _integer_divmod(self, x: Scalar, y: Scalar) -> tuple[Callable[[], Value], Value]:
        b, lhs = self.b, x.value
        if y.known is not None and y.known > 0:
            divisor = y.value
        else:
            # The machine traps on 0 and on MIN / -1, so both divide by 1 and are corrected after.
            rhs = self._divisor(y)
            is_zero, is_minus_one = arith.compare(b, "eq", rhs, 0), arith.compare(b, "eq", rhs, -1)
            divisor = arith.select(b, b.value(arith.OrI, (is_zero, is_minus_one)), arith.constant(b, 1, rhs.type), rhs)
        floor = b.value(arith.FloorDivSI, (lhs, divisor))

        def quotient() -> Value:
            if divisor is y.value:
                return floor
            zero = arith.constant(b, 0, lhs.type)
            negated = self.negative(Scalar(arith.select(b, is_minus_one, lhs, zero), x.kind)).value
            return arith.select(b, b.value(arith.OrI, (is_zero, is_minus_one)), negated, floor)

        return quotient, b.value(arith.SubI, (lhs, b.value(arith.MulI, (floor, divisor))))

    def _float_divmod(self, x: Scalar, y: Scalar) -> tuple[Callable[[], Value], Value]:
        b, lhs, rhs = self.b, x.value, self._divisor(y)
        zero, one = arith.constant(b, 0, lhs.type), arith.constant(b, 1, lhs.type)
        truncated = b.value(arith.RemF, (lhs, rhs))
        inexact = arith.compare(b, "une", truncated, zero)
        signs_differ = b.value(
            arith.XOrI, (arith.compare(b, "olt", rhs, zero), arith.compare(b, "olt", truncated, zero))
        )
        remainder = arith.select(b, signs_differ, b.value(arith.AddF, (truncated, rhs)), truncated)

        def quotient() -> Value:
            plain = b.value(arith.DivF, (lhs, rhs))
            whole = b.value(arith.DivF, (b.value(arith.SubF, (lhs, truncated)), rhs))
            whole = arith.select(
                b, b.value(arith.AndI, (inexact, signs_differ)), b.value(arith.SubF, (whole, one)), whole
            )
            floor = b.value(math.Floor, (whole,))
            rounds_up = arith.compare(b, "ogt", b.value(arith.SubF, (whole, floor)), 0.5)
            nearest = arith.select(b, rounds_up, b.value(arith.AddF, (floor, one)), floor)
            signed = arith.select(
                b, arith.compare(b, "une", whole, zero), nearest, b.value(math.CopySign, (zero, plain))
            )
            return arith.select(b, arith.compare(b, "oeq", rhs, zero), plain, signed)

        return quotient, arith.select(b, inexact, remainder, b.value(math.CopySign, (zero, rhs)))

    def _shift(self, x: Scalar, y: Scalar, *, left: bool) -> Scalar:
        b, kind, count = self.b, x.kind, y.value
        if kind.weak and (y.known is None or y.known < 0):
            count = lt.require(b, arith.compare(b, "sge", count, 0), count, ValueError, "negative shift count")
        last_bit = arith.constant(b, bit_width(kind.type) - 1, kind.type)
        bounded = b.value(arith.MinUI, (count, last_bit))
        if not left:
            return Scalar(b.value(arith.ShRSI, (x.value, bounded)), kind)
        shifted = b.value(arith.ShLI, (x.value, bounded))
        result = arith.select(b, arith.compare(b, "ule", count, last_bit), shifted, arith.constant(b, 0, kind.type))
        if kind.weak:
            exact = arith.compare(b, "eq", b.value(arith.ShRSI, (result, bounded)), x.value)
            result = lt.require(b, exact, result, OverflowError, _TOO_LARGE)
        return Scalar(result, kind)

    def _power(self, x: Scalar, y: Scalar, kind: Kind) -> Scalar:
        b = self.b
        if kind == INT and y.known is not None and y.known < 0:
            kind = FLOAT
        x, y = convert(b, x, kind), convert(b, y, kind)
        if not kind.is_float:
            return self._ring(ast.Mult, x, x) if y.known == 2 else self._integer_power(x, y)
        result = self._ring(ast.Mult, x, x).value if y.known == 2 else b.value(math.PowF, (x.value, y.value))
        if kind.weak:
            special = arith.negation(b, b.value(arith.AndI, (is_finite(b, x.value), is_finite(b, y.value))))
            if y.known != 2:
                defined = b.value(arith.OrI, (arith.compare(b, "une", x.value, 0), arith.compare(b, "uge", y.value, 0)))
                text = "0.0 cannot be raised to a negative power"
                result = lt.require(b, b.value(arith.OrI, (special, defined)), result, ZeroDivisionError, text)
                real = b.value(arith.OrI, (special, arith.compare(b, "ord", result, result)))
                result = lt.require(b, real, result, ValueError, "the power would be a complex number")
            in_range = b.value(arith.OrI, (special, is_finite(b, result)))
            result = lt.require(b, in_range, result, OverflowError, "numerical result out of range")
        return Scalar(result, kind)

    def _integer_power(self, x: Scalar, y: Scalar) -> Scalar:
        """By repeated squaring."""
        b, kind = self.b, x.kind
        text = "integers to negative integer powers are not allowed"
        exponent = lt.require(b, arith.compare(b, "sge", y.value, 0), y.value, ValueError, text)
        one = arith.constant(b, 1, kind.type)

        def times(value: Value, factor: Value, needed: Value) -> Value:
            return self._ring(ast.Mult, Scalar(value, kind), Scalar(arith.select(b, needed, factor, one), kind)).value

        def step(state: Any) -> list[Value]:
            result, base, bits = state
            is_odd = arith.compare(b, "ne", b.value(arith.AndI, (bits, one)), 0)
            rest = b.value(arith.ShRSI, (bits, one))
            return [times(result, base, is_odd), times(base, base, arith.compare(b, "ne", rest, 0)), rest]

        loop = scf.while_(b, (one, x.value, exponent), lambda s: (arith.compare(b, "ne", s[2], 0), s), step)
        return Scalar(loop.results[0], kind)

    def compare(self, operation: type[ast.cmpop], x: Scalar, y: Scalar) -> Scalar:
        b = self.b
        if operation not in _PREDICATES:
            raise error("`is` and `in` do not apply to numbers", b.span, help="compare with `==`")
        kind = promote(x.kind, y.kind)
        result = Kind(np.dtype(bool), kind.weak)
        integer_predicate, float_predicate = _PREDICATES[operation]
        if not kind.is_float:
            # NumPy compares a narrow integer with a Python int of any size, exactly.
            narrow = not kind.is_bool and all(
                not z.kind.weak or (z.known is not None and abs(z.known) < 2**31) for z in (x, y)
            )
            lhs, rhs = (convert(b, z, kind if narrow else INT).value for z in (x, y))
            return Scalar(arith.compare(b, integer_predicate, lhs, rhs), result)
        lhs, rhs = (convert(b, z, kind).value for z in (x, y))
        outcome = arith.compare(b, float_predicate, lhs, rhs)
        for integer, rounded in ((x, lhs), (y, rhs)):
            if kind.weak and integer.kind == INT and (integer.known is None or abs(integer.known) > _EXACT_IN_DOUBLE):
                lost = self._rounding_error(integer.value, rounded)
                tie_break = arith.compare(
                    b, float_predicate, *((lost, 0.0) if integer is x else (arith.constant(b, 0, lost.type), lost))
                )
                outcome = arith.select(b, arith.compare(b, "oeq", lhs, rhs), tie_break, outcome)
        return Scalar(outcome, result)

    def _rounding_error(self, integer: Value, rounded: Value) -> Value:
        """`integer - rounded`, exactly. Python compares an int with a float without rounding."""
        b = self.b
        low = b.value(arith.AndI, (integer, arith.constant(b, 2**32 - 1, integer.type)))
        high = b.value(arith.SIToFP, (b.value(arith.SubI, (integer, low)),), rounded.type)
        return b.value(arith.AddF, (b.value(arith.SubF, (high, rounded)), b.value(arith.SIToFP, (low,), rounded.type)))

    def extreme(self, x: Scalar, y: Scalar, *, largest: bool) -> Scalar:
        """`max(x, y)` or `min(x, y)`: `x`, unless `y` is strictly beyond it."""
        b, kind = self.b, promote(x.kind, y.kind)
        operands = (convert(b, x, kind).value, convert(b, y, kind).value)
        if not kind.is_float and not kind.is_bool:
            return Scalar(b.value(arith.MaxSI if largest else arith.MinSI, operands), kind)
        beyond = self.compare(ast.Gt if largest else ast.Lt, y, x)
        return Scalar(arith.select(b, beyond.value, operands[1], operands[0]), kind)
