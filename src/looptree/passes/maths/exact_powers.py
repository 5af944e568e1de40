"""Looks up the whole powers of a constant, such as `10.0 ** digits`, where they are exact and so any library's."""

from __future__ import annotations

import math as python_math
import struct
from fractions import Fraction
from itertools import takewhile

from looptree.dialects import arith, llvm, math, scf
from looptree.ir import Builder, Op, Rewriter, Value, f64, i64
from looptree.passes.maths.functions import Functions
from looptree.passes.scalar.invariants import loop_around, unchecked

_FARTHEST = 64
_FEWEST = 8


def _exact_powers(op: Op) -> dict[int, float]:
    base = arith.constant_of(op.operands[0])
    if not isinstance(base, float) or not 2**-8 <= abs(base) <= 2**8:
        return {}

    def is_exact(exponent: int) -> bool:
        return Fraction(python_math.pow(base, exponent)) == Fraction(base) ** exponent

    exponents = [n for sign in (-1, 1) for n in takewhile(is_exact, range(0, sign * _FARTHEST, sign))]
    return {n: python_math.pow(base, n) for n in sorted(exponents)}


def _whole_exponent(op: Op) -> Value | None:
    conversion = unchecked(op.operands[1]).owner
    return conversion.source if isinstance(conversion, arith.SIToFP) and conversion.source.type is i64 else None


def has_table(op: Op) -> bool:
    is_power = isinstance(op, math.PowF) and op.result.type is f64 and loop_around(op) is not None
    return is_power and _whole_exponent(op) is not None and len(_exact_powers(op)) >= _FEWEST


def look_up(op: Op, functions: Functions) -> None:
    b, powers, exponent = Builder(op), _exact_powers(op), _whole_exponent(op)
    assert exponent is not None
    content = struct.pack(f"={len(powers)}d", *powers.values())
    row = b.value(arith.SubI, (exponent, arith.constant(b, min(powers), i64)))

    def from_table() -> list[Value]:
        table = functions.constant(b, f"powers.{powers[1]}", lambda: content)
        return [llvm.load(b, llvm.offset(b, table, row, f64), f64, 8)]

    is_listed = arith.compare(b, "ult", row, len(powers))
    Rewriter().replace(op, scf.if_(b, is_listed, from_table, lambda: b.add(op.clone()).results).results)
