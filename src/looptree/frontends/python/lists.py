"""Lists whose length only the run can tell.

Such a list is a value, and changing it rebinds its variable. That is right as long as no other variable holds it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from looptree.dialects import scf
from looptree.frontends.python import arrays
from looptree.frontends.python.array_form import ArrayForm
from looptree.frontends.python.arrays import Delayed, Indices, View
from looptree.frontends.python.conversions import convert, number
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.forms import Form, ItemsForm, Outside, form_of
from looptree.frontends.python.number_form import NumberForm
from looptree.frontends.python.values import FLOAT, INT, Items, Kind, Scalar, Symbolic, promote, sequence_of
from looptree.ir import Block, Type, Value
from looptree.ir.records import record, replace


@record
class Record:
    """The type of items that are tuples."""

    fields: tuple[Item, ...]
    type: Any


Item = Kind | Record


@record(eq=False)
class List(Symbolic):
    """Each number of an item has its own array, with room to grow. `item` is None until there has been one."""

    item: Item | None = None
    columns: tuple[View, ...] = ()
    length: Int = 0
    is_shared: bool = False

    def at(self, b: Emitter, position: Int) -> Symbolic:
        """For a position that is in range."""
        if self.item is None:
            return Scalar(b.constant(0), INT)
        return _assembled(self.item, (column.at(b, [position]) for column in self.columns))

    def __str__(self) -> str:
        return "a list"


def kinds_in(item: Item | None) -> list[Kind]:
    if isinstance(item, Record):
        return [kind for field in item.fields for kind in kinds_in(field)]
    return [item] if item else []


def _assembled(item: Item, numbers: Iterator[Scalar]) -> Symbolic:
    if isinstance(item, Record):
        return Items([_assembled(field, numbers) for field in item.fields], item.type)
    return next(numbers).typed(item)


def to_python(item: Item, numbers: Iterator[Any]) -> Any:
    if isinstance(item, Record):
        return sequence_of(item.type, [to_python(field, numbers) for field in item.fields])
    return next(numbers).item() if item.weak else next(numbers)


def _item_of(b: Emitter, value: Symbolic) -> Item:
    if isinstance(value, Items) and value.type is not list:
        return Record(tuple(_item_of(b, field) for field in value.items), value.type)
    if not isinstance(value, Scalar):
        remedy = "allocate an array with one more axis, and fill it in a loop"
        raise b.error(f"a list that is built at run time holds numbers and tuples of them, not {value}", remedy)
    return value.kind


def _numbers(b: Emitter, value: Symbolic) -> list[Scalar]:
    return [x for field in value.items for x in _numbers(b, field)] if isinstance(value, Items) else [number(b, value)]


def common(b: Emitter, x: Item | None, y: Item | None) -> Item | None:
    if x is None or y is None:
        return x or y
    if isinstance(x, Kind) and isinstance(y, Kind):
        return promote(x, y)
    if isinstance(x, Record) and isinstance(y, Record) and (len(x.fields), x.type) == (len(y.fields), y.type):
        return Record(tuple(common(b, p, q) or p for p, q in zip(x.fields, y.fields, strict=True)), x.type)
    raise b.error("the items of this list differ in structure", "give it only numbers, or only tuples of one length")


def converted(b: Emitter, items: List, item: Item | None) -> List:
    """With items of a wider type."""
    if items.item is None:
        return replace(items, item=item, columns=tuple(arrays.allocate(b, [0], kind.dtype) for kind in kinds_in(item)))

    def column(old: View, before: Kind, kind: Kind) -> View:
        def element(at: Indices) -> Scalar:
            return convert(b, old.at(b, at).typed(before), kind)

        return old if old.dtype == kind.dtype else Delayed.of(b, kind.dtype, [items.length], element).in_memory()

    return replace(items, item=item, columns=tuple(map(column, [*items.columns], kinds_in(items.item), kinds_in(item))))


def filled(b: Emitter, length: Int, item_at: Callable[[Int], Symbolic]) -> List:
    with b.on_trial():
        item = _item_of(b, item_at(Block([INT.type]).arguments[0]))
    made = List(item, tuple(arrays.allocate(b, [length], kind.dtype) for kind in kinds_in(item)), length)
    arrays.for_each(b, [length], lambda at: _store(b, made, at[0], item_at(at[0])))
    return made


def of(b: Emitter, values: Sequence[Symbolic]) -> List:
    item = None
    for value in values:
        item = common(b, item, _item_of(b, value))
    made = List(item, tuple(arrays.allocate(b, [len(values)], kind.dtype) for kind in kinds_in(item)), len(values))
    for position, value in enumerate(values):
        _store(b, made, position, value)
    return made


def _store(b: Emitter, items: List, position: Int, value: Symbolic) -> None:
    for column, kind, x in zip(items.columns, kinds_in(items.item), _numbers(b, value), strict=True):
        column.store(b, [position], convert(b, x, kind))


def _ready_for(b: Emitter, items: List, value: Symbolic) -> List:
    b.writes += 1
    return converted(b, items, common(b, items.item, _item_of(b, value)))


def with_item(b: Emitter, items: List, position: Int, value: Symbolic) -> List:
    items = _ready_for(b, items, value)
    _store(b, items, arrays.subscript(b, position, items.length, 0), value)
    return items


def appended(b: Emitter, items: List, value: Symbolic) -> List:
    items = _ready_for(b, items, value)

    def with_room(column: View) -> View:
        def larger() -> list[Value]:
            new = arrays.allocate(b, [b.plus(b.times(items.length, 2), 8)], column.dtype)
            arrays.for_each(b, [items.length], lambda at: new.store(b, at, column.at(b, at)))
            return [new.memref]

        buffer = scf.if_(b, b.test("slt", items.length, column.shape[0]), lambda: [column.memref], larger).result
        return View.of(b, buffer, column.dtype, None, True)

    longer = replace(items, columns=tuple(map(with_room, items.columns)), length=b.plus(items.length, 1))
    _store(b, longer, items.length, value)
    return longer


def popped(b: Emitter, items: List, position: Int = -1) -> tuple[List, Symbolic]:
    length = b.checked(b.test("sgt", items.length, 0), items.length, IndexError, "pop from empty list")
    rest = replace(items, length=b.minus(length, 1))
    at = rest.length if position == -1 else arrays.subscript(b, position, length, 0)
    value = items.at(b, at)
    if position != -1:
        b.writes += 1
        arrays.for_each(
            b,
            [b.minus(rest.length, at)],
            lambda k: _store(b, items, to := b.plus(at, k[0]), items.at(b, b.plus(to, 1))),
        )
    return rest, value


def as_array(b: Emitter, items: List) -> View:
    """A copy."""
    if isinstance(items.item, Record) and not all(isinstance(field, Kind) for field in items.item.fields):
        raise b.error("a list of nested tuples cannot become an array", "append flat tuples")
    kinds, is_table = kinds_in(items.item), isinstance(items.item, Record)
    dtype = promote(*(kind.strong for kind in kinds)).dtype if kinds else FLOAT.dtype
    made = arrays.allocate(b, [items.length, *[len(kinds)] * is_table], dtype)

    def copy(at: Indices) -> None:
        for n, column in enumerate(items.columns):
            made.store(b, [*at, *[n] * is_table], column.at(b, at))

    arrays.for_each(b, [items.length], copy)
    return made


@record
class ListForm(Form):
    item: Item | None
    is_shared: bool

    @property
    def columns(self) -> list[ArrayForm]:
        dtypes = (kind.dtype for kind in kinds_in(self.item))
        return [ArrayForm(arrays.buffer_type(dtype, 1), dtype, False, True, True) for dtype in dtypes]

    @property
    def types(self) -> list[Type]:
        return [INT.type, *(column.type for column in self.columns)]

    def joined(self, b: Emitter, other: Form) -> Form | None:
        if isinstance(other, ItemsForm) and other.type is list:
            kinds = [item.kinds[0] for item in other.items if isinstance(item, NumberForm)]
            other = ListForm(promote(*kinds) if kinds else None, True) if len(kinds) == len(other.items) else other
        if not isinstance(other, ListForm):
            return None
        return ListForm(common(b, self.item, other.item), self.is_shared or other.is_shared)

    def flatten(self, b: Emitter, value: List | Items) -> list[Value]:
        built = converted(b, value if isinstance(value, List) else of(b, value.items), self.item)
        return [b.integer(built.length), *(column.memref for column in built.columns)]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        length, columns = next(values), [View.of(b, next(values), c.dtype, None, True) for c in self.columns]
        return List(self.item, tuple(columns), length if self.item else 0, self.is_shared)

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        length, columns = next(parts), [column.to_python(parts, outside) for column in self.columns]
        rows = zip(*(column[:length] for column in columns), strict=True)
        return [to_python(self.item, iter(row)) for row in rows] if self.item else []

    def __str__(self) -> str:
        return "a list"


@record
class _WrittenListForm(ItemsForm):
    def joined(self, b: Emitter, other: Form) -> Form | None:
        built = ListForm(None, True).joined(b, self)
        return ItemsForm.joined(self, b, other) or (built and built.joined(b, other))


@form_of.register
def _(value: List) -> Form:
    return ListForm(value.item, value.is_shared)


@form_of.register
def _(value: Items) -> Form:
    return (_WrittenListForm if value.type is list else ItemsForm)(tuple(map(form_of, value.items)), value.type)
