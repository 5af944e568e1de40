"""Functions that rearrange an array's axes or elements."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any

from looptree.dialects import lt
from looptree.frontends.python import arrays, descriptors, indexing, layouts, merging, operators, ufuncs
from looptree.frontends.python.arrays import Delayed, Indices, View
from looptree.frontends.python.broadcasting import as_array, as_view, copy_into, same_shape
from looptree.frontends.python.conversions import cast, constant, constant_int, convert, integer, stored_dtype_of
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.layouts import Layout
from looptree.frontends.python.values import (
    INT,
    NONE,
    Array,
    Items,
    Kind,
    Scalar,
    Slice,
    Symbolic,
    literal,
    promote,
)
from looptree.ir import Value, i1
from looptree.ir.records import replace

_Option = Symbolic | None


def _axis(b: Emitter, axis: Any, rank: int) -> int:
    if not isinstance(axis, int) or not -rank <= axis < rank:
        raise b.error(f"axis {axis!r} is out of bounds for an array of dimension {rank}", "check the array's rank")
    return axis % rank


def axis_of(b: Emitter, axis: _Option, rank: int, default: int = 0) -> int:
    return _axis(b, default if axis is None else constant(b, axis, "an axis"), rank)


def axes_of(b: Emitter, axis: _Option, rank: int) -> list[int]:
    given = constant(b, axis, "an axis")
    axes = [
        _axis(b, n, rank)
        for n in (range(rank) if given is None else given if isinstance(given, tuple | list) else [given])
    ]
    if len(set(axes)) < len(axes):
        raise b.error("an axis is repeated", "name each axis once")
    return axes


def sizes_of(b: Emitter, shape: Symbolic) -> list[Int]:
    return [integer(b, size, "a size") for size in (shape.items if isinstance(shape, Items) else (shape,))]


def ordered(b: Emitter, order: _Option, rank: int, like: Array | None = None, default: str = "C") -> Layout:
    """The layout that an `order` argument asks of a new array."""
    name = constant(b, order, "an order") or default
    if name == "K" and like is not None:
        return arrays.copy_layout(b, like) if like.ndim == rank else layouts.row_major(rank)
    if name == "A" and like is not None and like.ndim == rank:
        return fortran_if_contiguous(b, like)
    if name not in ("C", "F"):
        raise b.error(f"the order {name!r} is not supported here", 'give the order as "C" or "F"')
    return layouts.row_major(rank) if name == "C" else layouts.column_major(rank)


def fortran_if_contiguous(b: Emitter, array: Array) -> Layout:
    """The order "A"."""
    rows, columns = layouts.row_major(array.ndim), layouts.column_major(array.ndim)
    if isinstance(array, Delayed) and (array.ndim < 3 or array.layout.never_votes_fortran):
        return array.layout
    view = arrays.in_memory(array)
    if view.is_contiguous or view.T.is_contiguous:
        return rows if view.is_contiguous else columns

    def is_row_major() -> Value:
        return b.any(b.negation(descriptors.has_no_gaps(b, view.T)), descriptors.has_no_gaps(b, view))

    return layouts.either(b, is_row_major, rows, columns)


def resized_layout(b: Emitter, model: View, order: str) -> Layout:
    """The order "K" or "A" for a new array of another shape. The model's axes of one element then matter."""
    if not model.T.is_contiguous or model.is_contiguous:
        if order == "K" and not model.is_contiguous:
            raise b.error("the layout of this array depends on the strides of its model", 'give `order="C"`')
        return fortran_if_contiguous(b, model)
    rows, columns = layouts.row_major(model.ndim), layouts.column_major(model.ndim)
    return layouts.either(b, lambda: b.negation(descriptors.has_no_gaps(b, model)), columns, rows)


def _is_fortran(b: Emitter, order: _Option) -> bool:
    return ordered(b, order, 2).order == [1, 0]


def flat_position(b: Emitter, at: Indices, shape: Indices) -> Int:
    position: Int = 0
    for index, size in zip(at, shape, strict=True):
        position = b.plus(b.times(position, size), index)
    return position


