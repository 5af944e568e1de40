"""Each transformation keeps the answer where the judge accepts it, and is refused where it would not."""

import pytest
from nests import assert_schedule_is_right, edit, nest_of, verdict
from support import random

from looptree.loops.legality import Refusal
from looptree.loops.steps import grouping, marks, reorder, tiling
from looptree.loops.steps.materialize import materialize
from looptree.loops.tree.affine import constant
from looptree.loops.tree.nodes import Loop

SQUARES = [lambda n=n: (random(n, n), random(n, n, seed=1)) for n in (21, 8, 1, 0)]


def independent(A, B):
    for i in range(len(A)):
        for j in range(i + 1):
            A[i, j] += B[j, i] * 2


def diagonal(A, B):
    for i in range(1, len(A)):
        for j in range(1, len(A) - 1):
            A[i, j] = A[i - 1, j + 1] + A[i, j - 1] * B[i, j]


def two_steps(A, B):
    for i in range(len(A)):
        A[i, 0] = B[i, 0] * 2
    for j in range(len(A) - 1):
        B[j, 0] = A[j + 1, 0]


def feedback(A, B):
    for i in range(1, len(A)):
        A[i, 0] = B[i - 1, 0]
        B[i, 0] = A[i, 0] + 1


def on(index, change):
    return lambda tree: edit(tree, index, change)


def skewed(tree):
    return edit(tree, "j", lambda loop: reorder.skew(loop, "i", 1))


def packed(loop):
    (cell,) = [cell for cell in loop.statements[0].action.reads if cell.array.name == "B"]
    return materialize((loop,), cell, ["i", "j"], [Loop("j", ()), Loop("i", ())])


REORDERINGS = {
    "interchange": on("i", reorder.interchange),
    "reverse": on("j", reorder.reverse),
    "tile": lambda tree: tiling.tile(tree, [("i", 4), ("j", 8)]),
    "tile twice": lambda tree: tiling.tile(tiling.tile(tree, [("i", 2), ("j", 4)]), [("i", 8), ("j", 8)]),
    "jam": on("i", lambda loop: marks.unroll_and_jam(loop, 3)),
    "inner vector": on("j", lambda loop: marks.vectorize(loop, 4)),
    "outer vector": on("i", lambda loop: marks.vectorize(loop, 4)),
    "parallel": on("i", marks.parallelize),
}
ALWAYS_LEGAL = {
    "unroll": on("j", lambda loop: marks.unroll_and_jam(loop, 4)),
    "peel first": on("j", lambda loop: grouping.peel(loop, 2)),
    "peel last": on("i", lambda loop: grouping.peel(loop, -1)),
    "split": on("j", lambda loop: grouping.split(loop, [constant(3), constant(7)])),
    "skew": skewed,
    "pack": on("i", packed),
}


@pytest.mark.parametrize("name", REORDERINGS)
def test_reordering(name):
    assert_schedule_is_right(independent, REORDERINGS[name], *SQUARES)
    nest = nest_of(diagonal, *SQUARES[0]())
    assert verdict(nest, REORDERINGS[name](nest.tree)) is not None


@pytest.mark.parametrize("name", ALWAYS_LEGAL)
def test_order_is_kept(name):
    assert_schedule_is_right(diagonal, ALWAYS_LEGAL[name], *SQUARES)


def test_wavefront_of_skewed_tiles():
    def schedule(tree):
        (tiles,) = tiling.tile(skewed(tree), [("i", 4), ("j", 4)])
        return tiling.wavefront(tiles, 1)

    assert_schedule_is_right(diagonal, schedule, *SQUARES)


def test_fusion_needs_its_shift():
    assert_schedule_is_right(two_steps, lambda tree: (grouping.fuse(*tree, [1]),), *SQUARES)
    nest = nest_of(two_steps, *SQUARES[0]())
    assert verdict(nest, (grouping.fuse(*nest.tree, [0]),)) is not None


def test_a_cycle_cannot_be_distributed():
    nest = nest_of(feedback, *SQUARES[0]())
    (loop,) = nest.tree
    assert verdict(nest, grouping.distribute(loop, [[statement] for statement in loop.statements])) is not None


def test_wrong_shapes_are_refused_without_the_judge():
    (loop,) = nest_of(feedback, *SQUARES[0]()).tree
    assert isinstance(reorder.interchange(loop), Refusal) and isinstance(tiling.wavefront(loop, 1), Refusal)
