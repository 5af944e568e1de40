"""The builtins that make iterators, or run over them."""

import itertools
from typing import Any

from looptree.frontends.python.builtin_sum import add, corrected
from looptree.frontends.python.library import demand, is_iterator, present


def _sum(items: Any, /, start: Any = 0) -> Any:
    total, lost = start, 0.0
    for item in items:
        total, lost = add(total, lost, item)
    return corrected(total, lost)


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
    demand(is_iterator(items), "`next` takes an iterator", "put `iter(...)` around it")
    for item in items:
        return item
    if default is ...:
        raise StopIteration
    return default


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


def _combinations(iterable: Any, r: Any) -> Any:
    demand(r in (2, 3), "only pairs and triples are supported", "write nested loops")
    return _combined(list(iterable), r)


def _combined(items: Any, r: Any) -> Any:
    for i in range(len(items)):
        for j in range(i + 1, len(items)):
            if r == 2:
                yield items[i], items[j]
            else:
                for k in range(j + 1, len(items)):
                    yield items[i], items[j], items[k]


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


FUNCTIONS: dict[Any, Any] = {
    all: _all,
    any: _any,
    enumerate: _enumerate,
    filter: _filter,
    iter: _iter,
    map: _map,
    max: _max,
    min: _min,
    next: _next,
    sum: _sum,
    itertools.chain: _chain,
    itertools.combinations: _combinations,
    itertools.count: _count,
    itertools.pairwise: _pairwise,
}