def with_new_axes(view: View, axes: Sequence[int]) -> View:
    shape, steps = list(view.shape), list(view.steps)
    for axis in sorted(axes):
        shape.insert(axis, 1)
        steps.insert(axis, (0,) * len(view.origin))
    return replace(view, shape=tuple(shape), steps=tuple(steps))


def expand_dims(b: Emitter, a: Symbolic, axis: Symbolic) -> View:
    view = as_view(b, a)
    return with_new_axes(view, axes_of(b, axis, view.ndim + (len(axis.items) if isinstance(axis, Items) else 1)))


def squeeze(b: Emitter, a: Symbolic, axis: _Option = None) -> View:
    view = as_view(b, a)
    if axis is None and not all(isinstance(size, int) for size in view.shape):
        raise b.error("the rank of this result would depend on the sizes", "name the axis to drop")
    dropped = [n for n in axes_of(b, axis, view.ndim) if axis is not None or view.shape[n] == 1]
    text = "cannot select an axis to squeeze out which has size not equal to one"
    zeros = [b.checked(b.test("eq", view.shape[n], 1), 0, ValueError, text) for n in dropped]
    return view.permuted([*dropped, *(n for n in range(view.ndim) if n not in dropped)]).block(b, zeros)


def transpose(b: Emitter, a: Symbolic, *order: Symbolic, axes: _Option = None) -> View:
    view = as_view(b, a)
    chosen = axes or (order[0] if len(order) == 1 else Items(order) if order else None)
    permutation = axes_of(b, chosen, view.ndim)
    if len(permutation) != view.ndim:
        raise b.error(f"these axes do not match {view}", "name every axis once")
    return view.T if chosen is None else view.permuted(permutation)


def swapaxes(b: Emitter, a: Symbolic, axis1: Symbolic, axis2: Symbolic) -> View:
    view = as_view(b, a)
    m, n = (axis_of(b, axis, view.ndim) for axis in (axis1, axis2))
    return view.permuted([{m: n, n: m}.get(axis, axis) for axis in range(view.ndim)])


def moveaxis(b: Emitter, a: Symbolic, source: Symbolic, destination: Symbolic) -> View:
    view = as_view(b, a)
    old, new = (axis_of(b, axis, view.ndim) for axis in (source, destination))
    others = [axis for axis in range(view.ndim) if axis != old]
    return view.permuted([*others[:new], old, *others[new:]])


def broadcast_to(b: Emitter, array: Symbolic, shape: Symbolic) -> View:
    view, sizes = as_view(b, array), sizes_of(b, shape)
    if view.ndim > len(sizes):
        raise b.error(f"{view} does not fit in this shape", "give the shape more axes")
    view = with_new_axes(view, range(len(sizes) - view.ndim))
    extents, steps = [], []
    for size, extent, step in zip(view.shape, sizes, view.steps, strict=True):
        same = b.test("eq", size, extent)
        fits = b.any(same, b.all(b.test("eq", size, 1), b.test("sge", extent, 0)))
        extents.append(b.checked(fits, extent, ValueError, "cannot broadcast {0} elements to {1}", (size, extent)))
        steps.append(tuple(b.pick(same, distance, 0, likely=True) for distance in step))
    return replace(view, shape=tuple(extents), steps=tuple(steps), writeable=False)


