"""The methods of a ufunc of two operands. Each takes the ufunc first."""

from typing import Any

import numpy as np

from looptree.frontends.python.library import demand, insist
from looptree.frontends.python.primitives import by_numpy

__all__ = ["accumulate", "at", "outer", "reduce", "reduceat"]


def accumulate(ufunc: Any, array: Any, axis: Any = 0) -> Any:
    if ufunc in (np.add, np.multiply):
        return np.cumsum(array, axis) if ufunc is np.add else np.cumprod(array, axis)
    result = np.empty_like(ufunc(array, array))
    result[...] = array
    lines = result.swapaxes(0, axis)
    for n in range(1, len(lines)):
        lines[n] = ufunc(lines[n - 1], lines[n])
    return result


def reduce(ufunc: Any, array: Any, axis: Any = 0, *, keepdims: Any = False) -> Any:
    ufuncs = np.add, np.multiply, np.maximum, np.minimum, np.logical_and, np.logical_or
    demand(ufunc in ufuncs, "this ufunc cannot reduce here", "write it as a loop")
    for other, function in zip(ufuncs, (np.sum, np.prod, np.max, np.min, np.all, np.any), strict=True):
        if ufunc is other:
            return function(array, axis, keepdims=keepdims)  # type: ignore[operator]


def _reduce_parts(ufunc: Any, array: Any, indices: Any, axis: Any) -> Any:
    return ufunc.reduceat(array, indices, axis)


def reduceat(ufunc: Any, array: Any, indices: Any, axis: Any = 0) -> Any:
    return by_numpy(_reduce_parts, ufunc, np.asarray(array), np.asarray(indices), axis)


def outer(ufunc: Any, x: Any, y: Any, /) -> Any:
    return ufunc(np.asarray(x)[(..., *(None,) * np.ndim(y))], np.asarray(y))


def at(ufunc: Any, a: Any, indices: Any, values: Any, /) -> None:
    keys = [np.array(key) for key in (indices if isinstance(indices, tuple) else (indices,))]
    demand(all(key.dtype.kind in "iu" for key in keys), "expected arrays of integers", "write it as a loop")
    shape, terms = keys[0].shape, np.empty(a[indices].shape, np.asarray(values).dtype)
    terms[...] = values
    insist(all(key.shape == shape for key in keys), "the arrays of indices differ in shape; broadcast them first")
    for point in np.ndindex(shape):
        cell = (*[key[point] for key in keys], ...)
        a[cell] = np.asarray(ufunc(a[cell], terms[point])).astype(a.dtype)
