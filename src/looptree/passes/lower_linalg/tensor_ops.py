"""What each op on tensors does to buffers. Its types are memrefs by now, and it owns the operands that it takes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from looptree.dialects import arith, bufferization, memref, scf, tensor, vector
from looptree.dialects.shapes import mixed_values
from looptree.ir import Block, Builder, MemRefType, Op, Value, i1, index
from looptree.ir.attributes import DYNAMIC
from looptree.ir.types import element_of
from looptree.passes.expanding import inline
from looptree.passes.lower_linalg.compound import pack, softmax, unpack
from looptree.passes.lower_linalg.loops import allocate_like, fill, fill_with, for_each, size_of, sizes_of


def copy(b: Builder, source: Value, target: Value) -> Value:
    return fill(b, target, lambda at: memref.load(b, source, at))


def _new(b: Builder, op: Op, sizes: Sequence[Value] = ()) -> Value:
    return memref.allocate(b, memref.type_of(op.result), sizes)


def elementwise(b: Builder, op: Op) -> Value:
    def element(at: Sequence[Value]) -> Value:
        operands = [memref.load(b, x, at) if isinstance(x.type, MemRefType) else x for x in op.operands]
        return b.value(type(op), operands, element_of(op.result.type), op.attributes)

    model = next(operand for operand in op.operands if isinstance(operand.type, MemRefType))
    return fill(b, allocate_like(b, op.result.type, sizes_of(b, model)), element)


def _dim(b: Builder, op: Op) -> Value:
    source, axis = op.operands[0], arith.constant_of(op.operands[1])
    if isinstance(axis, int) and 0 <= axis < memref.type_of(source).rank:
        return size_of(b, source, axis)
    return b.value(memref.Dim, op.operands, index)


def _insert(b: Builder, op: Op) -> Value:
    return b.create(memref.Store, op.operands).memref


def _from_elements(b: Builder, op: Op) -> Value:
    array = _new(b, op)
    for position, value in enumerate(op.operands):
        at: list[Value] = []
        for size in reversed(memref.type_of(array).shape):
            position, subscript = divmod(position, size or 1)
            at.insert(0, arith.constant(b, subscript, index))
        b.create(memref.Store, (value, array, *at))
    return array


def _inlined(b: Builder, body: Block, at: Sequence[Value]) -> Value:
    return inline(b, body, at).operands[0]


def _sums(b: Builder, first: Sequence[Value], second: Sequence[Value]) -> list[Value]:
    return [b.value(arith.AddI, pair) for pair in zip(first, second, strict=True)]


def _paste(b: Builder, part: Value, whole: Value, place: Callable[[Sequence[Value]], Sequence[Value]]) -> Value:
    for_each(b, sizes_of(b, part), lambda at: b.create(memref.Store, (memref.load(b, part, at), whole, *place(at))))
    return whole


def _pad(b: Builder, op: tensor.Pad) -> Value:
    low, high = mixed_values(b, op.static_low, op.low), mixed_values(b, op.static_high, op.high)
    ends = _sums(b, low, sizes_of(b, op.source))
    padding, pads = op.body.terminator.operands[0], [*map(arith.constant_of, low + high)]
    if op.body.first is op.body.last and padding.block is not op.body and all(n is not None and n >= 0 for n in pads):
        # Two plain nests are far easier to plan than one that tests each element.
        whole = fill_with(b, allocate_like(b, op.result.type, _sums(b, ends, high)), padding)
        return _paste(b, op.source, whole, partial(_sums, b, low))

    def element(at: Sequence[Value]) -> Value:
        is_inside = arith.constant(b, 1, i1)
        for counter, start, end in zip(at, low, ends, strict=True):
            for test in (arith.compare(b, "sge", counter, start), arith.compare(b, "slt", counter, end)):
                is_inside = b.value(arith.AndI, (is_inside, test))
        within = [b.value(arith.SubI, pair) for pair in zip(at, low, strict=True)]
        return scf.if_(
            b, is_inside, lambda: [memref.load(b, op.source, within)], lambda: [_inlined(b, op.body, at)]
        ).result

    return fill(b, allocate_like(b, op.result.type, _sums(b, ends, high)), element)


def _concat(b: Builder, op: tensor.Concat) -> Value:
    axis, sizes = op.dim.value, sizes_of(b, op.inputs[0])
    starts = [arith.constant(b, 0, index)]
    for part in op.inputs:
        starts += _sums(b, starts[-1:], [size_of(b, part, axis)])
    sizes[axis] = starts.pop()
    whole = allocate_like(b, op.result.type, sizes)

    def shifted(start: Value, at: Sequence[Value]) -> list[Value]:
        return [*at[:axis], b.value(arith.AddI, (start, at[axis])), *at[axis + 1 :]]

    for part, start in zip(op.inputs, starts, strict=True):
        _paste(b, part, whole, partial(shifted, start))
    return whole


def _merged(b: Builder, groups: list[list[int]], sizes: Sequence[Value], at: Sequence[Value]) -> list[Value]:
    """One row-major position for each group of axes."""
    merged = []
    for first, *others in groups:
        position = at[first]
        for axis in others:
            position = b.value(arith.AddI, (b.value(arith.MulI, (position, sizes[axis])), at[axis]))
        merged.append(position)
    return merged


def _collapse(b: Builder, op: tensor.CollapseShape) -> Value:
    sizes = sizes_of(b, op.source)
    products = [reduce(lambda x, y: b.value(arith.MulI, (x, y)), [sizes[n] for n in group]) for group in op.groups]
    return _paste(b, op.source, allocate_like(b, op.result.type, products), partial(_merged, b, op.groups, sizes))


def _expand(b: Builder, op: tensor.ExpandShape) -> Value:
    sizes = mixed_values(b, op.static_output_shape, op.output_shape)
    array = allocate_like(b, op.result.type, sizes)
    return fill(b, array, lambda at: memref.load(b, op.source, _merged(b, op.groups, sizes, at)))


def _reshape(b: Builder, op: tensor.Reshape) -> Value:
    rank = memref.type_of(op.result).rank
    sizes = [arith.resize(b, memref.load(b, op.shape, [arith.constant(b, n, index)]), index) for n in range(rank)]
    source_sizes = sizes_of(b, op.source)

    def element(at: Sequence[Value]) -> Value:
        (rest,), subscripts = _merged(b, [list(range(rank))], sizes, at) if rank else [arith.constant(b, 0, index)], []
        for size in reversed(source_sizes):
            subscripts.append(b.value(arith.RemSI, (rest, size)))
            rest = b.value(arith.DivSI, (rest, size))
        return memref.load(b, op.source, subscripts[::-1])

    return fill(b, allocate_like(b, op.result.type, sizes), element)


def _write_vector(b: Builder, op: vector.TransferWrite) -> Value:
    return b.create(vector.TransferWrite, op.operands, (), op.attributes).base


def _materialize(b: Builder, op: bufferization.Materialize) -> Value:
    return _duplicate(b, op, op.source) if op.results else copy(b, op.source, op.target)


def _duplicate(b: Builder, op: Op, source: Value) -> Value:
    return copy(b, source, allocate_like(b, op.result.type, sizes_of(b, source)))


def _alloc_tensor(b: Builder, op: bufferization.AllocTensor) -> Value:
    return _duplicate(b, op, op.copy) if op.copy else _new(b, op, op.sizes)


def _cast(b: Builder, op: Op) -> Value:
    source = op.operands[0]
    return source if source.type is op.result.type else b.value(memref.Cast, (source,), op.result.type)


class _Slice:
    """The cells that an op's offsets, sizes and strides name. `part` may lack axes of size 1."""

    def __init__(self, b: Builder, op: tensor.ExtractSlice | tensor.InsertSlice, part: Value) -> None:
        self._b, self._kept = b, list[int]()
        for axis, size in enumerate(op.static_sizes.values):
            if memref.type_of(part).shape[len(self._kept) :][:1] == (None if size == DYNAMIC else size,):
                self._kept.append(axis)
        self._offsets, self._strides = (
            mixed_values(b, op.static_offsets, op.offsets),
            mixed_values(b, op.static_strides, op.strides),
        )
        sizes = mixed_values(b, op.static_sizes, op.sizes)
        self.sizes = [sizes[axis] for axis in self._kept]

    def place(self, at: Sequence[Value]) -> list[Value]:
        subscripts, b = list(self._offsets), self._b
        for axis, counter in zip(self._kept, at, strict=True):
            scaled = b.value(arith.MulI, (counter, self._strides[axis]))
            subscripts[axis] = b.value(arith.AddI, (subscripts[axis], scaled))
        return subscripts


