"""What a `for` loop can run over. Each becomes a counted loop."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np

from looptree.frontends.python import arrays, indexing, lists, merging, operators, shapes
from looptree.frontends.python.arrays import View
from looptree.frontends.python.broadcasting import as_view
from looptree.frontends.python.constructors import range_length
from looptree.frontends.python.conversions import constant, integer
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.lists import List
from looptree.frontends.python.values import DEAD, NONE, Array, Items, Iteration, Range, Slice, Symbolic, python_int

MOST_UNROLLED = 16


class Counted(NamedTuple):
    """An upward loop, and the item for each value of its counter."""

    bounds: tuple[Int, Int, int]
    item: Callable[[Int], Symbolic]


class Sequence(Iteration):
    """An iterator over `length` items. A negative length means none."""

    def __init__(self, length: Int, item: Callable[[Int], Symbolic]) -> None:
        self.count, self.item = length, item

    def __str__(self) -> str:
        return "an iterator"


class Grid(Iteration):
    """The tuples of a product of sequences, which become nested loops."""

    def __init__(self, axes: list[Symbolic], item: Callable[[Items], Symbolic] = lambda point: point) -> None:
        self.axes, self.item = axes, item

    def __str__(self) -> str:
        return "an iterator over a grid"


class Unrolled(Items):
    """An iterator whose items are all known."""


def counted(b: Emitter, iterable: Symbolic) -> Counted:
    if not isinstance(iterable, Range) or not isinstance(step := iterable.step, int):
        items = sequence(b, iterable)
        return Counted((0, items.count, 1), items.item)
    start = iterable.start
    if step == 1:
        return Counted((start, iterable.stop, 1), lambda counter: python_int(b, counter))
    distance = range_length(b, start, iterable.stop, 1 if step > 0 else -1)
    operators.binary(b, ast.Add, python_int(b, distance), python_int(b, abs(step)))  # The counter cannot wrap.
    return Counted(
        (0, distance, abs(step)), lambda counter: python_int(b, (b.plus if step > 0 else b.minus)(start, counter))
    )


def sequence(b: Emitter, iterable: Symbolic | None) -> Sequence:
    match iterable:
        case Sequence():
            return iterable
        case Range():
            return Sequence(
                range_length(b, iterable.start, iterable.stop, iterable.step),
                lambda n: python_int(b, b.plus(iterable.start, b.times(n, iterable.step))),
            )
        case Array() if iterable.ndim:
            view = arrays.in_memory(iterable)
            return Sequence(view.shape[0], lambda n: view.row(b, n))
        case List():
            return Sequence(iterable.length, partial(iterable.at, b))
        case Items():
            return Sequence(len(iterable.items), lambda n: merging.item_at(b, iterable, n))
    raise b.error(f"cannot iterate over {iterable}", "loop over a range, an array or a tuple")


def range_item(b: Emitter, numbers: Range, key: Symbolic) -> Symbolic:
    items = sequence(b, numbers)
    size = b.greatest(items.count, 0)
    if not isinstance(key, Slice):
        return items.item(arrays.subscript(b, integer(b, key, "a subscript"), size, 0))
    first, step, length = indexing.resolve(b, key, size)
    start, stride = b.plus(numbers.start, b.times(first, numbers.step)), b.times(step, numbers.step)
    return Range(start, b.plus(start, b.times(length, stride)), stride)


def spelled_out(b: Emitter, iterable: Symbolic) -> Symbolic:
    """A short range of constants as a tuple, whose items can then serve as axes."""
    if isinstance(iterable, Range):
        start, stop, step = iterable.start, iterable.stop, iterable.step
        if isinstance(start, int) and isinstance(stop, int) and isinstance(step, int):
            numbers = range(start, stop, step)
            return iterable if numbers[MOST_UNROLLED:] else Items(python_int(b, n) for n in numbers)
    return iterable


def as_list(b: Emitter, iterable: Symbolic, function: Callable[[Symbolic], Symbolic] = lambda item: item) -> List:
    if isinstance(iterable, List) and iterable.item is None:
        return List()
    if isinstance(iterable, Items):
        return lists.of(b, [*map(function, iterable.items)])
    items = sequence(b, iterable)
    return lists.filled(b, b.at_least_zero(items.count), lambda n: function(items.item(n)))


def joined(b: Emitter, first: Symbolic, second: Symbolic) -> List:
    x, y = (z if isinstance(z, List) else as_list(b, z) for z in (first, second))
    if x.item is None or y.item is None:
        return as_list(b, x if x.item else y)

    def item(n: Int) -> Symbolic:
        return merging.choose(b, b.test("slt", n, x.length), partial(x.at, b, n), lambda: y.at(b, b.minus(n, x.length)))

    return lists.filled(b, b.plus(x.length, y.length), item)


def _range(b: Emitter, first: Symbolic, stop: Symbolic = DEAD, step: Symbolic = DEAD, /) -> Range:
    given = [integer(b, x or NONE, "an argument of `range`") for x in (first, stop, step) if x is not DEAD]
    start, end, stride = (0, given[0], 1) if len(given) == 1 else (*given, 1)[:3]
    return Range(start, end, b.checked(b.test("ne", stride, 0), stride, ValueError, "range() arg 3 must not be zero"))


def _unrolled(items: Sequence, *sources: Symbolic) -> Symbolic:
    """The items of a tuple may differ in type, so each gets its own copy of the loop's body."""
    if isinstance(items.count, int) and all(isinstance(source, Items) for source in sources):
        return Unrolled(map(items.item, range(items.count)))
    return items


