"""Shapes of storage that the fuzzer once found wrong."""

import numpy as np
from nests import applied, assert_schedule_is_right, edit, nest_of
from support import assert_matches_python, random

from looptree.loops import Distribute, Loop, Unroll, Vectorize
from looptree.loops.steps import Move
from looptree.loops.steps.pack import materialize


def scratch_in_a_peeled_loop(A, x):
    for i in range(len(A)):
        row = np.empty(len(x))
        for j in range(len(x)):
            row[j] = x[j] * A[i - 1, j]
        for j in range(len(x)):
            A[i, j] = row[len(x) - 1 - j]


def test_each_peeled_section_has_its_own_scratch_array():
    assert_matches_python(scratch_in_a_peeled_loop, lambda: (random(40, 30), random(30)))


def scale(A):
    for i in range(len(A)):
        for j in range(len(A)):
            A[i, j] = A[i, j] * 0.5


def test_a_copy_serves_the_reads_of_a_cell_and_not_its_write():
    def copied(loop):
        return materialize((loop,), loop.statements[0].action.target, ["j", "i"], [Loop("j", ()), Loop("i", ())])

    assert_schedule_is_right(scale, lambda tree: edit(tree, "i", copied), lambda: (random(13, 13),))


def test_jamming_an_aligned_vector_loop_forgets_the_alignment():
    assert_schedule_is_right(scale, [Vectorize("j", 4, aligned=True), Unroll("j", 3)], lambda: (random(13, 13),))


def one_step(x, y):
    for i in range(1):
        old = x[i]
        x[i] = 0.0
        y[i] = old


def test_lanes_do_not_share_a_temporary_that_has_one_cell():
    nest = nest_of(one_step, random(9), random(9, seed=1))
    assert "all lanes" in nest.judge(applied(nest, Distribute("i", ((1,), (2, 3))), Move(Vectorize("i", 2), 1))).reason


def masked_neighbour(A, B, c):
    for i in range(len(c)):
        if c[i] > 0.5:
            A[2 * i + 2] = c[i]
            B[i] = A[2 * i]


def test_a_lane_takes_nothing_from_a_neighbour_that_did_not_store():
    assert_matches_python(masked_neighbour, lambda: (random(300), random(99), random(98)), schedule="vectorize i 4")
