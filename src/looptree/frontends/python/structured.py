"""Structured arrays, as one strided view for each field."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from looptree.frontends.python import arrays, constructors, descriptors, indexing, strides
from looptree.frontends.python.arrays import View
from looptree.frontends.python.broadcasting import as_view, assign
from looptree.frontends.python.conversions import constant, from_python
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.forms import Form, Outside, form_of
from looptree.frontends.python.signature import holds_numbers
from looptree.frontends.python.values import (
    NONE,
    Array,
    DType,
    Function,
    Items,
    Kind,
    Known,
    Scalar,
    Slice,
    Symbolic,
    python_int,
)
from looptree.ir import Type, Value
from looptree.ir.records import record, replace


@record(eq=False)
class Records(Symbolic):
    """An array of records, or with no axes one of them. A field that is an array has more axes after these."""

    dtype: DType
    fields: Items
    ndim: int
    class_: type = np.ndarray  # Of the array.

    def field(self, b: Emitter, name: object) -> View:
        names = self.dtype.names or ()
        if name not in names:
            raise b.error(f"{self} has no field {name!r}", f"use one of {', '.join(names)}")
        return self._views[names.index(name)]

    @property
    def _views(self) -> list[View]:
        return [view for view in self.fields.items if isinstance(view, View)]

    @property
    def shape(self) -> tuple[Int, ...]:
        return self._views[0].shape[: self.ndim]

    def row(self, b: Emitter, at: Int) -> Records:
        """For an index that is in range."""
        return replace(self, fields=Items(view.block(b, [at]) for view in self._views), ndim=self.ndim - 1)

    def _check_key(self, b: Emitter, key: Symbolic) -> None:
        parts = key.items if isinstance(key, Items) and key.type is tuple else (key,)
        is_basic = all(isinstance(part, Scalar | Slice) or part == NONE for part in parts)
        is_pick = isinstance(key, Array) and key.ndim == self.ndim == 1
        if not (is_basic or is_pick) or sum(part != NONE for part in parts) > self.ndim or not self.ndim:
            raise b.error(f"{self} cannot take this subscript", "pick a field by its name first")

    def item(self, b: Emitter, key: Symbolic) -> Records:
        self._check_key(b, key)
        if isinstance(key, Array):
            picks = arrays.in_memory(key)
            return self._copy_of(b, [as_view(b, indexing.get_item(b, field, picks)) for field in self._views])
        views = [view for field in self._views if isinstance(view := indexing.locate(b, field, key), View)]
        return replace(self, fields=Items(views), ndim=self.ndim + views[0].ndim - self._views[0].ndim)

    def set_item(self, b: Emitter, key: Symbolic, value: Symbolic) -> None:
        self._check_key(b, key)
        parts: Sequence[Symbolic] = [value] * len(self._views)
        if isinstance(value, Records) and value.dtype == self.dtype:
            parts = value._views
        elif isinstance(value, Items) and value.type is tuple and len(value.items) == len(self._views):
            parts = value.items
        elif not isinstance(value, Scalar):
            raise b.error(f"cannot assign {value} to {self}", "give records of its dtype, or a value for each field")
        key = arrays.copy_of(b, key.current()) if isinstance(key, Array) else key  # It may be one of the fields.
        for field, part in zip(self._views, parts, strict=True):
            indexing.set_item(b, field, key, part)

    def _copy_of(self, b: Emitter, fields: Sequence[View]) -> Records:
        made = zeros(b, fields[0].shape[: self.ndim], self.dtype)
        for target, source in zip(made._views, fields, strict=True):
            assign(b, target, source)
        return replace(made, class_=self.class_)

    def has_attribute_for(self, name: str) -> bool:
        """Whether that field is an attribute too, as in a `recarray`."""
        class_ = self.class_ if self.ndim else self.dtype.type
        return class_ in (np.recarray, np.record) and name in (self.dtype.names or ()) and not hasattr(class_, name)

    def attribute(self, b: Emitter, name: str) -> Symbolic:
        def copy(given: list[Symbolic], named: dict[str, Symbolic]) -> Symbolic:
            if given or named:
                raise b.error(f"`.copy` of {self} takes no order", "leave it out")
            return self._copy_of(b, self._views)

        if self.has_attribute_for(name):
            field = self.field(b, name)
            return field if field.ndim else field.at(b, ())
        if name == "copy":
            return Function(name, copy)
        if name == "shape":
            return Items(python_int(b, size) for size in self.shape)
        if name == "size":
            return python_int(b, b.product(self.shape))
        if name not in ("dtype", "ndim"):
            raise b.error(f"`.{name}` of {self} is not supported", f"write a field as `[{name!r}]`")
        return from_python(b, getattr(self, name))

    def __str__(self) -> str:
        return f"a {self.ndim}-dimensional structured array" if self.ndim else "a record"


def _offset(dtype: Any, name: str) -> int:
    return int(dtype.fields[name][1])


def zeros(b: Emitter, shape: Sequence[Int], dtype: DType) -> Records:
    """Laid out as by NumPy, so that Python can be given it."""
    sizes = Items(python_int(b, size) for size in (*shape, dtype.itemsize))
    raw = constructors.new(0, b, sizes, Known(np.dtype(np.uint8)))
    start, distances = descriptors.in_bytes(b, raw)
    fields = []
    for name in dtype.names or ():
        model, offset = np.empty((), dtype[name]), _offset(dtype, name)
        layout = b.plus(start, offset), [*raw.shape[:-1], *model.shape], [*distances[:-1], *model.strides]
        fields.append(strides.in_bytes(b, raw, Kind(model.dtype), *layout))
    return Records(dtype, Items(fields), len(shape))


def made_by(b: Emitter, target: Any, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Records | None:
    """None unless the function makes a structured array of these arguments."""
    if target in (np.zeros_like, np.empty_like) and len(arguments) == 1 and not keywords:
        model = arguments[0]
        if isinstance(model, Records) and model.ndim == 1:
            return replace(zeros(b, model.shape, model.dtype), class_=model.class_)
    elif target in (np.zeros, np.empty) and len(arguments) + len(keywords) == 2:
        named = dict(zip(("shape", "dtype"), arguments, strict=False)) | keywords
        dtype = _structured_dtype(b, named.get("dtype")) if named.keys() == {"shape", "dtype"} else None
        if dtype is not None and (shape := constructors.shape_of(b, named["shape"])):
            return zeros(b, shape, dtype)
    return None


def _structured_dtype(b: Emitter, value: Symbolic | None) -> DType | None:
    if not isinstance(value, Known | Items):
        return None
    given = constant(b, value, "a dtype")
    try:
        dtype = np.dtype(given) if isinstance(given, np.dtype | list) else None
    except (TypeError, ValueError):
        return None
    return dtype if dtype is not None and holds_numbers(dtype) else None


def by_field(b: Emitter, owner: Symbolic, key: Symbolic) -> tuple[Symbolic, Symbolic]:
    """A subscript that names a field, as one that takes the whole of the field's view."""
    if isinstance(owner, Records) and isinstance(key, Known) and isinstance(key.object, str):
        return owner.field(b, key.object), Items(())
    return owner, key


