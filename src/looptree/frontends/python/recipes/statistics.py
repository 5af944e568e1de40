"""NumPy's averages, quantiles and counts."""

from typing import Any

import numpy as np

from looptree.frontends.python.library import demand

__all__ = [
    *(
        "average",
        "bincount",
        "corrcoef",
        "cov",
        "gradient",
        "histogram",
        "median",
        "nanmax",
        "nanmean",
        "nanmin",
        "nanstd",
        "nansum",
        "nanvar",
    ),
    *("percentile", "ptp", "quantile", "trapezoid"),
]


def _zeroed(a: Any, is_missing: Any) -> Any:
    return np.where(is_missing, np.zeros((), a.dtype), a)


def nansum(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
    return _zeroed(np.asarray(a), np.isnan(a)).sum(axis, keepdims=keepdims)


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


def _sorted_last(a: Any, axis: Any) -> Any:
    """Sorted along the axis, which comes last."""
    if axis is None:
        return np.sort(a, None)
    axes = tuple(range(np.ndim(a)))
    along = axes[axis]
    return np.sort(np.transpose(a, (*axes[:along], *axes[along + 1 :], along)))


def median(a: Any, axis: Any = None) -> Any:
    values = _sorted_last(a, axis)
    count = values.shape[-1]
    middle = values[..., (count - 1) // 2 : count // 2 + 1].mean(-1)
    return np.where(np.isnan(values[..., -1:]).any(-1), np.nan, middle)[()]


def _quantile(values: Any, share: Any) -> Any:
    if not 0 <= share <= 1:
        raise ValueError("a quantile must be between 0 and 1, and a percentile between 0 and 100")
    last = values.shape[-1] - 1
    below = int(last * share)
    low, high, part = values[..., below], values[..., min(below + 1, last)], last * share - below
    result = high - (high - low) * (1 - part) if part >= 0.5 else low + (high - low) * part
    return np.where(np.isnan(values[..., last]), np.nan, result)[()]


def quantile(a: Any, q: Any, axis: Any = None) -> Any:
    values = _sorted_last(a, axis)
    is_plain = values.dtype == np.float64 or values.dtype.kind in "iu"
    demand(is_plain, "quantiles are of float64 or integers here", "convert the array with `.astype(float)`")
    shares = np.asarray(q)
    demand(values.dtype.kind == "f" or shares.dtype.kind == "f", "expected a fraction", "write it as a float")
    result = np.empty(shares.shape + values.shape[:-1])
    for at in np.ndindex(shares.shape):
        result[at] = _quantile(values, shares[at])
    return result[()]


def percentile(a: Any, q: Any, axis: Any = None) -> Any:
    return quantile(a, np.asarray(q) / 100, axis)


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
    demand(np.ndim(m) == 2 or y is not None, "expected a matrix or two vectors", "use `np.var` for one vector")
    rows = np.asarray(m) if rowvar else np.asarray(m).T
    rows = rows if y is None else np.vstack((rows, np.asarray(y) if rowvar else np.asarray(y).T))
    if len(rows) == 1:
        raise ValueError("the covariance of one variable would have no axes; use np.var")
    data = rows.astype(np.result_type(rows, np.float64))
    centred = data - data.mean(1, keepdims=True)
    freedom = data.shape[1] - (int(not bias) if ddof is None else ddof)
    return centred @ centred.T.conj() * np.divide(1, max(freedom, 0))


def corrcoef(x: Any, y: Any = None, rowvar: Any = True) -> Any:
    moments = cov(x, y, rowvar)
    spread = np.sqrt(np.diag(moments))
    return np.clip(moments / spread[:, None] / spread, -1, 1)


def histogram(a: Any, bins: Any = 10, range: Any = None) -> Any:
    values = np.ravel(a)
    is_plain = values.dtype == np.float64 or values.dtype.kind in "iu" or np.ndim(bins) == 1
    demand(is_plain, "equal bins are for float64 or integers here", "convert the array with `.astype(float)`")
    edges = np.asarray(bins) if np.ndim(bins) else _equal_bins(values, bins, range)
    if (edges[:-1] > edges[1:]).any():
        raise ValueError("`bins` must increase monotonically, when an array")
    counts = np.zeros(max(len(edges) - 1, 0), np.intp)
    for x in values:
        if len(counts) and edges[0] <= x <= edges[-1]:
            counts[min(np.searchsorted(edges, x, "right"), len(counts)) - 1] += 1
    return counts, edges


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
