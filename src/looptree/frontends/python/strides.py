"""Views that read an array's memory in another way: as another dtype, in windows, or with given strides."""

from __future__ import annotations

from looptree.dialects import arith, lt, memref
from looptree.frontends.python import arrays, descriptors, shapes
from looptree.frontends.python.arrays import Indices, View
from looptree.frontends.python.broadcasting import as_view
from looptree.frontends.python.conversions import constant, stored_dtype_of
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.values import Items, Kind, Scalar, Symbolic, python_int
from looptree.ir import MemRefType, Value, i1
from looptree.ir.records import replace

_Option = Symbolic | None
_FAR = 2**56  # Beyond every array, and safe to add up.


def strides(b: Emitter, a: Symbolic) -> Items:
    return Items(python_int(b, stride) for stride in descriptors.in_bytes(b, as_view(b, a))[1])


def _retyped(b: Emitter, view: View, kind: Kind) -> View:
    """For a dtype whose numbers, or halves of them, are as wide as the view's, or for a memref that counts bytes."""
    base, element = memref.type_of(view.memref), arrays.buffer_type(kind.dtype, 0).element
    type_ = MemRefType(base.shape, element, base.layout)
    buffer = view.memref if element is base.element else b.value(lt.Retype, (view.memref,), type_)
    return replace(view, memref=buffer, dtype=kind.dtype)


def view_as(b: Emitter, a: Symbolic, dtype: _Option = None) -> Symbolic:
    if isinstance(a, Scalar):
        kind = Kind(stored_dtype_of(b, dtype, a.kind.dtype))
        if (
            a.kind.weak
            or kind.dtype.itemsize != a.kind.dtype.itemsize
            or {kind.dtype.kind, a.kind.dtype.kind} & {*"bc"}
        ):
            raise b.error(f"{a} cannot be viewed as {kind.dtype}", "view a NumPy integer or float as one of its width")
        return Scalar(a.value if kind.type is a.kind.type else b.value(arith.Bitcast, (a.value,), kind.type), kind)
    view = as_view(b, a)
    kind = Kind(stored_dtype_of(b, dtype, view.dtype))
    old, new = view.dtype.itemsize, kind.dtype.itemsize
    if old == new and kind.is_complex == view.kind.is_complex:
        return _retyped(b, view, kind)
    offset, distances = descriptors.in_bytes(b, view)
    shape = list(view.shape)
    if old != new:
        if not view.ndim:
            raise b.error(f"{view} can only be viewed as a dtype of its own width", "give it an axis with `[None]`")
        is_dense = b.any(b.test("eq", distances[-1], old), b.test("eq", shape[-1], 1))
        is_dense = b.any(is_dense, b.test("eq", b.product(shape), 0))
        length = b.checked(
            is_dense, b.times(shape[-1], old), ValueError, "the last axis must be contiguous for this view"
        )
        count = b.quotient(length, new)
        fits = b.test("eq", b.times(count, new), length)
        shape[-1] = b.checked(fits, count, ValueError, "the new dtype does not divide the {0} bytes of a row", [length])
        distances[-1] = new
    return in_bytes(b, view, kind, offset, shape, distances)


def in_bytes(b: Emitter, view: View, kind: Kind, offset: Int, shape: list[Int], distances: list[Int]) -> View:
    element, dense = memref.type_of(view.memref).element, arrays.buffer_type(kind.dtype, len(shape))
    distances = [*distances, kind.real.dtype.itemsize][: dense.rank]
    type_ = MemRefType(dense.shape, element, lt.ByteStrides())
    buffer = memref.reinterpret(
        b, view.memref, type_, b.index(offset), [*map(b.index, shape)], [*map(b.index, distances)]
    )
    whole = View.whole(buffer, kind.dtype, shape, view.storage, is_dense=False)
    return _retyped(b, replace(whole, writeable=view.writeable), kind)


def _with_permission(b: Emitter, view: View, writeable: _Option, default: bool) -> View:
    is_asked = default if writeable is None else constant(b, writeable, "`writeable`")
    return replace(view, is_dense=False) if is_asked else replace(view, writeable=False)


def sliding_window_view(
    b: Emitter, x: Symbolic, window_shape: Symbolic, axis: _Option = None, *, writeable: _Option = None
) -> View:
    view, widths = as_view(b, x), shapes.sizes_of(b, window_shape)
    given = [axis] if not isinstance(axis, Items) else axis.items
    axes = range(view.ndim) if axis is None else [shapes.axis_of(b, n, view.ndim) for n in given]
    if len(axes) != len(widths):
        raise b.error("the windows do not match the axes", "give one width for each axis")
    shape = list(view.shape)
    for n, (along, width) in enumerate(zip(axes, widths, strict=True)):
        fits = b.all(b.test("sge", width, 0), b.test("sle", width, shape[along]))
        text = "a window of {0} does not fit in an axis of {1}"
        widths[n] = b.checked(fits, width, ValueError, text, (width, shape[along]))
        shape[along] = b.plus(b.minus(shape[along], widths[n]), 1)
    windows = replace(view, shape=(*shape, *widths), steps=(*view.steps, *(view.steps[along] for along in axes)))
    return _with_permission(b, windows, writeable, False)


def as_strided(
    b: Emitter, x: Symbolic, shape: _Option = None, strides: _Option = None, *, writeable: _Option = None
) -> View:
    """Unlike NumPy's, it raises if an element would lie outside the array that `x` views."""
    view = as_view(b, x)
    offset, distances = descriptors.in_bytes(b, view)
    sizes = list(view.shape) if shape is None else shapes.sizes_of(b, shape)
    if strides is not None:
        distances = shapes.sizes_of(b, strides)
    elif shape is not None:
        if not view.is_contiguous:
            raise b.error("the strides must be given for this array", "pass `strides=`")
        distances = [b.product([view.dtype.itemsize, *sizes[axis + 1 :]]) for axis in range(len(sizes))]
    if len(distances) != len(sizes):
        raise b.error("the strides do not match the shape", "give one stride for each axis")
    base = memref.type_of(view.memref)
    whole = View.whole(view.memref, view.dtype, view.extents[: base.rank - view.kind.is_complex], None)
    start, steps = descriptors.in_bytes(b, whole)
    least, most, _ = _reach(b, start, whole.shape, steps)
    low, high, is_exact = _reach(b, offset, sizes, distances)
    is_inside = b.all(is_exact, b.test("sge", low, least), b.test("sle", high, most))
    is_inside = b.all(is_inside, *(b.test("sgt", extent, 0) for extent in whole.shape))
    fine = b.any(is_inside, *(b.test("eq", size, 0) for size in sizes))
    fine = b.all(fine, *(b.test("sge", size, 0) for size in sizes))
    sizes = [b.checked(fine, size, ValueError, "this strided view reaches outside its array") for size in sizes]
    return _with_permission(b, in_bytes(b, view, view.kind, offset, sizes, distances), writeable, True)


def _reach(b: Emitter, start: Int, shape: Indices, distances: Indices) -> tuple[Int, Int, Value]:
    """The offsets of the lowest and the highest element, and whether nothing overflowed on the way to them."""
    low = high = start
    is_exact = b.constant(1, i1)
    for size, distance in zip(shape, distances, strict=True):
        last = b.minus(size, 1)
        span = b.times(last, distance)
        fits = b.value(lt.ProductFits, (b.integer(last), b.integer(distance)), i1)
        is_exact = b.all(is_exact, fits, b.test("slt", span, _FAR), b.test("sgt", span, -_FAR))
        low, high = b.plus(low, b.least(span, 0)), b.plus(high, b.greatest(span, 0))
    return low, high, is_exact
