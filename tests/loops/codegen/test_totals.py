"""Totals that no order can change are shared among threads, over a single loop too."""

import numpy as np
import pytest
from nests import applied, nest_of, steps
from support import assert_matches_python, random

from looptree.loops import Parallelize


def exact(x, k):
    count, worst, lowest, bits = 0, x[0], k[0], k[0]
    for i in range(len(x)):
        count += x[i] > 0.5
        worst = max(worst, abs(x[i] - 0.5))
        lowest = min(lowest, k[i])
        bits ^= k[i]
    return int(count), worst, lowest, bits


@pytest.mark.parametrize("schedule", ["parallelize i", "vectorize i 4; parallelize i", "tile i 64; parallelize i:64"])
def test_each_thread_keeps_a_part(schedule):
    with_nan = np.where(np.arange(999) % 7, random(999), np.nan)
    makers = [
        lambda x=x: (x, random(len(x), dtype=np.int32)) for x in (random(20001), random(1), with_nan, with_nan[1:])
    ]
    assert_matches_python(exact, *makers, threads=3, schedule=schedule)


def test_the_search_finds_it():
    assert "parallelize i" in steps(exact, random(10**6), random(10**6, dtype=np.int32), threads=2)


def running(k, out):
    total = k[0]
    for i in range(len(k)):
        total += k[i]
        out[i] = total


def summed(x):
    total = 0.0
    for i in range(len(x)):
        total += x[i]
    return total


def test_a_total_that_is_read_on_the_way_or_that_rounds_stays_with_one_thread():
    integers = random(99, dtype=np.int32)
    for nest in (nest_of(running, integers, integers.copy()), nest_of(summed, random(99), fastmath=True)):
        assert nest.judge(applied(nest, Parallelize("i")))
