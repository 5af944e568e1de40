"""Sorting and searching. Sorts are stable, and put NaN last."""

from typing import Any

import numpy as np

from looptree.frontends.python.library import demand

__all__ = ["argsort", "digitize", "interp", "searchsorted", "sort", "unique"]

_RUN = 16


def _precedes(x: Any, y: Any) -> Any:
    return (x < y) | ((y != y) & (x == x))


def _merge_sorted(items: Any, key: Any) -> Any:
    """A vector's items in the order of their keys. The vector is used up."""
    count = len(items)
    for end in range(1, count):
        item, at = items[end], end
        while at % _RUN and _precedes(key(item), key(items[at - 1])):
            items[at] = items[at - 1]
            at -= 1
        items[at] = item
    spare, width = np.empty_like(items), _RUN
    while width < count:
        start = 0
        while start < count:
            middle, stop = min(start + width, count), min(start + 2 * width, count)
            left, right = start, middle
            while start < stop:
                is_right = bool(left == middle or (right < stop and _precedes(key(items[right]), key(items[left]))))
                spare[start] = items[right if is_right else left]
                left, right, start = left + (not is_right), right + is_right, start + 1
        items, spare, width = spare, items, 2 * width
    return items


def _sort_lines(source: Any, target: Any, gives_order: bool) -> None:
    """Along the last axis."""
    for at in np.ndindex(source.shape[:-1]):
        line = source[at]
        if gives_order:
            target[at] = _merge_sorted(np.arange(len(line)), lambda n: line[n])  # noqa: B023
        else:
            target[at] = _merge_sorted(line.copy(), lambda x: x)


def _check_kind(kind: Any) -> None:
    demand(kind in (None, "quicksort", "mergesort", "heapsort", "stable"), "this is no kind of sort", 'use "stable"')


def sort_in_place(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> None:
    _check_kind(kind)
    _sort_lines(a.swapaxes(axis, -1), a.swapaxes(axis, -1), False)


def sort(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Any:
    result = np.asarray(a).flatten() if axis is None else np.array(a)
    sort_in_place(result, -1 if axis is None else axis, kind)
    return result


def argsort(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Any:
    _check_kind(kind)
    source, along = (np.ravel(a), -1) if axis is None else (np.asarray(a), axis)
    order = np.empty(source.shape, np.intp)
    _sort_lines(source.swapaxes(along, -1), order.swapaxes(along, -1), True)
    return order


def sorted_(iterable: Any, /, *, reverse: Any = False) -> Any:
    items = list(iterable)
    keys = np.array(items)
    demand(keys.ndim == 1, "only numbers can be sorted", "sort indices with `np.argsort`")
    if np.isnan(keys).any():
        raise ValueError("Python gives NaN no place in a sorted list; use np.sort")
    last = len(items) - 1
    order = last - argsort(keys[::-1])[::-1] if reverse else argsort(keys)
    return [items[n] for n in order]


def unique(ar: Any, *, return_counts: Any = False) -> Any:
    values = sort(ar, None)
    is_first = np.ones(len(values), np.bool_)
    is_first[1:] = _precedes(values[:-1], values[1:])
    if return_counts:
        return values[is_first], np.diff(np.append(np.flatnonzero(is_first), len(values)))
    return values[is_first]


def _position(a: Any, x: Any, is_right: bool) -> int:
    low, high = 0, len(a)
    while low < high:
        middle = low + (high - low) // 2
        if not _precedes(x, a[middle]) if is_right else _precedes(a[middle], x):
            low = middle + 1
        else:
            high = middle
    return low


def _each(function: Any, x: Any, dtype: Any) -> Any:
    values = np.asarray(x)
    result = np.empty(values.shape, dtype)
    for at in np.ndindex(values.shape):
        result[at] = function(values[at])
    return result[()] if result.ndim == 0 else result


def searchsorted(a: Any, v: Any, side: Any = "left") -> Any:
    dtype = np.result_type(np.asarray(a), np.asarray(v))
    table = np.asarray(a)
    demand(table.ndim == 1 and side in ("left", "right"), "expected a vector and a side", 'use "left" or "right"')
    return _each(lambda x: _position(table, dtype.type(x), side == "right"), v, np.intp)


def digitize(x: Any, bins: Any, right: Any = False) -> Any:
    edges = np.asarray(bins)
    is_falling = (edges[1:] < edges[:-1]).any()
    if is_falling and (edges[1:] > edges[:-1]).any():
        raise ValueError("bins must be monotonically increasing or decreasing")
    rising = edges[::-1] if is_falling else edges
    below = _each(lambda value: _position(rising, value, not right), x, np.intp)
    return len(edges) - below if is_falling else below


def interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Any:
    demand(np.isrealobj(fp), "complex values cannot be interpolated", "interpolate each half")
    knots, values = np.asarray(xp, np.float64), np.asarray(fp, np.float64)
    if len(knots) != len(values) or len(knots) == 0:
        raise ValueError("xp and fp must have the same length, and not be empty")

    def at(point: Any) -> Any:
        if point < knots[0]:
            return values[0] if left is None else np.float64(left)
        if point > knots[-1]:
            return values[-1] if right is None else np.float64(right)
        if point != point and len(knots) > 1:
            return point
        n = _position(knots, point, True) - 1
        if n == len(knots) - 1 or point == knots[n]:
            return values[n]
        slope = (values[n + 1] - values[n]) / (knots[n + 1] - knots[n])
        result = slope * (point - knots[n]) + values[n]
        if result != result:  # One end may be infinite.
            result = slope * (point - knots[n + 1]) + values[n + 1]
        return values[n] if result != result and values[n] == values[n + 1] else result

    return _each(at, np.asarray(x, np.float64), np.float64)