def roll(b: Emitter, a: Symbolic, shift: Symbolic, axis: _Option = None) -> Array:
    if axis is None:
        view = as_view(b, a)
        rolled = roll(b, view if view.ndim == 1 else ravel(b, view), shift, literal(b, 0, INT))
        return rolled if view.ndim == 1 else _reshaped(b, arrays.in_memory(rolled), view.shape)
    array, shifts = as_array(b, a), sizes_of(b, shift)
    axes = [axis_of(b, n, array.ndim) for n in (axis.items if isinstance(axis, Items) else [axis])]
    if len(shifts) not in (1, len(axes)):
        raise b.error("the shifts do not match the axes", "give one shift, or one for each axis")

    def element(at: Indices) -> Scalar:
        source = list(at)
        for n, distance in zip(axes, cycle(shifts), strict=False):
            moved, size = b.minus(source[n], distance), array.shape[n]
            source[n] = moved if distance == 0 else b.minus(moved, b.times(b.quotient(moved, size or 1), size))
        return array.at(b, source)

    return Delayed.of(b, array.dtype, array.shape, element, [array], arrays.copy_layout(b, array))


def _sliced(b: Emitter, view: View, axes: Sequence[int], *bounds: int | None) -> View:
    part = Slice(*(NONE if bound is None else literal(b, bound, INT) for bound in bounds))
    place = indexing.locate(b, view, Items(part if n in axes else Slice(NONE, NONE, NONE) for n in range(view.ndim)))
    assert isinstance(place, View)
    return place


def flip(b: Emitter, m: Symbolic, axis: _Option = None) -> View:
    view = as_view(b, m)
    return _sliced(b, view, axes_of(b, axis, view.ndim), None, None, -1)


def diff(b: Emitter, a: Symbolic, n: _Option = None, axis: _Option = None) -> Symbolic:
    order = 1 if n is None else constant_int(b, n, "the order of a difference")
    if order < 0:
        raise b.error("the order of a difference is negative", "give 0 or more")
    for _ in range(order):
        view = as_view(b, a)
        along = [axis_of(b, axis, view.ndim, -1)]
        pair = _sliced(b, view, along, 1, None, None), _sliced(b, view, along, None, -1, None)
        a = ufuncs.operate(b, ast.NotEq if view.kind.is_bool else ast.Sub, pair)
    return a


def diagonal(b: Emitter, a: Symbolic, offset: _Option = None) -> View:
    view = as_view(b, a)
    if view.ndim != 2:
        raise b.error(f"expected a matrix, not {view}", "index the other axes first")
    if offset is not None:
        shift = b.greatest(integer(b, offset, "a diagonal"), -INT.limits[1])
        starts = [
            b.least(b.greatest(n, 0), size) for n, size in zip((b.minus(0, shift), shift), view.shape, strict=True)
        ]
        view = replace(view, origin=view.position(b, starts), shape=tuple(map(b.minus, view.shape, starts)))
    return replace(view, shape=(b.least(*view.shape),), steps=(tuple(map(b.plus, *view.steps)),), writeable=False)


def half(which: int, b: Emitter, value: Symbolic) -> Symbolic:
    """`.real` (0) or `.imag` (1)."""
    if isinstance(value, Scalar):
        x = operators.positive(b, value)
        return Scalar(x.parts[which], x.kind.real) if which < len(x.parts) else literal(b, 0, x.kind)
    view = as_view(b, value)
    if view.kind.is_complex:
        steps = tuple((*steps, 0) for steps in view.steps)
        return replace(
            view, dtype=view.kind.real.dtype, extents=(*view.extents, 2), origin=(*view.origin, which), steps=steps
        )
    if not which:
        return view
    return replace(
        Delayed.of(
            b, view.dtype, view.shape, lambda _: literal(b, 0, view.kind), (), fortran_if_contiguous(b, view)
        ).in_memory(),
        writeable=False,
    )


