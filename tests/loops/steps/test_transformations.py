"""Each transformation keeps the answer where the judge accepts it, and is refused where it would not."""

import re

import pytest
from nests import applied, assert_schedule_is_right, nest_of
from support import random

from looptree import Schedule
from looptree.ir.records import replace
from looptree.loops import Distribute, Fuse, Interchange, Refusal, Wavefront, variable
from looptree.loops.steps import STEPS
from looptree.loops.tree.nodes import map_statements, statements_of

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


def triangles(A, B):
    for i in range(len(A)):
        for j in range(i):
            A[i, j] *= B[j, i]
        A[i, i] += 1


def lowest(A, B):
    for i in range(len(A)):
        if B[i, 0] < A[0, 0]:
            A[0, 0] = B[i, 0]


def quotients(A, B):
    for i in range(len(A)):
        A[0, 0] += 1 / B[i, 0]


def chain(text):
    return Schedule(text)._sections[0].moves


REORDERINGS = [
    "interchange i j",
    "reorder j i",
    "reverse j",
    "tile i 4 j 8",
    "tile j 4 outside i",
    "tile i 8 j 8; tile i 2 j 4",
    "unroll i 3",
    "vectorize j 4",
    "vectorize i 4 aligned",
    "parallelize i above 9",
    "reschedule i as a = j, b = i",
]
ALWAYS_LEGAL = [
    "unroll j 4",
    "peel j 2",
    "peel i -1",
    "split j at 3, 7",
    "skew j i",
    "shift j -2",
    "pack B i",
    "precompute j 3 4",
    "version i if A.shape[0] - 8 >= 0, 8 - A.shape[0] >= 0; unroll j 2 @1",
    "skew j i; tile i 4 j 4; wavefront i:4",
]
LEGAL = [
    *((independent, text) for text in REORDERINGS),
    *((diagonal, text) for text in ALWAYS_LEGAL),
    (two_steps, "fuse i j 1"),
    (triangles, "distribute i 2 | 1"),
    (triangles, "resequence i 2 1"),
    (independent, "tile i 4 j 4; isolate i 1"),
    (independent, "vectorize i 4; race i 8"),
    (lowest, "screen i 4"),
    (quotients, "ahead i 4"),
]


@pytest.mark.parametrize(("kernel", "text"), LEGAL, ids=[text for _, text in LEGAL])
def test_a_legal_chain_keeps_the_answer(kernel, text):
    assert_schedule_is_right(kernel, chain(text), *SQUARES)


@pytest.mark.parametrize("text", REORDERINGS)
def test_a_reordering_that_reverses_a_dependence_is_refused(text):
    nest = nest_of(diagonal, *SQUARES[0]())
    assert nest.judge(applied(nest, *chain(text))) is not None


def test_every_step_is_tried_and_prints_as_it_is_read():
    on_device = "map i 4 cells 2; blocks i; offload i; stage k 8"  # tests/cuda runs these.
    moves = [move for text in (on_device, *(text for _, text in LEGAL)) for move in chain(text)]
    assert {type(move.step) for move in moves} == {s for s in STEPS.values() if s.__module__.startswith("looptree.")}
    assert all(chain(str(move)) == [move] for move in moves)


FAULTS = {
    "drops an iteration": lambda s: s.restricted([s.instance[-1] - 2]),
    "runs the wrong iterations": lambda s: replace(s, instance=(*s.instance[:-1], s.instance[-1] + 1)),
    "runs one iteration throughout": lambda s: replace(s, instance=(*s.instance[:-1], variable("A.shape[0]") - 2)),
    "loses a statement": lambda s: None,
}


@pytest.mark.parametrize(("kernel", "text"), LEGAL, ids=[text for _, text in LEGAL])
def test_a_planted_fault_in_each_step_is_refused(kernel, text):
    nest = nest_of(kernel, *SQUARES[0]())
    tree = applied(nest, *chain(text))
    body = next(s.body for s in statements_of(tree) if s.body.number is not None)
    for name, fault in FAULTS.items():
        assert nest.judge(map_statements(tree, lambda s, fault=fault: fault(s) if s.body is body else s)), name


def test_fusion_needs_its_shift():
    nest = nest_of(two_steps, *SQUARES[0]())
    assert nest.judge(applied(nest, Fuse("i", "j"))) is not None


def test_a_cycle_cannot_be_distributed():
    nest = nest_of(feedback, *SQUARES[0]())
    assert nest.judge(applied(nest, Distribute("i"))) is not None


def test_wrong_shapes_are_refused_without_the_judge():
    nest = nest_of(feedback, *SQUARES[0]())
    assert isinstance(nest.apply(Interchange("i", "j")), Refusal) and isinstance(nest.apply(Wavefront("i")), Refusal)
    assert re.search("`k` has no value", nest.apply(*chain("split i at k")).reason)
