"""A variable that an inner loop only sets keeps its old value where the loop leaves it alone, and only there."""

import math

import pytest
from support import assert_matches_python, random


def keeps(x):
    best, total = 5, 0
    for i in range(x.shape[0]):
        for j in range(x.shape[1]):
            if x[i, j] > 0.8:
                best = j
        total = total * 3 + best
    return total


def deletes(x):
    best, total = 5, 0
    for i in range(x.shape[0]):
        for j in range(x.shape[1]):
            if x[i, j] > 0.8:
                best = j
                del best
        total = total * 3 + best
    return total


def names_an_exception(x):
    best, total = 5, 0
    for i in range(x.shape[0]):
        for j in range(x.shape[1]):
            try:
                x[i, j] = math.sqrt(0.8 - x[i, j])
            except ValueError as best:  # noqa: F841
                x[i, j] = 0
        total = total * 3 + best
    return total


@pytest.mark.parametrize("kernel", [keeps, deletes, names_an_exception])
def test_it_is_bound_where_cpython_has_it_bound(kernel):
    assert_matches_python(kernel, lambda: [random(20, 3)], lambda: [random(20, 3) / 2])
