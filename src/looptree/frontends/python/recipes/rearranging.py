"""NumPy's functions that select, repeat and combine elements."""

from typing import Any

import numpy as np

from looptree.frontends.python.library import demand, insist
from looptree.frontends.python.primitives import change_by_numpy, stretched

__all__ = [
    *("append", "argwhere", "array_equal", "atleast_1d", "atleast_2d", "convolve", "correlate", "cross"),
    *("fill_diagonal", "flatnonzero", "fliplr", "flipud", "iscomplexobj", "isrealobj", "meshgrid", "nan_to_num"),
    *("polyval", "repeat", "pad", "take", "tile"),
    *("atleast_3d", "divmod", "dstack", "iscomplex", "isneginf", "isposinf", "isreal", "isscalar", "rot90", "sinc"),
    *(
        "array_equiv",
        "array_split",
        "asanyarray",
        "asarray_chkfinite",
        "broadcast_arrays",
        "broadcast_shapes",
        "dsplit",
    ),
    *("hsplit", "put", "putmask", "split", "trim_zeros", "vsplit"),
]


def append(arr: Any, values: Any, axis: Any = None) -> Any:
    return np.concatenate((arr, values), axis)


def argwhere(a: Any) -> Any:
    return np.stack(np.nonzero(a)).T


def flatnonzero(a: Any) -> Any:
    return np.nonzero(np.ravel(a))[0]


def array_equal(a1: Any, a2: Any, equal_nan: Any = False) -> bool:
    x, y = np.asarray(a1), np.asarray(a2)
    return x.shape == y.shape and bool(np.all((x == y) | (np.isnan(x) & np.isnan(y)) if equal_nan else x == y))


def _broadcast_sizes(shapes: Any) -> Any:
    """The shape, and whether they all fit it."""
    whole: Any = ()
    fits = True
    for given in shapes:
        shape = given if isinstance(given, tuple) else (given,)
        pairs = tuple(zip((1,) * (len(shape) - len(whole)) + whole, (1,) * (len(whole) - len(shape)) + shape))  # noqa: B905
        fits = fits and all([n >= 0 and (m == n or m == 1 or n == 1) for m, n in pairs])  # noqa: C419
        whole = tuple([int(n) if m == 1 else m for m, n in pairs])
    return whole, fits


def broadcast_shapes(*shapes: Any) -> Any:
    whole, fits = _broadcast_sizes(shapes)
    if not fits:
        raise ValueError("shape mismatch: objects cannot be broadcast to a single shape")
    return whole


def broadcast_arrays(*args: Any) -> Any:
    shape = broadcast_shapes(*[np.shape(x) for x in args])
    return tuple([stretched(np.asarray(x), shape) for x in args])


def array_equiv(a1: Any, a2: Any) -> bool:
    x, y = np.asarray(a1), np.asarray(a2)
    return bool(_broadcast_sizes((x.shape, y.shape))[1] and np.all(x == y))


def asanyarray(a: Any, dtype: Any = None) -> Any:
    return np.asarray(a, dtype)


def asarray_chkfinite(a: Any, dtype: Any = None) -> Any:
    array = np.asarray(a, dtype)
    if not np.isfinite(array).all():
        raise ValueError("array must not contain infs or NaNs")
    return array


