"""The array of a list that may be empty.

NumPy makes a vector of float64 of an empty list, whatever its items would have been. That difference travels beside
the array. Where it would show, the call starts again in a version for the empty list, or else is refused.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from looptree.diagnostics import CompileError
from looptree.dialects import arith
from looptree.frontends.python import arrays, lists, merging
from looptree.frontends.python.array_form import ArrayForm
from looptree.frontends.python.conversions import cast
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.forms import Form, Outside, form_of
from looptree.frontends.python.values import FLOAT, NONE, Array, DType, Items, Known, Scalar, Symbolic
from looptree.ir import Type, Value, i1
from looptree.ir.records import record, replace

_REDUCING = {"sum", "prod", "mean", "std", "var", "median", "percentile", "quantile", "average", "norm", "any", "all"}
_REDUCING |= {"min", "max", "amin", "amax", "ptp", "argmin", "argmax", "count_nonzero"}
_TYPED_BY_ITEMS = {"sum", "prod", "mean", "std", "var", "median", "average", "norm"}
_BY_ITEMS = {"astype", "tolist", "argsort", "flatnonzero", "nonzero", "isin", "searchsorted", "histogram", "shape"}
_BY_ITEMS |= {"ndim"}
_BY_ROWS = {"len", "size", "enumerate", "zip", "list", "set", "sorted", "reversed", "iter"}
_AS_POSITIONS = {"bincount", "delete", "insert", "take", "put", "repeat", "ix_"}  # NumPy knows an empty list there.
_KEEPING = {"array", "asarray", "ascontiguousarray", "copy", "sort", "unique", "flip"}
_RESHAPING = {"reshape", "ravel", "flatten"}


class OrEmpty(Symbolic):
    """If `is_empty`, it has no elements, and to NumPy is a vector of `dtype`. `number` names the version for that."""

    def __init__(self, array: Array, is_empty: Value, dtype: DType, number: int | None = None) -> None:
        self.array, self.is_empty, self.dtype, self.number = array, is_empty, dtype, number

    def settled(self, b: Emitter) -> Array:
        has_items = b.negation(self.is_empty)
        if self.number is None or not b.presume(has_items, has_items, self.number):
            b.require(has_items, has_items, CompileError, lists.EMPTY)
        return self.array

    def typed_result(self, b: Emitter, result: Symbolic) -> Symbolic:
        """A sum or the like of the empty list has the type of that list's array."""
        if not isinstance(result, Scalar | Array) or result.kind.dtype == self.dtype:
            return result
        if isinstance(result, Array) or self.dtype != FLOAT.dtype:
            self.settled(b)
            return result
        has_items = b.negation(self.is_empty)
        if self.number is not None and b.presume(has_items, has_items, self.number):
            return result
        return merging.choose(b, has_items, lambda: result, lambda: cast(b, result, FLOAT.strong))

    def is_alike_for(self, name: str) -> bool:
        """Whether the function or the attribute of this name gives equal values for both kinds of empty array."""
        if self.array.ndim == 1 and (name in _BY_ITEMS or name.removeprefix("nan") in _REDUCING):
            return True
        return name in _BY_ROWS or (name in _RESHAPING and self.array.dtype == self.dtype)

    def __str__(self) -> str:
        return str(self.array)


def of_items(b: Emitter, array: Array, dtype: DType = FLOAT.dtype) -> Symbolic:
    """For an array that has a row for each item of a list."""
    is_empty = b.test("eq", array.shape[0], 0)
    if (array.ndim, array.dtype) == (1, dtype) or arith.constant_of(is_empty) == 0:
        return array
    number, is_known_empty = (None, False) if b.loop_depth else b.suppose_items()
    if not is_known_empty:
        return OrEmpty(array, is_empty, dtype, number)
    b.require(is_empty, is_empty, CompileError, lists.EMPTY)
    return arrays.allocate(b, [0], dtype)


def of_list(b: Emitter, items: lists.List, function: str) -> Symbolic:
    """As NumPy's function of that name takes it."""
    array = lists.as_array(b, items, may_be_empty=True)
    return array if function in _AS_POSITIONS and array.ndim == 1 else of_items(b, array)


def settled(b: Emitter, value: Symbolic) -> Symbolic:
    if isinstance(value, Items) and is_among(value.items):
        return Items(map(partial(settled, b), value.items), value.type, value.sites)
    return value.settled(b) if isinstance(value, OrEmpty) else value


def is_among(values: Sequence[Symbolic]) -> bool:
    return any(isinstance(x, OrEmpty) or (isinstance(x, Items) and is_among(x.items)) for x in values)


def elements(value: Symbolic) -> Symbolic:
    """For a use that only reads or writes what there is."""
    return value.array if isinstance(value, OrEmpty) else value


def passed_to(
    b: Emitter,
    name: str,
    call: Callable[[list[Symbolic], dict[str, Symbolic]], Symbolic],
    arguments: list[Symbolic],
    keywords: dict[str, Symbolic],
) -> Symbolic:
    """The result of the library's function or method of this name."""
    if arguments and isinstance(first := arguments[0], OrEmpty) and name in _KEEPING and not is_among(arguments[1:]):
        has_dtype = name.endswith("array") and (len(arguments) > 1 or "dtype" in keywords)
        if has_dtype or (len(arguments) == 1 and not keywords):
            made = call([first.array, *arguments[1:]], keywords)
            assert isinstance(made, Array)
            dtype = made.dtype if has_dtype else first.dtype
            return made if (made.ndim, made.dtype) == (1, dtype) else OrEmpty(made, first.is_empty, dtype, first.number)

    def taken(value: Symbolic) -> Symbolic:
        return value.array if isinstance(value, OrEmpty) and value.is_alike_for(name) else settled(b, value)

    result = call([*map(taken, arguments)], {key: taken(x) for key, x in keywords.items()})
    if arguments and isinstance(first := arguments[0], OrEmpty) and name.removeprefix("nan") in _TYPED_BY_ITEMS:
        has_dtype = "dtype" in keywords or any(isinstance(x, Known) and x != NONE for x in arguments[1:])
        return result if has_dtype else first.typed_result(b, result)
    return result


@record
class OrEmptyForm(Form):
    array: Form
    dtype: DType

    @property
    def types(self) -> list[Type]:
        return [i1, *self.array.types]

    def joined(self, b: Emitter, other: Form) -> Form | None:
        is_alike = isinstance(other, OrEmptyForm) and other.dtype == self.dtype
        inner = other.array if isinstance(other, OrEmptyForm) and is_alike else other
        array = self.array.joined(b, inner) if isinstance(inner, ArrayForm) else None
        return array and replace(self, array=array)

    def flatten(self, b: Emitter, value: Symbolic) -> list[Value]:
        return [value.is_empty if isinstance(value, OrEmpty) else b.any(), *self.array.flatten(b, elements(value))]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        is_empty, array = next(values), self.array.rebuild(b, values)
        assert isinstance(array, Array)
        return OrEmpty(array, is_empty, self.dtype)

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        is_empty, array = next(parts) & 1, self.array.to_python(parts, outside)
        return np.empty(0, self.dtype) if is_empty else array

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        return [0, *self.array.from_python(value, outside)]

    def __str__(self) -> str:
        return str(self.array)


@form_of.register
def _(value: OrEmpty) -> Form:
    return OrEmptyForm(form_of(value.array), value.dtype)
