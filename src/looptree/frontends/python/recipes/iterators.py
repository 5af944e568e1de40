"""The builtins that make iterators, or run over them."""

import functools
import itertools
from typing import Any

import numpy as np

from looptree.frontends.python.builtin_sum import add, corrected
from looptree.frontends.python.container_steps import advance, resumed
from looptree.frontends.python.library import demand, insist, is_iterator, present


def sum_of_numbers(site: Any, items: Any, /, start: Any = 0) -> Any:
    total, lost = start, 0.0
    for item in items:
        total, lost = add(total, lost, item, site)
    return corrected(total, lost)


def sum_of_others(items: Any, /, start: Any = 0) -> Any:
    """Of arrays or objects, whose total has another type than the 0 that it starts from."""
    total = None
    for item in items:
        total = (start + item,) if total is None else (total[0] + item,)
    if not isinstance(start, (int, float)) and total is None:
        return start
    insist(total is not None, "the sum of no arrays or objects is the number 0; give `sum` a start of their type")
    return present(total)[0]


def _any(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def _best(given: Any, key: Any, default: Any, is_largest: bool) -> Any:
    best, record = None, None
    for item in given[0] if len(given) == 1 else given:
        score = item if key is None else key(item)
        if record is None or (score > record if is_largest else score < record):
            best, record = (item,), score  # The item may be None.
    if best is None:
        if default is ...:
            raise ValueError("the sequence is empty")
        return default
    return present(best)[0]


def _max(*given: Any, key: Any = None, default: Any = ...) -> Any:
    return _best(given, key, default, True)


def _min(*given: Any, key: Any = None, default: Any = ...) -> Any:
    return _best(given, key, default, False)


def _next(items: Any, default: Any = ..., /) -> Any:
    if hasattr(items, "_resumed_by_"):
        found = advance(items)
        if found is not None:
            return found[0]
    else:
        demand(
            is_iterator(items) or hasattr(items, "__next__"), "`next` takes an iterator", "put `iter(...)` around it"
        )
        for item in items if is_iterator(items) else drained(items):
            return item
    if default is ...:
        raise StopIteration
    return default


class Suspended:
    """The base of the generators that have state."""

    def __iter__(self: Any) -> Any:
        return self


def remaining(generator: Any) -> Any:
    while True:
        found = advance(generator)
        if found is None:
            return
        yield found[0]


def _next_or_none(iterator: Any) -> Any:
    try:
        return (iterator.__next__(),)
    except StopIteration:
        return None


def drained(iterator: Any) -> Any:
    """The items of an object that has `__next__`."""
    while True:
        found = _next_or_none(iterator)
        if found is None:
            return
        yield found[0]


def _item_or_none(items: Any, position: int) -> Any:
    try:
        return (items[position],)
    except IndexError:
        return None


def indexed(items: Any) -> Any:
    """Those of an object that has only `__getitem__`."""
    position = 0
    while True:
        found = _item_or_none(items, position)
        if found is None:
            return
        yield found[0]
        position += 1


def counting(numbers: Any) -> Any:
    number, step, left = numbers.start, numbers.step, len(numbers)
    while left:
        yield number
        left -= 1
        number += step if left else 0


def by_position(items: Any) -> Any:
    position = 0
    while position < len(items):
        yield items[position]
        position += 1


def _backwards(items: Any, /) -> Any:
    return _down_from(items, len(items) - 1)


def _down_from(items: Any, position: int) -> Any:
    while 0 <= position < len(items):
        yield items[position]
        position -= 1


def _advance_all(iterators: Any, strict: Any, is_first: bool) -> Any:
    if not iterators:
        return ((),)
    first = advance(iterators[0])
    if first is None:
        if strict and (not is_first or any(advance(other) is not None for other in iterators[1:])):
            raise ValueError("zip() arguments have different lengths")
        return None
    rest = _advance_all(iterators[1:], strict, False)
    return None if rest is None else ((first[0], *rest[0]),)


def _zip(*iterables: Any, strict: Any = False) -> Any:
    return _zipped(tuple([resumed(items) for items in iterables]), strict)


def _zipped(iterators: Any, strict: Any) -> Any:
    while True:
        found = _advance_all(iterators, strict, True)
        if found is None:
            return
        yield found[0]


def _iter(items: Any, /) -> Any:
    yield from items


def _enumerate(iterable: Any, start: Any = 0) -> Any:
    count = range(start).stop
    for item in iterable:
        yield count, item
        count += 1


def _map(function: Any, first: Any, /, *others: Any) -> Any:
    if others:
        for items in zip(first, *others):  # noqa: B905
            yield function(*items)
    else:
        for item in first:
            yield function(item)


def generated_item(function: Any, item: Any) -> Any:
    return function(item)


def _filter(function: Any, items: Any, /) -> Any:
    for item in items:
        if item if function is None else function(item):
            yield item


def zip_around(before: Any, lazy: Any, after: Any) -> Any:
    """`zip`, where each side is two functions of a position: whether it has items there, and the tuple of them."""
    position = 0
    if before[0](0):
        for item in lazy:
            if not after[0](position):
                return
            yield (*before[1](position), item, *after[1](position))
            position += 1
            if not before[0](position):
                return


def _chain(*iterables: Any) -> Any:
    for items in iterables:
        yield from items


def _count(start: Any = 0, step: Any = 1) -> Any:
    while True:
        yield start
        start = start + step


def _pairwise(items: Any, /) -> Any:
    previous, has_one = None, False
    for item in items:
        if has_one:
            yield present(previous)[0], item
        previous, has_one = (item,), True


def _islice(items: Any, first: Any, /, *rest: Any) -> Any:
    start, stop, step = (first, *rest, None)[:3] if rest else (None, first, None)
    if (start is not None and start < 0) or (stop is not None and stop < 0) or (step is not None and step < 1):
        raise ValueError("the bounds of islice() must not be negative, and its step must be positive")
    return _sliced(items, 0 if start is None else int(start), stop, 1 if step is None else int(step))


def _sliced(items: Any, start: int, stop: Any, step: int) -> Any:
    """It takes no item beyond the last that it needs."""
    position, wanted = 0, start
    if stop is None or max(start, stop) > 0:
        for item in items:
            if position == wanted and (stop is None or position < stop):
                yield item
                wanted += step
            position += 1
            if stop is not None and position >= max(start, stop):
                return


def _accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Any:
    so_far = None if initial is None else (initial,)
    if initial is not None:
        yield initial
    for item in iterable:
        so_far = (item,) if so_far is None else (so_far[0] + item if func is None else func(so_far[0], item),)
        yield so_far[0]


def _reduce(function: Any, items: Any, initial: Any = ..., /) -> Any:
    so_far = None if initial is ... else (initial,)
    for item in items:
        so_far = (item,) if so_far is None else (function(so_far[0], item),)
    if so_far is None:
        raise TypeError("reduce() of empty iterable with no initial value")
    return present(so_far)[0]


def _repeat(object: Any, times: Any = None) -> Any:
    left = 1 if times is None else times
    while left > 0:
        yield object
        left -= times is not None


def _cycle(items: Any, /) -> Any:
    seen = []
    for item in items:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def _takewhile(holds: Any, items: Any, /) -> Any:
    for item in items:
        if not holds(item):
            return
        yield item


def _dropwhile(holds: Any, items: Any, /) -> Any:
    is_dropping = True
    for item in items:
        is_dropping = is_dropping and bool(holds(item))
        if not is_dropping:
            yield item


def _starmap(function: Any, rows: Any, /) -> Any:
    for row in rows:
        yield function(*row)


def _chain_of(iterables: Any, /) -> Any:
    for items in iterables:
        yield from items


def _product(*iterables: Any, repeat: Any = 1) -> Any:
    return _products(tuple([list(items) for items in iterables]) * repeat)


def _products(pools: Any) -> Any:
    if pools:
        for first in pools[0]:
            for rest in _products(pools[1:]):
                yield (first, *rest)
    else:
        yield ()


def _permutations(iterable: Any, r: Any = None) -> Any:
    width = len(iterable) if r is None else r
    demand(width >= 0, "the length of these tuples is not a constant", "give `r` as a number, or pass a tuple")
    return _picked(list(iterable), width, (), -1)


def _combinations(iterable: Any, r: Any) -> Any:
    demand(r >= 0, "the length of these tuples is not a constant", "give `r` as a number")
    return _picked(list(iterable), r, (), 1)


def _combinations_with_replacement(iterable: Any, r: Any) -> Any:
    demand(r >= 0, "the length of these tuples is not a constant", "give `r` as a number")
    return _picked(list(iterable), r, (), 0)


def _picked(items: Any, count: Any, taken: Any, gap: Any) -> Any:
    """Each position is at least `gap` beyond the last. With a negative one, they need only differ."""
    if len(taken) == count:
        yield tuple([items[at] for at in taken])
    else:
        for at in range(taken[-1] + gap if taken and gap >= 0 else 0, len(items)):
            if gap >= 0 or at not in taken:
                yield from _picked(items, count, (*taken, at), gap)


def _points(*sizes: Any) -> Any:
    shape = sizes[0] if len(sizes) == 1 and isinstance(sizes[0], tuple) else sizes
    return _products(tuple([range(size) for size in shape]))


WITH_STATE: dict[Any, Any] = {
    enumerate: _enumerate,
    zip: _zip,
    reversed: _backwards,
    itertools.product: _product,
    np.ndindex: _points,
}
"""Recipes for the iterators that the library makes without state."""

FUNCTIONS: dict[Any, Any] = {
    functools.reduce: _reduce,
    itertools.accumulate: _accumulate,
    itertools.chain.from_iterable: _chain_of,
    itertools.combinations_with_replacement: _combinations_with_replacement,
    itertools.cycle: _cycle,
    itertools.dropwhile: _dropwhile,
    itertools.islice: _islice,
    itertools.permutations: _permutations,
    itertools.repeat: _repeat,
    itertools.starmap: _starmap,
    itertools.takewhile: _takewhile,
    all: _all,
    any: _any,
    enumerate: _enumerate,
    filter: _filter,
    iter: _iter,
    map: _map,
    max: _max,
    min: _min,
    next: _next,
    itertools.chain: _chain,
    itertools.combinations: _combinations,
    itertools.count: _count,
    itertools.pairwise: _pairwise,
}