def array_split(ary: Any, indices_or_sections: Any, axis: Any = 0) -> Any:
    lines, cuts = ary.swapaxes(0, axis), indices_or_sections
    if np.ndim(cuts):
        ends = np.concatenate((np.zeros(1, np.intp), np.asarray(cuts), np.full(1, len(lines))))
    else:
        if cuts < 1:
            raise ValueError("number sections must be larger than 0.")
        counts = np.arange(int(cuts) + 1)
        ends = counts * (len(lines) // int(cuts)) + np.minimum(counts, len(lines) % int(cuts))
    return [lines[ends[n] : ends[n + 1]].swapaxes(0, axis) for n in range(len(ends) - 1)]


def split(ary: Any, indices_or_sections: Any, axis: Any = 0) -> Any:
    if np.ndim(indices_or_sections) == 0 and ary.shape[axis] % indices_or_sections:
        raise ValueError("array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def hsplit(ary: Any, indices_or_sections: Any) -> Any:
    return split(ary, indices_or_sections, int(ary.ndim > 1))


def vsplit(ary: Any, indices_or_sections: Any) -> Any:
    demand(ary.ndim > 1, "expected at least two axes", "use `np.split`")
    return split(ary, indices_or_sections)


def dsplit(ary: Any, indices_or_sections: Any) -> Any:
    return split(ary, indices_or_sections, 2)


def trim_zeros(filt: Any, trim: Any = "fb") -> Any:
    is_plain = isinstance(filt, np.ndarray) and filt.ndim == 1 and trim in ("f", "b", "fb", "bf")
    demand(is_plain, "expected a vector, and the ends to trim", 'give "f", "b" or "fb"')
    start, stop = 0, len(filt)
    while "f" in trim and start < stop and not filt[start]:
        start += 1
    while "b" in trim and start < stop and not filt[stop - 1]:
        stop -= 1
    return filt[start:stop]


def put(a: Any, ind: Any, v: Any) -> None:
    change_by_numpy(np.put, a, ind, v)


def putmask(a: Any, /, mask: Any, values: Any) -> None:
    change_by_numpy(np.putmask, a, mask, values)


def atleast_1d(a: Any, /) -> Any:
    array = np.asarray(a)
    return array if array.ndim else array[None]


def atleast_2d(a: Any, /) -> Any:
    array = atleast_1d(a)
    return array if array.ndim > 1 else array[None]


def atleast_3d(a: Any, /) -> Any:
    array = atleast_2d(a)
    return array if array.ndim > 2 else array[:, :, None]


def dstack(tup: Any) -> Any:
    return np.concatenate([atleast_3d(x) for x in tup], 2)


def rot90(m: Any, k: Any = 1) -> Any:
    turned = np.asarray(m)
    for _ in range(k % 4):
        turned = np.flip(turned, 1).swapaxes(0, 1)
    return turned


def divmod(x: Any, y: Any, /) -> Any:
    return np.floor_divide(x, y), np.remainder(x, y)


def sinc(x: Any) -> Any:
    angle = np.pi * np.asarray(x)
    return np.where(angle == 0, 1, np.sin(angle) / angle)[()]


def isposinf(x: Any) -> Any:
    return np.isinf(x) & ~np.signbit(x)


def isneginf(x: Any) -> Any:
    return np.isinf(x) & np.signbit(x)


def isreal(x: Any) -> Any:
    return np.imag(x) == 0


def iscomplex(x: Any) -> Any:
    return np.asarray(x).imag != 0 if iscomplexobj(x) else np.zeros(np.shape(x), np.bool_)[()]


def isscalar(element: Any) -> bool:
    return isinstance(element, (int, float, complex, str, np.generic))


def fliplr(m: Any) -> Any:
    return np.flip(m, 1)


def flipud(m: Any) -> Any:
    return np.flip(m, 0)


def iscomplexobj(x: Any) -> Any:
    return np.asarray(x).dtype.kind == "c"


def isrealobj(x: Any) -> bool:
    return not iscomplexobj(x)


def tolist(a: Any) -> Any:
    if a.ndim == 0:
        return a.item()
    return [x.item() if a.ndim == 1 else x.tolist() for x in a]


def fill_diagonal(a: Any, val: Any) -> None:
    demand(a.ndim == 2, "expected a matrix", "write it as a loop")
    values = np.ravel(np.array(val, a.dtype))
    for n in range(min(a.shape) if len(values) else 0):
        a[n, n] = values[n % len(values)]


def meshgrid(x: Any, y: Any, /, *, indexing: Any = "xy") -> Any:
    demand(indexing in ("xy", "ij"), "this is no way of indexing", 'use "xy" or "ij"')
    first, second = np.ravel(x), np.ravel(y)
    first, second = (first[None], second[:, None]) if indexing == "xy" else (first[:, None], second[None])
    shape = (len(second), first.shape[1]) if indexing == "xy" else (len(first), second.shape[1])
    return np.full(shape, first), np.full(shape, second)


def nan_to_num(x: Any, *, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    demand(isrealobj(x), "expected real numbers", "treat each half")
    result = np.array(x)
    if result.dtype.kind == "f":
        high = np.finfo(result.dtype).max if posinf is None else posinf
        low = np.finfo(result.dtype).min if neginf is None else neginf
        result[...] = np.where(
            result == np.inf, high, np.where(result == -np.inf, low, np.where(result != result, nan, result))
        )
    return result[()] if result.ndim == 0 else result


def take(a: Any, indices: Any, axis: Any = None) -> Any:
    chosen = np.asarray(indices)
    demand(chosen.dtype.kind in "iu", "indices must be integers", "convert them with `.astype(int)`")
    if axis is None:
        return np.ravel(a)[chosen]
    demand(-np.ndim(a) <= axis < np.ndim(a), "this axis is out of bounds", "check the array's rank")
    result = np.asarray(a)[(*(slice(None),) * (axis % np.ndim(a)), chosen)]
    return result.copy() if result.ndim else result


def repeat(a: Any, repeats: Any, axis: Any = None) -> Any:
    if axis is None and isinstance(repeats, (int, np.signedinteger)) and repeats >= 0:
        items = np.ravel(a)
        rows = np.empty((len(items), int(repeats)), items.dtype)
        rows[...] = items[:, None]
        return rows.reshape(rows.size)
    size = np.size(a, axis)
    counts = np.zeros(size, np.intp)
    counts += repeats
    if (counts < 0).any():
        raise ValueError("repeats may not contain negative values.")
    chosen, end = np.empty(counts.sum(), np.intp), 0
    for n in range(size):
        chosen[end : end + counts[n]] = n
        end += int(counts[n])
    return take(a, chosen, axis)


def tile(A: Any, reps: Any) -> Any:
    counts = (1, *reps) if isinstance(reps, tuple) else (1, reps)
    demand(np.ndim(A) <= 2 and len(counts) <= 3, "expected at most two axes", "write it as a loop")
    block = atleast_2d(A)
    result = np.full((counts[-2], block.shape[0], counts[-1], block.shape[1]), block[:, None])
    width = counts[-1] * block.shape[1]
    return (
        result.reshape(width) if np.ndim(A) < 2 and len(counts) < 3 else result.reshape(counts[-2] * len(block), width)
    )


def stacked(count: int, row_at: Any, empty: Any) -> Any:
    """The array of a comprehension whose items are rows. It is `empty` if there are none."""
    result = empty
    for n in range(count):
        row = np.asarray(row_at(n))
        if n == 0:
            result = np.empty((count, *row.shape), empty.dtype)
        if row.shape != result.shape[1:]:
            raise ValueError("the rows of this array have different shapes")
        result[n] = row
    return result


def filled(count: int, item_at: Any, empty: Any) -> Any:
    """The array of a comprehension whose items are numbers."""
    result = np.empty(count, empty.dtype)
    for n in range(count):
        result[n] = item_at(n)
    return result


def _source_index(at: int, size: int, mode: Any) -> Any:
    if mode == "edge":
        return min(max(at, 0), size - 1)
    if mode == "wrap":
        return at % size
    period = max(2 * size - 2, 1) if mode == "reflect" else 2 * size
    return min(at % period, period - at % period - (mode == "symmetric"))


def pad(array: Any, pad_width: Any, mode: Any = "constant", *, constant_values: Any = 0) -> Any:
    modes = ("constant", "edge", "wrap", "reflect", "symmetric")
    demand(mode in modes and np.ndim(constant_values) == 0, "this padding is not supported", "write it with slices")
    source, widths = np.asarray(array), np.zeros((np.ndim(array), 2), np.intp)
    widths += np.asarray(pad_width)
    if (widths < 0).any():
        raise ValueError("index can't contain negative values")
    sides = [(int(widths[n, 0]), source.shape[n], int(widths[n, 1])) for n in range(source.ndim)]
    padded = np.empty_like(source, order="A", shape=[before + size + after for before, size, after in sides])
    if mode == "constant":
        padded[...] = np.asarray(constant_values)[()]
    padded[tuple(slice(before, before + size) for before, size, _ in sides)] = source
    for axis, (before, size, after) in enumerate(sides if mode != "constant" else ()):
        if size == 0 and before + after > 0:
            raise ValueError("an empty axis cannot be extended")
        # The corners are set last, from the margins of the axes before.
        inner: Any = tuple(slice(start, start + count) for start, count, _ in sides[axis + 1 :])
        lines = padded[(..., *inner)].swapaxes(0, axis)
        for n in range(before + after):
            at = n if n < before else n + size
            lines[at] = lines[before + _source_index(at - before, size, mode)]
    return padded


def cross(a: Any, b: Any) -> Any:
    x, y = np.asarray(a), np.asarray(b)
    insist(min(x.shape[-1], y.shape[-1]) != 2, "vectors of 2 components are not supported; write the product out")
    if x.shape[-1] != 3 or y.shape[-1] != 3:
        raise ValueError("a cross product takes vectors of 3 components")
    parts = [x[..., m] * y[..., n] - x[..., n] * y[..., m] for m, n in ((1, 2), (2, 0), (0, 1))]
    return np.stack(parts, -1).copy()


def polyval(p: Any, x: Any) -> Any:
    points = np.asarray(x)
    result = np.zeros_like(points == 0, np.result_type(points, np.asarray(p)))
    for coefficient in np.asarray(p):
        result[...] = result * points + coefficient
    return result[()] if result.ndim == 0 else result


def _convolved(a: Any, v: Any, mode: Any, leans_right: Any) -> Any:
    demand(mode in ("full", "same", "valid"), "this is no mode", 'use "full", "same" or "valid"')
    demand(a.ndim == v.ndim == 1, "expected two vectors", "write it as loops")
    short, long = min(len(a), len(v)), max(len(a), len(v))
    if short == 0:
        raise ValueError("an argument is empty")
    first = 0 if mode == "full" else short - 1 if mode == "valid" else (short - 1 + leans_right) // 2
    count = long + short - 1 if mode == "full" else long - short + 1 if mode == "valid" else long
    result = np.empty(count, np.result_type(a, v))
    for n in range(count):
        total = np.zeros((), np.result_type(a, v, np.float64) if result.dtype.kind in "fc" else result.dtype)[()]
        for k in range(max(0, first + n - len(a) + 1), min(len(v), first + n + 1)):
            total += a[first + n - k] * v[k]
        result[n] = total
    return result


def convolve(a: Any, v: Any, mode: Any = "full") -> Any:
    return _convolved(atleast_1d(a), atleast_1d(v), mode, False)


def correlate(a: Any, v: Any, mode: Any = "valid") -> Any:
    return _convolved(np.asarray(a), np.asarray(v)[::-1].conj(), mode, len(v) > len(a))
