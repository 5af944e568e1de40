"""Gathers of neighbouring cells, also where the cells turn out not to be neighbours."""

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree


def interpolated(table, rows, places, out):
    for i in range(len(out)):
        k = places[i]
        if k % 5:
            out[i] = table[rows[i], k] - 3 * table[rows[i], k + 1] + table[k, 0] * table[k, 1]


def walked(table, rows, places, out):
    for i in range(len(out)):
        row, k = rows[i], places[i]
        while k % 5 and out[i] < 9:
            out[i] += table[row, k] + 3 * table[row, k + 1] + table[0, k - 1] * table[0, k - 2]
            k -= 1


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("kernel", [interpolated, walked])
def test_neighbours_wrap_and_fail_as_in_python(kernel, dtype):
    def arguments(low, high, width=20):
        rng = np.random.default_rng(0)
        return random(20, width, dtype=dtype), rng.integers(0, 20, 70), rng.integers(low, high, 70), np.zeros(70)

    cases = (0, 19), (-9, 19), (0, 20), (-1, 1, 1), (0, 1, 1)
    makers = (lambda case=case: arguments(*case) for case in cases)
    assert_matches_python(kernel, *makers, schedule="vectorize i 8")
    report = looptree.jit(kernel).with_schedule("vectorize i 8").explain(*arguments(0, 19))
    assert f"vector<2xf{8 * dtype().itemsize}>" in report.ir("nest")
