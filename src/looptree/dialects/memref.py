"""Buffers."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith
from looptree.ir import Builder, DenseArrayAttr, Effects, MemRefType, Op, Operand, Operands, Value, i32, index, op
from looptree.ir.types import element_of


class Allocation(Op):
    """The operands are the sizes that the type leaves open."""

    effects = Effects.ALLOCATE


@op("memref.alloc")
class Alloc(Allocation): ...


@op("memref.alloca")
class Alloca(Allocation): ...


@op("memref.dealloc")
class Dealloc(Op):
    effects = Effects.FREE
    memref = Operand(0)


@op("memref.load")
class Load(Op):
    effects = Effects.READ
    memref = Operand(0)
    indices = Operands(1)


@op("memref.store")
class Store(Op):
    effects = Effects.WRITE
    value = Operand(0)
    memref = Operand(1)
    indices = Operands(2)

    def verify(self) -> str | None:
        return None if self.value.type is element_of(self.memref.type) else "must store the element type"


@op("memref.dim")
class Dim(Op):
    effects = Effects.NONE
    memref = Operand(0)
    axis = Operand(1)


@op("memref.cast")
class Cast(Op):
    effects = Effects.NONE
    source = Operand(0)


def type_of(memref: Value) -> MemRefType:
    assert isinstance(memref.type, MemRefType)
    return memref.type


def allocate(b: Builder, type_: MemRefType, sizes: Sequence[Value], kind: type[Allocation] = Alloc) -> Value:
    return b.value(kind, sizes, type_, {"operandSegmentSizes": DenseArrayAttr(i32, (len(sizes), 0))})


def load(b: Builder, memref: Value, indices: Sequence[Value]) -> Value:
    return b.value(Load, (memref, *indices), element_of(memref.type))


def dim(b: Builder, memref: Value, axis: int) -> Value:
    return b.value(Dim, (memref, arith.constant(b, axis, index)), index)
