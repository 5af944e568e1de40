"""Asks the installed NumPy what it does with made-up arguments of the right types. Its releases differ in corners."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from looptree.frontends.python.conversions import constant
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import Array, Items, Scalar, Symbolic, sequence_of


def sample(b: Emitter, value: Symbolic | None, size: int = 2) -> Any:
    """An object of the value's type. What only the run can tell is 1, and an open size is `size`."""
    if isinstance(value, Array):
        return np.ones([n if isinstance(n, int) else size for n in value.shape], value.dtype)
    if isinstance(value, Items):
        return sequence_of(value.type, [sample(b, item, size) for item in value.items])
    if isinstance(value, Scalar):
        number = np.array(1 if value.known is None else value.known, value.kind.dtype)[()]
        return number.item() if value.kind.weak else number
    return constant(b, value, "this argument")


def quietly(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        return function(*arguments, **keywords)


def answer(b: Emitter, function: Callable[..., Any], *arguments: Symbolic | None) -> Any:
    try:
        return quietly(function, *(sample(b, x) for x in arguments))
    except (TypeError, ValueError, IndexError, OverflowError) as problem:
        raise b.error(f"NumPy does not take these arguments: {problem}", "check their dtypes and ranks") from None


@cache
def takes_any_int(function: Callable[..., Any]) -> bool:
    """Whether `np.where`, `np.full` or `np.clip` takes a Python int that the dtype cannot hold."""
    small = np.zeros(1, np.uint8)
    try:
        function(*((1, 300, np.uint8) if function is np.full else (small, small, 300)))
    except OverflowError:
        return False
    return True


def regular(b: Emitter, value: Symbolic | None, size: int | None, order: Any) -> Any:
    """As `sample`, with every axis of one size and matrices that are positive definite.

    Without a size, ints above 1 count as 1 too.
    """
    if isinstance(value, Items):
        return sequence_of(value.type, [regular(b, item, size, order) for item in value.items])
    if isinstance(value, Scalar) and size is None and value.kind.is_integer:
        return min(number := sample(b, value), type(number)(1))
    if not isinstance(value, Array):
        return sample(b, value)
    size = size or 3
    array: Any = np.ones((size,) * value.ndim)
    array = np.arange(size) if value.ndim == 1 else array + np.eye(size) if value.ndim else array
    array = array.astype(value.dtype, order)
    array.flags.writeable = False
    return array
