"""Structured arrays, as one strided view for each field."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.frontends.python import indexing
from looptree.frontends.python.arrays import View
from looptree.frontends.python.conversions import from_python
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.forms import Form, form_of
from looptree.frontends.python.values import NONE, DType, Items, Known, Scalar, Slice, Symbolic, python_int
from looptree.ir import Type, Value
from looptree.ir.records import record, replace


@record(eq=False)
class Records(Symbolic):
    """An array of records, or with no axes one of them. A field that is an array has more axes after these."""

    dtype: DType
    fields: Items
    ndim: int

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
        return Records(self.dtype, Items(view.block(b, [at]) for view in self._views), self.ndim - 1)

    def item(self, b: Emitter, key: Symbolic) -> Records:
        parts = key.items if isinstance(key, Items) and key.type is tuple else (key,)
        is_basic = all(isinstance(part, Scalar | Slice) or part == NONE for part in parts)
        if not is_basic or sum(part != NONE for part in parts) > self.ndim or not self.ndim:
            raise b.error(f"{self} cannot take this subscript", "pick a field by its name first")
        views = [view for field in self._views if isinstance(view := indexing.locate(b, field, key), View)]
        return Records(self.dtype, Items(views), self.ndim + views[0].ndim - self._views[0].ndim)

    def attribute(self, b: Emitter, name: str) -> Symbolic:
        if name == "shape":
            return Items(python_int(b, size) for size in self.shape)
        if name == "size":
            return python_int(b, b.product(self.shape))
        if name not in ("dtype", "ndim"):
            raise b.error(f"`.{name}` of {self} is not supported", f"write a field as `[{name!r}]`")
        return from_python(b, getattr(self, name))

    def __str__(self) -> str:
        return f"a {self.ndim}-dimensional structured array" if self.ndim else "a record"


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

    @property
    def types(self) -> list[Type]:
        return self.fields.types

    def joined(self, b: Emitter, other: Form) -> Form | None:
        if not isinstance(other, RecordsForm) or (self.dtype, self.ndim) != (other.dtype, other.ndim):
            return None
        fields = self.fields.joined(b, other.fields)
        return None if fields is None else replace(self, fields=fields)

    def flatten(self, b: Emitter, value: Records) -> list[Value]:
        return self.fields.flatten(b, value.fields)

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        fields = self.fields.rebuild(b, values)
        assert isinstance(fields, Items)
        return Records(self.dtype, fields, self.ndim)

    @property
    def has_object(self) -> bool:
        return False

    def __str__(self) -> str:
        return "a structured array" if self.ndim else "a record"


@form_of.register
def _(value: Records) -> Form:
    return RecordsForm(value.dtype, form_of(value.fields), value.ndim)
