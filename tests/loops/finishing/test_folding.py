"""A temporary that is filled just ahead of its readers keeps only its latest rows."""

import numpy as np
import pytest
from nests import applied, assert_schedule_is_right, nest_of
from support import random

import looptree
from looptree.ir.records import replace
from looptree.loops import Fuse, Unroll
from looptree.loops.finishing import finish
from looptree.loops.legality import judge
from looptree.loops.tree.affine import constant
from looptree.loops.tree.nodes import Local


def smooth(u):
    old = u.copy()
    for i in range(1, len(u) - 1):
        for j in range(u.shape[1]):
            u[i, j] = old[i - 1, j] - old[i + 1, j] * old[i, j]


def against_the_first_row(u):
    old = u.copy()
    for i in range(1, len(u) - 1):
        for j in range(u.shape[1]):
            u[i, j] = old[0, j] - old[i + 1, j]


def fused(nest, copies):
    first, second = (loop.index for loop in nest.tree)
    return [Fuse(first, second, 1), Unroll(first, copies)]


def finished(kernel, copies):
    nest = nest_of(kernel, random(50, 40))
    (local,) = finish(applied(nest, *fused(nest, copies)), nest._nest, nest._dependences)
    return local, nest._dependences


@pytest.mark.parametrize(
    ("kernel", "copies", "rows"), [(smooth, 1, 4), (smooth, 2, 4), (smooth, 3, 8), (against_the_first_row, 1, 0)]
)
def test_rows_that_are_kept(kernel, copies, rows):
    assert finished(kernel, copies)[0].boxes[0].fold == rows
    makers = [lambda n=n: (random(n, 21),) for n in (37, 3, 0)]
    assert_schedule_is_right(kernel, fused(nest_of(kernel, random(50, 40)), copies), *makers)


@pytest.mark.parametrize(("copies", "rows"), [(1, 2), (3, 4), (1, 6)])
def test_the_judge_refuses_a_fold_that_is_too_short_or_no_power_of_two(copies, rows):
    local, dependences = finished(smooth, copies)
    (box,) = local.boxes
    shorter = replace(box, fold=rows, extents=((constant(rows),), *box.extents[1:]))
    assert judge((local,), dependences) is None
    assert "overwritten" in judge((Local((shorter,), local.body),), dependences).reason


def test_an_array_statement_needs_no_whole_temporary():
    def relax(u):
        u[1:-1, 1:-1] = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]

    assert "the latest 2 rows" in str(looptree.jit(relax, threads=1, cache=False).explain(np.empty((3000, 3000))))
