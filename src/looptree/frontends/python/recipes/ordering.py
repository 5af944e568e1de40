"""Sorting, by NumPy's own machine code, and searching."""

from typing import Any

import numpy as np

from looptree.frontends.python.library import demand
from looptree.frontends.python.primitives import by_numpy, change_by_numpy, has_dense_rows, partition_rows, sort_rows

__all__ = ["argpartition", "argsort", "digitize", "interp", "partition", "searchsorted", "sort", "unique"]

_PARTITION = np.ndarray.partition
_FEW = 12  # Entries. Comparing with each needs no gathers.
_BATCH = 256  # Searches that take their steps together, so that their loads overlap.


def _precedes(x: Any, y: Any) -> Any:
    return (x < y) | ((y != y) & (x == x))


def _is_stable(kind: Any, stable: Any) -> Any:
    is_known = kind is None or (kind in ("quicksort", "heapsort", "mergesort", "stable") and stable is None)
    demand(is_known, "this kind of sort is not supported", 'leave it out, or give only `kind="stable"`')
    return bool(stable) or kind in ("mergesort", "stable")


def sort_in_place(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> None:
    lines = a.swapaxes(axis, -1)
    if has_dense_rows(lines):
        sort_rows(lines, None, _is_stable(kind, stable))
    else:
        dense = lines.copy()
        sort_rows(dense, None, _is_stable(kind, stable))
        lines[...] = dense


def sort(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Any:
    result = np.asarray(a).flatten() if axis is None else np.array(a)
    sort_in_place(result, -1 if axis is None else axis, kind, stable=stable)
    return result


def argsort(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Any:
    if kind == "heapsort":
        return by_numpy(np.argsort, a, axis, kind)
    source, along = (np.ravel(a), -1) if axis is None else (np.asarray(a), axis)
    lines = source.swapaxes(along, -1)
    order = np.full(lines.shape, np.arange(lines.shape[-1]))
    sort_rows(lines if has_dense_rows(lines) else lines.copy(), order, _is_stable(kind, stable))
    return order if along in (-1, source.ndim - 1) else order.swapaxes(along, -1).copy()


def _is_one_position(kth: Any) -> Any:
    return isinstance(kth, (int, np.signedinteger)) and not isinstance(kth, bool)


def partition_in_place(a: Any, kth: Any, axis: Any = -1) -> None:
    if _is_one_position(kth):
        partition_rows(a.swapaxes(axis, -1), kth)
    else:
        change_by_numpy(_PARTITION, a, kth, axis)


def partition(a: Any, kth: Any, axis: Any = -1) -> Any:
    result = np.asarray(a).flatten() if axis is None else np.array(a)
    partition_in_place(result, kth, -1 if axis is None else axis)
    return result


def _fill_with_partition(order: Any, a: Any, kth: Any, axis: Any) -> None:
    order[...] = a.argpartition(kth, axis)


def argpartition(a: Any, kth: Any, axis: Any = -1) -> Any:
    source = np.ravel(a) if axis is None else np.asarray(a)
    order = np.empty(source.shape, np.intp)
    if source.ndim == 1 and (axis is None or axis in (0, -1)) and _is_one_position(kth):
        partition_rows(source, kth, order)
    else:
        change_by_numpy(_fill_with_partition, order, source, kth, -1 if axis is None else axis)
    return order


def unique(
    ar: Any, return_index: Any = False, return_inverse: Any = False, return_counts: Any = False, axis: Any = None
) -> Any:
    if return_index or return_inverse or axis is not None or np.iscomplexobj(ar):
        return by_numpy(np.unique, ar, return_index, return_inverse, return_counts, axis)
    values = sort(ar, None)
    is_first = np.ones(len(values), np.bool_)
    is_first[1:] = _precedes(values[:-1], values[1:])
    if return_counts:
        return values[is_first], np.diff(np.append(np.flatnonzero(is_first), len(values)))
    return values[is_first]


def _goes_after(x: Any, entry: Any, is_right: Any) -> Any:
    return (entry <= x) | (x != x) if is_right else _precedes(entry, x)


def position(table: Any, x: Any, is_right: Any) -> Any:
    """A binary search whose steps do not depend on the data, so that none is mispredicted."""
    found, length = np.intp(0), len(table)
    while length > 0:
        half = (length + 1) >> 1
        found += _goes_after(x, table[found + half - 1], is_right) * half
        length -= half
    return found


def _positions(table: Any, values: Any, is_right: Any) -> Any:
    dtype = np.result_type(table, values)
    if values.ndim == 0:
        return position(table, values[()].astype(dtype), is_right)
    keys, found = np.ravel(values).astype(dtype, copy=False), np.empty(values.size, np.intp)
    for start in range(0, len(keys), _BATCH):
        stop, first, length = min(start + _BATCH, len(keys)), np.intp(0), len(table)
        disorders = 0
        for n in range(start + 1, stop):
            disorders += not keys[n - 1] <= keys[n]
        if disorders == 0:  # Then all lie between the first and the last.
            first = position(table, keys[start], is_right)
            length = max(0, int(position(table, keys[stop - 1], is_right) - first))
        found[start:stop] = first
        if length <= _FEW:
            for entry in table[first : first + length]:
                for n in range(start, stop):
                    found[n] += _goes_after(keys[n], entry, is_right)
            continue
        while length > 0:
            half = (length + 1) >> 1
            for n in range(start, stop):
                found[n] += _goes_after(keys[n], table[found[n] + half - 1], is_right) * half
            length -= half
    return found if values.ndim == 1 else found.reshape(values.shape)


def searchsorted(a: Any, v: Any, side: Any = "left") -> Any:
    table = np.asarray(a)
    demand(table.ndim == 1 and side in ("left", "right"), "expected a vector and a side", 'use "left" or "right"')
    return _positions(table, np.asarray(v), side == "right")


def digitize(x: Any, bins: Any, right: Any = False) -> Any:
    edges = np.asarray(bins)
    is_falling = (edges[1:] < edges[:-1]).any()
    if is_falling and (edges[1:] > edges[:-1]).any():
        raise ValueError("bins must be monotonically increasing or decreasing")
    rising = edges[::-1] if is_falling else edges
    below = _positions(rising, np.asarray(x), not right)
    return len(edges) - below if is_falling else below


def interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Any:
    demand(np.isrealobj(fp), "complex values cannot be interpolated", "interpolate each half")
    knots, values = np.asarray(xp, np.float64), np.asarray(fp, np.float64)
    if len(knots) != len(values) or len(knots) == 0:
        raise ValueError("xp and fp must have the same length, and not be empty")

    def at(point: Any, above: Any) -> Any:
        if point < knots[0]:
            return values[0] if left is None else np.float64(left)
        if point > knots[-1]:
            return values[-1] if right is None else np.float64(right)
        if point != point and len(knots) > 1:
            return point
        n, last = max(above - 1, 0), len(knots) - 1
        if n == last or point == knots[n]:
            return values[n]
        slope = (values[n + 1] - values[n]) / (knots[n + 1] - knots[n])
        result = slope * (point - knots[n]) + values[n]
        if result != result:  # One end may be infinite.
            result = slope * (point - knots[n + 1]) + values[n + 1]
        return values[n] if result != result and values[n] == values[n + 1] else result

    points = np.asarray(x, np.float64)
    if points.ndim == 0:
        return at(points[()], position(knots, points[()], True))
    results, places = np.empty(points.shape), _positions(knots, points, True)
    for cell in np.ndindex(points.shape):
        results[cell] = at(points[cell], places[cell])
    return results
