"""Vectors over subscripts that are data but mostly consecutive, and over records."""

import numpy as np
import pytest
from nests import assert_schedule_is_right, reports
from support import random

import looptree
from looptree.loops import Vectorize
from looptree.loops.tree.nodes import loops_of
from looptree.loops.tree.runs import is_likely_contiguous


def periodic(a, shift, out):
    for i in range(len(out)):
        out[i] = a[(i + shift[0]) % shift[1]]


def clamped(a, shift, out):
    for i in range(len(out)):
        out[i] = a[min(max(i + shift[0], 0), shift[1] - 1)]


def guarded(a, shift, out):
    for i in range(len(out)):
        if a[i] > 0.1:
            out[i] = a[i + shift[0]]


def unflattened(a, shift, out):
    table = a.reshape(4, -1)
    for i in range(len(out)):
        out[i] = table[(i + shift[0]) // shift[1] % 4, (i + shift[0]) % shift[1]] + (i + shift[0]) // shift[1]


def dilated(a, shift, out):
    for i in range(len(out)):
        at, step = i + shift[0], shift[1]
        for k in range(len(shift) + len(a) // 80):
            if 0 <= at < len(a):
                out[i] += a[at]
            at += step


SHIFTS = [(0, 37), (5, 20), (-3, 33), (-70, 9), (11, -7), (1, 0), (150, 40), (-(2**63), 2**63 - 1), (2**63 - 99, 3)]


@pytest.mark.parametrize("kernel", [periodic, clamped, guarded, unflattened, dilated])
def test_a_run_that_breaks_goes_lane_by_lane(kernel):
    makers = [lambda shift=shift: (random(160), np.array(shift), np.zeros(61)) for shift in SHIFTS]
    assert_schedule_is_right(kernel, [Vectorize("i", 8)], *makers)


@pytest.mark.parametrize("kernel", [periodic, clamped])
def test_the_search_expects_runs(kernel):
    (report,) = reports(kernel, random(160_000), np.array([5, 100_000]), np.zeros(90_000))
    (loop,) = [loop for loop in loops_of(report.outcome.tree) if loop.marks.lanes > 1][:1]
    assert any(is_likely_contiguous(cell, loop.index) for s in loop.statements for cell in s.action.reads)


@pytest.mark.parametrize("dtype", [np.uint8, np.float32, np.float64])
def test_the_fields_of_records_are_stored_together(dtype):
    def kernel(x):
        pairs, triples, fours = np.ones((len(x), 2), dtype), np.ones((len(x), 3), dtype), np.ones((len(x), 4), dtype)
        for n in range(len(x)):
            pairs[n, 1], pairs[n, 0] = x[n], x[n] + 1
            fours[n, 0], fours[n, 2] = x[n], x[n] + 2
            if x[n] > 20:
                triples[n, 2], triples[n, 0], triples[n, 1] = x[n], x[n] + 1, x[n] + 2
        for n in range(len(x) - 1):
            fours[n, 3], fours[n, 1], fours[n, 0], fours[n, 2] = x[n], fours[n, 0], fours[n, 2], x[n + 1]
        return pairs, triples, fours

    x = (random(77) * 60).astype(dtype)
    compiled = looptree.jit(kernel, cache=False).with_schedule("vectorize n 16; vectorize n.2 8")
    assert all(np.array_equal(*pair) for pair in zip(compiled(x), kernel(x), strict=True))
    assert "vector.maskedstore" in compiled.explain().ir()
