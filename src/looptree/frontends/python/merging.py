"""Gives a value one form where paths meet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from looptree.dialects import arith, scf
from looptree.frontends.python import arrays
from looptree.frontends.python.arrays import View
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.forms import UNBOUND, flatten, form_of, join
from looptree.frontends.python.values import (
    DEAD,
    Items,
    Scalar,
    Symbolic,
    Unreachable,
)
from looptree.ir import Block, DenseElementsAttr, MemRefType, Region, TensorType, Value

_FEW = 8


def merge(
    b: Emitter, condition: Value, blocks: Sequence[Block], pairs: Sequence[tuple[str, Symbolic | None, Symbolic | None]]
) -> list[Symbolic | None]:
    """Finish two blocks as the sides of a branch. Each named pair of values becomes one."""
    forms = [join(b, form_of(x), form_of(y), what).admitting(b, (x, y)) for what, x, y in pairs]
    for side, block in enumerate(blocks):
        with b.at(block):
            sides = zip([pair[1:] for pair in pairs], forms, strict=True)
            b.create(scf.Yield, [part for pair, form in sides for part in flatten(b, pair[side], form)])
    types = [type_ for form in forms for type_ in form.types]
    results = iter(b.create(scf.If, (condition,), types, regions=[Region([block]) for block in blocks]).results)
    return [None if form == UNBOUND else form.rebuild(b, results) for form in forms]


def choose(b: Emitter, condition: Value, then: Callable[[], Symbolic], otherwise: Callable[[], Symbolic]) -> Symbolic:
    """The value of whichever function `condition` picks."""
    known = arith.constant_of(condition)
    if known is not None:
        return then() if known else otherwise()
    blocks, values = (Block(), Block()), []
    for block, build in zip(blocks, (then, otherwise), strict=True):
        with b.at(block):
            values.append(value_or_dead(build))
    (merged,) = merge(b, condition, blocks, [("this expression", values[0], values[1])])
    return alive(merged)


def value_or_dead(build: Callable[[], Symbolic]) -> Symbolic:
    try:
        return build()
    except Unreachable:
        return DEAD


def alive(value: Symbolic | None) -> Symbolic:
    if value is DEAD:
        raise Unreachable
    assert value is not None
    return value


def among(b: Emitter, position: Int, count: int, item: Callable[[int], Symbolic]) -> Symbolic:
    """The item at a position below `count`, which is positive."""

    def within(low: int, high: int) -> Symbolic:
        if high - low == 1:
            return item(low)
        middle = (low + high) // 2
        return choose(b, b.test("slt", position, middle), partial(within, low, middle), partial(within, middle, high))

    return within(0, count)


def item_at(b: Emitter, sequence: Items, position: Int) -> Symbolic:
    """For a position that is in range."""
    items = sequence.items
    if not items:
        raise Unreachable
    if isinstance(position, int) or len(items) <= _FEW:
        return among(b, position, len(items), items.__getitem__)
    first = items[0]
    numbers = [x for x in items if type(x) is Scalar and x.known is not None]
    if len(numbers) == len(items) and len({x.kind for x in numbers}) == 1:
        return _table(b, numbers).at(b, [position]).typed(numbers[0].kind)
    rows = [x for x in items if isinstance(x, Items)]
    if isinstance(first, Items) and len(rows) == len(items) and len({(x.type, len(x.items)) for x in rows}) == 1:
        columns = zip(*(row.items for row in rows), strict=True)
        if first.type is not list:
            return Items([item_at(b, Items(column), position) for column in columns], first.type)
    return among(b, position, len(items), items.__getitem__)


def _table(b: Emitter, numbers: Sequence[Scalar]) -> View:
    """An array in the module's constant data."""
    kind, type_ = numbers[0].kind, arrays.buffer_type(numbers[0].kind.dtype, 1)
    fixed = MemRefType((len(numbers), *type_.shape[1:]), type_.element)
    elements = tuple(arith.number(arith.constant_of(part) or 0, type_.element) for x in numbers for part in x.parts)
    buffer = b.table(fixed, DenseElementsAttr(elements, TensorType(fixed.shape, fixed.element)))
    return View.whole(buffer, kind.dtype, [len(numbers)], buffer)
