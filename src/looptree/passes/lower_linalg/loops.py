"""Loops over every element of a memref, and over every point of a `linalg.generic`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.dialects import arith, linalg, lt, memref
from looptree.ir import Builder, MemRefType, Rewriter, Type, Value, index
from looptree.ir.affine_maps import AffineDim
from looptree.passes.expanding import inline, nest
from looptree.passes.lower_affine import expand

_rewriter = Rewriter()


def size_of(b: Builder, array: Value, axis: int) -> Value:
    """Looks through allocations, so that the optimizer sees which sizes are the same."""
    shape = memref.type_of(array).shape
    if (size := shape[axis]) is not None:
        return arith.constant(b, size, index)
    if isinstance(array.owner, memref.Allocation):
        return array.owner.operands[shape[:axis].count(None)]
    return memref.dim(b, array, axis)


def sizes_of(b: Builder, array: Value) -> list[Value]:
    return [size_of(b, array, axis) for axis in range(memref.type_of(array).rank)]


def allocate_like(b: Builder, type_: Type, sizes: Sequence[Value]) -> Value:
    assert isinstance(type_, MemRefType)
    return memref.allocate(b, type_, [size for size, fixed in zip(sizes, type_.shape, strict=True) if fixed is None])


def for_each(b: Builder, sizes: Sequence[Value], body: Callable[[Sequence[Value]], object]) -> None:
    """Build a perfect nest. `body` is given the counters. A size of one needs no loop."""
    zero, one = arith.constant(b, 0, index), arith.constant(b, 1, index)

    def innermost(counters: Sequence[Value], _: object) -> Sequence[Value]:
        at = [zero] * len(sizes)
        for axis, counter in zip(axes, counters, strict=True):
            at[axis], counter.hint = counter, "ijklmn"[axis % 6]
        body(at)
        return ()

    axes = [axis for axis, size in enumerate(sizes) if arith.constant_of(size) != 1]
    nest(b, [(zero, sizes[axis], one) for axis in axes], (), innermost)


def fill(b: Builder, array: Value, element: Callable[[Sequence[Value]], Value]) -> Value:
    for_each(b, sizes_of(b, array), lambda at: b.create(memref.Store, (element(at), array, *at)))
    return array


def fill_with(b: Builder, array: Value, value: Value) -> Value:
    return fill(b, array, lambda _: value)


def lower_generic(op: linalg.Generic, check_shapes: bool) -> None:
    """Replace an op on memrefs by loops, in the order of its iterators. Its results become its outputs."""
    b, block = Builder(op), op.body
    accesses = list(zip(op.operands, op.maps, strict=True))

    def body(counters: Sequence[Value]) -> None:
        cells = [[expand(b, result, counters) for result in map_.results] for _, map_ in accesses]
        for inner in block.ops:
            if isinstance(inner, linalg.Index):
                _rewriter.replace(inner, [counters[inner.dim.value]])
        elements = [
            memref.load(b, operand, cell) if argument.is_used and isinstance(operand.type, MemRefType) else operand
            for argument, operand, cell in zip(block.arguments, op.operands, cells, strict=True)
        ]
        yielded = inline(b, block, elements).operands
        for value, output, cell in zip(yielded, op.outputs, cells[len(op.inputs) :], strict=True):
            b.create(memref.Store, (value, output, *cell))

    extents = _extents(b, op, check_shapes)
    for_each(b, extents, body)
    _rewriter.replace(op, op.outputs[: len(op.results)])


def _extents(b: Builder, op: linalg.Generic, check_shapes: bool) -> list[Value]:
    """Each loop's size: that of the first axis that it alone indexes."""
    axes = [
        (result, operand, axis)
        for operand, map_ in zip(op.operands, op.maps, strict=True)
        if isinstance(operand.type, MemRefType)
        for axis, result in enumerate(map_.results)
    ]
    extents: dict[int, Value] = {}
    for result, operand, axis in axes:
        if not isinstance(result, AffineDim) or (result.position in extents and not check_shapes):
            continue
        size = size_of(b, operand, axis)
        first = extents.setdefault(result.position, size)
        if first is not size and (
            arith.constant_of(size) is None or arith.constant_of(size) != arith.constant_of(first)
        ):
            message = "the operands of a linalg op disagree on a size: {0} and {1}"
            agree = arith.compare(b, "eq", first, size)
            lt.require(b, agree, first, ValueError, message, (first, size))
    return [extents[loop] for loop in range(len(op.iterators))]
