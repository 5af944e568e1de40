"""Patterns for arith and math.

Fast-math flags stop here: we have already used them, and LLVM would use them differently in
different copies of one statement.
"""

from __future__ import annotations

from looptree.convert import Operands
from looptree.dialects import arith, llvm, lt, math, vector
from looptree.ir import DenseElementsAttr, IntegerAttr, Op, Type, Value, f32, i1, i64, index
from looptree.ir.types import bit_width, element_of, shaped_like
from looptree.passes.to_llvm.lowering import Lowering, Patterns, flat, llvm_types

patterns = Patterns()

_INSTRUCTIONS: dict[type[Op], type[Op]] = {
    arith.AddI: llvm.Add,
    arith.SubI: llvm.Sub,
    arith.MulI: llvm.Mul,
    arith.AndI: llvm.And,
    arith.OrI: llvm.Or,
    arith.XOrI: llvm.XOr,
    arith.ShLI: llvm.Shl,
    arith.ShRSI: llvm.AShr,
    arith.ShRUI: llvm.LShr,
    arith.DivSI: llvm.SDiv,
    arith.DivUI: llvm.UDiv,
    arith.RemSI: llvm.SRem,
    arith.RemUI: llvm.URem,
    arith.AddF: llvm.FAdd,
    arith.SubF: llvm.FSub,
    arith.MulF: llvm.FMul,
    arith.DivF: llvm.FDiv,
    arith.RemF: llvm.FRem,
    arith.NegF: llvm.FNeg,
    arith.ExtSI: llvm.SExt,
    arith.ExtUI: llvm.ZExt,
    arith.TruncI: llvm.Trunc,
    arith.ExtF: llvm.FPExt,
    arith.TruncF: llvm.FPTrunc,
    arith.SIToFP: llvm.SIToFP,
    arith.UIToFP: llvm.UIToFP,
    arith.FPToSI: llvm.FPToSI,
    arith.FPToUI: llvm.FPToUI,
    arith.Bitcast: llvm.Bitcast,
    arith.CmpI: llvm.ICmp,
    arith.CmpF: llvm.FCmp,
}
_INTRINSICS: dict[type[Op], str] = {
    arith.MinSI: "smin",
    arith.MaxSI: "smax",
    arith.MinUI: "umin",
    arith.MaxUI: "umax",
    arith.MinimumF: "minimum",
    arith.MaximumF: "maximum",
    arith.MinNumF: "minnum",
    arith.MaxNumF: "maxnum",
    math.Sqrt: "sqrt",
    math.AbsF: "fabs",
    math.Floor: "floor",
    math.Ceil: "ceil",
    math.Trunc: "trunc",
    math.RoundEven: "roundeven",
    math.CopySign: "copysign",
    math.Fma: "fma",
}
_OVERFLOW_INTRINSICS: dict[type[Op], str] = {lt.SumFits: "sadd", lt.DifferenceFits: "ssub", lt.ProductFits: "smul"}


def _result_type(op: Op) -> Type:
    return llvm_types(op.results[0].type)[0]


@patterns.on(arith.Constant)
def _constant(b: Lowering, op: arith.Constant, operands: Operands) -> None:
    value, type_ = op.value, _result_type(op)
    if isinstance(value, IntegerAttr):
        b.replace(op, [b.constant(value.value, type_)])
        return
    if isinstance(value, DenseElementsAttr) and element_of(value.type) is index:
        value = DenseElementsAttr(tuple(arith.number(lane.value, i64) for lane in value.elements), type_)
    b.replace(op, [b.value(llvm.Constant, (), type_, {"value": value})])


@patterns.on(*_INSTRUCTIONS)
def _instruction(b: Lowering, op: Op, operands: Operands) -> None:
    attributes = None
    if "predicate" in op.attributes:
        attributes = {"predicate": op.attributes["predicate"]}
    elif arith.has_flag(op.attributes.get("overflowFlags"), "nsw"):
        attributes = llvm.NO_SIGNED_WRAP
    b.replace(op, [b.value(_INSTRUCTIONS[type(op)], flat(operands), _result_type(op), attributes)])


