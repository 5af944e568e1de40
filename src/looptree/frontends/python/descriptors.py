"""Turns a view into a memref of its own, for where it crosses a loop, a branch or the function's end."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import lt, memref
from looptree.frontends.python.arrays import View, buffer_type, strided
from looptree.frontends.python.emitter import Emitter, Int
from looptree.ir import MemRefType, StridedLayout, Value
from looptree.ir.records import replace
from looptree.ir.types import byte_width


def counts_bytes(type_: MemRefType) -> bool:
    return isinstance(type_.layout, lt.ByteStrides)


def type_for(view: View) -> MemRefType:
    """The most exact type of a memref whose subscripts are the view's."""
    base, dense = memref.type_of(view.memref), buffer_type(view.dtype, view.ndim)
    if view.is_whole and base.shape == dense.shape:
        return base
    if counts_bytes(base):
        return MemRefType(dense.shape, dense.element, base.layout)
    along_last = bool(view.steps) and view.steps[-1] == (*[0] * (base.rank - 1), 1)
    return strided(dense, view.kind.is_complex or (along_last and base.has_unit_stride))


def as_memref(b: Emitter, view: View, type_: MemRefType) -> Value:
    base = memref.type_of(view.memref)
    if view.is_whole and counts_bytes(base) == counts_bytes(type_):
        return view.memref if base is type_ else b.value(memref.Cast, (view.memref,), type_)
    offset, strides = view.placement(b)
    unit = byte_width(base.element) if counts_bytes(type_) and not counts_bytes(base) else 1
    return _reinterpret(b, view, type_, b.times(offset, unit), view.shape, [b.times(s, unit) for s in strides])


def reshaped(b: Emitter, view: View, shape: Sequence[Int]) -> View:
    """The elements of a contiguous view, under another shape of the same size."""
    offset, _ = view.placement(b)
    type_ = strided(buffer_type(view.dtype, len(shape)), True)
    unit, halves = 1, 1 + view.kind.is_complex
    if counts_bytes(base := memref.type_of(view.memref)):
        type_, unit = MemRefType(type_.shape, type_.element, base.layout), byte_width(base.element)
    strides = [b.times(b.product(shape[n + 1 :]), unit * halves) for n in range(len(shape))]
    buffer = _reinterpret(b, view, type_, offset, shape, [*strides, unit][: type_.rank])
    return replace(View.whole(buffer, view.dtype, shape, view.storage), writeable=view.writeable)


def has_no_gaps(b: Emitter, view: View, seams: Sequence[Int] | None = None) -> Value:
    """NumPy's test, at run time, for being row-major without gaps.

    With `seams`, rows may be any distance apart, and so may the blocks that hold one of those numbers of elements.
    """
    base, (_, strides) = memref.type_of(view.memref), view.placement(b)
    element = (byte_width(base.element) if counts_bytes(base) else 1) * (1 + view.kind.is_complex)
    expected: Int = element
    block: Int = 1
    tests = []
    for size, stride in list(zip(view.shape, strides, strict=False))[::-1]:
        is_single = b.test("eq", size, 1)
        at_seam = [b.test("eq", block, seam) for seam in (() if seams is None else (1, *seams))]
        tests.append(b.any(is_single, b.test("eq", stride, expected), *at_seam))
        expected, block = b.pick(is_single, expected, b.times(stride, size)), b.times(block, size)
    return b.any(b.test("eq", block, 0), b.all(*tests))


def regrouped(b: Emitter, view: View, shape: Sequence[Int], seams: Sequence[Int]) -> View:
    """A view under another shape, each of whose axes steps over one of `seams`. It has no gaps but at those."""
    offset, strides = view.placement(b)

    def distance(count: Int) -> Int:
        total: Int = 0
        for size, stride in list(zip(view.shape, strides, strict=False))[::-1]:
            rest = b.quotient(count, b.greatest(size, 1))
            total, count = b.plus(total, b.times(b.minus(count, b.times(rest, size)), stride)), rest
        return total

    base, dense = memref.type_of(view.memref), buffer_type(view.dtype, len(shape))
    type_ = MemRefType(dense.shape, dense.element, base.layout) if counts_bytes(base) else None
    type_ = type_ or strided(dense, view.kind.is_complex)
    buffer = _reinterpret(b, view, type_, offset, shape, [*map(distance, seams), *strides[view.ndim :]])
    return replace(View.whole(buffer, view.dtype, shape, view.storage, False), writeable=view.writeable)


def _reinterpret(
    b: Emitter, view: View, type_: MemRefType, offset: Int, shape: Sequence[Int], strides: Sequence[Int]
) -> Value:
    fixed = type_.layout.strides if isinstance(type_.layout, StridedLayout) else (None,) * type_.rank
    open_strides = [stride for stride, known in zip(strides, fixed, strict=True) if known is None]

    return memref.reinterpret(
        b, view.memref, type_, b.index(offset), [*map(b.index, shape)], [*map(b.index, open_strides)]
    )


def in_bytes(b: Emitter, view: View) -> tuple[Int, list[Int]]:
    """The offset of the first element, and the strides."""
    base, (offset, strides) = memref.type_of(view.memref), view.placement(b)
    unit = 1 if counts_bytes(base) else byte_width(base.element)
    return b.times(offset, unit), [b.times(stride, unit) for stride in strides[: view.ndim]]
