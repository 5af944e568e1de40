"""The judge sees only the finished tree, and finds the faults planted in it."""

from dataclasses import replace

from nests import assert_schedule_is_right, edit, nest_of, verdict
from support import random

from looptree.loops.legality import Dependences, judge
from looptree.loops.steps import grouping, marks, reorder
from looptree.loops.steps.bounds import with_bounds
from looptree.loops.steps.materialize import materialize
from looptree.loops.tree.affine import constant, variable
from looptree.loops.tree.nodes import Box, Local, Loop, map_statements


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
    def interchanged(tree):
        return edit(tree, "i", reorder.interchange)

    def repaired(tree):
        return edit(interchanged(tree), "j", reorder.reverse)

    nest = nest_of(shifted, random(9, 9))
    assert verdict(nest, interchanged(nest.tree)) is not None
    assert_schedule_is_right(shifted, repaired, lambda: (random(9, 9),))


def test_a_refusal_names_both_accesses_and_their_iterations():
    nest = nest_of(shifted, random(9, 9))
    (note,) = verdict(nest, edit(nest.tree, "i", reorder.interchange)).notes
    assert (
        note == "iteration (i = 1, j = 1) writes `A[i, j]`, and later iteration (i = 2, j = 0) reads `A[i - 1, j + 1]`"
    )


def test_a_dropped_iteration():
    nest = nest_of(shifted, random(9, 9))
    assert "dropped" in verdict(nest, grouping.restrict(nest.tree, (variable("j") - 1,))).reason


def test_a_doubled_iteration():
    nest = nest_of(shifted, random(9, 9))
    doubled = edit(nest.tree, "j", lambda loop: (*grouping.restrict((loop,), (-variable("j"),)), loop))
    assert "twice" in verdict(nest, doubled).reason


def test_an_extra_iteration():
    nest = nest_of(shifted, random(9, 9))
    wider = map_statements(nest.tree, lambda s: replace(s, domain=tuple(c + (c == variable("j")) for c in s.domain)))
    assert "does not have" in verdict(nest, wider).reason


def test_a_temporary_shared_between_threads():
    nest = nest_of(row_sums, random(9, 9), random(9))
    total = nest.bodies[0].action.writes[0].array
    tree = with_bounds(edit(nest.tree, "i", marks.parallelize))
    shared = (Local((Box(total, (constant(0),), ((constant(1),),)),), tree),)
    private = edit(
        tree, "i", lambda loop: loop.around((Local((Box(total, (variable("i"),), ((constant(1),),)),), loop.body),))
    )
    assert judge(shared, Dependences(nest.bodies)) is not None
    assert judge(private, Dependences(nest.bodies)) is None


def test_a_stale_packed_copy():
    def pack(names):
        return lambda loop: materialize(
            (loop,), loop.statements[0].action.reads[0], names, [Loop(n, ()) for n in names]
        )

    nest = nest_of(shifted, random(9, 9))
    assert "stale" in verdict(nest, edit(nest.tree, "i", pack(["i", "j"]))).reason
    assert verdict(nest, edit(nest.tree, "j", pack(["j"]))) is None


def test_a_float_sum_is_reordered_only_under_fastmath():
    for fastmath in (False, True):
        nest = nest_of(row_sums, random(9, 9), random(9), fastmath=fastmath)
        for change in (reorder.reverse, lambda loop: marks.vectorize(loop, 4, reorders=True)):
            assert (verdict(nest, edit(nest.tree, "j", change)) is None) == fastmath
        assert verdict(nest, edit(nest.tree, "j", marks.parallelize)) is not None
