"""Gives a variable one representation where paths meet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from looptree.diagnostics import Span, error
from looptree.dialects import arith, memref
from looptree.frontends.python.conversions import convert
from looptree.frontends.python.values import Array, Kind, Known, MaybeUnbound, Scalar, Symbolic, promote
from looptree.ir import Builder, MemRefType, StridedLayout, Type, Value, i1, index


@dataclass(frozen=True)
class _ArrayForm:
    type: MemRefType
    dtype: np.dtype[Any]
    transposed: bool
    writeable: bool


@dataclass(frozen=True)
class _TupleForm:
    items: tuple[Form, ...]


@dataclass(frozen=True)
class _Optional:
    bound: Form


Form = Kind | _ArrayForm | _TupleForm | _Optional | Known | None
"""What is known of a variable at compile time. None is unbound."""


def form_of(value: Symbolic | None) -> Form:
    match value:
        case Scalar():
            return value.kind
        case Array():
            return _ArrayForm(memref.type_of(value.memref), value.dtype, value.transposed, value.writeable)
        case MaybeUnbound():
            return _Optional(form_of(value.value))
        case tuple():
            return _TupleForm(tuple(map(form_of, value)))
    return value


def join(a: Form, b: Form, what: str, span: Span | None) -> Form:
    if type(a) is type(b) and a == b:
        return a
    match a, b:
        case (None, other) | (other, None):
            return other if isinstance(other, _Optional) else _Optional(other)
        case (_Optional(bound), other) | (other, _Optional(bound)):
            return _Optional(join(bound, other.bound if isinstance(other, _Optional) else other, what, span))
        case Kind(), Kind():
            return promote(a, b)
        case _TupleForm(), _TupleForm() if len(a.items) == len(b.items):
            return _TupleForm(tuple(join(x, y, what, span) for x, y in zip(a.items, b.items, strict=True)))
        case _ArrayForm(), _ArrayForm() if replace(a, type=b.type) == b and a.type.rank == b.type.rank:
            if all(isinstance(form.type.layout, StridedLayout | None) for form in (a, b)):
                last = 1 if a.type.has_unit_stride and b.type.has_unit_stride else None
                layout = StridedLayout((*a.type.shape[1:], last))
                return replace(a, type=MemRefType(a.type.shape, a.type.element, layout))
    raise error(
        f"{what} has incompatible types on different paths",
        span,
        help="use a separate variable for each; arrays must agree in dtype, rank, order and writeability",
    )


def types_of(form: Form) -> list[Type]:
    match form:
        case Kind() | _ArrayForm():
            return [form.type]
        case _TupleForm(items):
            return [type_ for item in items for type_ in types_of(item)]
        case _Optional(bound):
            return [i1, *types_of(bound)]
    return []


def flatten(b: Builder, value: Symbolic | None, form: Form) -> list[Value]:
    """The SSA values that carry `value` in the given form."""
    match form, value:
        case _Optional(bound), MaybeUnbound():
            return [value.is_bound, *flatten(b, value.value, bound)]
        case _Optional(bound), _:
            return [arith.constant(b, value is not None, i1), *flatten(b, value, bound)]
        case _, None:
            return [_placeholder(b, type_) for type_ in types_of(form)]
        case Kind(), Scalar():
            return [convert(b, value, form).value]
        case _ArrayForm(type_), Array():
            return [value.memref if value.memref.type is type_ else b.value(memref.Cast, (value.memref,), type_)]
        case _TupleForm(items), tuple():
            return [part for item, inner in zip(value, items, strict=True) for part in flatten(b, item, inner)]
    return []


def _placeholder(b: Builder, type_: Type) -> Value:
    if not isinstance(type_, MemRefType):
        return arith.constant(b, 0, type_)
    empty = memref.allocate(b, MemRefType(type_.shape, type_.element), [arith.constant(b, 0, index)] * type_.rank)
    return b.value(memref.Cast, (empty,), type_)


def rebuild(b: Builder, form: Form, values: Iterator[Value]) -> Symbolic:
    """The inverse of `flatten`."""
    match form:
        case Kind():
            return Scalar(next(values), form)
        case _ArrayForm():
            return Array.of(b, next(values), form.dtype, form.transposed, form.writeable)
        case _TupleForm(items):
            return tuple(rebuild(b, item, values) for item in items)
        case _Optional(bound):
            is_bound = next(values)
            return MaybeUnbound(rebuild(b, bound, values), is_bound)
    assert form is not None
    return form


def to_python(form: Form, results: Iterator[Any]) -> Any:
    """The object that a call returns, from the compiled function's flat results."""
    match form:
        case Kind():
            raw = next(results)
            number = form.dtype.type(raw & 1 if form.is_bool else raw)
            return number.item() if form.weak else number
        case _ArrayForm():
            array = next(results)
            return array.T if form.transposed else array
        case _TupleForm(items):
            return tuple(to_python(item, results) for item in items)
    return form.object if isinstance(form, Known) else None
