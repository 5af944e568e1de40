"""The protocol for types. A form says how a value travels through a branch, a loop or a call, and back to Python."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import singledispatch
from itertools import islice
from types import BuiltinFunctionType, FunctionType
from typing import Any, Protocol, TypeGuard

import numpy as np

from looptree.dialects import memref
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import (
    DEAD,
    NONE,
    Items,
    Iteration,
    Known,
    Maybe,
    OneOf,
    Range,
    Slice,
    Symbolic,
    sequence_of,
)
from looptree.ir import MemRefType, Type, Value, i1, i64
from looptree.ir.records import record, replace


class Outside(Protocol):
    """The Python side of one call."""

    generators: list[Any]  # Of random numbers, in what is passed in.

    def arrays_at(self, address: int) -> Sequence[Any]:
        """Arrays that were passed in, among which are those that start there."""

    def hold(self, array: Any) -> int:
        """Note an array that is passed in."""

    def address_of(self, value: Any, schema: Any) -> int: ...

    def object_at(self, address: int, schema: Any) -> Any: ...


class Form:
    """What is known of a value at compile time. The rest travels as SSA values of the given `types`."""

    @property
    def types(self) -> list[Type]:
        raise NotImplementedError

    def joined(self, b: Emitter, other: Form) -> Form | None:
        """A form for the values of both, if this one knows of any. The other is asked too."""
        return None

    def admitting(self, b: Emitter, values: Sequence[Symbolic | None]) -> Form:
        """This form, with room for the numbers among `values` that promotion would change."""
        return self

    @property
    def promoted(self) -> Form:
        """Without the room that `admitting` has made."""
        return self

    def flatten(self, b: Emitter, value: Any) -> list[Value]:
        """The SSA values that carry a value whose own form was joined into this one."""
        raise NotImplementedError

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        """The inverse of `flatten`."""
        raise NotImplementedError

    @property
    def has_object(self) -> bool:
        """Whether `to_python` applies."""
        return True

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        """The object, from the numbers and arrays that the SSA values have at run time."""
        raise NotImplementedError

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        """The inverse of `to_python`, for the forms that an object's field may be given. Integers are signed."""
        raise NotImplementedError


@singledispatch
def form_of(value: Symbolic | None) -> Form:
    return Fixed(value)


def join(b: Emitter, x: Form, y: Form, what: str) -> Form:
    if (form := common(b, x, y)) is None:
        remedy = "use a separate variable for each, or give both one dtype and rank"
        raise b.error(f"{what} is {x} on one path and {y} on another", remedy)
    return form


def common(b: Emitter, x: Form, y: Form) -> Form | None:
    if x == y or NEVER in (x, y):
        return y if x == NEVER else x
    for absent, or_none in ((UNBOUND, False), (Fixed(NONE), True)):
        sides = [f.present if isinstance(f, MaybeForm) and f.or_none == or_none else f for f in (x, y)]
        sides = [NEVER if f == absent else f for f in sides]
        if sides[0] is not x or sides[1] is not y:
            present = common(b, *sides)
            return present and MaybeForm(present, or_none)
    return x.joined(b, y) or y.joined(b, x)


def widened(b: Emitter, form: Form, values: Sequence[Symbolic | None], what: str) -> Form:
    """One step towards a form for everything that reaches a place again and again.

    Room is made only once promotion has settled, since a constant 0 is no longer known as such on the second pass.
    """
    wider = form
    for value in values:
        wider = join(b, wider, form_of(value), what)
    return wider.admitting(b, values) if wider.promoted == form.promoted else wider.promoted


def flatten(b: Emitter, value: Symbolic | None, form: Form) -> list[Value]:
    return [placeholder(b, type_) for type_ in form.types] if value is DEAD else form.flatten(b, value)


def placeholder(b: Emitter, type_: Type) -> Value:
    """A value that nothing will read."""
    if not isinstance(type_, MemRefType):
        return b.constant(0, type_)
    dense = MemRefType(type_.shape, type_.element)
    empty = memref.allocate(b, dense, [b.index(0)] * type_.shape.count(None))
    return empty if dense is type_ else b.value(memref.Cast, (empty,), type_)


@record
class Fixed(Form):
    """The value itself. None is that of an unbound variable."""

    value: Symbolic | None

    @property
    def types(self) -> list[Type]:
        return []

    def joined(self, b: Emitter, other: Form) -> Form | None:
        if isinstance(self.value, Iteration):
            self.value.give_state(b)
        return OneOfForm((self.value,)).joined(b, other) if _is_label(self.value) else None

    def flatten(self, b: Emitter, value: Any) -> list[Value]:
        if isinstance(value, Iteration):
            value.give_state(b)
        return []

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        assert self.value is not None
        return self.value

    @property
    def has_object(self) -> bool:
        return self.value in (None, DEAD) or isinstance(self.value, Known)

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        return self.value.object if isinstance(self.value, Known) else None

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        return []

    def __str__(self) -> str:
        return str(self.value)


NEVER, UNBOUND = Fixed(DEAD), Fixed(None)


def _is_code(value: object) -> bool:
    is_jitted = type(value).__name__ in ("JitFunction", "CPUDispatcher")
    return isinstance(value, type | FunctionType | BuiltinFunctionType | np.ufunc) or is_jitted


def _is_label(value: Symbolic | None) -> TypeGuard[Known]:
    return isinstance(value, Known) and (isinstance(value.object, str | Enum) or _is_code(value.object))


