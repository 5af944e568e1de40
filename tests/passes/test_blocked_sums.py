"""A single loop's sum gets threads under fastmath, and the same bits from any number of them."""

import math

import pytest
from nests import steps
from support import random

import looptree


def total(x):
    result = 0.0
    for i in range(1, len(x)):
        result += math.exp(x[i] - x[i - 1])
    return result


def test_its_blocks_are_shared_only_under_fastmath():
    assert "parallelize block" in steps(total, random(10**6), threads=2, fastmath=True)
    assert "block" not in steps(total, random(10**6), threads=2)


def test_the_threads_change_no_bit():
    compiled = [looptree.jit(total, fastmath=True, threads=count, cache=False) for count in (1, 3)]
    for size in (200_001, 4096, 4097, 1, 0):
        one, three = (each(x) for x in [random(size)] for each in compiled)
        assert one == three
    assert compiled[1](x := random(50_000)) == pytest.approx(total(x), rel=1e-12)


def several_totals(x, y):
    first, second, most, where = 0.0, 0.0, -1.0, 0
    for i in range(2, len(x)):
        first += math.exp(x[i]) * y[i]
        second -= x[i] * x[i - 1]
        y[i] = x[i] * y[i] + 1
        if x[i] > most:
            most, where = x[i], i
    return first, second, most, where


def test_threads_do_not_part_a_product_from_its_sum():
    one, five = (looptree.jit(several_totals, fastmath=True, threads=count, cache=False) for count in (1, 5))
    for seed in range(1, 9):
        x, y = random(300_001), random(300_001, seed=seed)
        assert one(x, y.copy()) == five(x, y.copy())