def _extract_slice(b: Builder, op: tensor.ExtractSlice) -> Value:
    window = _Slice(b, op, op.result)
    return fill(
        b, allocate_like(b, op.result.type, window.sizes), lambda at: memref.load(b, op.source, window.place(at))
    )


LOWERINGS: dict[str, Callable[[Builder, Any], Value]] = {
    "tensor.empty": lambda b, op: _new(b, op, op.operands),
    "tensor.dim": _dim,
    "tensor.cast": _cast,
    "tensor.rank": lambda b, op: arith.constant(b, memref.type_of(op.source).rank, index),
    "tensor.extract": lambda b, op: memref.load(b, op.operands[0], op.operands[1:]),
    "tensor.insert": _insert,
    "tensor.splat": lambda b, op: fill_with(b, _new(b, op, op.operands[1:]), op.operands[0]),
    "tensor.from_elements": _from_elements,
    "tensor.generate": lambda b, op: fill(b, _new(b, op, op.sizes), partial(_inlined, b, op.body)),
    "tensor.extract_slice": _extract_slice,
    "tensor.insert_slice": lambda b, op: _paste(b, op.source, op.target, _Slice(b, op, op.source).place),
    "tensor.pad": _pad,
    "tensor.concat": _concat,
    "tensor.collapse_shape": _collapse,
    "tensor.expand_shape": _expand,
    "tensor.reshape": _reshape,
    "linalg.pack": pack,
    "linalg.unpack": unpack,
    "linalg.softmax": softmax,
    "vector.transfer_write": _write_vector,
    "bufferization.materialize_in_destination": _materialize,
    "bufferization.alloc_tensor": _alloc_tensor,
    "bufferization.to_tensor": lambda b, op: _duplicate(b, op, op.buffer),
    "bufferization.to_buffer": _cast,
}
