"""Joins the arrays in a list whose length only the run can tell."""

from typing import Any

import numpy as np

from looptree.frontends.python.library import demand, insist


def _concatenate(arrays: Any, /, axis: Any = 0) -> Any:
    if not arrays:
        raise ValueError("need at least one array to concatenate")
    if axis is None:
        return _concatenate([part.ravel() for part in arrays])
    first = arrays[0]
    demand(-first.ndim <= axis < first.ndim, "these arrays have no such axis", "name an axis that they have")
    along = axis % first.ndim
    before, after, total = first.shape[:along], first.shape[along + 1 :], 0
    for part in arrays:
        if part.shape[:along] != before or part.shape[along + 1 :] != after:
            raise ValueError("the arrays must have the same sizes, but for the axis that they are joined along")
        total += part.shape[along]
    remedy = "NumPy would join these arrays in another order than C's; pass them through np.ascontiguousarray"
    insist(not _have_other_order(arrays), remedy)
    made, start = np.empty((*before, total, *after), first.dtype), 0
    for part in arrays:
        made[(*(slice(None),) * along, slice(start, start + part.shape[along]))] = part
        start += part.shape[along]
    return made


def _have_other_order(arrays: Any) -> bool:
    """Whether, for some two axes, all that have an opinion step further along the later one."""
    for later in range(1, arrays[0].ndim):
        for earlier in range(later):
            opinions = in_favour = 0
            for part in arrays:
                if part.shape[earlier] > 1 and part.shape[later] > 1:
                    opinions += 1
                    in_favour += abs(part.strides[earlier]) < abs(part.strides[later])
            if 0 < opinions == in_favour:
                return True
    return False


def _hstack(arrays: Any, /) -> Any:
    parts = [np.atleast_1d(part) for part in arrays]
    if not parts:
        raise ValueError("need at least one array to concatenate")
    return _concatenate(parts, 0 if parts[0].ndim == 1 else 1)


def _stack(arrays: Any, /, axis: Any = 0) -> Any:
    return _concatenate([np.expand_dims(part, axis) for part in arrays], axis)


def _vstack(arrays: Any, /) -> Any:
    return _concatenate([np.atleast_2d(part) for part in arrays])


FUNCTIONS: dict[Any, Any] = {np.concatenate: _concatenate, np.hstack: _hstack, np.stack: _stack, np.vstack: _vstack}
