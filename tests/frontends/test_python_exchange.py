"""Containers and objects on their way from Python and back: their values, their identity, and their memory."""

import itertools
import resource
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest
from support import assert_matches_python

import looptree


def widen(ints, floats, names, weights, unread):
    ints.append(0.5)
    floats.append(np.float32(1))
    weights += np.ones(2)
    return names[1] == "b", weights


def test_items_keep_their_values():
    names = list(np.array(["a", "b", "b"]))
    assert_matches_python(widen, lambda: ([2**60 + 1, 2], [0.1], names, [1.0, 2.0], None))
    seeded = SimpleNamespace(seed=2**70 + 3, n=1)
    assert looptree.jit(lambda x: x.n)(seeded) == 1
    with pytest.raises(looptree.CompileError, match="more than 64 bits"):
        looptree.jit(lambda x: x.seed)(seeded)


def test_python_can_run_over_what_a_call_reads_or_updates():
    @looptree.jit
    def bump(counts, members, flags, key):
        counts[key] += (key in members) + (key in flags)

    counts, members, flags = dict.fromkeys(range(40), 0), set(range(200)), {0: True, 1: 5}
    for key in range(30):
        del counts[key]
    members -= set(range(30)) | set(range(40, 200))
    for key, _ in zip(counts, members, strict=True):
        bump(counts, members, flags, key)
    assert counts == dict.fromkeys(range(30, 40), 1)
    assert flags[0] is True


@dataclass
class Stack:
    items: list

    def __len__(self):
        return len(self.items)


class Node:
    def __init__(self, load=None):
        self.load, self.other = load, None

    def __isub__(self, load):
        self.load = load
        return self


STACK, NIL = Stack([1]), Node()


def test_a_global_object_is_seen_as_it_is_now(capsys):
    def emptied():
        STACK.items.pop()
        return 1 if STACK else 0

    def shown():
        STACK.items.append(2)
        print(STACK)

    assert looptree.jit(emptied)() == 0
    looptree.jit(shown)()
    assert capsys.readouterr().out == "Stack(items=[2])\n"


TABLE = [[1, 2], [3, 4]]


def test_a_global_list_is_returned_itself():
    whole, row = looptree.jit(lambda n: (TABLE, TABLE[n]))(1)
    assert whole is TABLE
    assert row is TABLE[1]


def test_an_argument_may_hold_a_global():
    assert looptree.jit(lambda nodes: (nodes[0] is NIL, nodes[1] is NIL))([NIL, Node()]) == (True, False)
    assert looptree.jit(lambda nodes: nodes.count(NIL))([NIL, Node(), NIL]) == 2


@dataclass(order=True)
class Ranked:
    rank: float


@dataclass
class Named(Ranked):
    name: int


class Shifted(Ranked):
    def __post_init__(self):
        self.rank += 1

    def __eq__(self, other):
        return self.rank == other[0]


def operators(node, load, holes):
    node -= load
    best = max(holes, key=lambda x: 5 if x is None else x, default=3)
    return Named(1, 1) < Named(1, 2), best, list(itertools.pairwise(holes)), holes[1:] == Shifted(1)


def test_operators_pick_the_methods_that_python_does():
    assert_matches_python(operators, lambda: (Node(np.zeros(2)), np.ones(2), [None, 1]))


def test_results_share_what_they_did(capsys):
    @looptree.jit
    def shared(n):
        row, table = [n, 0], {n: 2}
        print(table.keys())
        return row, row, table, table.items()

    first, second, table, items = shared(1)
    table[3] = 4
    assert first is second
    assert list(items) == [(1, 2), (3, 4)]
    assert capsys.readouterr().out == "dict_keys([1])\n"


@pytest.mark.parametrize(
    ("function", "argument", "text"),
    [
        (lambda rows: sorted(rows), [[2.0], [np.nan], [1.0]], "NaN"),
        (lambda rows: sorted(rows), [Ranked(2.0), Ranked(np.nan), Ranked(1.0)], "NaN"),
        (lambda rows: sorted(rows), [{1}, {2}], "no order"),
        (lambda table: {1} == table.keys(), {1: 2}, "cannot be compared"),
        (lambda log: print(1, file=log), Stack([]), "cannot write"),
    ],
)
def test_what_would_differ_is_refused(function, argument, text):
    with pytest.raises(looptree.CompileError, match=text):
        looptree.jit(function)(argument)


@looptree.jit
def rings(kept, count, size):
    total = 0.0
    for n in range(count):
        first = Node(np.full(size, float(n)))
        first.other = Node(first.load + 1)
        first.other.other = first
        kept[n % 3].other = first if n % 1500 == 0 else kept[n % 3].other
        total += first.other.other.load[0]
    return total + kept[0].other.other.load[0]


def test_cycles_are_freed_while_the_call_runs():
    kept = [Node(np.zeros(1)) for _ in range(3)]
    assert rings(kept, 2, 1) == 2
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert rings(kept, 200_000, 500) == sum(range(200_000)) + 199_501  # All of them would take 1.6 GB.
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 1.5 * before
    assert kept[0].other.other.other is kept[0].other
