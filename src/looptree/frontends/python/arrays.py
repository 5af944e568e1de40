"""Reads, writes and creates arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from looptree.diagnostics import error
from looptree.dialects import arith, lt, memref, scf
from looptree.frontends.python.conversions import convert
from looptree.frontends.python.values import INT, Array, Kind, Scalar, Symbolic, describe
from looptree.ir import Builder, MemRefType, Value, i1, i64, index


def integer(b: Builder, value: Symbolic, role: str) -> Value:
    """A 64-bit integer, for a place where Python takes only integers."""
    if not isinstance(value, Scalar) or value.kind.is_float or value.kind.is_bool:
        raise error(
            f"{role} must be an integer, not {describe(value)}", b.span, help="convert a number with `int(...)`"
        )
    return convert(b, value, INT).value


def _indices(b: Builder, array: Array, subscript: Symbolic) -> list[Value]:
    parts = subscript if isinstance(subscript, tuple) else (subscript,)
    if len(parts) != len(array.sizes):
        raise error(
            f"{describe(array)} has {len(parts)} subscripts here", b.span, help="give one integer for each dimension"
        )
    indices = []
    for axis, (part, size) in enumerate(zip(parts, array.shape, strict=True)):
        message = lt.message(b, IndexError, f"index {{0}} is out of bounds for axis {axis} with size {{1}}")
        offset = b.value(lt.Subscript, (integer(b, part, "a subscript"), size), i64, message)
        indices.append(arith.resize(b, offset, index))
    return indices[::-1] if array.transposed else indices


def load(b: Builder, array: Array, subscript: Symbolic) -> Scalar:
    return Scalar(memref.load(b, array.memref, _indices(b, array, subscript)), Kind(array.dtype))


def store(b: Builder, array: Array, subscript: Symbolic, element: Scalar) -> None:
    indices = _indices(b, array, subscript)
    value = convert(b, element, Kind(array.dtype)).value
    if array.writeable:
        b.create(memref.Store, (value, array.memref, *indices))
    else:
        never = arith.constant(b, 0, i1)
        lt.require(b, never, never, ValueError, "assignment destination is read-only")


def allocate(b: Builder, shape: Sequence[Value], dtype: np.dtype[Any], fill: float | None) -> Array:
    text = "negative dimensions are not allowed"
    checked = [lt.require(b, arith.compare(b, "sge", size, 0), size, ValueError, text) for size in shape]
    type_ = MemRefType((None,) * len(shape), Kind(dtype).type)
    buffer = memref.allocate(b, type_, [arith.resize(b, size, index) for size in checked])
    if fill is not None:
        _fill(b, buffer, shape, arith.constant(b, fill, type_.element), ())
    return Array(buffer, tuple(shape), dtype)


def _fill(b: Builder, buffer: Value, sizes: Sequence[Value], element: Value, indices: tuple[Value, ...]) -> None:
    if not sizes:
        b.create(memref.Store, (element, buffer, *indices))
        return

    def body(counter: Value, carried: Sequence[Value]) -> Sequence[Value]:
        _fill(b, buffer, sizes[1:], element, (*indices, arith.resize(b, counter, index)))
        return carried

    scf.for_(b, (arith.constant(b, 0, i64), sizes[0], arith.constant(b, 1, i64)), (), body)
