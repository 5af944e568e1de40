"""NumPy's functions that loops call on short vectors. NumPy itself runs their other cases."""

from typing import Any

import numpy as np

from looptree.frontends.python.primitives import by_numpy
from looptree.frontends.python.recipes.ordering import position

__all__ = [
    *("delete", "extract", "insert", "intersect1d", "isin", "nanargmax", "nanargmin", "setdiff1d", "union1d"),
    "unravel_index",
]

_SHORT = 1024  # Beyond this length NumPy's methods make up for the cost of a call.
_FEW = 32  # Comparisons that cost less than a search.


def _is_vector(x: Any) -> Any:
    return isinstance(x, np.ndarray) and x.ndim == 1 and x.dtype.kind in "iuf"


def _is_whole(x: Any) -> Any:
    return isinstance(x, (int, np.signedinteger)) and not isinstance(x, bool)


def _are_short_sets(x: Any, y: Any) -> Any:
    """Of integers, as it takes NumPy's own sort to tell which of two equal zeros is kept."""
    return _is_vector(x) and _is_vector(y) and x.dtype == y.dtype and x.dtype.kind != "f" and len(x) + len(y) <= _SHORT


def _has(values: Any, x: Any) -> Any:
    found = np.False_
    for value in values:
        found |= value == x
    return found


def _among(values: Any, others: Any) -> Any:
    found = np.empty(len(values), np.bool_)
    if min(len(values), len(others)) <= _FEW:
        for n in range(len(values)):
            found[n] = _has(others, values[n])
    else:
        table = np.sort(others)
        for n in range(len(values)):
            found[n] = table[min(position(table, values[n], False), len(table) - 1)] == values[n]
    return found


def isin(element: Any, test_elements: Any, *rest: Any, **options: Any) -> Any:
    is_plain = not rest and not options and _is_vector(element) and _is_vector(test_elements)
    if is_plain and element.dtype == test_elements.dtype and len(element) + len(test_elements) <= _SHORT:
        return _among(element, test_elements)
    return by_numpy(np.isin, element, test_elements, *rest, **options)


def intersect1d(ar1: Any, ar2: Any, *rest: Any, **options: Any) -> Any:
    if not rest and not options and _are_short_sets(ar1, ar2):
        return np.unique(ar1[_among(ar1, ar2)])
    return by_numpy(np.intersect1d, ar1, ar2, *rest, **options)


def setdiff1d(ar1: Any, ar2: Any, *rest: Any, **options: Any) -> Any:
    if not rest and not options and _are_short_sets(ar1, ar2):
        return np.unique(ar1[~_among(ar1, ar2)])
    return by_numpy(np.setdiff1d, ar1, ar2, *rest, **options)


def union1d(ar1: Any, ar2: Any) -> Any:
    if _are_short_sets(ar1, ar2):
        return np.unique(np.concatenate((ar1, ar2)))
    return by_numpy(np.union1d, ar1, ar2)


def delete(arr: Any, obj: Any, axis: Any = None) -> Any:
    if _is_vector(arr) and _is_whole(obj) and axis is None:
        if not -len(arr) <= obj < len(arr):
            raise IndexError(f"index {obj} is out of bounds for axis 0 with size {len(arr)}")
        at = int(obj) % len(arr)
        return np.concatenate((arr[:at], arr[at + 1 :]))
    return by_numpy(np.delete, arr, obj, axis)


def insert(arr: Any, obj: Any, values: Any, axis: Any = None) -> Any:
    is_plain = _is_vector(arr) and _is_whole(obj) and axis is None and isinstance(values, (int, float, np.number))
    if is_plain and np.asarray(values).dtype == arr.dtype:
        if not -len(arr) <= obj <= len(arr):
            raise IndexError(f"index {obj} is out of bounds for axis 0 with size {len(arr)}")
        return np.concatenate((arr[:obj], np.full(1, values), arr[obj:]))
    return by_numpy(np.insert, arr, obj, values, axis)


def extract(condition: Any, arr: Any) -> Any:
    if _is_vector(arr) and isinstance(condition, np.ndarray) and condition.ndim == 1:
        return arr[np.flatnonzero(condition)]
    return by_numpy(np.extract, condition, arr)


def _without_nan(a: Any, instead: Any) -> Any:
    if len(a) and np.isnan(a).all():
        raise ValueError("All-NaN slice encountered")
    return np.where(np.isnan(a), instead, a)


def nanargmax(a: Any, *rest: Any, **options: Any) -> Any:
    if not rest and not options and _is_vector(a) and a.dtype.kind == "f":
        return np.argmax(_without_nan(a, -np.inf))
    return by_numpy(np.nanargmax, a, *rest, **options)


def nanargmin(a: Any, *rest: Any, **options: Any) -> Any:
    if not rest and not options and _is_vector(a) and a.dtype.kind == "f":
        return np.argmin(_without_nan(a, np.inf))
    return by_numpy(np.nanargmin, a, *rest, **options)


def unravel_index(indices: Any, shape: Any, *rest: Any, **options: Any) -> Any:
    if not rest and not options and _is_whole(indices) and isinstance(shape, tuple):
        left, size, found = np.intp(indices), 1, ()
        for extent in shape[::-1]:
            if extent <= 0:
                raise ValueError("the shape has no elements")
            left, size, found = left // np.intp(extent), size * int(extent), (left % np.intp(extent), *found)  # type: ignore[assignment]
        if not 0 <= indices < size:
            raise ValueError(f"index {indices} is out of bounds for array with size {size}")
        return found
    return by_numpy(np.unravel_index, indices, shape, *rest, **options)
