"""Methods of NumPy's generators that are made of simpler draws. NumPy gets the calls that may be wrong."""

from typing import Any

import numpy as np

from looptree.frontends.python.container_steps import changeable
from looptree.frontends.python.primitives import draw_by_numpy, draw_counts

_SLACK = 1e-8  # NumPy lets chances add up to a little further from 1.
_FEW = 64  # Items to choose without replacement. A `Generator` uses Floyd's method for so few.


def shuffle_list(generator: Any, items: Any) -> None:
    """NumPy swaps the items of a list as it does those of an array."""
    order, before = generator.permutation(len(changeable(items))), items.copy()
    for at in range(len(items)):
        items[at] = before[order[at]]


def _is_vector(x: Any) -> Any:
    return isinstance(x, np.ndarray) and x.ndim == 1


def _is_count(x: Any) -> Any:
    return isinstance(x, (int, np.signedinteger)) and not isinstance(x, bool)


def _floats(x: Any) -> Any:
    """A vector of float64, or None if it is something else."""
    array: Any = np.asarray(x) if isinstance(x, (list, tuple, np.ndarray)) else None
    return array if _is_vector(array) and array.dtype == np.float64 else None


def _by_chances(generator: Any, bounds: Any, size: Any) -> Any:
    if size is not None:
        return np.searchsorted(bounds / bounds[-1], generator.random(size), "right")
    share, total, low, high = generator.random(), bounds[-1], 0, len(bounds) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if bounds[middle] / total <= share else (low, middle)
    return low


def _distinct(generator: Any, count: Any, size: Any, is_legacy: Any) -> Any:
    if is_legacy:
        return generator.permutation(count)[:size]
    chosen = np.empty(size, np.int64)
    for n in range(size):
        chosen[n] = generator.integers(count - size + n + 1)
        for earlier in range(n):
            if chosen[earlier] == chosen[n]:
                chosen[n] = count - size + n
    for n in range(size - 1, 0, -1):
        other = generator.integers(n + 1)
        chosen[n], chosen[other] = chosen[other], chosen[n]
    return chosen


def choice(generator: Any, is_legacy: Any, a: Any, size: Any = None, replace: Any = True, p: Any = None) -> Any:
    if _is_vector(a) or _is_count(a):
        count, chances = len(a) if _is_vector(a) else int(a), _floats(p)
        if chances is not None and (size is None or _is_count(size)) and replace and len(chances) == count > 0:
            bounds = np.cumsum(chances)
            if abs(bounds[-1] - 1) < _SLACK and chances.min() >= 0:
                at = _by_chances(generator, bounds, size)
                return a[at] if _is_vector(a) else at
        if p is None and _is_count(size) and not replace and 0 < size <= count and (is_legacy or size <= _FEW):
            places = _distinct(generator, count, int(size), is_legacy)
            return a[places] if _is_vector(a) else places
    return draw_by_numpy(generator, "choice", a, size, replace, p)


def dirichlet(generator: Any, is_legacy: Any, alpha: Any, size: Any = None) -> Any:
    shapes = _floats(alpha)
    # A `Generator` has another method for parameters that are all small.
    if shapes is not None and size is None and len(shapes) and shapes.min() > 0 and (is_legacy or shapes.max() >= 0.1):
        drawn, total = np.empty(len(shapes)), np.float64(0)
        for n in range(len(shapes)):
            drawn[n] = generator.standard_gamma(shapes[n])
            total += drawn[n]
        drawn *= 1 / total
        return drawn
    return draw_by_numpy(generator, "dirichlet", alpha, size)


def multinomial(generator: Any, is_legacy: Any, n: Any, pvals: Any, size: Any = None) -> Any:
    chances = _floats(pvals)
    # The exported routine is the Generator's, whose stream newer releases of NumPy have changed.
    if not is_legacy and chances is not None and size is None and _is_count(n) and n >= 0:  # noqa: SIM102
        if len(chances) and chances.min() >= 0 and chances.max() <= 1 and chances[:-1].sum() <= 1 + 1e-13:
            counts = np.zeros(len(chances), np.int64)
            draw_counts(generator, n, counts, np.ascontiguousarray(chances))
            return counts
    return draw_by_numpy(generator, "multinomial", n, pvals, size)


METHODS = {"choice": choice, "dirichlet": dirichlet, "multinomial": multinomial}
