"""The `llvm.intr` ops that MLIR's lowerings produce. Only the reader imports them."""

from __future__ import annotations

from looptree.dialects.llvm.values import fastmath_property
from looptree.ir import (
    ArrayAttr,
    DenseArrayAttr,
    Op,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Result,
    i1,
    op,
)
from looptree.ir.constraints import (
    VECTOR,
)
from looptree.ir.declare import Pure

_ON_FLOATS = """fabs ceil floor trunc round roundeven rint nearbyint sqrt exp exp2 exp10 log log2 log10 sin cos tan
    asin acos atan atan2 sinh cosh tanh sincos pow powi copysign fma fmuladd maximum minimum maxnum minnum
    vector.reduce.fmax vector.reduce.fmin vector.reduce.fmaximum vector.reduce.fminimum"""
_ON_INTEGERS = "smax smin umax umin ctpop bitreverse bswap fshl fshr sadd.sat ssub.sat uadd.sat usub.sat"


class Intrinsic(Pure):
    syntax = "`(` $arguments `)` attr-dict `:` functional-type($arguments, $result)"
    arguments = Operands()
    result = Result()


class FloatIntrinsic(Intrinsic):
    fastmath = fastmath_property()


for _base, _names in ((FloatIntrinsic, _ON_FLOATS), (Intrinsic, _ON_INTEGERS)):
    for _name in _names.split():
        op(f"llvm.intr.{_name}")(type(_name, (_base,), {}))


@op("llvm.intr.assume", syntax="$condition custom<Bundles>($op_bundle_sizes, $op_bundle_tags) `:` type($condition)")
class Assume(Op):
    condition = Operand(i1)
    bundled = Operands()
    op_bundle_sizes = Property(DenseArrayAttr)
    op_bundle_tags = OptionalProperty(ArrayAttr)


@op("llvm.intr.stacksave", syntax="attr-dict `:` type($result)")
class StackSave(Op):
    result = Result()


@op("llvm.intr.stackrestore", syntax="$address attr-dict `:` type($address)")
class StackRestore(Op):
    address = Operand()


@op("llvm.intr.masked.load", syntax="$arguments attr-dict `:` functional-type($arguments, $result)")
class MaskedLoad(Op):
    arguments = Operands()
    result = Result(VECTOR)


@op(
    "llvm.intr.masked.store",
    syntax="$value `,` $address `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($address)",
)
class MaskedStore(Op):
    value = Operand(VECTOR)
    address = Operand()
    mask = Operand(VECTOR)
