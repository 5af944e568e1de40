"""NumPy's averages, quantiles and counts."""

from typing import Any

import numpy as np

from looptree.frontends.python.library import demand, insist
from looptree.frontends.python.primitives import (
    by_numpy,
    empty_along,
    place_ranks,
    result_dtype,
    sort_rows,
)
from looptree.frontends.python.recipes.ordering import position

__all__ = [
    *("average", "bincount", "corrcoef", "cov", "gradient", "histogram", "median", "nancumprod", "nancumsum", "nanmax"),
    *("nanmean", "nanmin", "nanprod", "nanstd", "nansum", "nanvar", "percentile", "ptp", "quantile", "trapezoid"),
    *("nanmedian", "nanpercentile", "nanquantile"),
]

_SORTED_UP_TO = 1024  # Longer rows are partitioned.
_MOST_PARTITIONS = 4


def _zeroed(a: Any, is_missing: Any) -> Any:
    return np.where(is_missing, np.zeros((), a.dtype), a)


def nansum(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
    return _zeroed(np.asarray(a), np.isnan(a)).sum(axis, keepdims=keepdims)


def nanprod(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
    return np.where(np.isnan(a), True, a).prod(axis, keepdims=keepdims)


def nancumsum(a: Any, axis: Any = None) -> Any:
    return np.where(np.isnan(a), False, a).cumsum(axis)


def nancumprod(a: Any, axis: Any = None) -> Any:
    return np.where(np.isnan(a), True, a).cumprod(axis)


def _mean_of_present(terms: Any, a: Any, axis: Any, keepdims: Any, spent: Any) -> Any:
    dtype = terms.dtype if terms.dtype.kind in "fc" else np.float64
    count = (~np.isnan(a)).sum(axis, keepdims=keepdims) - spent
    total = _zeroed(terms, np.isnan(a)).sum(axis, dtype, keepdims=keepdims)
    return (total / np.where(count > 0, count, np.nan)).astype(dtype)


def nanmean(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
    return _mean_of_present(np.asarray(a), a, axis, keepdims, 0)


def nanvar(a: Any, axis: Any = None, *, ddof: Any = 0, keepdims: Any = False) -> Any:
    return _mean_of_present(np.abs(a - nanmean(a, axis, keepdims=True)) ** 2, a, axis, keepdims, ddof)


def nanstd(a: Any, axis: Any = None, *, ddof: Any = 0, keepdims: Any = False) -> Any:
    return np.sqrt(nanvar(a, axis, ddof=ddof, keepdims=keepdims))


def _extreme(function: Any, worst: float, a: Any, axis: Any, keepdims: Any) -> Any:
    if a.dtype.kind != "f":
        return function(a, axis, keepdims=keepdims)
    best = function(np.where(np.isnan(a), worst, a), axis, keepdims=keepdims)
    return np.where(np.isnan(a).all(axis, keepdims=keepdims), np.nan, best)[()]


def nanmax(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
    return _extreme(np.max, -np.inf, np.asarray(a), axis, keepdims)


def nanmin(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
    return _extreme(np.min, np.inf, np.asarray(a), axis, keepdims)


def ptp(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
    return np.max(a, axis, keepdims=keepdims) - np.min(a, axis, keepdims=keepdims)


def average(a: Any, axis: Any = None, weights: Any = None) -> Any:
    if weights is None:
        return np.mean(a, axis)
    values, given = np.asarray(a), np.asarray(weights)
    if given.ndim == 1 and values.ndim > 1 and axis is not None:
        fits, given = len(given) == values.shape[axis], given[(None,) * (values.ndim - 1)].swapaxes(-1, axis)
    else:
        fits = given.shape == values.shape
    if not fits:
        raise (TypeError if axis is None else ValueError)("the weights do not have the shape of the values")
    dtype = np.result_type(values, given) if values.dtype.kind in "fc" else np.result_type(values, given, np.float64)
    scale = given.sum(axis, dtype)
    if np.any(scale == 0):
        raise ZeroDivisionError("Weights sum to zero, can't be normalized")
    return (values.astype(dtype) * given).sum(axis) / scale


def _ranked(a: Any, axis: Any, shares: Any) -> Any:
    """A copy with the axis last. Its largest elements, and those around each share, are where sorting puts them."""
    rows = a.flatten() if axis is None else np.moveaxis(a, axis, -1).copy()
    is_float = rows.dtype == np.float64 or rows.dtype == np.float32
    if is_float and rows.shape[-1] > _SORTED_UP_TO and np.size(shares) <= _MOST_PARTITIONS:
        place_ranks(rows, np.array(shares, np.float64).flatten())
    else:
        sort_rows(rows, None, False)
    return rows


def _is_plain(values: Any, axis: Any, keepdims: Any) -> Any:
    return values.dtype.kind in "iuf" and values.ndim > 0 and not isinstance(axis, tuple) and not keepdims


def _middle(row: Any, dtype: Any) -> Any:
    if len(row) == 0 or row[-1] != row[-1]:
        return dtype.type(np.nan)
    low = dtype.type(row[(len(row) - 1) >> 1])
    return low + 0 if len(row) & 1 else (low + row[len(row) >> 1]) / 2


def median(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
    values = np.asarray(a)
    if not _is_plain(values, axis, keepdims):
        return by_numpy(np.median, values, axis, keepdims=keepdims)
    rows, dtype = _ranked(values, axis, 0.5), result_dtype(np.median, values)
    if rows.ndim == 1:
        return _middle(rows, dtype)
    result = empty_along(values, axis, dtype)
    for at in np.ndindex(result.shape):
        result[at] = _middle(rows[at], dtype)
    return result


def _quantile(row: Any, share: Any, dtype: Any) -> Any:
    last = len(row) - 1
    if row[last] != row[last]:
        return dtype.type(np.nan)
    below = int(last * share)
    low, high, part = row[below], row[min(below + 1, last)], dtype.type(last * share - below)
    return high - (high - low) * (1 - part) if last * share - below >= 0.5 else low + (high - low) * part


def _quantiles(function: Any, a: Any, q: Any, whole: int, axis: Any, method: Any, keepdims: Any) -> Any:
    values, given = np.asarray(a), np.asarray(q)
    is_fraction = given.dtype == np.float64 or (given.dtype.kind == "i" and whole != 1)
    if not (_is_plain(values, axis, keepdims) and is_fraction and method == "linear"):
        return by_numpy(function, values, q, axis, method=method, keepdims=keepdims)
    shares, dtype = given / whole, result_dtype(function, values, q if given.ndim == 0 else given)
    if not np.all((shares >= 0) & (shares <= 1)):
        raise ValueError("a quantile must be between 0 and 1, and a percentile between 0 and 100")
    rows = _ranked(values, axis, shares)
    if rows.ndim == 1 and given.ndim == 0:
        return _quantile(rows, shares, dtype)
    result = np.empty(given.shape + rows.shape[:-1], dtype)
    for which in np.ndindex(given.shape):
        for at in np.ndindex(rows.shape[:-1]):
            result[which + at] = _quantile(rows[at], np.asarray(shares)[which], dtype)
    return result


def quantile(a: Any, q: Any, axis: Any = None, *, method: Any = "linear", keepdims: Any = False) -> Any:
    return _quantiles(np.quantile, a, q, 1, axis, method, keepdims)


def percentile(a: Any, q: Any, axis: Any = None, *, method: Any = "linear", keepdims: Any = False) -> Any:
    return _quantiles(np.percentile, a, q, 100, axis, method, keepdims)


def _is_one_float_sample(values: Any, axis: Any, keepdims: Any) -> Any:
    return values.dtype.kind == "f" and values.ndim > 0 and axis is None and not keepdims


def nanmedian(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
    values = np.asarray(a)
    if not _is_one_float_sample(values, axis, keepdims):
        return by_numpy(np.nanmedian, values, axis, keepdims=keepdims)
    return median(values[values == values])


def _nanquantiles(function: Any, plain: Any, a: Any, q: Any, axis: Any, method: Any, keepdims: Any) -> Any:
    values = np.asarray(a)
    if _is_one_float_sample(values, axis, keepdims) and values.dtype == np.float64:
        present = values[values == values]
        if len(present):
            return plain(present, q, method=method)
    return by_numpy(function, values, q, axis, method=method, keepdims=keepdims)


def nanquantile(a: Any, q: Any, axis: Any = None, *, method: Any = "linear", keepdims: Any = False) -> Any:
    return _nanquantiles(np.nanquantile, quantile, a, q, axis, method, keepdims)


def nanpercentile(a: Any, q: Any, axis: Any = None, *, method: Any = "linear", keepdims: Any = False) -> Any:
    return _nanquantiles(np.nanpercentile, percentile, a, q, axis, method, keepdims)


def bincount(x: Any, /, weights: Any = None, minlength: Any = 0) -> Any:
    bins = np.asarray(x)
    demand(bins.ndim == 1 and bins.dtype.kind in "iub", "expected a vector of integers", "use `.ravel().astype(int)`")
    if minlength < 0 or (bins < 0).any() or (weights is not None and len(weights) != len(bins)):
        raise ValueError("bincount takes nothing negative, and one weight for each element")
    size = max(int(minlength), int(bins.max()) + 1 if len(bins) else 0)
    counts = np.zeros(size, np.intp if weights is None else np.float64)
    for n in range(len(bins)):
        counts[int(bins[n])] += 1 if weights is None else weights[n]
    return counts


def trapezoid(y: Any, x: Any = None, dx: Any = 1.0) -> Any:
    values = np.asarray(y)
    return ((dx if x is None else np.diff(x)) * (values[..., 1:] + values[..., :-1]) / 2.0).sum(-1)


def cov(m: Any, y: Any = None, rowvar: Any = True, bias: Any = False, ddof: Any = None) -> Any:
    if np.ndim(m) == 1 and y is None:
        return by_numpy(np.cov, m, None, rowvar, bias, ddof)
    rows = np.asarray(m) if rowvar else np.asarray(m).T
    rows = rows if y is None else np.vstack((rows, np.asarray(y) if rowvar else np.asarray(y).T))
    insist(len(rows) != 1, "the covariance of one variable would have no axes; use np.var")
    data = rows.astype(np.result_type(rows, np.float64))
    centred = data - data.mean(1, keepdims=True)
    freedom = data.shape[1] - (int(not bias) if ddof is None else ddof)
    return centred @ centred.T.conj() * np.divide(1, max(freedom, 0))


def corrcoef(x: Any, y: Any = None, rowvar: Any = True) -> Any:
    moments = cov(x, y, rowvar)
    spread = np.sqrt(np.diag(moments))
    return np.clip(moments / spread[:, None] / spread, -1, 1)


def histogram(a: Any, bins: Any = 10, range: Any = None, density: Any = None, weights: Any = None) -> Any:
    values = np.ravel(a)
    is_counted = not isinstance(bins, str) and np.ndim(bins) == 1 and weights is None
    is_wide = values.dtype == np.float64 or values.dtype.kind in "iu"
    has_plain_weights = weights is None or np.asarray(weights).dtype == np.float64
    is_even = not isinstance(bins, str) and np.ndim(bins) == 0 and is_wide and has_plain_weights
    if not (is_counted or is_even):
        return by_numpy(np.histogram, a, bins, range, density, weights)
    if weights is not None and np.shape(weights) != np.shape(a):
        raise ValueError("weights should have the same shape as a.")
    edges = np.asarray(bins) if is_counted else _equal_bins(values, bins, range)
    if (edges[:-1] > edges[1:]).any():
        raise ValueError("`bins` must increase monotonically, when an array")
    counts = _counts(values, edges, None if weights is None else np.ravel(weights), is_even)
    return (counts / np.diff(edges).astype(np.float64) / counts.sum() if density else counts), edges


def _counts(values: Any, edges: Any, weights: Any, is_even: Any) -> Any:
    last = len(edges) - 2
    counts = np.zeros(max(last + 1, 0), np.intp if weights is None else np.float64)
    if last < 0:
        return counts
    low, high = edges[0], edges[-1]
    scale = (last + 1) / (high - low) if is_even else None
    for n in range(len(values)):
        x = values[n]
        if low <= x <= high:
            if is_even:  # Rounding may miss the bin by one.
                at = min(((x - low) * scale).astype(np.uint32).astype(np.intp), last)
                at = at - (x < edges[at]) + ((x >= edges[at + 1]) & (at < last))
            else:
                at = min(position(edges, x, True) - 1, last)
            counts[at] += 1 if weights is None else weights[n]
    return counts


def _equal_bins(values: Any, count: Any, limits: Any) -> Any:
    low, high = 0.0, 1.0
    if limits is not None:
        low, high = float(limits[0]), float(limits[1])
    elif len(values):
        low, high = float(values.min()), float(values.max())
    if count < 1 or not -np.inf < low <= high < np.inf:
        raise ValueError("a histogram needs a bin, and a finite range")
    margin = 0.5 * (low == high)
    edges = np.linspace(low - margin, high + margin, count + 1)
    if (edges[:-1] >= edges[1:]).any():
        raise ValueError("too many bins for the range of the data")
    return edges


def gradient(f: Any, spacing: Any = 1.0, /, *, axis: Any = None) -> Any:
    demand(np.ndim(spacing) == 0, "the spacing must be one number", "write the differences with slices")
    values = np.asarray(f, None if np.asarray(f).dtype.kind in "fc" else np.float64)
    if axis is None and values.ndim > 1:
        return tuple(_slopes(values, spacing, n) for n in range(values.ndim))
    return _slopes(values, spacing, 0 if axis is None else axis)


def _slopes(values: Any, spacing: Any, axis: Any) -> Any:
    if values.shape[axis] < 2:
        raise ValueError("a gradient needs two elements along each axis")
    result = np.empty_like(values)
    source, target = values.swapaxes(0, axis), result.swapaxes(0, axis)
    target[1:-1] = (source[2:] - source[:-2]) / (2.0 * spacing)
    target[0], target[-1] = (source[1] - source[0]) / spacing, (source[-1] - source[-2]) / spacing
    return result
