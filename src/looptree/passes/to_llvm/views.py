"""Patterns for the ops that describe a memref, or make another view of its memory."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from looptree.convert import Declined, Operands, Patterns, flat
from looptree.dialects import llvm, lt, memref
from looptree.ir import ArrayAttr, Attribute, MemRefType, Op, StridedLayout, Value, VectorType, i1, i8, i64
from looptree.ir.affine_maps import AffineDim, AffineMap
from looptree.passes.to_llvm import foreign
from looptree.passes.to_llvm.arithmetic import known_integer
from looptree.passes.to_llvm.lowering import Lowering, integers_in
from looptree.passes.to_llvm.memory import Descriptor, dense_strides, sizes_of

patterns = Patterns()


def _is_ranked(value: Value) -> bool:
    return isinstance(value.type, MemRefType)


def _source(b: Lowering, op: Op, operands: Operands) -> Descriptor:
    return Descriptor(b, op.operands[0], operands[0])


def _pointer(b: Lowering, op: Op, operands: Operands) -> Value:
    if _is_ranked(op.operands[0]):
        return operands[0][0]
    return llvm.load(b, llvm.offset(b, operands[0][1], b.constant(1), llvm.ptr), llvm.ptr, 8)


def _product(b: Lowering, values: Sequence[Value]) -> Value:
    return reduce(lambda x, y: b.value(llvm.Mul, (x, y)), values) if values else b.constant(1)


@patterns.on(memref.Dim)
def _dimension(b: Lowering, op: memref.Dim, operands: Operands) -> None:
    (axis,) = operands[1]
    if not _is_ranked(op.operands[0]):
        sizes = llvm.offset(b, operands[0][1], b.constant(3), i64)
        b.replace(op, [llvm.load(b, llvm.offset(b, sizes, axis, i64), i64, 8)])
        return
    size, *others = _source(b, op, operands).sizes or [b.constant(0)]
    if (known := known_integer(axis)) is not None and 0 <= known <= len(others):
        b.replace(op, [[size, *others][known]])
        return
    for number, other in enumerate(others, 1):
        size = llvm.select(b, llvm.compare(b, "eq", axis, b.constant(number)), other, size)
    b.replace(op, [size])


@patterns.on("memref.rank")
def _rank(b: Lowering, op: Op, operands: Operands) -> None:
    (array,) = op.operands
    b.replace(op, [b.constant(memref.type_of(array).rank) if _is_ranked(array) else operands[0][0]])


@patterns.on(memref.Cast, lt.Retype, "memref.assume_alignment", "memref.memory_space_cast")
def _cast(b: Lowering, op: Op, operands: Operands) -> None:
    (source,), values = op.operands, operands[0]
    if _is_ranked(source) and not _is_ranked(op.result):
        descriptor = foreign.in_memory(
            b, foreign.as_struct(b, source.type, values), memref.may_outlive_iteration(op.result)
        )
        values = b.constant(memref.type_of(source).rank), descriptor
    elif _is_ranked(op.result) and not _is_ranked(source):
        struct = llvm.load(b, values[1], foreign.struct_type(op.result.type), 8)
        values = tuple(foreign.from_struct(b, op.result.type, struct))
    b.replace_with_multiple(op, [values])


def _offsets_sizes_strides(b: Lowering, op: Op, operands: Operands) -> list[list[Value]]:
    dynamic = iter(flat(operands[1:]))
    return [b.mixed(op.attributes[f"static_{name}"], dynamic) for name in ("offsets", "sizes", "strides")]


@patterns.on("memref.reinterpret_cast")
def _reinterpret(b: Lowering, op: Op, operands: Operands) -> None:
    offsets, sizes, strides = _offsets_sizes_strides(b, op, operands)
    b.replace_with_multiple(op, [[_pointer(b, op, operands), *offsets, *sizes, *strides]])


@patterns.on("memref.subview")
def _subview(b: Lowering, op: Op, operands: Operands) -> None:
    source = _source(b, op, operands)
    offsets, sizes, steps = _offsets_sizes_strides(b, op, operands)
    offset = source.offset
    for start, stride in zip(offsets, source.strides, strict=True):
        offset = b.value(llvm.Add, (offset, b.value(llvm.Mul, (start, stride))))
    kept = _kept_axes(op)
    strides = [b.value(llvm.Mul, (source.strides[axis], steps[axis])) for axis in kept]
    if isinstance(layout := memref.type_of(op.result).layout, StridedLayout):
        strides = [
            found if known is None else b.constant(known) for known, found in zip(layout.strides, strides, strict=True)
        ]
    b.replace_with_multiple(op, [[source.pointer, offset, *(sizes[axis] for axis in kept), *strides]])


def _kept_axes(op: Op) -> list[int]:
    """A subview may drop axes of size 1. Which of several it drops changes no address."""
    shape, kept = memref.type_of(op.result).shape, list[int]()
    for axis, size in enumerate(integers_in(op.attributes["static_sizes"])):
        if len(kept) < len(shape) and (size != 1 or shape[len(kept)] == 1):
            kept.append(axis)
    return kept


@patterns.on("memref.view")
def _view(b: Lowering, op: Op, operands: Operands) -> None:
    pointer = llvm.offset(b, _source(b, op, operands).start(), operands[1][0], i8)
    sizes = sizes_of(b, memref.type_of(op.result), flat(operands[2:]))
    b.replace_with_multiple(op, [[pointer, b.constant(0), *sizes, *dense_strides(b, sizes)[1:]]])


@patterns.on("vector.type_cast")
def _as_one_vector(b: Lowering, op: Op, operands: Operands) -> None:
    source = memref.type_of(op.operands[0])
    if (
        source.layout
        or isinstance(source.element, VectorType)
        or source.element is i1
        or memref.type_of(op.result).rank
    ):
        raise Declined("only a whole dense memref of numbers can be viewed as a vector")
    b.replace_with_multiple(op, [[_source(b, op, operands).start(), b.constant(0)]])


@patterns.on("memref.reshape")
def _reshape(b: Lowering, op: Op, operands: Operands) -> None:
    if not _is_ranked(op.result):
        raise Declined("the result must be ranked")
    shape = Descriptor(b, op.operands[1], operands[1])
    addresses = (shape.address([b.constant(axis)]) for axis in range(memref.type_of(op.result).rank))
    sizes = [b.resize(llvm.load(b, address, shape.element, shape.alignment), i64) for address in addresses]
    b.replace_with_multiple(op, [[_pointer(b, op, operands), b.constant(0), *sizes, *dense_strides(b, sizes)[1:]]])


def _groups(op: Op) -> list[tuple[int, ...]]:
    reassociation = op.attributes["reassociation"]
    assert isinstance(reassociation, ArrayAttr)
    return [integers_in(group) for group in reassociation.elements]


@patterns.on("memref.collapse_shape")
def _collapse(b: Lowering, op: Op, operands: Operands) -> None:
    source, sizes, strides = _source(b, op, operands), [], []
    for group in _groups(op):
        sizes.append(_product(b, [source.sizes[axis] for axis in group]))
        # The stride is that of the innermost axis which is longer than 1.
        stride = source.strides[group[0]]
        for axis in group[1:]:
            stride = llvm.select(
                b, llvm.compare(b, "eq", source.sizes[axis], b.constant(1)), stride, source.strides[axis]
            )
        strides.append(stride)
    b.replace_with_multiple(op, [[source.pointer, source.offset, *sizes, *strides]])


@patterns.on("memref.expand_shape")
def _expand(b: Lowering, op: Op, operands: Operands) -> None:
    source = _source(b, op, operands)
    sizes = b.mixed(op.attributes["static_output_shape"], iter(flat(operands[1:])))
    strides = [b.constant(1)] * len(sizes)
    for group, stride in zip(_groups(op), source.strides, strict=True):
        for position, axis in enumerate(group, 1):
            strides[axis] = _product(b, [stride, *(sizes[inner] for inner in group[position:])])
    b.replace_with_multiple(op, [[source.pointer, source.offset, *sizes, *strides]])


@patterns.on("memref.transpose")
def _transpose(b: Lowering, op: Op, operands: Operands) -> None:
    source, order = _source(b, op, operands), projected_axes(op.attributes["permutation"])
    permuted = [values[axis or 0] for values in (source.sizes, source.strides) for axis in order]
    b.replace_with_multiple(op, [[source.pointer, source.offset, *permuted]])


@patterns.on("memref.extract_strided_metadata")
def _metadata(b: Lowering, op: Op, operands: Operands) -> None:
    pointer, *numbers = operands[0]
    b.replace_with_multiple(op, [(pointer, b.constant(0)), *((number,) for number in numbers)])


@patterns.on("memref.extract_aligned_pointer_as_index")
def _address(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [b.value(llvm.PtrToInt, (_pointer(b, op, operands),), i64)])


def projected_axes(permutation: Attribute) -> list[int | None]:
    """The dimension that each result of a map is, or `None` for a constant."""
    assert isinstance(permutation, AffineMap)
    return [result.position if isinstance(result, AffineDim) else None for result in permutation.results]
