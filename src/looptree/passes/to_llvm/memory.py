"""Patterns for memrefs: allocation, addresses, and the guard's overlap tests."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from math import prod

from looptree.convert import Declined, Operands, Patterns, flat
from looptree.diagnostics import error
from looptree.dialects import arith, llvm, lt, memref, vector
from looptree.ir import (
    Attribute,
    DenseElementsAttr,
    IntegerAttr,
    MemRefType,
    Op,
    Region,
    StridedLayout,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    UnitAttr,
    Value,
    VectorType,
    i1,
    i8,
    i32,
    i64,
)
from looptree.ir.declare import schemas
from looptree.passes.to_llvm.arithmetic import known_integer, retyped
from looptree.passes.to_llvm.foreign import unpacked
from looptree.passes.to_llvm.lowering import Lowering
from looptree.passes.to_llvm.types import alignment_of, llvm_types, packed, size_of

patterns = Patterns()

_ALIGNMENT = 64
_ATOMICS = {"assign": "xchg", "addi": "add", "andi": "_and", "ori": "_or", "xori": "_xor", "addf": "fadd"}
_ATOMICS |= {"maxs": "max", "mins": "min", "maxu": "umax", "minu": "umin", "maxnumf": "fmax", "minnumf": "fmin"}


class Descriptor:
    """A converted memref. What its type fixes is used in place of the run-time values."""

    def __init__(self, b: Lowering, original: Value, values: Sequence[Value]) -> None:
        self._b = b
        self._type = type_ = memref.type_of(original)
        if not isinstance(type_.layout, StridedLayout | lt.ByteStrides | None):
            raise error(f"the layout of `{type_}` cannot be lowered", b.span, help="write it as `strided<[...]>`")
        self.pointer, self.offset = values[:2]
        self.sizes = values[2 : 2 + type_.rank]
        self.strides = values[2 + type_.rank :]
        self.element = packed(llvm_types(type_.element))
        in_bytes = isinstance(type_.layout, lt.ByteStrides)
        self._unit = i8 if in_bytes else self.element
        self.alignment = alignment_of(self._unit)

    def _fixed_stride(self, axis: int) -> int | None:
        layout, inner = self._type.layout, self._type.shape[axis + 1 :]
        if layout is None:
            return None if None in inner else prod(size or 0 for size in inner)
        return layout.strides[axis] if isinstance(layout, StridedLayout) else None

    def start(self) -> Value:
        layout = self._type.layout
        if layout is None or (isinstance(layout, StridedLayout) and layout.offset == 0):
            return self.pointer
        return self._advance(self.pointer, self.offset)

    def _advance(self, pointer: Value, count: Value) -> Value:
        b = self._b
        count = b.splat(count, vector.lanes_of(pointer))
        return b.once((pointer, count, self._unit), lambda: llvm.offset(b, pointer, count, self._unit))

    def _scaled(self, position: Value, axis: int) -> Value:
        b, fixed = self._b, self._fixed_stride(axis)
        if fixed == 1:
            return position
        stride = self.strides[axis] if fixed is None else b.constant(fixed)
        if fixed is None and self._type.layout is None and axis == self._type.rank - 2:
            stride = self.sizes[-1]  # They are equal, and checks keep the size in a register anyway.
        stride = b.splat(stride, vector.lanes_of(position))
        return b.once(("times", position, stride), lambda: b.value(llvm.Mul, (position, stride)))

    def address(self, indices: Sequence[Value]) -> Value:
        """The address of an element, or a vector of them if any subscript is a vector."""
        pointer = self.start()
        for axis, position in enumerate(indices):
            pointer = self._advance(pointer, self._scaled(position, axis))
        return pointer

    def byte_strides(self) -> list[Value]:
        unit = self._b.constant(size_of(self._unit))
        return [self._scaled(unit, axis) for axis in range(self._type.rank)]

    def byte_range(self) -> tuple[Value, Value]:
        """The lowest address in use, and the one after the highest."""
        b = self._b
        low = b.value(llvm.PtrToInt, (self.start(),), i64)
        high = b.value(llvm.Add, (low, b.constant(size_of(self.element))))
        for size, stride in zip(self.sizes, self.byte_strides(), strict=True):
            reach = b.value(llvm.Mul, (b.value(llvm.Sub, (size, b.constant(1))), stride))
            low = b.value(llvm.Add, (low, llvm.intrinsic(b, "smin", (reach, b.constant(0)), i64).result))
            high = b.value(llvm.Add, (high, llvm.intrinsic(b, "smax", (reach, b.constant(0)), i64).result))
        return low, high


def dense_strides(b: Lowering, sizes: Sequence[Value]) -> list[Value]:
    """The number of elements, and then the stride of each axis."""
    strides = [b.constant(1)]
    for size in reversed(sizes):
        strides.insert(0, _saturating_product(b, strides[0], size))
    return strides


def sizes_of(b: Lowering, type_: MemRefType, dynamic: Sequence[Value]) -> list[Value]:
    given = iter(dynamic)
    return [next(given) if size is None else b.constant(size) for size in type_.shape]


def _asked_alignment(op: Op) -> int:
    alignment = op.attributes.get("alignment")
    return alignment.value if isinstance(alignment, IntegerAttr) else 1


@patterns.on(memref.Allocation)
def _allocate(b: Lowering, op: memref.Allocation, operands: Operands) -> None:
    type_ = memref.type_of(op.result)
    layout = type_.layout
    fixed = (
        [n for n in (layout.offset, *layout.strides) if n is not None and n >= 0]
        if isinstance(layout, StridedLayout)
        else []
    )
    if layout is not None and len(fixed) != 1 + type_.rank:
        raise Declined("only a memref whose layout is fixed can be allocated; take a view of one")
    element, alignment = packed(llvm_types(type_.element)), _asked_alignment(op)
    sizes = sizes_of(b, type_, flat(operands))
    count, *strides = dense_strides(b, sizes)
    offset = b.constant(0)
    if fixed:
        offset, *strides = map(b.constant, fixed)
        count = b.constant(fixed[0] + 1)
        for size, stride in zip(sizes, strides, strict=True):
            count = b.intrinsic("uadd.sat", (count, _saturating_product(b, size, stride)))
    if not isinstance(op, memref.Alloca):
        size = _saturating_product(b, count, b.constant(size_of(element)))
        pointer = _heap_memory(b, size, alignment, is_optional=lt.OPTIONAL in op.attributes)
    elif operands or fixed or memref.may_outlive_iteration(op.result):
        attributes = {"elem_type": element, "alignment": IntegerAttr(max(alignment, 16), i64)}
        pointer = b.value(llvm.Alloca, (count,), llvm.ptr, attributes)
    else:
        pointer = b.stack_slot(element, prod(size or 0 for size in type_.shape), max(alignment, _ALIGNMENT))
    b.replace_with_multiple(op, [[pointer, offset, *sizes, *strides]])


@patterns.on("memref.realloc")
def _reallocate(b: Lowering, op: Op, operands: Operands) -> None:
    old = Descriptor(b, op.operands[0], operands[0])
    (size,), unit = sizes_of(b, memref.type_of(op.result), flat(operands[1:])), b.constant(size_of(old.element))
    pointer = _heap_memory(b, _saturating_product(b, size, unit), _asked_alignment(op))
    _move(b, pointer, old.start(), b.value(llvm.Mul, (b.intrinsic("umin", (size, old.sizes[0])), unit)))
    _release(b, old.pointer)
    b.replace_with_multiple(op, [[pointer, b.constant(0), size, b.constant(1)]])


@patterns.on("memref.copy")
def _copy(b: Lowering, op: Op, operands: Operands) -> None:
    if not all(isinstance(value.type, MemRefType) and value.type.layout is None for value in op.operands):
        raise Declined("an unranked memref cannot be copied; cast it to a ranked one first")
    source, destination = (Descriptor(b, *pair) for pair in zip(op.operands, operands, strict=True))
    size = reduce(lambda x, y: b.value(llvm.Mul, (x, y)), source.sizes, b.constant(size_of(source.element)))
    _move(b, destination.pointer, source.pointer, size)
    b.erase(op)


def _move(b: Lowering, destination: Value, source: Value, size: Value) -> None:
    llvm.intrinsic(b, "memmove", (destination, source, size, b.constant(0, i1)))


@patterns.on("memref.global")
def _global(b: Lowering, op: Op, operands: Operands) -> None:
    type_, initial = op.attributes["type"], op.attributes.get("initial_value")
    assert isinstance(type_, MemRefType)
    element, count = packed(llvm_types(type_.element)), prod(size or 0 for size in type_.shape)
    is_private = initial is not None and op.attributes.get("sym_visibility") is StringAttr("private")
    attributes: dict[str, Attribute] = {
        name: op.attributes[name] for name in ("sym_name", "constant", "alignment") if name in op.attributes
    }
    attributes |= llvm.linkage("private" if is_private else "external")
    if isinstance(element, llvm.StructType | VectorType) and initial is not None:
        raise Declined("only a global of integers or floats can be defined")
    if isinstance(initial, DenseElementsAttr):
        attributes["value"] = retyped(initial, TensorType((count,), element), element)
    elif isinstance(initial, UnitAttr):
        attributes["value"] = DenseElementsAttr((arith.number(0, element),), TensorType((count,), element))
    elif initial is not None:
        raise Declined("its initial value must be written as `dense<...>`")
    b.create(llvm.Global, (), (), attributes | {"global_type": llvm.ArrayType(count, element)}, [Region()])
    b.erase(op)


@patterns.on("memref.get_global")
def _global_address(b: Lowering, op: Op, operands: Operands) -> None:
    symbol, sizes = op.attributes["name"], sizes_of(b, memref.type_of(op.result), ())
    assert isinstance(symbol, SymbolRefAttr)
    b.replace_with_multiple(op, [[b.address_of(symbol.name), b.constant(0), *sizes, *dense_strides(b, sizes)[1:]]])


def _saturating_product(b: Lowering, lhs: Value, rhs: Value) -> Value:
    """A size that overflows must make the allocation fail, not wrap to a small one."""
    x, y = known_integer(lhs), known_integer(rhs)
    if x == 1 or y == 1:
        return rhs if x == 1 else lhs
    if x is not None and y is not None and min(x, y) >= 0 and x * y < 2**63:
        return b.constant(x * y)  # LLVM does not fold the intrinsic.
    return llvm.intrinsic(b, "umul.fix.sat", (lhs, rhs, b.constant(0, i32)), i64).result


def _heap_memory(b: Lowering, size: Value, alignment: int, *, is_optional: bool = False) -> Value:
    if b.record is None and alignment <= 16:
        return b.call("malloc", (size,), llvm.ptr).result
    if b.record is None:
        padded = b.intrinsic("uadd.sat", (size, b.constant(alignment - 1)))
        rounded = b.value(llvm.And, (padded, b.constant(-alignment)))
        return b.call("aligned_alloc", (b.constant(alignment), rounded), llvm.ptr).result
    pointer = b.call("looptree_allocate", (b.record, size, b.constant(max(alignment, 64))), llvm.ptr).result
    if not is_optional:
        b.check(_is_not_null(b, pointer), StringAttr("MemoryError:cannot allocate an array of this size"))
    return pointer


def _is_not_null(b: Lowering, pointer: Value) -> Value:
    return llvm.compare(b, "ne", pointer, b.value(llvm.Zero, (), llvm.ptr))


@patterns.on(lt.MemoryAt)
def _memory_at(b: Lowering, op: Op, operands: Operands) -> None:
    address, *layout = flat(operands)
    b.replace_with_multiple(op, [[b.value(llvm.IntToPtr, (address,), llvm.ptr), *layout]])


@patterns.on(lt.CallRuntime)
def _call_runtime(b: Lowering, op: lt.CallRuntime, operands: Operands) -> None:
    if b.record is None:
        raise Declined(f"only a function that is marked `{lt.FALLIBLE}` can call the runtime")
    b.replace(op, b.call(op.callee.name, (b.record, *(parts[0] for parts in operands)), i64).results)


@patterns.on(lt.Allocated)
def _allocated(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [_is_not_null(b, operands[0][0])])


def _release(b: Lowering, pointer: Value) -> None:
    if b.record is None:
        b.call("free", (pointer,))
    else:
        b.call("looptree_free", (b.record, pointer))


@patterns.on(memref.Dealloc)
def _free(b: Lowering, op: Op, operands: Operands) -> None:
    is_ranked = isinstance(op.operands[0].type, MemRefType)
    _release(b, operands[0][0] if is_ranked else llvm.load(b, operands[0][1], llvm.ptr, 8))
    b.erase(op)


@patterns.on(memref.Load)
def _load(b: Lowering, op: Op, operands: Operands) -> None:
    array = Descriptor(b, op.operands[0], operands[0])
    loaded = llvm.load(b, array.address(flat(operands[1:])), array.element, array.alignment)
    b.replace_with_multiple(op, [unpacked(b, [loaded], len(llvm_types(op.result.type)))])


@patterns.on(memref.Store)
def _store(b: Lowering, op: Op, operands: Operands) -> None:
    array, parts = Descriptor(b, op.operands[1], operands[1]), operands[0]
    value = llvm.pack(b, parts) if len(parts) > 1 else parts[0]
    llvm.store(b, value, array.address(flat(operands[2:])), array.alignment)
    b.erase(op)


@patterns.on(memref.AtomicRMW)
def _atomic(b: Lowering, op: memref.AtomicRMW, operands: Operands) -> None:
    kind = arith.ATOMIC_KINDS[op.kind.value]
    if kind not in _ATOMICS:
        raise Declined(f"LLVM has no atomic `{kind}`")
    address = Descriptor(b, op.memref, operands[1]).address(flat(operands[2:]))
    properties = schemas[llvm.AtomicRMW].properties
    words = {"bin_op": _ATOMICS[kind], "ordering": "acq_rel"}
    attributes = {name: IntegerAttr(properties[name].cases.index(word), i64) for name, word in words.items()}
    b.replace(op, [b.value(llvm.AtomicRMW, (address, *operands[0]), b.result_type(op), attributes)])


@patterns.on("memref.prefetch")
def _prefetch(b: Lowering, op: Op, operands: Operands) -> None:
    b.erase(op)  # It is only a hint.


@patterns.on(lt.Disjoint)
def _disjoint(b: Lowering, op: Op, operands: Operands) -> None:
    (low, high), (other_low, other_high) = (
        b.once(("range", original.type, *values), Descriptor(b, original, values).byte_range)
        for original, values in zip(op.operands, operands, strict=True)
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
    needed = [b.constant(size_of(array.element))] * len(strides)
    for first, second in combinations(range(len(strides)), 2):
        for outer, inner, predicate in ((first, second, "uge"), (second, first, "ugt")):
            is_inside = llvm.compare(b, predicate, strides[outer], strides[inner])
            needed[outer] = b.value(llvm.Add, (needed[outer], llvm.select(b, is_inside, reaches[inner], b.constant(0))))
    tests = [
        b.value(llvm.Or, (llvm.compare(b, "sle", size, one), llvm.compare(b, "uge", stride, need)))
        for size, stride, need in zip(array.sizes, strides, needed, strict=True)
    ]
    b.replace(op, [reduce(lambda x, y: b.value(llvm.And, (x, y)), tests, b.constant(1, i1))])