def _new_shape(b: Emitter, count: Int, sizes: Sequence[Int]) -> list[Int]:
    """Fills in a negative size, and checks that there are `count` elements."""
    text = "cannot reshape an array of size {0} into this shape"
    if sizes == [-1] or sizes == [count]:
        return [count]
    if all(size in (1, -1, count) for size in sizes) and sum(size != 1 for size in sizes) == 1:
        return [1 if size == 1 else count for size in sizes]
    unknown = [b.test("slt", size, 0) for size in sizes]
    known: Int = 1
    missing: Int = 0
    fine = b.constant(1, i1)
    for size, is_unknown in zip(sizes, unknown, strict=True):
        factor = b.pick(is_unknown, 1, size)
        fine = b.all(fine, b.value(lt.ProductFits, (b.integer(known), b.integer(factor)), i1))
        known, missing = b.times(known, factor), b.plus(missing, b.pick(is_unknown, 1, 0))
    rest = b.quotient(count, b.greatest(known, 1))
    fills = b.all(b.test("eq", missing, 1), b.test("sgt", known, 0), b.test("eq", b.times(rest, known), count))
    fine = b.all(fine, b.any(fills, b.all(b.test("eq", missing, 0), b.test("eq", known, count))))
    shape = [b.pick(is_unknown, rest, size) for size, is_unknown in zip(sizes, unknown, strict=True)]
    b.checked(fine, count, ValueError, text, [count])
    return [size if size == 1 else b.checked(fine, size, ValueError, text, [count]) for size in shape]


def _reshaped(b: Emitter, view: View, shape: Indices) -> View:
    old = [(size, steps) for size, steps in zip(view.shape, view.steps, strict=True) if size != 1]
    new = [size for size in shape if size != 1]
    if new == [size for size, _ in old] or len(old) == len(new) == 1:
        bare = replace(view, shape=tuple(new), steps=tuple(steps for _, steps in old))
        return with_new_axes(bare, [axis for axis, size in enumerate(shape) if size == 1])
    if view.is_contiguous:
        return descriptors.reshaped(b, view, shape)
    if len(old) == 1:
        spans = (b.product(shape[axis + 1 :]) for axis in range(len(shape)))
        return replace(view, shape=tuple(shape), steps=tuple(tuple(b.times(n, s) for s in old[0][1]) for n in spans))
    seams = [b.product(shape[axis + 1 :]) for axis in range(len(shape))]
    return _view_or_copy(
        b, view, shape, descriptors.has_no_gaps(b, view, seams), lambda: descriptors.regrouped(b, view, shape, seams)
    )


def _view_or_copy(b: Emitter, source: View, shape: Indices, is_view: Value, as_view: Callable[[], View]) -> View:
    """Where the strides decide whether NumPy copies, they decide here too."""
    either = merging.choose(b, is_view, as_view, lambda: descriptors.reshaped(b, arrays.copy_of(b, source), shape))
    assert isinstance(either, View)
    return replace(either, shape=tuple(shape), extents=tuple(shape))


def _without_gaps(b: Emitter, view: View, shape: Indices) -> View:
    if view.is_contiguous:
        return _reshaped(b, view, shape)
    return _view_or_copy(b, view, shape, descriptors.has_no_gaps(b, view), lambda: descriptors.reshaped(b, view, shape))


def reshape(b: Emitter, a: Symbolic, /, *sizes: Symbolic, shape: _Option = None, order: _Option = None) -> View:
    view = as_view(b, a)
    wanted = sizes_of(b, shape or (sizes[0] if len(sizes) == 1 else Items(sizes)))
    new = _new_shape(b, b.product(view.shape), wanted)
    return _reshaped(b, view.T, new[::-1]).T if _is_fortran(b, order) else _reshaped(b, view, new)


def ravel(b: Emitter, a: Symbolic, order: _Option = None) -> View:
    view = as_view(b, a)
    return _without_gaps(b, view.T if _is_fortran(b, order) else view, [b.product(view.shape)])


def flatten(b: Emitter, a: Symbolic, order: _Option = None) -> View:
    array = as_view(b, a).T if _is_fortran(b, order) else as_array(b, a)
    return _reshaped(b, arrays.copy_of(b, array), [b.product(array.shape)])


def _converted(b: Emitter, array: Array, kind: Kind, layout: Layout) -> Delayed:
    return Delayed(
        b,
        kind.dtype,
        array.shape,
        lambda at, extents: (convert if kind.is_time else cast)(b, array.at(b, at, extents), kind),
        arrays.reads_of(array),
        layout,
    )


