"""A flag that is only set ties no iterations together."""

import numpy as np
import pytest
from nests import steps
from support import assert_matches_python, random


def relaxed(a, b, start):
    changed, status, is_sorted = False, start, True
    for i in range(len(a)):
        for j in range(a.shape[1]):
            if b[i, j] < a[i, j]:
                a[i, j] = b[i, j]
                changed = True
                if b[i, j] < 0.001:
                    status = -7
            elif b[i, j] > 2:
                is_sorted = False
    return changed, status, is_sorted


def two_values(a, b, start):
    status = start
    for i in range(len(a)):
        if b[i, 0] < a[i, 0]:
            a[i, 0], status = 0, 1
        elif b[i, 0] > 0.9:
            status = 2
    return status


def last_rise(a, b, start):
    last = -start
    for i in range(len(a)):
        if b[i, 0] < a[i, 0]:
            a[i, 0], last = 0, i
    return last


def read_meanwhile(a, b, start):
    seen = False
    for i in range(len(a)):
        a[i, 1] = seen
        if b[i, 0] < a[i, 0]:
            a[i, 0], seen = start, True
    return seen


@pytest.mark.parametrize("kernel", [relaxed, two_values, last_rise, read_meanwhile])
def test_flags_end_as_in_python(kernel):
    sides = [random(70, 90), np.full((70, 90), 1.5), np.full((70, 90), 3.0), np.zeros((70, 90))]
    makers = [lambda b=b: (random(70, 90)[::-1].copy(), b, 5) for b in sides]
    assert_matches_python(kernel, *makers, lambda: (np.zeros((0, 2)), np.zeros((0, 2)), 5), threads=2)


def test_such_a_loop_gets_vectors_and_threads():
    chain = steps(relaxed, random(900, 900), random(900, 900), 0, threads=2)
    assert "vectorize j" in chain and "parallelize i" in chain and "distribute" not in chain
    assert "screen" not in steps(last_rise, random(90_000, 1), random(90_000, 1), 0)


def improved(x, low):
    found = False
    for i in range(len(x)):
        if x[i] < low:
            low, found = x[i], True
    return low, found


def test_a_flag_beside_a_running_minimum_is_screened_with_it():
    assert "screen i" in steps(improved, random(10**6), 0.5)


def nearest_first(gaps):
    total = 0.0
    for _ in range(len(gaps)):
        at = np.argmin(gaps)
        total, gaps[at] = total + gaps[at], np.inf
    return total


def test_so_is_the_place_of_a_minimum():
    assert "screen" in steps(nearest_first, random(5000))