@patterns.on(*_INTRINSICS)
def _intrinsic(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, llvm.intrinsic(b, _INTRINSICS[type(op)], flat(operands), _result_type(op)).results)


@patterns.on(math.AbsI)
def _absolute(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, llvm.intrinsic(b, "abs", [*flat(operands), b.constant(0, i1)], _result_type(op)).results)


@patterns.on(arith.Select)
def _select(b: Lowering, op: Op, operands: Operands) -> None:
    (condition,), if_true, if_false = operands
    b.replace_with_multiple(op, [[llvm.select(b, condition, x, y) for x, y in zip(if_true, if_false, strict=True)]])


@patterns.on(arith.IndexCast)
def _index_cast(b: Lowering, op: Op, operands: Operands) -> None:
    (source,), type_ = operands[0], _result_type(op)
    if source.type is not type_:
        widens = bit_width(element_of(type_)) > bit_width(element_of(source.type))
        source = b.value(llvm.SExt if widens else llvm.Trunc, (source,), type_)
    b.replace(op, [source])


@patterns.on(arith.FloorDivSI, arith.CeilDivSI)
def _rounded_division(b: Lowering, op: arith.Division, operands: Operands) -> None:
    lhs, rhs = flat(operands)
    down = isinstance(op, arith.FloorDivSI)
    divisor = _known_integer(rhs) or 0
    if down and divisor > 0 and divisor.bit_count() == 1:
        b.replace(op, [b.value(llvm.AShr, (lhs, b.constant(divisor.bit_length() - 1, lhs.type)))])
        return
    zero = b.constant(0, lhs.type)
    quotient = b.value(llvm.SDiv, (lhs, rhs))
    remainder = b.value(llvm.SRem, (lhs, rhs))
    truncated_the_wrong_way = llvm.compare(b, "slt" if down else "sge", b.value(llvm.XOr, (remainder, rhs)), zero)
    adjust = b.value(llvm.And, (llvm.compare(b, "ne", remainder, zero), truncated_the_wrong_way))
    b.replace(op, [b.value(llvm.Sub if down else llvm.Add, (quotient, b.value(llvm.ZExt, (adjust,), lhs.type)))])


def _known_integer(value: Value) -> int | None:
    attribute = value.owner.value if isinstance(value.owner, llvm.Constant) else None
    return attribute.value if isinstance(attribute, IntegerAttr) else None


@patterns.on(lt.Fits)
def _fits(b: Lowering, op: lt.Fits, operands: Operands) -> None:
    lhs, rhs = flat(operands)
    flag = shaped_like(lhs.type, i1)
    name = f"{_OVERFLOW_INTRINSICS[type(op)]}.with.overflow"
    outcome = llvm.intrinsic(b, name, (lhs, rhs), llvm.StructType((lhs.type, flag))).result
    b.replace(op, [b.value(llvm.XOr, (llvm.field(b, outcome, 1), b.constant(1, flag)))])


@patterns.on(math.Library)
def _library_call(b: Lowering, op: Op, operands: Operands) -> None:
    element = element_of(op.result.type)
    name = "pow" if isinstance(op, math.PowF) else op.name.removeprefix("math.")
    name += "f" if element is f32 else ""
    arguments = flat(operands)
    lanes = vector.lanes_of(op.result)
    if not lanes:
        b.replace(op, b.call(name, arguments, element, pure=True).results)
        return
    result = b.value(llvm.Poison, (), op.result.type)
    for lane in map(b.constant, range(lanes)):
        scalars = [b.value(llvm.ExtractElement, (argument, lane), element) for argument in arguments]
        result = b.value(llvm.InsertElement, (result, b.call(name, scalars, element, pure=True).result, lane))
    b.replace(op, [result])
