"""Iterators that have state: advanced in several places, stored, zipped or recursive."""

import functools
import itertools
import operator

import numpy as np
import pytest
from support import assert_matches_python

import looptree


def running(x, limit):
    total = 0
    for i, value in enumerate(x):
        if value > limit:
            break
        total += value
        yield total
        if i % 2:
            yield -total
    else:
        yield x[0]


def advanced(x, limit):
    sums, ids, rest = running(x, limit), itertools.count(5), iter(x)
    found = [next(sums), next(rest)]
    for value, total in zip(rest, sums):  # noqa: B905
        found.append(value * total + next(ids))
    return found, list(sums), next(sums, None), next(ids)


def test_an_iterator_goes_on_where_it_stopped():
    assert_matches_python(advanced, *(lambda limit=limit: (np.arange(1.0, 5), limit) for limit in (9, 2)))
    with pytest.raises(StopIteration):
        looptree.jit(advanced)(np.ones(2), 0)


class Tree:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right

    def __iter__(self):
        if self.left:
            yield from self.left
        yield self.key
        if self.right:
            yield from self.right


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n == 0:
            raise StopIteration
        self.n -= 1
        return self.n


def walked(tree):
    counter = Countdown(4)
    return list(tree), next(counter), [n for n in counter if n]


def test_generators_recurse_and_objects_are_iterators():
    assert_matches_python(walked, lambda: (Tree(3, Tree(1, None, Tree(2)), Tree(4)),))


def tools(x):
    return (
        list(itertools.islice(itertools.cycle(x), 1, 8, 3)),
        list(itertools.accumulate(x, max)),
        list(itertools.permutations(x, 2)),
        list(itertools.combinations_with_replacement(x, 2)),
        list(itertools.product(x, repeat=2)),
        list(itertools.takewhile(lambda v: v < 5, itertools.dropwhile(lambda v: v < 3, x))),
        functools.reduce(operator.mul, itertools.chain.from_iterable(itertools.repeat(x, 2))),
    )


def test_itertools():
    assert_matches_python(tools, lambda: ([2, 4, 3, 7],))


def test_python_is_given_no_iterator():
    with pytest.raises(looptree.CompileError, match="cannot be returned"):
        looptree.jit(lambda n: iter(range(n)))(3)