@record
class RecordsForm(Form):
    dtype: DType
    fields: Form
    ndim: int
    classes: tuple[type, type]  # Of the array and of a record. Dtypes that differ in the latter are equal.

    @property
    def types(self) -> list[Type]:
        return self.fields.types

    def joined(self, b: Emitter, other: Form) -> Form | None:
        if not isinstance(other, RecordsForm) or replace(other, fields=self.fields) != self:
            return None
        fields = self.fields.joined(b, other.fields)
        return None if fields is None else replace(self, fields=fields)

    def flatten(self, b: Emitter, value: Records) -> list[Value]:
        return self.fields.flatten(b, value.fields)

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        fields = self.fields.rebuild(b, values)
        assert isinstance(fields, Items)
        return Records(self.dtype, fields, self.ndim, self.classes[0])

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        first = self.fields.to_python(parts, outside)[0]
        described = first.__array_interface__
        address = described["data"][0] - _offset(self.dtype, (self.dtype.names or ())[0])
        layout = {"shape": first.shape[: self.ndim], "strides": first.strides[: self.ndim], "version": 3}
        layout |= {"data": (address, described["data"][1]), "typestr": self.dtype.str}
        if first.size:
            array = np.asarray(SimpleNamespace(__array_interface__=layout, base=first)).view(self.dtype)
        else:
            array = np.empty(first.shape[: self.ndim], self.dtype)
        if not self.ndim:
            return array[()]
        given: Sequence[Any] = outside.arrays_at(address)
        alike = (
            x for x in given if x.dtype == self.dtype and isinstance(x, np.recarray) == (self.classes[0] is np.recarray)
        )
        same = (x for x in alike if x.__array_interface__ == array.__array_interface__)
        return next(same, array.view(self.classes[0]))

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        outside.hold(array := np.asanyarray(value))
        return self.fields.from_python(tuple(array[name] for name in self.dtype.names or ()), outside)

    def __str__(self) -> str:
        return "a structured array" if self.ndim else "a record"


@form_of.register
def _(value: Records) -> Form:
    return RecordsForm(value.dtype, form_of(value.fields), value.ndim, (value.class_, value.dtype.type))
