"""Python's rules for special methods, and for when an expression is evaluated."""

import itertools
import math
from collections import defaultdict, namedtuple

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree


class Base:
    def __init__(self, x):
        self.x, self.writes = x, 0

    def __add__(self, other):
        return 1

    def __lt__(self, other):
        return 2

    def __eq__(self, other):
        return self.x == other.x

    def __len__(self):
        return self.x

    def __float__(self):
        return float(self.x / 2)

    def __call__(self):
        return 3

    @classmethod
    def rank(cls):
        return 4

    @property
    def size(self):
        if self.x < 0:
            raise AttributeError("it has none")
        return self.x

    @property
    def data(self):
        return self.x

    @data.setter
    def data(self, x):
        self.x, self.writes = x, self.writes + 1


class Derived(Base):
    def __radd__(self, other):
        return 10

    def __gt__(self, other):
        return 20

    def __ne__(self, other):
        return 30

    @classmethod
    def rank(cls):
        return super().rank() + 1


class Careful:
    def __eq__(self, other):
        if other is None:
            return True
        if not isinstance(other, Careful):
            return NotImplemented
        return False


CAREFUL = Careful()


def test_who_is_asked_and_what_comes_of_the_answer():
    def function(n, a):
        base, derived, holder = Base(n), Derived(n), Base(a)
        base.__call__ = abs
        holder.data += 1
        maybe = Careful() if n > 0 else None
        return (
            (base + derived, base < derived, base != derived, 1 != derived, base != base, holder == Base(a + 0)),
            (maybe == None, None != maybe, maybe == Careful(), maybe == maybe, CAREFUL == None, CAREFUL == n),  # noqa: E711
            (hasattr(base, "size"), getattr(base, "size", 7), hasattr(zip(a, a, strict=True), "__iter__")),
            (base(), Derived.rank(), holder.writes),
        )

    assert_matches_python(function, lambda: (1, np.ones(2)), lambda: (-1, np.ones(2)))


def test_builtins_give_pythons_numbers():
    def function(n):
        box, other = Base(n), Base(n) if n != 5 else None
        return len(box) * 2, float(box), box == other

    assert_matches_python(function, lambda: (np.int8(100),), lambda: (np.int8(-1),))
    with pytest.raises(AttributeError):
        looptree.jit(function, cache=False)(np.int8(5))


def test_a_message_is_made_only_for_a_failure():
    def function(a):
        log, is_bad = [0], False
        for i in range(len(a)):
            if a[i] < 0:
                is_bad, where = True, i
        if is_bad:
            raise ValueError(where)
        assert not is_bad, where
        assert a[0] > 0, log.pop()
        return log

    assert_matches_python(function, *(lambda x=x: (np.full(2, x),) for x in (1, 0, -1)))


def test_unpacking_takes_one_item_too_many():
    def function(n):
        numbers = itertools.count(n)
        try:
            a, b = numbers
        except ValueError:
            a = b = 0
        return a, b, next(numbers)

    assert_matches_python(function, lambda: (3,))


def test_items_that_bind_their_variable_at_once():
    def function(n):
        scalings = [lambda x, k=k: x * k for k in (1, n)]
        return scalings[0](5), [sum(k * j for j in range(n)) for k in (1, 2)]

    assert_matches_python(function, lambda: (3,))


def late_lambdas(n):
    return [lambda x: x * k for k in (1, n)][0](1)  # noqa: B023, RUF015


def late_generators(n):
    return sum([(k * j for j in range(3)) for k in range(n)][0])  # noqa: RUF015


def update_of_a_field(n):
    pair = Pair(np.ones(n), 0)
    pair.first += 1


Pair = namedtuple("Pair", "first second")


@pytest.mark.parametrize(
    ("function", "reason"),
    [(late_lambdas, "last value"), (late_generators, "last value"), (update_of_a_field, "cannot be assigned")],
)
def test_refusals(function, reason):
    with pytest.raises(looptree.CompileError, match=reason):
        looptree.jit(function, cache=False)(3)


def test_comparing_tuples_stops_at_the_item_that_decides():
    def function(a, n):
        return (n, a) == (2, a + 1), n in (1, a), any((n > 0, a)), all((n < 0, a))

    assert_matches_python(function, lambda: (np.ones(2), 1), lambda: (np.ones(2), 2), lambda: (np.ones(1), 2))


def test_numbers_as_factories():
    def function(n):
        counts, totals = defaultdict(int), defaultdict(float)
        for i in range(n):
            counts[i % 3] += 1
            totals[i % 2] += 0.5
        return counts, totals

    assert_matches_python(function, lambda: (7,))


def test_the_length_of_a_vector_is_rounded_once():
    def function(a, out):
        for i in range(len(a)):
            out[i] = math.hypot(a[i, 0], a[i, 1], a[i, 2]) + math.hypot(a[i, 0])

    def arguments():
        a = (random(3000, 3) - 0.5) * 10.0 ** np.arange(-300, 300, 0.2)[:, None]
        a[:3] = [[0, -0.0, 0], [1, np.nan, -np.inf], [1, np.nan, 2]]
        return a, np.zeros(len(a))

    assert_matches_python(function, arguments)
