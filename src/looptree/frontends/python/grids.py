"""`np.mgrid` and `np.ogrid`."""

from __future__ import annotations

import ast
from functools import partial

from looptree.dialects import math
from looptree.frontends.python import constructors, operators, shapes
from looptree.frontends.python.arrays import Delayed, Indices, View, for_each, in_memory
from looptree.frontends.python.conversions import cast, number, to_integer
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import (
    FLOAT,
    INT,
    NONE,
    Array,
    Items,
    Kind,
    Known,
    Scalar,
    Slice,
    Symbolic,
    choice,
    literal,
    python_int,
)


def _bounds(b: Emitter, part: Symbolic) -> list[Scalar]:
    if not isinstance(part, Slice) or part.bounds[1] == NONE:
        raise b.error("a grid takes slices that have an end", "write it as `np.mgrid[0:n, 0:m]`")
    bounds = [literal(b, n // 2, INT) if x == NONE else number(b, x) for n, x in enumerate(part.bounds)]
    is_plain = all(x.kind.strong in (INT.strong, FLOAT.strong) for x in bounds[: 3 - bounds[2].kind.is_complex])
    if not is_plain:
        raise b.error("a grid takes ints and floats of 64 bits", "convert the bounds with `int(...)` or `float(...)`")
    return bounds


def _line(b: Emitter, bounds: list[Scalar], kind: Kind, is_alone: bool) -> Array:
    start, stop, step = bounds
    if is_alone and not step.kind.is_complex:
        return constructors.arange(b, start, stop, step)
    span = operators.binary(b, ast.Sub, stop, start)
    if step.kind.is_complex:  # Its size is the number of points.
        points = operators.absolute(b, step)
        count = to_integer(b, points)
        gaps = operators.binary(b, ast.Sub, count if is_alone else points, literal(b, 1, INT))
        is_single = b.compare("oeq", cast(b, gaps, FLOAT).value, 0)
        step = choice(b, is_single, literal(b, 1, kind), operators.binary(b, ast.Div, span, cast(b, gaps, kind)))
    else:
        count = to_integer(b, operators.binary(b, ast.Div, span, cast(b, step, FLOAT)), math.Ceil)

    def element(at: Indices) -> Scalar:
        offset = operators.binary(b, ast.Mult, cast(b, python_int(b, at[0]), kind), step)
        return operators.binary(b, ast.Add, offset, start)

    return Delayed.of(b, kind.dtype, [b.at_least_zero(count.value) if is_alone else count.value], element)


def grid(b: Emitter, key: Symbolic, *, is_open: bool) -> Symbolic:
    axes = [_bounds(b, part) for part in (key.items if isinstance(key, Items) else [key])]
    kind = (FLOAT if any(x.kind.is_inexact for bounds in axes for x in bounds) else INT).strong
    lines = [_line(b, bounds, kind, not isinstance(key, Items)) for bounds in axes]
    if not isinstance(key, Items):
        return lines[0]
    if is_open:
        lines = [Delayed.of(b, x.dtype, [b.at_least_zero(x.shape[0])], partial(x.at, b)) for x in lines]
        rank = len(lines)
        return Items(
            shapes.with_new_axes(in_memory(x), [m for m in range(rank) if m != n]) for n, x in enumerate(lines)
        )
    whole = constructors.new(
        None, b, Items(python_int(b, n) for n in (len(lines), *(x.shape[0] for x in lines))), Known(kind.dtype)
    )
    for n, line in enumerate(lines):
        plane = whole.block(b, [n])
        for_each(b, plane.shape, partial(_set, b, plane, line, n))
    return whole


def _set(b: Emitter, plane: View, line: Array, axis: int, at: Indices) -> None:
    plane.store(b, at, line.at(b, [at[axis]]))
