"""Integer and floating-point arithmetic, on scalars and elementwise on vectors."""

from __future__ import annotations

from looptree.ir import (
    Attribute,
    Builder,
    DenseElementsAttr,
    Effects,
    FlagsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    Op,
    Operand,
    Property,
    Type,
    Value,
    VectorType,
    i1,
    i64,
    index,
    op,
)
from looptree.ir.types import bit_width, element_of, shaped_like

INT_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_PREDICATES = (
    "false",
    "oeq",
    "ogt",
    "oge",
    "olt",
    "ole",
    "one",
    "ord",
    "ueq",
    "ugt",
    "uge",
    "ult",
    "ule",
    "une",
    "uno",
    "true",
)
NO_SIGNED_WRAP: dict[str, Attribute] = {"overflowFlags": FlagsAttr("arith.overflow", ("nsw",))}


@op("arith.constant")
class Constant(Op):
    effects = Effects.NONE
    value = Property(Attribute)


class Elementwise(Op):
    """A pure op on scalars, which also applies lane by lane to vectors."""

    effects = Effects.NONE


class Binary(Elementwise):
    lhs = Operand(0)
    rhs = Operand(1)

    def verify(self) -> str | None:
        return None if self.lhs.type is self.rhs.type else "needs operands of one type"


class Division(Binary):
    """Undefined when `rhs` is zero, and for the least signed integer over -1."""

    def speculatable(self) -> bool:
        return constant_of(self.rhs) not in (None, 0, -1)


class Cast(Elementwise):
    source = Operand(0)


@op("arith.cmpi")
class CmpI(Binary):
    predicate = Property(IntegerAttr)


@op("arith.cmpf")
class CmpF(Binary):
    predicate = Property(IntegerAttr)


@op("arith.select")
class Select(Elementwise):
    condition = Operand(0)
    true_value = Operand(1)
    false_value = Operand(2)


@op("arith.addi")
class AddI(Binary): ...


@op("arith.subi")
class SubI(Binary): ...


@op("arith.muli")
class MulI(Binary): ...


@op("arith.andi")
class AndI(Binary): ...


@op("arith.ori")
class OrI(Binary): ...


@op("arith.xori")
class XOrI(Binary): ...


@op("arith.shli")
class ShLI(Binary): ...


@op("arith.shrsi")
class ShRSI(Binary): ...


@op("arith.shrui")
class ShRUI(Binary): ...


@op("arith.minsi")
class MinSI(Binary): ...


@op("arith.maxsi")
class MaxSI(Binary): ...


@op("arith.minui")
class MinUI(Binary): ...


@op("arith.maxui")
class MaxUI(Binary): ...


@op("arith.addf")
class AddF(Binary): ...


@op("arith.subf")
class SubF(Binary): ...


@op("arith.mulf")
class MulF(Binary): ...


@op("arith.divf")
class DivF(Binary): ...


@op("arith.remf")
class RemF(Binary): ...


@op("arith.minimumf")
class MinimumF(Binary): ...


@op("arith.maximumf")
class MaximumF(Binary): ...


@op("arith.minnumf")
class MinNumF(Binary): ...


@op("arith.maxnumf")
class MaxNumF(Binary): ...


@op("arith.divsi")
class DivSI(Division): ...


@op("arith.divui")
class DivUI(Division): ...


@op("arith.remsi")
class RemSI(Division): ...


@op("arith.remui")
class RemUI(Division): ...


@op("arith.floordivsi")
class FloorDivSI(Division): ...


@op("arith.ceildivsi")
class CeilDivSI(Division): ...


@op("arith.negf")
class NegF(Elementwise): ...


@op("arith.extsi")
class ExtSI(Cast): ...


@op("arith.extui")
class ExtUI(Cast): ...


@op("arith.trunci")
class TruncI(Cast): ...


@op("arith.extf")
class ExtF(Cast): ...


@op("arith.truncf")
class TruncF(Cast): ...


@op("arith.sitofp")
class SIToFP(Cast): ...


@op("arith.uitofp")
class UIToFP(Cast): ...


@op("arith.fptosi")
class FPToSI(Cast): ...


@op("arith.fptoui")
class FPToUI(Cast): ...


@op("arith.index_cast")
class IndexCast(Cast): ...


@op("arith.bitcast")
class Bitcast(Cast): ...


def number(value: float, type_: Type) -> IntegerAttr | FloatAttr:
    """The attribute for a number of a scalar type. Integers wrap."""
    if isinstance(type_, FloatType):
        return FloatAttr.of(value, type_)
    return IntegerAttr.wrapping(int(value), type_)


def constant(b: Builder, value: float, type_: Type) -> Value:
    """A scalar, or a vector with `value` in every lane."""
    scalar = number(value, element_of(type_))
    attribute = DenseElementsAttr((scalar,), type_) if isinstance(type_, VectorType) else scalar
    return b.value(Constant, (), type_, {"value": attribute})


def constant_of(value: Value) -> int | float | None:
    """The number that a scalar constant holds."""
    if isinstance(value.owner, Constant) and isinstance(value.owner.value, IntegerAttr | FloatAttr):
        return value.owner.value.value
    return None


def comparison(predicate: str, type_: Type) -> tuple[type[Op], dict[str, Attribute]]:
    """The op and attributes that compare two values of `type_`."""
    if isinstance(element_of(type_), FloatType):
        return CmpF, {"predicate": IntegerAttr(FLOAT_PREDICATES.index(predicate), i64)}
    return CmpI, {"predicate": IntegerAttr(INT_PREDICATES.index(predicate), i64)}


def compare(b: Builder, predicate: str, lhs: Value, rhs: Value | float) -> Value:
    right = rhs if isinstance(rhs, Value) else constant(b, rhs, lhs.type)
    kind, attributes = comparison(predicate, lhs.type)
    return b.value(kind, (lhs, right), shaped_like(lhs.type, i1), attributes)


def select(b: Builder, condition: Value, if_true: Value, if_false: Value) -> Value:
    return b.value(Select, (condition, if_true, if_false), if_true.type)


def negation(b: Builder, condition: Value) -> Value:
    return b.value(XOrI, (condition, constant(b, 1, condition.type)))


def resize(b: Builder, value: Value, element: Type, *, signed: bool = True) -> Value:
    """Convert between integer and index types."""
    source = element_of(value.type)
    if source is element:
        return value
    kind: type[Op]
    if index in (source, element):
        kind = IndexCast
    elif bit_width(element) < bit_width(source):
        kind = TruncI
    else:
        kind = ExtSI if signed else ExtUI
    return b.value(kind, (value,), shaped_like(value.type, element))


def has_flag(attribute: Attribute | None, flag: str) -> bool:
    """Whether a `fastmath` or `overflowFlags` attribute grants `flag`."""
    return isinstance(attribute, FlagsAttr) and (flag in attribute.flags or "fast" in attribute.flags)
