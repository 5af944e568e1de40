"""Functions that build the common llvm ops."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith
from looptree.dialects.llvm.control import (
    Call,
    CallIntrinsic,
)
from looptree.dialects.llvm.memory import (
    DYNAMIC,
    Alloca,
    GetElementPtr,
    Load,
    Store,
)
from looptree.dialects.llvm.types import StructType, ptr, void
from looptree.dialects.llvm.values import (
    Constant,
    ExtractValue,
    ICmp,
    InsertValue,
    Poison,
    Select,
    ShuffleVector,
)
from looptree.ir import (
    Attribute,
    Builder,
    DenseArrayAttr,
    DenseElementsAttr,
    FlagsAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    Type,
    UnitAttr,
    Value,
    VectorType,
    i1,
    i32,
    i64,
)
from looptree.ir.fields import SEGMENTS
from looptree.ir.types import element_of, shaped_like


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


def load(b: Builder, address: Value, type_: Type, alignment: int, *, is_volatile: bool = False) -> Value:
    volatile = {"volatile_": UnitAttr()} if is_volatile else {}
    return b.value(Load, (address,), type_, {"alignment": IntegerAttr(alignment, i64), **volatile})


def stack_slot(b: Builder, type_: Type) -> Value:
    """Aligned to 16 bytes."""
    return b.value(Alloca, (constant(b, 1),), ptr, {"elem_type": type_, "alignment": IntegerAttr(16, i64)})


def store(b: Builder, value: Value, address: Value, alignment: int) -> None:
    b.create(Store, (value, address), (), {"alignment": IntegerAttr(alignment, i64)})


def _call_attributes(count: int) -> dict[str, Attribute]:
    return {SEGMENTS: DenseArrayAttr(i32, (count, 0)), "op_bundle_sizes": DenseArrayAttr(i32, ())}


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
