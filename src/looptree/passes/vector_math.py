"""Computes `exp` and `log` with plain arithmetic where their flags allow it, so that they have a vector form.

Scalars get the same arithmetic, so that a result does not depend on which lane or thread computed it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import factorial, inf, log, nan
from typing import NamedTuple

from looptree.dialects import arith, math
from looptree.ir import Attribute, Builder, Op, Rewriter, Type, Value, f32, f64, i32, i64
from looptree.ir.types import element_of, shaped_like

APPROXIMATION_OPS = 24  # About how many each function takes.


class _Format(NamedTuple):
    integer: Type
    fraction_bits: int
    bias: int
    ln2: tuple[float, float]  # The first part ends in zeros, so its product with an exponent is exact.
    exp_terms: int
    log_terms: int


_FORMATS: dict[Type, _Format] = {
    f64: _Format(i64, 52, 1023, (0.6931471803691238, 1.9082149292705877e-10), 14, 10),
    f32: _Format(i32, 23, 127, (0.693359375, -2.1219444005469057e-4), 8, 4),
}


def is_approximated(kind: type[Op], type_: Type, attributes: Mapping[str, Attribute]) -> bool:
    is_known = kind in (math.Exp, math.Log) and element_of(type_) in _FORMATS
    return is_known and arith.has_flag(attributes.get("fastmath"), "afn")


def approximate_functions(root: Op, has_fma: bool) -> None:
    for op in [op for op in root.walk() if op.results and is_approximated(type(op), op.results[0].type, op.attributes)]:
        arithmetic = _Arithmetic(Builder(op), op.result.type, has_fma)
        Rewriter().replace(op, [(arithmetic.exp if isinstance(op, math.Exp) else arithmetic.log)(op.operands[0])])


class _Arithmetic:
    def __init__(self, b: Builder, type_: Type, has_fma: bool) -> None:
        self._b, self._float, self._has_fma = b, type_, has_fma
        self._format = _FORMATS[element_of(type_)]
        self._integer = shaped_like(type_, self._format.integer)

    def _op(self, kind: type[Op], x: Value, *others: Value | float) -> Value:
        b = self._b
        return b.value(kind, (x, *(y if isinstance(y, Value) else arith.constant(b, y, x.type) for y in others)))

    def _fma(self, x: Value, y: Value | float, z: Value | float) -> Value:
        return self._op(math.Fma, x, y, z) if self._has_fma else self._op(arith.AddF, self._op(arith.MulF, x, y), z)

    def _bits(self, x: Value) -> Value:
        return self._b.value(arith.Bitcast, (x,), self._integer if x.type is self._float else self._float)

    def _where(self, test: Value, then: Value | float, otherwise: Value | float) -> Value:
        sides = (x if isinstance(x, Value) else arith.constant(self._b, x, self._float) for x in (then, otherwise))
        return self._b.value(arith.Select, (test, *sides), self._float)

    def _is(self, x: Value, predicate: str, limit: float) -> Value:
        return arith.compare(self._b, predicate, x, limit)

    def _polynomial(self, x: Value, coefficients: Sequence[float]) -> Value:
        total = self._fma(x, coefficients[-1], coefficients[-2])
        for coefficient in coefficients[-3::-1]:
            total = self._fma(total, x, coefficient)
        return total

    def exp(self, x: Value) -> Value:
        """2 ** k * exp(r), where r is small. The power goes in as two factors, to reach zero and infinity."""
        _, fraction_bits, bias, (high, low), terms, _ = self._format
        far = (bias + fraction_bits + 4) * log(2)
        x = self._where(self._is(x, "ogt", far), far, self._where(self._is(x, "olt", -far), -far, x))
        rounder = 1.5 * 2.0**fraction_bits  # Adding it rounds to an integer, and leaves that in the low bits.
        whole = self._fma(x, 1 / log(2), rounder)
        k = self._op(arith.SubF, whole, rounder)
        result = self._polynomial(self._fma(k, -low, self._fma(k, -high, x)), [1 / factorial(n) for n in range(terms)])
        half = self._bits(self._fma(k, 0.5, rounder))
        for exponent in (half, self._op(arith.SubI, self._bits(whole), half)):
            power = self._op(arith.ShLI, self._op(arith.AddI, exponent, bias), fraction_bits)
            result = self._op(arith.MulF, result, self._bits(power))
        return result

    def log(self, x: Value) -> Value:
        """k * log(2) + log(1 + f), where f is small, by the series in s = f / (2 + f)."""
        _, fraction_bits, bias, (high, low), _, terms = self._format
        one, scale = 1 << fraction_bits, 2.0**fraction_bits
        is_subnormal = self._is(x, "olt", 2.0 ** (1 - bias))
        normal = self._where(is_subnormal, self._op(arith.MulF, x, scale), x)
        lift = round((2 - 2**0.5) * one)  # It carries into the exponent from the square root of 2 on.
        lifted = self._op(arith.AddI, self._bits(normal), lift)
        fraction = self._op(arith.AddI, self._op(arith.AndI, lifted, one - 1), bias * one - lift)
        exponent = self._op(arith.OrI, self._op(arith.ShRUI, lifted, fraction_bits), (bias + fraction_bits) * one)
        offset = self._where(is_subnormal, scale + bias + fraction_bits, scale + bias)
        k, f = self._op(arith.SubF, self._bits(exponent), offset), self._op(arith.SubF, self._bits(fraction), 1.0)
        s = self._op(arith.DivF, f, self._op(arith.AddF, f, 2.0))
        square = self._op(arith.MulF, s, s)
        series = self._op(arith.MulF, square, self._polynomial(square, [2 / (2 * n + 3) for n in range(terms)]))
        rest = self._fma(s, self._op(arith.SubF, series, f), self._op(arith.MulF, k, low))
        result = self._fma(k, high, self._op(arith.AddF, rest, f))
        special = self._where(self._is(x, "oeq", 0.0), -inf, self._where(self._is(x, "olt", 0.0), nan, x))
        return self._where(self._op(arith.AndI, self._is(x, "ogt", 0.0), self._is(x, "olt", inf)), result, special)
