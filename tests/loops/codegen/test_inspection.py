"""Threads share a loop whose places come from data, if an inspection finds those apart."""

import math

import numpy as np
import pytest
from nests import steps
from support import assert_matches_python, random

import looptree
from looptree.loops import Parallelize


def scale_rows(starts, x, out):
    for i in range(len(starts) - 1):
        for k in range(starts[i], starts[i + 1]):
            out[k] = out[k] * 0.5 + math.sin(x[k] + i)


def scale_slices(starts, x, out):
    for i in range(len(starts) - 1):
        row = out[starts[i] : starts[i + 1]]
        for k in range(len(row)):
            row[k] = row[k] * 0.5 + math.sin(i)


def permuted(places, x, out):
    for i in range(len(places)):
        out[places[i]] = out[places[i]] * 0.5 + math.sin(x[i])


def reads_the_next_row(starts, x, out):
    for i in range(len(starts) - 2):
        for k in range(starts[i], starts[i + 1]):
            out[k] = out[k + 1] + x[k]


def reads_another_place(places, x, out):
    for i in range(1, len(places)):
        out[places[i]] = out[places[i - 1]] + x[i]


def moves_its_own_rows(starts, x, out):
    for i in range(len(starts) - 1):
        for k in range(starts[i], starts[i + 1]):
            out[k] += x[k]
        starts[i + 1] = 0


SIZE = 6000
ORDERED = np.arange(0, SIZE + 1, 20)
SHUFFLED = np.random.default_rng(0).permutation(SIZE)


def runs_as_python(kernel, *tables):
    compiled = looptree.jit(kernel, threads=2, cache=False).with_schedule("parallelize i")
    for table in tables:
        ours, theirs = (np.ones(SIZE) for _ in range(2))
        compiled(table, x := random(SIZE), ours)
        kernel(table, x, theirs)
        assert ours.tobytes() == theirs.tobytes()


@pytest.mark.parametrize("kernel", [scale_rows, scale_slices])
def test_rows_that_overlap_run_in_order(kernel):
    assert "parallelize i" in steps(kernel, np.arange(0, 10**6, 20), random(10**6), random(10**6), threads=2)
    runs_as_python(kernel, ORDERED, np.tile(ORDERED, 4), np.tile([0, SIZE], 9), ORDERED - SIZE // 2, ORDERED[:1])


def test_a_profile_can_still_ask_the_judge():
    report = looptree.jit(reads_the_next_row, cache=False).profile(ORDERED, random(SIZE + 1), random(SIZE + 1))
    assert "`i` is not parallel" in str(report)


def test_places_that_repeat_run_in_order():
    twins = np.concatenate([np.arange(SIZE // 2), np.arange(SIZE // 2)[::-1] - SIZE])
    runs_as_python(permuted, SHUFFLED, SHUFFLED % 7, twins, SHUFFLED[:9], SHUFFLED[:0])
    assert_matches_python(permuted, lambda: (SHUFFLED + 1, random(SIZE), np.ones(SIZE)), threads=2)


@pytest.mark.parametrize("kernel", [reads_the_next_row, reads_another_place, moves_its_own_rows])
def test_the_judge_refuses_what_no_inspection_covers(kernel):
    nest = looptree.jit(kernel, threads=2).nests(ORDERED.copy(), random(SIZE), random(SIZE))[0]
    assert nest.judge(nest.apply(Parallelize("i"))) is not None
