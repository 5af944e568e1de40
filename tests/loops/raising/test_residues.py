"""Halved and alternating subscripts become affine, for ranges of any length and sign."""

import numpy as np
import pytest
from nests import reports, steps
from support import assert_matches_python, random


def two_planes(u, start, stop):
    for t in range(start, stop):
        for i in range(1, u.shape[1] - 1):
            u[(t + 1) % 2, i] = u[t % 2, i - 1] + u[t % 2, i + 1]


def red_black(u, start, stop):
    for colour in range(2):
        for i in range(1, len(u) - 1):
            for j in range(1 + (i + colour) % 2, stop, 2):
                u[i, j] = u[i - 1, j] - u[i, j + 1]


def enlarge(u, start, stop):
    for j in range(start, stop):
        u[0, j] = u[1, j // 3] + u[2, (j - 4) // 3]


def from_the_start(u, start, stop):
    for t in range(stop):
        for i in range(1, u.shape[1] - 1):
            u[1 - (t & 1), i] = u[t & 1, i - 1] + u[t & 1, i + 1]


@pytest.mark.parametrize("kernel", [two_planes, red_black, enlarge, from_the_start])
def test_answers(kernel):
    ranges = [(0, 0), (0, 1), (0, 12), (1, 12), (3, 32), (-5, 4), (7, 2), (0, 41)]
    assert_matches_python(kernel, *[lambda pair=pair: (random(6, 40), *pair) for pair in ranges])


@pytest.mark.parametrize("kernel", [red_black, from_the_start])
def test_every_subscript_is_affine(kernel):
    (report,) = reports(kernel, random(6, 40), 0, 30)
    assert all(cell.is_affine for body in report.nest._nest.bodies for cell, _ in body.action.accesses)


def test_planes_that_take_turns_are_swept_in_vectors():
    assert "vectorize i" in steps(from_the_start, np.empty((2, 5000)), 0, 100)


def signs(a):
    for i in range(len(a)):
        a[i] *= 1 - 2 * (i % 2)


def test_a_residue_that_is_only_a_value_leaves_the_loop_whole():
    (report,) = reports(signs, random(100))
    assert len(report.nest._nest.bodies) == 1
