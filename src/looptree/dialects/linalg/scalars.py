"""The scalar functions and casts that the bodies of named ops are made of."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith, math
from looptree.dialects import complex as complex_
from looptree.ir import Builder, ComplexType, FloatType, IntegerType, Op, Type, Value, i1, index
from looptree.ir.constraints import FIXED_INTEGER, INTEGER
from looptree.ir.types import bit_width

_UNARY: dict[str, type[Op]] = {
    "exp": math.Exp,
    "log": math.Log,
    "abs": math.AbsF,
    "ceil": math.Ceil,
    "floor": math.Floor,
    "negf": arith.NegF,
    "round": math.Round,
    "sqrt": math.Sqrt,
    "rsqrt": math.Rsqrt,
    "tanh": math.Tanh,
    "erf": math.Erf,
}
# For floats, integers, `i1` and complex numbers.
_BINARY: dict[str, tuple[type[Op] | None, ...]] = {
    "add": (arith.AddF, arith.AddI, arith.OrI, complex_.Add),
    "sub": (arith.SubF, arith.SubI, None, complex_.Sub),
    "mul": (arith.MulF, arith.MulI, arith.AndI, complex_.Mul),
    "div": (arith.DivF, arith.DivSI, None, complex_.Div),
    "div_unsigned": (None, arith.DivUI, None, None),
    "max_signed": (arith.MaximumF, arith.MaxSI, arith.MaxSI, None),
    "min_signed": (arith.MinimumF, arith.MinSI, arith.MinSI, None),
    "max_unsigned": (None, arith.MaxUI, arith.MaxUI, None),
    "min_unsigned": (None, arith.MinUI, arith.MinUI, None),
    "powf": (math.PowF, None, None, None),
}
ARITIES = {**dict.fromkeys((*_UNARY, "reciprocal", "square"), 1), **dict.fromkeys(_BINARY, 2), "select": 3}


class Unsuited(Exception):
    """The types of a named op's operands do not suit it. The message completes a sentence about the op."""


def apply(b: Builder, function: str, operands: Sequence[Value]) -> Value:
    """`function` is one of `ARITIES`, and has that many operands."""
    type_ = operands[-1].type
    if function == "select":
        return arith.select(b, *operands)
    if function in _BINARY:
        families = (isinstance(type_, FloatType), INTEGER.accepts(type_) and type_ is not i1, type_ is i1)
        fitting = zip(_BINARY[function], (*families, isinstance(type_, ComplexType)), strict=True)
        if (kind := next((kind for kind, fits in fitting if fits), None)) and operands[0].type is type_:
            return b.value(kind, operands)
    elif isinstance(type_, FloatType):
        if function == "reciprocal":
            return b.value(arith.DivF, (arith.constant(b, 1, type_), *operands))
        return (
            b.value(arith.MulF, (*operands, *operands)) if function == "square" else b.value(_UNARY[function], operands)
        )
    raise Unsuited(f"cannot compute `{function}` of {' and '.join(str(value.type) for value in operands)}")


def cast(b: Builder, value: Value, type_: Type, *, is_unsigned: bool = False) -> Value:
    source, growth = value.type, bit_width(type_) - bit_width(value.type)
    kind: type[Op] | None = None
    if source is type_:
        return value
    if isinstance(type_, IntegerType) and (source is index or FIXED_INTEGER.accepts(source)):
        return arith.resize(b, value, type_, signed=not is_unsigned)
    if isinstance(source, FloatType) and isinstance(type_, IntegerType):
        kind = arith.FPToUI if is_unsigned else arith.FPToSI
    elif isinstance(source, IntegerType) and isinstance(type_, FloatType):
        kind = arith.UIToFP if is_unsigned else arith.SIToFP
    elif isinstance(source, FloatType) and isinstance(type_, FloatType) and growth:
        kind = arith.ExtF if growth > 0 else arith.TruncF
    if kind is None:
        raise Unsuited(f"cannot cast {source} to {type_}")
    return b.value(kind, (value,), type_)
