"""Matrix products, as the plain loops that the optimizer tiles."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence

import numpy as np

from looptree.dialects import arith, math
from looptree.frontends.python import (
    arrays,
    complexes,
    delegation,
    layouts,
    operators,
    packed_calls,
    shapes,
    summation,
    ufuncs,
)
from looptree.frontends.python.arrays import Delayed, Indices, View
from looptree.frontends.python.broadcasting import as_array, as_view, broadcast_shape, operands_of, same_size
from looptree.frontends.python.conversions import cast
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.values import FLOAT, Array, Items, Scalar, Symbolic, literal, promote
from looptree.ir import Value

_SINGLE_BLOCK = 4096
_MISMATCH = "shapes are not aligned for a product: the summed axes have sizes {0} and {1}"


def _rank(value: Symbolic) -> int:
    return value.ndim if isinstance(value, Array) else isinstance(value, Items)


def multiply_add(b: Emitter, x: Scalar, y: Scalar, total: Scalar) -> Scalar:
    """With one rounding on the machines where BLAS does so."""
    if not (total.kind.is_inexact and complexes.numpy_fuses()) or b.for_schedule_1:
        return operators.binary(b, ast.Add, total, cast(b, operators.binary(b, ast.Mult, x, y), total.kind))
    x, y = cast(b, x, total.kind), cast(b, y, total.kind)
    if total.kind.is_float:
        return Scalar(b.op(math.Fma, x.value, y.value, total.value), total.kind)
    (p, q), (r, s), (real, imag) = x.parts, y.parts, total.parts
    real = b.op(math.Fma, b.op(arith.NegF, q), s, b.op(math.Fma, p, r, real))
    return Scalar(real, total.kind, b.op(math.Fma, q, r, b.op(math.Fma, p, s, imag)))


def _inner(b: Emitter, x: Array, y: Array) -> Scalar:
    size = same_size(b, x.shape[0], y.shape[0], _MISMATCH)
    kind = promote(x.kind, y.kind)
    return summation.total(b, kind, [size], lambda at: operators.binary(b, ast.Mult, x.at(b, at), y.at(b, at)))


def _product(b: Emitter, x: View, y: View) -> View:
    """Of stacks of matrices. A vector has no axis for rows, or none for columns."""
    kind = promote(x.kind, y.kind)
    depth = same_size(b, x.shape[-1], y.shape[-min(2, y.ndim)], _MISMATCH)
    stack = broadcast_shape(b, [x.shape[:-2], y.shape[:-2]])
    rows, columns = x.shape[-2:-1], y.shape[1:][-1:]
    out = arrays.allocate(b, (*stack, *rows, *columns), kind.dtype)

    # One long sum in single precision loses its small terms. So add in double, or where that would be slow, in blocks.
    wide = promote(kind, FLOAT.strong) if kind.is_inexact and not (rows and columns) else kind

    def part(at: Indices, start: Int, stop: Int) -> Scalar:
        outer, row, column = at[: len(stack)], at[len(stack) :][: len(rows)], at[len(stack) + len(rows) :]
        first, second = (arrays.own_indices(b, z.shape[:-2], outer, stack) for z in (x, y))

        def add(k: Value, state: Sequence[Scalar]) -> list[Scalar]:
            return [multiply_add(b, x.at(b, (*first, *row, k)), y.at(b, (*second, k, *column)), state[0])]

        return arrays.carry(b, (start, stop, 1), [literal(b, 0, wide)], add, "k")[0]

    is_symmetric = x.ndim == 2 and x.T.is_same(y) and not kind.is_complex and not b.for_schedule_1

    def each_cell(value: Callable[[Indices], Scalar]) -> None:
        if is_symmetric:
            _in_triangle(b, out, 1, lambda i, j: out.store(b, (i, j), value((i, j))))
        else:
            arrays.for_each(b, out.shape, lambda at: out.store(b, at, value(at)))

    def block(start: Value, state: Sequence[Scalar]) -> Sequence[Scalar]:
        span = start, b.least(b.plus(start, _SINGLE_BLOCK), depth)
        each_cell(lambda at: operators.binary(b, ast.Add, out.at(b, at), part(at, *span)))
        return state

    if kind == wide and kind.is_inexact and kind != promote(kind, FLOAT.strong):
        each_cell(lambda at: part(at, 0, b.least(_SINGLE_BLOCK, depth)))
        arrays.carry(b, (_SINGLE_BLOCK, depth, _SINGLE_BLOCK), (), block, "block")
    else:
        each_cell(lambda at: part(at, 0, depth))
    if is_symmetric:
        _in_triangle(b, out, 0, lambda i, j: out.store(b, (j, i), out.at(b, (i, j))))
    return out


def _in_triangle(b: Emitter, square: View, beyond: int, visit: Callable[[Int, Int], None]) -> None:
    """For the cells below the diagonal, and with `beyond` = 1 on it too."""

    def row(outer: Indices) -> None:
        def cell(inner: Indices, state: Sequence[Scalar]) -> Sequence[Scalar]:
            visit(outer[0], inner[0])
            return state

        arrays.fold(b, [b.plus(outer[0], beyond)], (), cell, "j")

    arrays.for_each(b, square.shape[:1], row)


def multiply(b: Emitter, x: Symbolic, y: Symbolic) -> Scalar | View:
    """`x @ y`."""
    if not _rank(x) or not _rank(y):
        raise b.error("a matrix product needs two arrays", "use `*` to multiply by a number")
    x, y = (as_view(b, z) if isinstance(z, Items) or x is y else z for z in (x, y))
    if packed_calls.are_among([x, y]):
        product = delegation.compute(b, np.matmul, (x, y), {})
        assert isinstance(product, Scalar | View)
        return product
    if _rank(x) == _rank(y) == 1:
        return _inner(b, as_array(b, x), as_array(b, y))
    return _product(b, as_view(b, x), as_view(b, y))


def matmul(b: Emitter, x: Symbolic, y: Symbolic, /, out: Symbolic | None = None) -> Symbolic:
    return ufuncs.into(b, out, multiply(b, x, y))


def dot(b: Emitter, x: Symbolic, y: Symbolic, /, out: Symbolic | None = None) -> Symbolic:
    if not _rank(x) or not _rank(y):
        scaled = ufuncs.call(np.multiply, b, as_array(b, x), as_array(b, y), out=out)
        if isinstance(scaled, Delayed) and scaled.ndim == 2 and scaled.kind.is_inexact:  # BLAS makes these.
            scaled.layout = layouts.row_major(2)
        return scaled
    if _rank(y) > 2 and _rank(x) > 1:
        raise b.error("`dot` with a stack of matrices on the right is not supported", "use `@`, which pairs the stacks")
    return matmul(b, x, y, out)


def vdot(b: Emitter, x: Symbolic, y: Symbolic, /) -> Symbolic:
    first = shapes.ravel(b, x)
    return multiply(b, ufuncs.call(np.conjugate, b, first) if first.kind.is_complex else first, shapes.ravel(b, y))


def outer(b: Emitter, x: Symbolic, y: Symbolic, /, out: Symbolic | None = None) -> Symbolic:
    first, second = (view if (view := as_view(b, z)).ndim == 1 else shapes.ravel(b, view) for z in (x, y))
    return ufuncs.into(b, out, ufuncs.operate(b, ast.Mult, operands_of(b, [shapes.with_new_axes(first, [1]), second])))