def _enumerate(b: Emitter, iterable: Symbolic, start: Symbolic | None = None) -> Symbolic:
    inner = sequence(b, iterable)
    first = None if start is None else python_int(b, integer(b, start, "the start of `enumerate`"))

    def item(n: Int) -> Items:
        count = python_int(b, n)
        return Items((count if first is None else operators.binary(b, ast.Add, first, count), inner.item(n)))

    return _unrolled(Sequence(inner.count, item), iterable)


def _zip(b: Emitter, first: Symbolic, /, *others: Symbolic, strict: Symbolic | None = None) -> Symbolic:
    inner = [sequence(b, iterable) for iterable in (first, *others)]
    count = reduce(b.least, (items.count for items in inner))
    if constant(b, strict, "`strict`"):
        longest = reduce(b.greatest, (items.count for items in inner))
        same = b.any(b.test("eq", count, longest), b.test("sle", longest, 0))
        count = b.checked(same, count, ValueError, "zip() arguments have different lengths")
    return _unrolled(Sequence(count, lambda n: Items(items.item(n) for items in inner)), first, *others)


def _reversed(b: Emitter, iterable: Symbolic, /) -> Symbolic:
    if isinstance(iterable, Sequence):
        raise b.error("an iterator cannot be reversed", "reverse the sequences that it runs over")
    inner = sequence(b, iterable)
    return _unrolled(Sequence(inner.count, lambda n: inner.item(b.minus(b.minus(inner.count, 1), n))), iterable)


def _ndindex(b: Emitter, *sizes: Symbolic) -> Grid:
    shape = shapes.sizes_of(b, sizes[0] if len(sizes) == 1 else Items(sizes))
    text = "negative dimensions are not allowed"
    return Grid([Range(0, b.checked(b.test("sge", size, 0), size, ValueError, text), 1) for size in shape])


def _ndenumerate(b: Emitter, arr: Symbolic) -> Grid:
    view = as_view(b, arr)

    def item(point: Items) -> Items:
        return Items((point, view.at(b, [integer(b, at, "an index") for at in point.items])))

    return Grid([Range(0, size, 1) for size in view.shape], item)


class Flat(Grid):
    """`array.flat`."""

    def __init__(self, b: Emitter, array: Symbolic) -> None:
        self._view = view = as_view(b, array)
        super().__init__([Range(0, size, 1) for size in view.shape], lambda at: view.at(b, shapes.sizes_of(b, at)))

    def cell(self, b: Emitter, key: Symbolic) -> tuple[View, Items]:
        """The array, and the subscripts of the element that `key` counts to."""
        sizes, indices = self._view.shape, []
        position = arrays.subscript(b, integer(b, key, "a subscript of `.flat`"), b.product(sizes), 0)
        if len(sizes) > 1 and self._view.is_contiguous:
            return shapes.ravel(b, self._view), Items([python_int(b, position)])
        for size in sizes[:0:-1]:
            rest = b.quotient(position, b.greatest(size, 1))
            indices.append(b.minus(position, b.times(rest, size)))
            position = rest
        return self._view, Items(python_int(b, at) for at in [position, *indices[::-1]][: len(sizes)])


def _product(b: Emitter, *iterables: Symbolic) -> Grid:
    if any(isinstance(iterable, Array | Sequence) for iterable in iterables):
        raise b.error("`itertools.product` takes ranges and tuples here", "write nested loops")
    return Grid(list(iterables))


FUNCTIONS: dict[Any, Callable[..., Symbolic]] = {
    range: _range,
    enumerate: _enumerate,
    zip: _zip,
    reversed: _reversed,
    np.ndindex: _ndindex,
    np.ndenumerate: _ndenumerate,
    itertools.product: _product,
}
