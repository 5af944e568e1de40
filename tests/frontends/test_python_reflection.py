"""Questions about the class of a value get CPython's answer, or are refused."""

import enum
import numbers
import types
from collections import abc, deque

import numpy as np
import pytest
from support import assert_matches_python

import looptree

Level = enum.IntEnum("Level", "LOW HIGH")
CLASSES = (
    *(abc.Iterable, abc.Iterator, abc.Sized, abc.Sequence, abc.Mapping, abc.Set, abc.KeysView, abc.ValuesView),
    *(abc.Hashable, abc.Callable, numbers.Integral, numbers.Real, tuple, dict, range, np.ndarray, types.ModuleType),
)


class Plain:
    def __init__(self):
        self.size = 1


def answers(x):
    names = "__call__", "__name__", "__len__", "__next__", "mro", "table", "name", "size"
    return tuple([isinstance(x, class_) for class_ in CLASSES]), tuple([hasattr(x, n) for n in names]), callable(x)


def keywords(**named):
    return answers(named), answers(named.keys()), type(named) is dict


def squares(n):
    for i in range(n):
        yield i * i


def test_every_kind_of_value():
    def function(a, n, mixed):
        d, lazy, resumed = {n: 1}, (x for x in a), squares(n)
        next(resumed), next(resumed)
        return (
            (answers(n), answers(a[0]), answers(a), answers([n]), answers((n,)), answers(deque([n])), answers(Plain())),
            (answers(range(n)), answers(slice(n)), answers(a.dtype), answers(np), answers(Level.LOW), answers(None)),
            (answers(d), answers(d.keys()), answers(d.values()), answers(d.items()), answers(mixed), keywords(n=n)),
            (answers(lazy), answers(resumed), answers(a.flat), type(d.keys()).__name__, type(resumed).__name__),
            (isinstance(lazy, types.GeneratorType), isinstance(resumed, abc.Generator), callable(lambda: n)),
            (isinstance(enumerate(a), abc.Iterator), isinstance(map(abs, a), (list, tuple)), callable(iter(a))),
        )

    assert_matches_python(function, lambda: (np.ones(2), 3, {"a": 1, "b": (2.0,)}))


class ByValue(type):
    def __instancecheck__(cls, x):
        return x > 0


class Positive(metaclass=ByValue):
    pass


@pytest.mark.parametrize(
    "function",
    [
        lambda a: isinstance(enumerate(a), enumerate),
        lambda a: isinstance(map(abs, a), abc.Generator),
        lambda a: type(iter(a)) is types.GeneratorType,
        lambda a: hasattr(map(abs, a), "send"),
        lambda a: isinstance(lambda: a, types.FunctionType),
        lambda a: isinstance(a, np.memmap),
        lambda a: isinstance(a.flags, tuple),
        lambda a: isinstance(a[0], Positive),
    ],
)
def test_what_is_not_known_is_refused(function):
    with pytest.raises(looptree.CompileError, match=r"exact type|way of its own"):
        looptree.jit(function, cache=False)(np.ones(2))


def test_del_of_a_variable_with_two_types():
    def function(a, n):
        t, total = 0, 0.0
        for i in range(n):
            t = a * i
            total += t.sum()
        del t
        if n > 1:
            u = (n, n)
        else:
            u = a
        del u
        if n:
            v = 1
        del v
        return total

    assert_matches_python(function, *(lambda n=n: (np.ones(2), n) for n in range(3)))
