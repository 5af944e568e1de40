"""How an array travels: as a memref of its own. A generator of random numbers travels as its address."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from looptree.frontends.python import arrays, descriptors
from looptree.frontends.python.arrays import View
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.forms import Form, Outside, form_of
from looptree.frontends.python.generators import address_of, generator_at
from looptree.frontends.python.values import Array, DType, Kind, RandomSource, Symbolic
from looptree.ir import MemRefType, Type, Value, i1, i64
from looptree.ir.records import record, replace


@record
class ArrayForm(Form):
    type: MemRefType
    dtype: DType
    transposed: bool
    is_dense: bool
    writeable: bool | None  # With None, a flag travels with the array.

    @property
    def types(self) -> list[Type]:
        return [self.type, i1] if self.writeable is None else [self.type]

    def joined(self, b: Emitter, other: Form) -> Form | None:
        x, y = self, other
        if not isinstance(y, ArrayForm) or (x.dtype, x.type.rank) != (y.dtype, y.type.rank):
            return None
        agree = x.transposed == y.transposed
        type_ = next((form.type for form in (x, y) if descriptors.counts_bytes(form.type)), None)
        if type_ is None:
            is_unit = (agree or Kind(x.dtype).is_complex) and x.type.has_unit_stride and y.type.has_unit_stride
            type_ = x.type if agree and x.type is y.type else arrays.strided(x.type, is_unit)
        writeable = x.writeable if x.writeable == y.writeable else None
        return ArrayForm(type_, x.dtype, agree and x.transposed, agree and x.is_dense and y.is_dense, writeable)

    def flatten(self, b: Emitter, value: Array) -> list[Value]:
        view = arrays.in_memory(value)
        buffer = descriptors.as_memref(b, view.T if self.transposed else view, self.type)
        if self.writeable is not None:
            return [buffer]
        return [buffer, view.writeable if isinstance(view.writeable, Value) else b.constant(view.writeable, i1)]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        view = View.of(b, next(values), self.dtype, None, self.is_dense)
        view = replace(view, writeable=next(values) if self.writeable is None else self.writeable)
        return view.T if self.transposed else view

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        raw = array = next(parts)
        if array.dtype != self.dtype:
            array = array.view(self.dtype)[..., 0] if self.dtype.kind == "c" else array.view(self.dtype)
        if self.transposed:
            array = array.T
        if array is not raw:
            for given in outside.arrays_at(array.__array_interface__["data"][0]):
                if given.__array_interface__ == array.__array_interface__:
                    array = given
        is_writeable = next(parts) & 1 if self.writeable is None else self.writeable
        if not is_writeable and array.flags.writeable:
            array = array.view()
            array.flags.writeable = False
        return array

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        outside.hold(value)
        array = value.T if self.transposed else value
        array = array[..., None].view(Kind(self.dtype).real.dtype) if self.dtype.kind == "c" else array
        return [array] if self.writeable is not None else [array, value.flags.writeable]

    def __str__(self) -> str:
        return f"a {self.type.rank - Kind(self.dtype).is_complex}-dimensional {self.dtype} array"


@form_of.register
def _(value: Array) -> Form:
    view = arrays.in_memory(value)
    transposed = view.ndim > 1 and not view.is_whole and (view.T.is_whole or view.is_fortran)
    view = view.T if transposed else view
    writeable = None if isinstance(view.writeable, Value) else view.writeable
    return ArrayForm(descriptors.type_for(view), view.dtype, transposed, view.is_contiguous, writeable)


@record
class RandomSourceForm(Form):
    type: Any

    @property
    def types(self) -> list[Type]:
        return [i64]

    def flatten(self, b: Emitter, value: RandomSource) -> list[Value]:
        return [value.address]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        return RandomSource(next(values), self.type)

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        return generator_at(next(parts), self.type)

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        outside.generators.append(value)
        return [address_of(value)]

    def __str__(self) -> str:
        return f"a `{self.type.__name__}`"


@form_of.register
def _(value: RandomSource) -> Form:
    return RandomSourceForm(value.type)
