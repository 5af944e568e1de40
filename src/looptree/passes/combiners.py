"""The ops that reductions combine values with."""

from __future__ import annotations

import math

from looptree.dialects import arith
from looptree.ir import Builder, Op, Type, Value
from looptree.ir.types import bit_width, element_of

COMBINERS: dict[str, type[Op]] = {
    "addf": arith.AddF,
    "addi": arith.AddI,
    "andi": arith.AndI,
    "maximumf": arith.MaximumF,
    "maxnumf": arith.MaxNumF,
    "maxs": arith.MaxSI,
    "maxu": arith.MaxUI,
    "minimumf": arith.MinimumF,
    "minnumf": arith.MinNumF,
    "mins": arith.MinSI,
    "minu": arith.MinUI,
    "mulf": arith.MulF,
    "muli": arith.MulI,
    "ori": arith.OrI,
    "xori": arith.XOrI,
}
"""By their names in `arith.ATOMIC_KINDS`."""


def neutral(b: Builder, combiner: type[Op], type_: Type) -> Value:
    half = 1 << (bit_width(element_of(type_)) - 1)
    numbers: dict[type[Op], float] = {arith.MulF: 1, arith.MulI: 1, arith.AndI: -1, arith.MinUI: -1}
    numbers |= {arith.MaxSI: -half, arith.MinSI: half - 1, arith.MaximumF: -math.inf, arith.MinimumF: math.inf}
    numbers |= {arith.MaxNumF: math.nan, arith.MinNumF: math.nan}
    return arith.constant(b, numbers.get(combiner, 0), type_)