@record
class OneOfForm(Form):
    """Strings, members of enums, functions or classes, of which a tag picks one."""

    options: tuple[Known, ...]

    @property
    def types(self) -> list[Type]:
        return [i64]

    def joined(self, b: Emitter, other: Form) -> Form | None:
        if isinstance(other, Fixed) and _is_label(other.value):
            other = OneOfForm((other.value,))
        return OneOfForm(tuple(dict.fromkeys(self.options + other.options))) if isinstance(other, OneOfForm) else None

    def flatten(self, b: Emitter, value: Known | OneOf) -> list[Value]:
        if isinstance(value, Known):
            return [b.constant(self.options.index(value))]
        tag = value.tag
        for position, option in enumerate(value.options):
            if (here := self.options.index(option)) != position:
                tag = b.select(b.compare("eq", value.tag, position), b.constant(here), tag)
        return [tag]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        return OneOf(self.options, next(values))

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        return self.options[next(parts)].object

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        return [self.options.index(Known(value))]

    def __str__(self) -> str:
        return " or ".join(map(str, self.options))


@form_of.register
def _(value: OneOf) -> Form:
    return OneOfForm(value.options)


@record
class MaybeForm(Form):
    present: Form
    or_none: bool

    @property
    def types(self) -> list[Type]:
        return [i1, *self.present.types]

    def _inner(self, value: Symbolic | None) -> Symbolic | None:
        if isinstance(value, Maybe) and value.or_none == self.or_none:
            return value.value
        return DEAD if value == (NONE if self.or_none else None) else value

    def admitting(self, b: Emitter, values: Sequence[Symbolic | None]) -> Form:
        return replace(self, present=self.present.admitting(b, [*map(self._inner, values)]))

    @property
    def promoted(self) -> Form:
        return replace(self, present=self.present.promoted)

    def flatten(self, b: Emitter, value: Any) -> list[Value]:
        inner = self._inner(value)
        is_present = value.is_present if inner is not value and isinstance(value, Maybe) else None
        return [is_present or b.constant(inner is not DEAD, i1), *flatten(b, inner, self.present)]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        is_present = next(values)
        return Maybe(self.present.rebuild(b, values), is_present, self.or_none)

    @property
    def has_object(self) -> bool:
        return self.present.has_object

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        is_present, own = next(parts) & 1, list(islice(parts, len(self.present.types)))
        return self.present.to_python(iter(own), outside) if is_present else None

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        if value is None and self.or_none:
            return [0] * len(self.types)
        return [1, *self.present.from_python(value, outside)]

    def __str__(self) -> str:
        return f"{self.present} or None" if self.or_none else str(self.present)


@form_of.register
def _(value: Maybe) -> Form:
    return MaybeForm(form_of(value.value), value.or_none)


@record
class ItemsForm(Form):
    """A tuple, a list that never changes, or the bounds of a slice."""

    items: tuple[Form, ...]
    type: Any

    @property
    def types(self) -> list[Type]:
        return [type_ for item in self.items for type_ in item.types]

    def joined(self, b: Emitter, other: Form) -> Form | None:
        if not isinstance(other, ItemsForm) or (len(self.items), self.type) != (len(other.items), other.type):
            return None
        items = [item for pair in zip(self.items, other.items, strict=True) if (item := common(b, *pair))]
        return replace(self, items=tuple(items)) if len(items) == len(self.items) else None

    def admitting(self, b: Emitter, values: Sequence[Symbolic | None]) -> Form:
        rows = [x.items for x in values if isinstance(x, Items)]
        items = (item.admitting(b, [row[n] for row in rows]) for n, item in enumerate(self.items))
        return replace(self, items=tuple(items))

    @property
    def promoted(self) -> Form:
        return replace(self, items=tuple(item.promoted for item in self.items))

    def flatten(self, b: Emitter, value: Items | Slice) -> list[Value]:
        pairs = zip(value.bounds if isinstance(value, Slice) else value.items, self.items, strict=True)
        return [part for item, form in pairs for part in flatten(b, item, form)]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        return self.made_of([item.rebuild(b, values) for item in self.items])

    def made_of(self, items: Sequence[Symbolic]) -> Symbolic:
        return Slice(*items) if self.type is slice else Items(items, self.type)

    @property
    def has_object(self) -> bool:
        return all(item.has_object for item in self.items)

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        items = [item.to_python(parts, outside) for item in self.items]
        return slice(*items) if self.type is slice else sequence_of(self.type, items)

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        return [part for item, form in zip(value, self.items, strict=True) for part in form.from_python(item, outside)]

    def __str__(self) -> str:
        shown = f" ({', '.join(map(str, self.items))})" if 0 < len(self.items) <= 3 else ""
        return f"a {self.type.__name__} of {len(self.items)}{shown}"


@form_of.register
def _(value: Slice) -> Form:
    return ItemsForm(tuple(map(form_of, value.bounds)), slice)


@record
class RangeForm(Form):
    @property
    def types(self) -> list[Type]:
        return [i64] * 3

    def flatten(self, b: Emitter, value: Range) -> list[Value]:
        return [b.integer(x) for x in (value.start, value.stop, value.step)]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        return Range(*islice(values, 3))

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        return range(*islice(parts, 3))

    def __str__(self) -> str:
        return "a range"


@form_of.register
def _(value: Range) -> Form:
    return RangeForm()
