"""Splitting calls off into a vector loop."""

import math
import re
from unittest import mock

import numpy as np
import pytest
from nests import applied, assert_schedule_is_right, nest_of
from support import random

import looptree
from looptree import Schedule
from looptree.ir.records import replace
from looptree.loops import Ahead, Refusal
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.nodes import Loop, map_statements

CHAIN = Schedule("tile i 8; ahead i 4")._sections[0].moves


def entropy(x, index):
    total = -0.0
    for i in range(len(x)):
        if x[i] > 0:
            total += x[i] * math.log(x[i])
    return float(total)


def both_sides(x, index):
    total = 1.0
    for i in range(len(x)):
        if x[i] > 0:
            total -= math.sqrt(x[i]) / 3
        elif x[i] > -0.3:
            total *= math.exp(x[i])
    return total


def nested_parts(x, index):
    mean = 0.0
    for i in range(len(x)):
        weight = math.exp(-abs(x[i]))
        mean = weight * mean + (1 - weight) / (i + 1)
    return mean


def guarded_gather(x, index):
    total = 0.0
    for i in range(len(x)):
        if index[i] < len(x):
            total += math.sin(x[index[i]])
    return total


def guarded_load(x, index):
    total = 0.0
    for i in range(len(x)):
        if index[i] < 5:
            total += math.sin(x[i + 3])
    return total


def stores_first(x, index):
    total = 0.0
    for i in range(len(x)):
        x[i] = math.cos(x[i])
        total += math.log(x[i] - 0.87)
    return total


def scatter(x, index):
    bins = np.zeros(50)
    for i in range(len(x)):
        if x[i] > 0:
            bins[index[i]] += math.exp(x[i])
    return bins


def feeds_back(x, index):
    total = 0.0
    for i in range(1, len(x)):
        total += math.exp(x[i - 1]) + math.sin(index[i])
        x[i] = total / 100
    return total


def waits_for_test(x, index):
    total = 0.0
    for i in range(len(x)):
        if total < 1:
            total += math.log(x[i])
    return total


def arguments(count, shift=0.5):
    return lambda: (random(count) - shift, np.random.default_rng(count).integers(0, 50, count))


@pytest.mark.parametrize(
    "kernel", [entropy, both_sides, nested_parts, guarded_gather, guarded_load, stores_first, feeds_back]
)
def test_it_keeps_the_answer(kernel):
    assert_schedule_is_right(kernel, CHAIN, arguments(37), arguments(21, shift=2), arguments(3), arguments(0))


def test_a_call_under_a_test_of_the_total_cannot_run_ahead():
    assert isinstance(nest_of(waits_for_test, *arguments(37)()).apply(Ahead("i", 4)), Refusal)


def unnamed_nest(kernel):
    """Normalization has not given its calls statements of their own, so the step has to."""
    with mock.patch("looptree.loops.normalization.normalize.with_named_parts", return_value=None):
        return nest_of(kernel, *arguments(37)())


def with_predicates(statement, predicates):
    return replace(statement, body=replace(statement.body, action=replace(statement.action, predicates=predicates)))


@pytest.mark.parametrize("copies", [0, 2])
def test_a_fill_under_other_conditions_than_its_reader_is_refused(copies):
    nest = unnamed_nest(entropy)
    tree = map_statements(
        applied(nest, *CHAIN),
        lambda s: with_predicates(s, s.action.predicates * copies) if s.body.number is None else s,
    )
    assert "does not hold" in nest.judge(tree).reason


def test_a_fill_before_the_store_that_feeds_it_is_refused():
    nest = unnamed_nest(stores_first)
    at = next(c for c in cursors(applied(nest, *CHAIN)) if isinstance(c.node, Loop) and c.node.marks.lanes > 1)
    assert "stale" in nest.judge(at.replaced_by((at.loop.around(at.loop.body[::-1]),))).reason


@pytest.mark.parametrize("kernel", [entropy, nested_parts, scatter])
def test_the_search_finds_it(kernel):
    compiled, given = looptree.jit(kernel, threads=1, cache=False), arguments(100_000)()
    assert np.array_equal(compiled(*given), kernel(*given))
    after = compiled.explain().nests[0].after
    call = re.search("exp|log", after).start()
    assert re.search("vectors of|screened", after[after.rindex("for ", 0, call) : call])
