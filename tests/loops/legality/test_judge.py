"""The judge sees only the finished tree, and finds the faults planted in it."""

from dataclasses import replace

from nests import applied, assert_schedule_is_right, edit, nest_of
from support import random

from looptree.loops import Interchange, Pack, Parallelize, Reverse, Vectorize
from looptree.loops.finishing import with_bounds
from looptree.loops.legality import judge
from looptree.loops.steps.split import restrict
from looptree.loops.tree.affine import constant, variable
from looptree.loops.tree.nodes import Box, Local, map_statements


def shifted(A):
    for i in range(1, len(A)):
        for j in range(len(A) - 1):
            A[i, j] = A[i - 1, j + 1] * 2


def row_sums(A, out):
    for i in range(len(A)):
        total = 0.0
        for j in range(len(A)):
            total += A[i, j]
        out[i] = total * out[i]


def test_an_illegal_middle_step_is_fine():
    nest = nest_of(shifted, random(9, 9))
    assert nest.judge(applied(nest, Interchange("i", "j"))) is not None
    assert_schedule_is_right(shifted, [Interchange("i", "j"), Reverse("j")], lambda: (random(9, 9),))


def test_a_refusal_names_both_accesses_and_their_iterations():
    nest = nest_of(shifted, random(9, 9))
    (note,) = nest.judge(applied(nest, Interchange("i", "j"))).notes
    assert (
        note == "iteration (i = 1, j = 1) writes `A[i, j]`, and later iteration (i = 2, j = 0) reads `A[i - 1, j + 1]`"
    )


def test_a_dropped_iteration():
    nest = nest_of(shifted, random(9, 9))
    assert "dropped" in nest.judge(restrict(nest.tree, (variable("j") - 1,))).reason


def test_a_doubled_iteration():
    nest = nest_of(shifted, random(9, 9))
    doubled = edit(nest.tree, "j", lambda loop: (*restrict((loop,), (-variable("j"),)), loop))
    assert "twice" in nest.judge(doubled).reason


def test_an_extra_iteration():
    nest = nest_of(shifted, random(9, 9))
    wider = map_statements(nest.tree, lambda s: replace(s, domain=tuple(c + (c == variable("j")) for c in s.domain)))
    assert "does not have" in nest.judge(wider).reason


def test_a_temporary_shared_between_threads():
    nest = nest_of(row_sums, random(9, 9), random(9))
    total = nest._nest.bodies[0].action.writes[0].array
    tree = with_bounds(applied(nest, Parallelize("i")))
    shared = (Local((Box(total, (constant(0),), ((constant(1),),)),), tree),)
    private = edit(
        tree, "i", lambda loop: loop.around((Local((Box(total, (variable("i"),), ((constant(1),),)),), loop.body),))
    )
    assert judge(shared, nest._dependences) is not None
    assert judge(private, nest._dependences) is None


def test_a_stale_packed_copy():
    nest = nest_of(shifted, random(9, 9))
    assert "stale" in nest.judge(applied(nest, Pack("A", "i"))).reason
    assert nest.judge(applied(nest, Pack("A", "j"))) is None


def test_a_float_sum_is_reordered_only_under_fastmath():
    for fastmath in (False, True):
        nest = nest_of(row_sums, random(9, 9), random(9), fastmath=fastmath)
        for change in (Reverse("j"), Vectorize("j", 4)):
            assert (nest.judge(applied(nest, change)) is None) == fastmath
        assert nest.judge(applied(nest, Parallelize("j"))) is not None
