"""Joins the arrays in a list whose length only the run can tell."""

from typing import Any

import numpy as np

from looptree.frontends.python.library import demand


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
    made, start = np.empty((*before, total, *after), first.dtype), 0
    for part in arrays:
        made[(*(slice(None),) * along, slice(start, start + part.shape[along]))] = part
        start += part.shape[along]
    return made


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
