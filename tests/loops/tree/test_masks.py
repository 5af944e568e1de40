"""Conditional code in vector lanes gives CPython's answers, and stores only what the program does."""

import numpy as np
import pytest
from nests import assert_schedule_is_right, reports, steps
from support import assert_matches_python, random

from looptree import mlir
from looptree.loops import Unroll, Vectorize
from looptree.loops.tree.nodes import Local, Loop, walk


def ranks(x, below, untouched):
    for i in range(len(x)):
        for j in range(len(x)):
            if x[j] < x[i] or (x[j] == x[i] and j < i):
                below[i] += 1
            if x[i] > 2:
                untouched[i] += x[j]


def cutoff_forces(p, f):
    d = np.empty(3)
    for i in range(len(p)):
        for j in range(len(p)):
            if i == j:
                continue
            r2 = 0.0
            for k in range(3):
                d[k] = p[i, k] - p[j, k]
                d[k] -= round(d[k])
                r2 += d[k] * d[k]
            if r2 < 0.16:
                for k in range(3):
                    f[i, k] += d[k] / r2


def both_neighbours(a, out):
    for i in range(len(a)):
        for j in range(len(a)):
            if j != 0 and j != len(a) - 1 and i != j:
                out[i] += a[j + 1] - a[j - 1]
            if i != len(a) - 1:
                out[i] *= a[i + 1]


def escapes(x, out, limit):
    for i in range(len(x)):
        value, count, k = x[i], 0, 0
        while count < limit and value < 40:
            value = value * value + x[k] if value > 0.5 else 2 * value
            count += 1
            k += 2
        out[i] = count + value


def sizes(make):
    return [lambda n=n: make(n) for n in (45, 16, 3, 0)]


CASES = {
    ranks: sizes(lambda n: (np.round(random(n), 1), np.zeros(n, int), random(n, seed=1))),
    cutoff_forces: sizes(lambda n: (random(n, 3), random(n, 3, seed=1))),
    both_neighbours: sizes(lambda n: (random(n), random(n, seed=1))),
    escapes: sizes(lambda n: (random(n), np.zeros(n), 7)),
}


@pytest.mark.parametrize("function", CASES)
def test_the_search_and_forced_lanes(function):
    assert_matches_python(function, *CASES[function])
    for mark in (
        Vectorize("i", 4),
        Vectorize("i", 16),
        Unroll("i", 3),
    ):
        assert_schedule_is_right(function, [mark], *CASES[function])


def test_a_cell_that_is_written_sometimes_stays_in_a_register():
    (report,) = reports(cutoff_forces, random(2000, 3), random(2000, 3))
    promoted = {
        cell.array.name for node in walk(report.outcome.tree) if isinstance(node, Loop) for cell in node.promoted
    }
    assert "f" in promoted and "vectorize i" in steps(cutoff_forces, random(2000, 3), random(2000, 3))


def row_forces(p, a):
    for i in range(len(p)):
        for j in range(len(p)):
            if i != j:
                d = p[j] - p[i]
                a[i] += d / np.sum(d * d)


def test_no_temporary_is_expanded_over_all_pairs():
    (report,) = reports(row_forces, random(600, 3), random(600, 3))
    boxes = [box for node in walk(report.outcome.tree) if isinstance(node, Local) for box in node.boxes]
    long = [sum(any("p.shape[0]" in size.names for size in extent) for extent in box.extents) for box in boxes]
    assert long and max(long) < 2


def periodic(a, shifts, period, out):
    for i in range(len(out)):
        out[i] = (a[i] + shifts[i]) % period + (a[i] - shifts[i]) // period


@pytest.mark.parametrize("period", [7, 1, -7, 2**60 - 1, 2**60, 2**62, -(2**62)])
def test_a_remainder_near_its_period_needs_no_division(period):
    multiples = [period * n // 2 + d for n in range(-3, 4) for d in (-1, 0, 1)] + list(range(-22, 23))
    assert_matches_python(
        periodic, lambda: (np.array(multiples), np.ones(len(multiples), int), period, np.zeros(len(multiples), int))
    )


def test_a_reduction_of_a_mask_keeps_its_start():
    source = """
    func.func @f(%a: memref<?xf64>, %start: i1) -> i1 {
      %zero = arith.constant 0 : index
      %x = vector.load %a[%zero] : memref<?xf64>, vector<8xf64>
      %ones = arith.constant dense<1.0> : vector<8xf64>
      %below = arith.cmpf olt, %x, %ones : vector<8xf64>
      %above = arith.cmpf ogt, %x, %ones : vector<8xf64>
      %differs = arith.ori %below, %above : vector<8xi1>
      %any = vector.reduction <or>, %differs, %start : vector<8xi1> into i1
      return %any : i1
    }"""
    f, ones = mlir.compile(source, "f"), np.ones(8)
    assert [f(ones, True), f(ones, False), f(np.append(ones[1:], 2), False)] == [True, False, True]
