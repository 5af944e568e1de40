"""Decides who computes a NumPy function of float16 or of times: compiled code, or NumPy itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from looptree.frontends.python import delegation
from looptree.frontends.python.conversions import cast, constant, from_python, integer
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import Array, Items, Kind, Maybe, Scalar, Symbolic, python_int

# These only move elements, or leave their arithmetic to ufuncs. Among them are all that give views or change arrays.
_NAMES = """
argpartition argsort array array_split as_strided asanyarray asarray ascontiguousarray asfortranarray astype at
atleast_1d atleast_2d atleast_3d broadcast_arrays broadcast_to can_cast conj conjugate copy copyto diag diagonal diff
dsplit dtype empty_like expand_dims fill fill_diagonal flatten flip fliplr flipud full full_like hsplit imag moveaxis
ndenumerate ndim ones_like partition put putmask ravel real repeat reshape result_type roll rot90 searchsorted shape
shuffle size sliding_window_view sort split squeeze swapaxes take transpose trim_zeros view vsplit where zeros_like
"""
_COMPILED = frozenset(_NAMES.split())
_MAY_GIVE_VIEWS = frozenset(["einsum", "matrix_power", "asarray_chkfinite"])


def are_among(values: Iterable[Symbolic]) -> bool:
    def is_packed(x: Symbolic) -> bool:
        if isinstance(x, Items | Maybe):
            return are_among(x.items if isinstance(x, Items) else [x.value])
        return isinstance(x, Scalar | Array) and x.kind.is_packed

    return any(map(is_packed, values))


def function_for(
    b: Emitter, target: Any, values: Iterable[Symbolic], is_known: Callable[[Any], bool]
) -> Callable[..., Symbolic] | None:
    """For one of NumPy's functions. None if it is compiled as for other dtypes."""
    name = getattr(target, "__name__", "")
    is_conversion = isinstance(target, type) and issubclass(target, np.generic)
    if (
        name in _COMPILED
        or isinstance(target, np.ufunc)
        or is_conversion
        or not are_among(values)
        or not is_known(target)
    ):
        return None
    if name in _MAY_GIVE_VIEWS:
        raise b.error(f"`{name}` does not take float16 or times here", "convert the array with `.astype`")
    return delegation.function_for(target)


def method_for(name: str, owner: Symbolic) -> Callable[..., Symbolic] | None:
    if name in _COMPILED or not are_among([owner]):
        return None
    return delegation.function_for(lambda array, *given, **named: getattr(array, name)(*given, **named))


def time(type_: type, b: Emitter, value: Symbolic, unit: Symbolic | None = None, /) -> Symbolic:
    """`np.datetime64(...)` or `np.timedelta64(...)`."""
    given = () if unit is None else (constant(b, unit, "a unit of time"),)
    is_variable = isinstance(value, Scalar) and value.known is None
    try:
        made = from_python(b, type_(0 if is_variable else constant(b, value, "this time"), *given))
    except (TypeError, ValueError) as problem:
        raise b.error(str(problem), "give a date as text, or a count and a unit such as 's'") from None
    if not isinstance(made, Scalar):
        raise b.error("this unit of time is not supported", "give one with no multiplier")
    kind: Kind = made.kind
    if isinstance(value, Scalar) and value.kind.dtype.kind == kind.dtype.kind:
        return cast(b, value, kind) if given else value
    return python_int(b, integer(b, value, "a count")).typed(kind) if is_variable else made
