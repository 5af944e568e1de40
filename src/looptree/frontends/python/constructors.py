"""Functions that make new arrays."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

import numpy as np

from looptree.dialects import math
from looptree.frontends.python import arrays, layouts, operators, samples, shapes
from looptree.frontends.python.arrays import Delayed, Indices, View
from looptree.frontends.python.broadcasting import as_array, as_view, assign, from_items
from looptree.frontends.python.conversions import (
    as_element,
    cast,
    constant,
    convert,
    double,
    dtype_of,
    integer,
    number,
    stored_dtype_of,
    to_integer,
    truth,
)
from looptree.frontends.python.emitter import Emitter, Int, as_int
from looptree.frontends.python.layouts import Layout
from looptree.frontends.python.values import (
    FLOAT,
    INT,
    Array,
    DType,
    Items,
    Kind,
    Known,
    Scalar,
    Symbolic,
    choice,
    literal,
    promote,
    python_int,
)
from looptree.ir.records import replace

_Option = Symbolic | None


def _size(b: Emitter, size: Int) -> Int:
    return b.checked(b.test("sge", size, 0), size, ValueError, "negative dimensions are not allowed")


def shape_of(b: Emitter, shape: Symbolic) -> list[Int]:
    return [size if size in b.sizes else _size(b, size) for size in shapes.sizes_of(b, shape)]


def filling(b: Emitter, x: Scalar, kind: Kind) -> Scalar:
    """`x` as `np.full` and `np.copyto` convert it."""
    return (cast if samples.takes_any_int(np.full) else convert)(b, x, kind)


def _filled(b: Emitter, shape: Sequence[Int], dtype: DType, fill: Symbolic | int | None, layout: Layout) -> View:
    view = arrays.allocate(b, shape, dtype, layout)
    writes = b.writes
    if isinstance(fill, Array | Items):
        assign(b, view, as_array(b, fill))
    elif fill is not None:
        x = literal(b, fill, view.kind) if isinstance(fill, int) else filling(b, number(b, fill, view.kind), view.kind)
        assign(b, view, x)
    b.writes = writes  # Nothing could read this array yet.
    return view


def new(fill: int | None, b: Emitter, shape: Symbolic, dtype: _Option = None, order: _Option = None) -> View:
    sizes = shape_of(b, shape)
    return _filled(b, sizes, stored_dtype_of(b, dtype), fill, shapes.ordered(b, order, len(sizes)))


def full(b: Emitter, shape: Symbolic, fill_value: Symbolic, dtype: _Option = None, order: _Option = None) -> View:
    fill = as_view(b, fill_value) if isinstance(fill_value, Items) else fill_value
    element = stored_dtype_of(b, dtype, fill.kind.dtype if isinstance(fill, Scalar | Array) else int)
    sizes = shape_of(b, shape)
    return _filled(b, sizes, element, fill, shapes.ordered(b, order, len(sizes)))


def like(
    fill: Symbolic | int | None,
    b: Emitter,
    a: Symbolic,
    dtype: _Option = None,
    order: _Option = None,
    *,
    shape: _Option = None,
) -> View:
    model = a if isinstance(a, Array) else as_array(b, a)
    sizes = model.shape if shape is None else shape_of(b, shape)
    name = constant(b, order, "an order") or "K"
    if shape is not None and name in ("K", "A") and len(sizes) == model.ndim > 1:
        layout = shapes.resized_layout(b, as_view(b, model), name)
    else:
        layout = shapes.ordered(b, order, len(sizes), model, "K")
    return _filled(b, sizes, stored_dtype_of(b, dtype, model.dtype), fill, layout)


def full_like(
    b: Emitter,
    a: Symbolic,
    fill_value: Symbolic,
    dtype: _Option = None,
    order: _Option = None,
    *,
    shape: _Option = None,
) -> View:
    return like(fill_value, b, a, dtype, order, shape=shape)


def array(b: Emitter, source: Symbolic, /, dtype: _Option = None, *, order: _Option = None) -> Symbolic:
    if isinstance(source, Items):
        made = from_items(b, source, None if dtype is None else stored_dtype_of(b, dtype))
        return made if order is None else shapes.copy("K", b, made, order)
    if not isinstance(source, Array):
        x = number(b, source)
        x = as_element(b, x, Kind(stored_dtype_of(b, dtype))) if x.kind.weak and dtype else x
        source = as_array(b, x)
    return shapes.copy("K", b, source, order) if dtype is None else shapes.astype(b, source, dtype, order)


def asarray(b: Emitter, a: Symbolic, dtype: _Option = None) -> Symbolic:
    return a if isinstance(a, Array) and stored_dtype_of(b, dtype, a.dtype) == a.dtype else array(b, a, dtype)


def range_length(b: Emitter, start: Int, stop: Int, step: Int) -> Int:
    """Negative if the range is empty. The step is not zero."""

    def apply(operation: operators.Operation, x: Int, y: Int) -> Int:
        return as_int(operators.binary(b, operation, python_int(b, x), python_int(b, y)).value)

    if step in (1, -1):
        end, begin = (stop, start) if step == 1 else (start, stop)
        return end if begin == 0 else apply(ast.Sub, end, begin)
    return apply(ast.Sub, 0, apply(ast.FloorDiv, apply(ast.Sub, start, stop), step))


def arange(
    b: Emitter, start: _Option = None, stop: _Option = None, step: _Option = None, dtype: _Option = None
) -> Array:
    start, stop = (None, start) if stop is None else (start, stop)
    if stop is None:
        raise b.error("`arange` needs an end", "give it one to three numbers")
    first, end, stride = (number(b, x) for x in (start or literal(b, 0, INT), stop, step or literal(b, 1, INT)))
    natural = promote(INT.strong, *(x.kind.strong for x in (first, end, stride)))
    kind = Kind(dtype_of(b, dtype, natural.dtype))
    stride = Scalar(
        b.require(truth(b, stride), stride.value, ZeroDivisionError, "division by zero"), stride.kind, stride.imag
    )
    if any(x.kind.is_inexact for x in (first, end, stride)):
        ratio = double(b, operators.binary(b, ast.Div, operators.binary(b, ast.Sub, end, first), stride))
        ratio = b.require(
            b.compare("olt", b.op(math.AbsF, ratio), 2.0**63), ratio, ValueError, "arange: cannot compute length"
        )
        length: Int = to_integer(b, Scalar(ratio, FLOAT), math.Ceil).value
    else:
        length = range_length(b, *(integer(b, x, "a bound") for x in (first, end, stride)))
    # NumPy rounds the first two elements, and repeats the gap between them.
    origin, second = _first_two(b, first, stride, length, kind)
    gap = operators.binary(b, ast.Sub, second, origin)

    def element(at: Indices) -> Scalar:
        count = cast(b, python_int(b, at[0]), kind)
        offset = count if gap.known == 1 else operators.binary(b, ast.Mult, count, gap)
        x = offset if origin.known == 0 and kind.is_integer else operators.binary(b, ast.Add, origin, offset)
        if kind.is_integer:
            return x
        return choice(
            b, b.compare("oeq", count.value, 0), origin, choice(b, b.compare("oeq", count.value, 1), second, x)
        )

    return Delayed.of(b, kind.dtype, [length if length in b.sizes else b.at_least_zero(length)], element)


def _first_two(b: Emitter, first: Scalar, stride: Scalar, length: Int, kind: Kind) -> Iterator[Scalar]:
    for n, x in enumerate((first, operators.binary(b, ast.Add, first, stride))):
        if x.kind.dtype == kind.dtype:
            yield cast(b, x, kind)
        else:
            with b.checking_only_if(b.test("sgt", length, n)):
                stored = as_element(b, x, kind)
            yield stored


def linspace(
    b: Emitter, start: Symbolic, stop: Symbolic, num: _Option = None, endpoint: _Option = None, *, dtype: _Option = None
) -> Array:
    count = 50 if num is None else _size(b, integer(b, num, "the number of samples"))
    has_end = endpoint is None or bool(constant(b, endpoint, "`endpoint`"))
    kind = promote(number(b, start).kind, number(b, stop).kind, FLOAT).strong
    first, last = (cast(b, number(b, x), kind) for x in (start, stop))
    result = Kind(dtype_of(b, dtype, kind.dtype))
    gaps = cast(b, python_int(b, b.greatest(b.minus(count, has_end), 1)), kind)
    whole = operators.binary(b, ast.Sub, last, first)
    step = operators.binary(b, ast.Div, whole, gaps)
    # A step that underflows is applied as a division and then a product.
    is_usual = truth(b, step)
    divisor, factor = choice(b, is_usual, literal(b, 1, kind), gaps), choice(b, is_usual, step, whole)
    final = b.pick(b.test("sgt", count, 1), b.minus(count, 1), -1)

    def element(at: Indices) -> Scalar:
        x = operators.binary(b, ast.Div, cast(b, python_int(b, at[0]), kind), divisor)
        x = operators.binary(b, ast.Add, operators.binary(b, ast.Mult, x, factor), first)
        x = choice(b, b.test("eq", at[0], final), last, x) if has_end else x
        return Scalar(b.op(math.Floor, x.value), kind.real) if result.is_integer else x

    return Delayed.of(b, result.dtype, [count], element)


def eye(b: Emitter, N: Symbolic, M: _Option = None, k: _Option = None, dtype: _Option = None) -> Array:
    kind, shift = Kind(dtype_of(b, dtype)), 0 if k is None else integer(b, k, "a diagonal")

    def element(at: Indices) -> Scalar:
        return choice(b, b.test("eq", b.minus(at[1], at[0]), shift), literal(b, 1, kind), literal(b, 0, kind))

    return Delayed.of(b, kind.dtype, shape_of(b, Items((N, M or N))), element)


def identity(b: Emitter, n: Symbolic, dtype: _Option = None) -> Array:
    return eye(b, n, dtype=dtype)


def diag(b: Emitter, v: Symbolic, k: _Option = None) -> Array:
    view = as_view(b, v)
    if view.ndim != 1:
        return shapes.diagonal(b, view, k)
    if k is None:

        def element(at: Indices) -> Scalar:
            return choice(b, b.test("eq", *at), view.at(b, at[:1]), literal(b, 0, view.kind))

        return Delayed.of(b, view.dtype, view.shape * 2, element, [view])
    shift = python_int(b, integer(b, k, "a diagonal"))
    size = operators.binary(b, ast.Add, python_int(b, view.shape[0]), operators.absolute(b, shift))
    matrix = new(0, b, Items((size, size)), Known(view.dtype))
    line = shapes.diagonal(b, matrix, shift)
    arrays.for_each(b, view.shape, lambda at: replace(line, writeable=True).store(b, at, view.at(b, at)))
    return matrix


def triangle(predicate: str, b: Emitter, m: Symbolic, k: _Option = None) -> Array:
    """`triu` or `tril`."""
    view, shift = as_view(b, m), 0 if k is None else integer(b, k, "a diagonal")
    if view.ndim < 2:
        raise b.error(f"expected a matrix, not {view}", "add an axis with `None`")

    def element(at: Indices) -> Scalar:
        return choice(b, b.test(predicate, b.minus(at[-1], at[-2]), shift), view.at(b, at), literal(b, 0, view.kind))

    mask = layouts.Operand(view.shape[-2:], layouts.row_major(2))
    layout = layouts.of_elementwise(b, view.shape, [mask, layouts.Operand(view.shape, arrays.layout_of(b, view))])
    return Delayed.of(b, view.dtype, view.shape, element, [view], layout)


def typed_number(kind: Kind, b: Emitter, x: _Option = None, /) -> Symbolic:
    """`np.float32(x)` and the like."""
    if isinstance(x, Array | Items):
        return asarray(b, x, Known(kind.dtype))
    value = literal(b, 0, kind) if x is None else number(b, x, kind)
    return as_element(b, value, kind) if value.kind.weak else cast(b, value, kind)
