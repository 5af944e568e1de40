"""Iterators are lazy and get used up. Generators are inlined around the loop that consumes them."""

import itertools

import numpy as np
import pytest
from support import assert_matches_python, random


def maps_lazily(a):
    total = 0.0
    for value in map(lambda i: a[i], (0, 1, 2)):  # noqa: C417
        a[1] = 100
        total += value
    return total


def leaves_a_strict_zip(a):
    for x, _ in zip(a, a[1:], strict=True):
        if x > 0.5:
            return x
    return a[0]


def nests_a_strict_zip(a):
    return sum(x for (x, _), _ in zip(zip(a, a[1:], strict=True), a[: len(a) % 4 * 9], strict=False)) + a[0]


def stores_iterators(a):
    scale = 1.0
    scaled, backwards = (x * scale for x in a), reversed(a)
    scale = 3.0
    return sum(scaled) + a[0], max(backwards)


def windows(a, width):
    if width > len(a):
        return
    yield a[:width]
    for start in range(1, len(a) - width + 1):
        yield a[start : start + width]


def evens(limit):
    for n in itertools.count():
        if n >= limit:
            break
        if n % 2 == 0:
            yield n
    yield from (-1, -2)


def consumes_generators(a):
    best, seen = None, 0
    for n, window in enumerate(windows(a, 2), 1):
        for k in evens(n):
            if k == -2:
                continue
            seen += k
            window[0] += k
        if best is None or window[1] > best:
            best = window[1]
        if seen > 20:
            break
    else:
        seen = -seen
    return best, seen


def returns_from_a_generator(a):
    for x, n, y in zip(a, evens(9), a[::-1], strict=False):
        if x > y:
            return n
    return next((i for i, x in enumerate(a.flat) if x > 0.9), -5)


def chains(a):
    kept = filter(lambda x: x > 0.3, itertools.chain(a, a[::2]))
    gaps = [y - x for x, y in itertools.pairwise(kept)]
    return gaps, min((x for x in a if x > 0.95), default=a[0]), max(1, -3, key=abs), tuple(2 * n for n in a.shape)


def stops_early(a):
    return any(a[n] > 0 for n in range(99)), all(map(lambda n: a[n] < 0, (0, 99)))  # noqa: C417


@pytest.mark.parametrize(
    "function",
    [
        *(maps_lazily, leaves_a_strict_zip, nests_a_strict_zip, stores_iterators),
        *(consumes_generators, returns_from_a_generator, chains, stops_early),
    ],
)
def test_it_matches_python(function):
    assert_matches_python(function, *(lambda n=n: (random(n),) for n in (0, 1, 3, 4, 5, 20)), lambda: (np.zeros(3),))


def twice(a):
    pairs = zip(a, a, strict=True)
    return sum(x for x, _ in pairs) + sum(y for _, y in pairs)


def in_a_loop(a):
    items = reversed((1, 2))
    for i in range(len(a)):
        for x in items:
            a[i] += x


def passed_on(a):
    items = iter(a)
    return next(items), list(enumerate(items))


@pytest.mark.parametrize("function", [twice, in_a_loop, passed_on])
def test_a_second_use_finds_what_is_left(function):
    assert_matches_python(function, lambda: (np.arange(1, 4),))
