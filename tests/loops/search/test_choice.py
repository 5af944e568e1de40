"""What runs when the judge refuses the first plans."""

from unittest import mock

from nests import steps
from support import random

from looptree.loops import Refusal
from looptree.loops.search import choice
from looptree.loops.tree.nodes import loops_of


def scale_and_add_up(A, x):
    for i in range(A.shape[0]):
        for j in range(A.shape[1]):
            A[i, j] *= 2
    total = 0.0
    for k in range(len(x)):
        total += x[k]
    return total


def test_refused_threads_cost_no_other_part_its_plan():
    def finish(tree, *rest, usual=choice.finish):
        return Refusal("too long") if any(loop.marks.grain for loop in loops_of(tree)) else usual(tree, *rest)

    arguments = scale_and_add_up, random(900, 900), random(5000)
    assert "parallelize" in steps(*arguments, threads=4, fastmath=True)
    with mock.patch.object(choice, "finish", finish):
        assert steps(*arguments, threads=4, fastmath=True) == steps(*arguments, fastmath=True)