def copy(default_order: str, b: Emitter, a: Symbolic, order: _Option = None) -> Delayed:
    array = as_array(b, a)
    return _converted(b, array, array.kind, ordered(b, order, array.ndim, array, default_order))


def astype(b: Emitter, a: Symbolic, dtype: Symbolic, order: _Option = None, *, copy: _Option = None) -> Symbolic:
    kind = Kind(stored_dtype_of(b, dtype))
    if isinstance(a, Scalar | Array) and a.kind.dtype.kind == kind.dtype.kind and kind.dtype in ("m8", "M8"):
        kind = a.kind  # The unit stays.
    if isinstance(a, Scalar):
        return (convert if kind.is_time else cast)(b, a, kind)
    if isinstance(a, Array) and a.kind == kind and order is None and constant(b, copy, "`copy`") is False:
        return a
    array = as_array(b, a)
    return _converted(b, array, kind, ordered(b, order, array.ndim, array, "K"))


def contiguous(fortran: bool, b: Emitter, a: Symbolic, dtype: _Option = None) -> Array:
    view = as_view(b, a)
    view, kind = view if view.ndim else with_new_axes(view, [0]), Kind(stored_dtype_of(b, dtype, view.dtype))
    if kind != view.kind:
        return _converted(b, view, kind, (layouts.column_major if fortran else layouts.row_major)(view.ndim))
    return _without_gaps(b, view.T, view.T.shape).T if fortran else _without_gaps(b, view, view.shape)


def _views(b: Emitter, given: Symbolic) -> list[View]:
    if not isinstance(given, Items) or not given.items:
        raise b.error(f"expected a tuple of arrays, not {given}", "write the arrays in parentheses")
    return [as_view(b, item) for item in given.items]


def _joined(b: Emitter, views: Sequence[View], axis: int) -> View:
    if len({view.ndim for view in views}) > 1:
        raise b.error("these arrays have different numbers of dimensions", "add an axis with `None`")
    others = (*views[0].shape[:axis], *views[0].shape[axis + 1 :])
    ends: list[Int] = [0]
    for view in views:
        others = same_shape(b, others, (*view.shape[:axis], *view.shape[axis + 1 :]))
        ends.append(b.plus(ends[-1], view.shape[axis]))
    shape = (*others[:axis], ends[-1], *others[axis:])
    layout = layouts.of_copy(b, shape, [layouts.Operand(view.shape, arrays.layout_of(b, view)) for view in views])
    out = arrays.allocate(b, shape, promote(*(view.kind for view in views)).dtype, layout)
    for view, start in zip(views, ends, strict=False):
        corner = [start if n == axis else 0 for n in range(out.ndim)]
        copy_into(b, out, corner, view, (*others[:axis], view.shape[axis], *others[axis:]))
    return out


def concatenate(b: Emitter, given: Symbolic, /, axis: Symbolic | int | None = 0) -> View:
    views = _views(b, given)
    if axis is None:
        return _joined(b, [ravel(b, view) for view in views], 0)
    return _joined(b, views, _axis(b, axis if isinstance(axis, int) else constant(b, axis, "an axis"), views[0].ndim))


def stack(b: Emitter, given: Symbolic, /, axis: _Option = None) -> View:
    views = _views(b, given)
    along = axis_of(b, axis, views[0].ndim + 1)
    return _joined(b, [with_new_axes(view, [min(along, view.ndim)]) for view in views], along)


def hstack(b: Emitter, given: Symbolic, /) -> View:
    views = [with_new_axes(view, range(1 - view.ndim)) for view in _views(b, given)]
    return _joined(b, views, int(views[0].ndim > 1))


def vstack(b: Emitter, given: Symbolic, /) -> View:
    return _joined(b, [with_new_axes(view, range(2 - view.ndim)) for view in _views(b, given)], 0)


def column_stack(b: Emitter, given: Symbolic, /) -> View:
    return _joined(b, [with_new_axes(view, range(view.ndim, 2)) for view in _views(b, given)], 1)
