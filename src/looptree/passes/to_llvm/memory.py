"""Patterns for memrefs: allocation, addresses, and the guard's overlap tests."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from math import prod

from looptree.convert import Operands
from looptree.diagnostics import error
from looptree.dialects import llvm, lt, memref, vector
from looptree.ir import Op, StridedLayout, StringAttr, Value, i1, i8, i32, i64
from looptree.ir.types import byte_width
from looptree.passes.to_llvm.lowering import Lowering, Patterns, flat, llvm_types

patterns = Patterns()

_ALIGNMENT = 64


class Descriptor:
    """A converted memref. What its type fixes is used in place of the run-time values."""

    def __init__(self, b: Lowering, original: Value, values: Sequence[Value]) -> None:
        self._b = b
        self._type = type_ = memref.type_of(original)
        self.pointer, self._offset = values[:2]
        self.sizes = values[2 : 2 + type_.rank]
        self._strides = values[2 + type_.rank :]
        self.element = llvm_types(type_.element)[0]
        in_bytes = isinstance(type_.layout, lt.ByteStrides)
        self._unit = i8 if in_bytes else self.element
        self.alignment = byte_width(self._unit)

    def _fixed_stride(self, axis: int) -> int | None:
        layout, inner = self._type.layout, self._type.shape[axis + 1 :]
        if layout is None:
            return None if None in inner else prod(size or 0 for size in inner)
        return layout.strides[axis] if isinstance(layout, StridedLayout) else None

    def _start(self) -> Value:
        layout = self._type.layout
        if layout is None or (isinstance(layout, StridedLayout) and layout.offset == 0):
            return self.pointer
        return self._advance(self.pointer, self._offset)

    def _advance(self, pointer: Value, count: Value) -> Value:
        b = self._b
        count = b.splat(count, vector.lanes_of(pointer))
        return b.once((pointer, count), lambda: llvm.offset(b, pointer, count, self._unit))

    def _scaled(self, position: Value, axis: int) -> Value:
        b, fixed = self._b, self._fixed_stride(axis)
        if fixed == 1:
            return position
        stride = b.splat(self._strides[axis] if fixed is None else b.constant(fixed), vector.lanes_of(position))
        return b.once(("times", position, stride), lambda: b.value(llvm.Mul, (position, stride)))

    def address(self, indices: Sequence[Value]) -> Value:
        """The address of an element, or a vector of them if any subscript is a vector."""
        pointer = self._start()
        for axis, position in enumerate(indices):
            pointer = self._advance(pointer, self._scaled(position, axis))
        return pointer

    def byte_strides(self) -> list[Value]:
        unit = self._b.constant(byte_width(self._unit))
        return [self._scaled(unit, axis) for axis in range(self._type.rank)]

    def byte_range(self) -> tuple[Value, Value]:
        """The lowest address in use, and the one after the highest."""
        b = self._b
        low = b.value(llvm.PtrToInt, (self._start(),), i64)
        high = b.value(llvm.Add, (low, b.constant(byte_width(self.element))))
        for size, stride in zip(self.sizes, self.byte_strides(), strict=True):
            reach = b.value(llvm.Mul, (b.value(llvm.Sub, (size, b.constant(1))), stride))
            low = b.value(llvm.Add, (low, llvm.intrinsic(b, "smin", (reach, b.constant(0)), i64).result))
            high = b.value(llvm.Add, (high, llvm.intrinsic(b, "smax", (reach, b.constant(0)), i64).result))
        return low, high


@patterns.on(memref.Allocation)
def _allocate(b: Lowering, op: memref.Allocation, operands: Operands) -> None:
    type_ = memref.type_of(op.result)
    given = iter(flat(operands))
    sizes = [next(given) if size is None else b.constant(size) for size in type_.shape]
    strides = [b.constant(1)]
    for size in reversed(sizes):
        strides.insert(0, _saturating_product(b, strides[0], size))
    if isinstance(op, memref.Alloca):
        if operands:
            raise error("`memref.alloca` needs a static shape", op.span, help="use `memref.alloc`")
        pointer = b.stack_slot(llvm_types(type_.element)[0], prod(size or 0 for size in type_.shape), _ALIGNMENT)
    else:
        pointer = _heap_memory(b, _saturating_product(b, strides[0], b.constant(byte_width(type_.element))))
    b.replace_with_multiple(op, [[pointer, b.constant(0), *sizes, *strides[1:]]])


def _saturating_product(b: Lowering, lhs: Value, rhs: Value) -> Value:
    """A size that overflows must make the allocation fail, not wrap to a small one."""
    return llvm.intrinsic(b, "umul.fix.sat", (lhs, rhs, b.constant(0, i32)), i64).result


def _heap_memory(b: Lowering, size: Value) -> Value:
    if b.record is None:
        return b.call("malloc", (size,), llvm.ptr).result
    pointer = b.call("looptree_allocate", (b.record, size), llvm.ptr).result
    succeeded = llvm.compare(b, "ne", pointer, b.value(llvm.Zero, (), llvm.ptr))
    b.check(succeeded, StringAttr("MemoryError:cannot allocate an array of this size"))
    return pointer


@patterns.on(memref.Dealloc)
def _free(b: Lowering, op: Op, operands: Operands) -> None:
    if b.record is None:
        b.call("free", operands[0][:1])
    else:
        b.call("looptree_free", (b.record, operands[0][0]))
    b.erase(op)


@patterns.on(memref.Load, vector.Load)
def _load(b: Lowering, op: Op, operands: Operands) -> None:
    array = Descriptor(b, op.operands[0], operands[0])
    type_ = llvm_types(op.result.type)[0]
    b.replace(op, [llvm.load(b, array.address(flat(operands[1:])), type_, array.alignment)])


@patterns.on(memref.Store, vector.Store)
def _store(b: Lowering, op: Op, operands: Operands) -> None:
    array = Descriptor(b, op.operands[1], operands[1])
    llvm.store(b, operands[0][0], array.address(flat(operands[2:])), array.alignment)
    b.erase(op)


@patterns.on(memref.Dim)
def _dimension(b: Lowering, op: memref.Dim, operands: Operands) -> None:
    size, *others = Descriptor(b, op.memref, operands[0]).sizes
    for axis, other in enumerate(others, 1):
        size = llvm.select(b, llvm.compare(b, "eq", operands[1][0], b.constant(axis)), other, size)
    b.replace(op, [size])


@patterns.on(memref.Cast)
def _cast(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace_with_multiple(op, operands)


@patterns.on(lt.Disjoint)
def _disjoint(b: Lowering, op: Op, operands: Operands) -> None:
    (low, high), (other_low, other_high) = (
        Descriptor(b, original, values).byte_range() for original, values in zip(op.operands, operands, strict=True)
    )
    b.replace(
        op, [b.value(llvm.Or, (llvm.compare(b, "ule", high, other_low), llvm.compare(b, "ule", other_high, low)))]
    )


@patterns.on(lt.Injective)
def _injective(b: Lowering, op: Op, operands: Operands) -> None:
    """Each axis must step over all that the axes with smaller strides reach."""
    array = Descriptor(b, op.operands[0], operands[0])
    one = b.constant(1)
    strides = [llvm.intrinsic(b, "abs", (s, b.constant(0, i1)), i64).result for s in array.byte_strides()]
    reaches = [b.value(llvm.Mul, (b.value(llvm.Sub, (n, one)), s)) for n, s in zip(array.sizes, strides, strict=True)]
    needed = [b.constant(byte_width(array.element))] * len(strides)
    for first, second in combinations(range(len(strides)), 2):
        for outer, inner, predicate in ((first, second, "uge"), (second, first, "ugt")):
            is_inside = llvm.compare(b, predicate, strides[outer], strides[inner])
            needed[outer] = b.value(llvm.Add, (needed[outer], llvm.select(b, is_inside, reaches[inner], b.constant(0))))
    tests = [
        b.value(llvm.Or, (llvm.compare(b, "sle", size, one), llvm.compare(b, "uge", stride, need)))
        for size, stride, need in zip(array.sizes, strides, needed, strict=True)
    ]
    b.replace(op, [reduce(lambda x, y: b.value(llvm.And, (x, y)), tests, b.constant(1, i1))])
