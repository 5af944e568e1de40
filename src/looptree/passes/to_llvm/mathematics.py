"""Patterns for math. What has no exact instruction is left to the C library."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.convert import Declined, Operands, Patterns, flat
from looptree.dialects import llvm, math, vector
from looptree.ir import FloatType, Op, Value, f32, i1, i32
from looptree.ir.types import bit_width, element_of, shaped_like
from looptree.passes.to_llvm.lowering import Lowering

patterns = Patterns()

_INTRINSICS = {f"math.{name}": name for name in ("sqrt", "floor", "ceil", "trunc", "round", "roundeven", "copysign")}
_INTRINSICS |= {"math.absf": "fabs", "math.fma": "fma", "vector.fma": "fma", "math.ctpop": "ctpop"}
_MAY_GIVE_POISON = {"math.absi": "abs", "math.ctlz": "ctlz", "math.cttz": "cttz"}  # If their flag says so.
_CLASSES = {"math.isnan": 0x003, "math.isinf": 0x204, "math.isfinite": 0x1F8, "math.isnormal": 0x108}
_SUFFIXES = {"f16": "f", "bf16": "f", "f32": "f", "f64": "", "f80": "l"}


@patterns.on(*_INTRINSICS)
def _intrinsic(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [b.intrinsic(_INTRINSICS[op.name], flat(operands))])


@patterns.on(*_MAY_GIVE_POISON)
def _defined_everywhere(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [b.intrinsic(_MAY_GIVE_POISON[op.name], [*flat(operands), b.constant(0, i1)])])


@patterns.on(*_CLASSES)
def _classify(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [b.intrinsic("is.fpclass", (operands[0][0], b.constant(_CLASSES[op.name], i32)), b.result_type(op))])


@patterns.on("math.rsqrt")
def _reciprocal_root(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [b.value(llvm.FDiv, (b.constant(1, b.result_type(op)), b.intrinsic("sqrt", flat(operands))))])


@patterns.on("math.clampf")
def _clamp(b: Lowering, op: Op, operands: Operands) -> None:
    value, low, high = flat(operands)
    b.replace(op, [b.intrinsic("maximum", (b.intrinsic("minimum", (value, high)), low))])


@patterns.on("math.ipowi", "math.fpowi")
def _integer_power(b: Lowering, op: Op, operands: Operands) -> None:
    base, exponent = flat(operands)
    is_float, flag = op.name == "math.fpowi", shaped_like(exponent.type, i1)
    multiply, one = llvm.FMul if is_float else llvm.Mul, b.constant(1, base.type)
    bits, square, power = b.intrinsic("abs", (exponent, b.constant(0, i1))), base, one
    for bit in range(bit_width(element_of(exponent.type))):
        is_set = b.resize(b.value(llvm.LShr, (bits, b.constant(bit, bits.type))), flag)
        power = llvm.select(b, is_set, b.value(multiply, (power, square)), power)
        square = b.value(multiply, (square, square))
    if is_float:
        inverse = b.value(llvm.FDiv, (one, power))
    else:
        is_unit = llvm.compare(b, "eq", b.intrinsic("abs", (base, b.constant(0, i1))), one)
        inverse = llvm.select(b, is_unit, power, b.constant(0, base.type))
    b.replace(op, [llvm.select(b, llvm.compare(b, "slt", exponent, b.constant(0, exponent.type)), inverse, power)])


@patterns.on(math.Library, "math.sincos")
def _library_call(b: Lowering, op: Op, operands: Operands) -> None:
    element = element_of(op.results[0].type)
    if not isinstance(element, FloatType) or element.name not in _SUFFIXES:
        raise Declined(f"the C library has no such function for `{element}`")
    names = {"math.powf": ["pow"], "math.sincos": ["sin", "cos"]}.get(op.name, [op.name.removeprefix("math.")])
    b.replace(op, [_apply(b, name + _SUFFIXES[element.name], flat(operands)) for name in names])


def _apply(b: Lowering, name: str, arguments: Sequence[Value]) -> Value:
    type_ = arguments[0].type
    if lanes := vector.lanes_of(arguments[0]):
        return b.vector_of([_apply(b, name, [b.lane(x, lane) for x in arguments]) for lane in range(lanes)])
    if bit_width(type_) < 32:
        return b.value(llvm.FPTrunc, (_apply(b, name, [b.value(llvm.FPExt, (x,), f32) for x in arguments]),), type_)
    return b.call(name, arguments, type_, pure=True).result
