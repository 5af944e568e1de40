"""Loops whose length depends on data give CPython's answers when several iterations run through them in lanes."""

import math

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree
from looptree import pipeline
from looptree._jit.compilation import prepare
from looptree.dialects import lt


def look_up(grid, queries, out):
    for i in range(len(queries)):
        lo, hi = 0, len(grid) - 1
        while hi - lo > 1:
            mid = (lo + hi) // 2
            if grid[mid] > queries[i]:
                hi = mid
            else:
                lo = mid
        out[i] = grid[lo]


def follow(links, weights, out):
    for i in range(len(out)):
        node = links[i]
        for _ in range(6):
            if weights[node] > 0.8:
                break
            out[i] += math.log(weights[node] + 1)
            node = links[node]


def first_rise(x, horizon, out):
    for i in range(len(x)):
        for j in range(i + 1, min(i + horizon, len(x))):
            if x[j] > x[i] + 0.3:
                out[i] = j - i
                break


def bisect_polynomial(coefficients, out):
    for i in range(len(out)):
        lo, hi = 0.0, 1.0 + i
        while hi - lo > 0.01:
            mid, value = 0.5 * (lo + hi), 0.0
            for k in range(coefficients.shape[1]):
                value = value * mid + coefficients[i, k]
            if value > 2:
                hi = mid
            else:
                lo = mid
        out[i] = lo


def links(n, low=0, high=None):
    return np.random.default_rng(n).integers(low, high or max(n, 1), n)


SIZES = (37, 8, 3, 0)
CASES = {
    look_up: [lambda n=n: (np.sort(random(n)), random(21), np.zeros(21)) for n in SIZES],
    follow: [
        *(lambda n=n: (links(n), random(n), np.zeros(n)) for n in SIZES),
        lambda: (links(37, -37), random(37), np.zeros(37)),
        lambda: (links(37, -37), random(50), np.zeros(37)),
        lambda: (links(37, 0, 40), random(37), np.zeros(37)),
        lambda: (links(37, -40), random(37), np.zeros(37)),
    ],
    first_rise: [lambda n=n, h=h: (random(n), h, np.zeros(n, np.int8)) for n in SIZES for h in (9, 1, -3, 2**62)],
    bisect_polynomial: [lambda n=n, k=k: (random(n, k), np.zeros(n)) for n in SIZES for k in (11, 0)],
}


@pytest.mark.parametrize("function", CASES)
def test_lanes_give_cpythons_answers(function):
    assert_matches_python(function, *CASES[function], schedule=looptree.Schedule().vectorize("i", 8))


def test_the_guard_takes_over_the_checks_on_a_counter_of_a_loop_with_an_exit():
    translation, options = prepare(first_rise, (random(100), 9, np.zeros(100)), False, 1)
    report, *_ = pipeline.standard().only("canonical", "nest").run(translation.module, options)
    opaque = [body.action for body in report.nest._nest.bodies if body.action.is_opaque]
    checks = [(op, action) for action in opaque for op in action.op.walk() if isinstance(op, lt.Subscript | lt.Fits)]
    assert checks and all(op in action.settled for op, action in checks)
