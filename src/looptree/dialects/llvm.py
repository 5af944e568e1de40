"""The part of the llvm dialect that lowering produces."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith, cf
from looptree.ir import (
    Attribute,
    Builder,
    DenseArrayAttr,
    DenseElementsAttr,
    Effects,
    FlagsAttr,
    IntegerAttr,
    Op,
    Operand,
    Operands,
    Property,
    Region,
    StringAttr,
    SymbolRefAttr,
    Type,
    Value,
    VectorType,
    i1,
    i32,
    i64,
    op,
)
from looptree.ir.types import element_of, shaped_like

DYNAMIC = -(2**31)  # In `rawConstantIndices`: the index is an operand.
PURE = "looptree.pure"  # On a declaration: the result depends on the arguments alone.
NO_SIGNED_WRAP: dict[str, Attribute] = {"overflowFlags": IntegerAttr(1, i32)}


class PointerType(Type):
    def __str__(self) -> str:
        return "!llvm.ptr"


class VoidType(Type):
    def __str__(self) -> str:
        return "!llvm.void"


class StructType(Type):
    fields: tuple[Type, ...]

    def __str__(self) -> str:
        return f"!llvm.struct<({', '.join(map(str, self.fields))})>"


class ArrayType(Type):
    length: int
    element: Type

    def __str__(self) -> str:
        return f"!llvm.array<{self.length} x {self.element}>"


class FunctionType(Type):
    result: Type
    inputs: tuple[Type, ...]

    def __str__(self) -> str:
        return f"!llvm.func<{self.result} ({', '.join(map(str, self.inputs))})>"


ptr = PointerType()
void = VoidType()


class Pure(Op):
    effects = Effects.NONE


class Binary(Pure):
    """The LLVM instruction of the same name."""


class Division(Binary):
    def speculatable(self) -> bool:
        return False


class Cast(Pure):
    """The LLVM instruction of the same name."""


@op("llvm.add")
class Add(Binary): ...


@op("llvm.sub")
class Sub(Binary): ...


@op("llvm.mul")
class Mul(Binary): ...


@op("llvm.and")
class And(Binary): ...


@op("llvm.or")
class Or(Binary): ...


@op("llvm.xor")
class XOr(Binary): ...


@op("llvm.shl")
class Shl(Binary): ...


@op("llvm.ashr")
class AShr(Binary): ...


@op("llvm.lshr")
class LShr(Binary): ...


@op("llvm.fadd")
class FAdd(Binary): ...


@op("llvm.fsub")
class FSub(Binary): ...


@op("llvm.fmul")
class FMul(Binary): ...


@op("llvm.fdiv")
class FDiv(Binary): ...


@op("llvm.frem")
class FRem(Binary): ...


@op("llvm.sdiv")
class SDiv(Division): ...


@op("llvm.udiv")
class UDiv(Division): ...


@op("llvm.srem")
class SRem(Division): ...


@op("llvm.urem")
class URem(Division): ...


@op("llvm.sext")
class SExt(Cast): ...


@op("llvm.zext")
class ZExt(Cast): ...


@op("llvm.trunc")
class Trunc(Cast): ...


@op("llvm.fpext")
class FPExt(Cast): ...


@op("llvm.fptrunc")
class FPTrunc(Cast): ...


@op("llvm.sitofp")
class SIToFP(Cast): ...


@op("llvm.uitofp")
class UIToFP(Cast): ...


@op("llvm.fptosi")
class FPToSI(Cast): ...


@op("llvm.fptoui")
class FPToUI(Cast): ...


@op("llvm.bitcast")
class Bitcast(Cast): ...


@op("llvm.ptrtoint")
class PtrToInt(Cast): ...


@op("llvm.fneg")
class FNeg(Pure): ...


@op("llvm.select")
class Select(Pure): ...


@op("llvm.freeze")
class Freeze(Pure): ...


@op("llvm.extractelement")
class ExtractElement(Pure): ...


@op("llvm.insertelement")
class InsertElement(Pure): ...


@op("llvm.mlir.poison")
class Poison(Pure): ...


@op("llvm.mlir.zero")
class Zero(Pure): ...


@op("llvm.mlir.constant")
class Constant(Pure):
    value = Property(Attribute)


@op("llvm.mlir.addressof")
class AddressOf(Pure):
    global_name = Property(SymbolRefAttr)


@op("llvm.mlir.global")
class Global(Op):
    sym_name = Property(StringAttr)
    global_type = Property(Type)
    value = Property(Attribute)


@op("llvm.icmp")
class ICmp(Pure):
    predicate = Property(IntegerAttr)


@op("llvm.fcmp")
class FCmp(Pure):
    predicate = Property(IntegerAttr)


@op("llvm.shufflevector")
class ShuffleVector(Pure):
    mask = Property(DenseArrayAttr)


@op("llvm.extractvalue")
class ExtractValue(Pure):
    position = Property(DenseArrayAttr)


@op("llvm.insertvalue")
class InsertValue(Pure):
    position = Property(DenseArrayAttr)


@op("llvm.getelementptr")
class GetElementPtr(Pure):
    elem_type = Property(Type)


@op("llvm.alloca")
class Alloca(Op):
    effects = Effects.ALLOCATE
    elem_type = Property(Type)
    alignment = Property(IntegerAttr)


@op("llvm.load")
class Load(Op):
    address = Operand(0)
    alignment = Property(IntegerAttr)


@op("llvm.store")
class Store(Op):
    value = Operand(0)
    address = Operand(1)
    alignment = Property(IntegerAttr)


@op("llvm.call")
class Call(Op):
    callee = Property(SymbolRefAttr)
    arguments = Operands(0)


@op("llvm.call_intrinsic")
class CallIntrinsic(Op):
    """`intrin` leaves out the type suffixes, which LLVM derives from the call."""

    intrin = Property(StringAttr)


@op("llvm.br")
class Branch(cf.Jump): ...


@op("llvm.cond_br")
class CondBranch(cf.ConditionalJump): ...


@op("llvm.return")
class Return(Op):
    effects = Effects.NONE
    is_terminator = True


@op("llvm.func")
class Func(Op):
    """A function, or a declaration if the region is empty."""

    sym_name = Property(StringAttr)
    function_type = Property(FunctionType)

    @property
    def body(self) -> Region:
        return self.regions[0]


def linkage(kind: str) -> dict[str, Attribute]:
    return {"linkage": FlagsAttr("llvm.linkage", (kind,))}


def constant(b: Builder, value: float, type_: Type = i64) -> Value:
    scalar = arith.number(value, element_of(type_))
    attribute = DenseElementsAttr((scalar,), type_) if isinstance(type_, VectorType) else scalar
    return b.value(Constant, (), type_, {"value": attribute})


def compare(b: Builder, predicate: str, lhs: Value, rhs: Value) -> Value:
    attributes = {"predicate": IntegerAttr(arith.INT_PREDICATES.index(predicate), i64)}
    return b.value(ICmp, (lhs, rhs), shaped_like(lhs.type, i1), attributes)


def select(b: Builder, condition: Value, if_true: Value, if_false: Value) -> Value:
    return b.value(Select, (condition, if_true, if_false), if_true.type)


def offset(b: Builder, pointer: Value, count: Value, element: Type) -> Value:
    """`pointer` moved by `count` elements. A vector of counts gives a vector of pointers."""
    attributes = {"elem_type": element, "rawConstantIndices": DenseArrayAttr(i32, (DYNAMIC,))}
    return b.value(GetElementPtr, (pointer, count), shaped_like(count.type, ptr), attributes)


def load(b: Builder, address: Value, type_: Type, alignment: int) -> Value:
    return b.value(Load, (address,), type_, {"alignment": IntegerAttr(alignment, i64)})


def store(b: Builder, value: Value, address: Value, alignment: int) -> None:
    b.create(Store, (value, address), (), {"alignment": IntegerAttr(alignment, i64)})


def _call_attributes(count: int) -> dict[str, Attribute]:
    return {"operandSegmentSizes": DenseArrayAttr(i32, (count, 0)), "op_bundle_sizes": DenseArrayAttr(i32, ())}


def call(b: Builder, name: str, arguments: Sequence[Value], result: Type = void) -> Call:
    attributes = {"callee": SymbolRefAttr(name), **_call_attributes(len(arguments))}
    return b.create(Call, arguments, () if result is void else (result,), attributes)


def intrinsic(b: Builder, name: str, arguments: Sequence[Value], result: Type = void) -> CallIntrinsic:
    attributes = {"intrin": StringAttr(f"llvm.{name}"), **_call_attributes(len(arguments))}
    return b.create(CallIntrinsic, arguments, () if result is void else (result,), attributes)


def field(b: Builder, struct: Value, position: int) -> Value:
    assert isinstance(struct.type, StructType)
    attributes = {"position": DenseArrayAttr(i64, (position,))}
    return b.value(ExtractValue, (struct,), struct.type.fields[position], attributes)


def pack(b: Builder, values: Sequence[Value]) -> Value:
    """A struct of the values."""
    struct = b.value(Poison, (), StructType(tuple(value.type for value in values)))
    for position, value in enumerate(values):
        struct = b.value(InsertValue, (struct, value), None, {"position": DenseArrayAttr(i64, (position,))})
    return struct


def shuffle(b: Builder, first: Value, second: Value, lanes: Sequence[int]) -> Value:
    type_ = VectorType((len(lanes),), element_of(first.type))
    return b.value(ShuffleVector, (first, second), type_, {"mask": DenseArrayAttr(i32, tuple(lanes))})
