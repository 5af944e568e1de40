"""Copies are references, and edits rebuild only a path. Counted in nodes."""

import copy
import gc

import pytest
from nests import reports

from benchmarks.big_body import big_nest
from looptree.dialects.arith import number
from looptree.ir import f64
from looptree.loops import Unroll
from looptree.loops.raising import Hints, raise_nest
from looptree.loops.steps.chains import apply_chain
from looptree.loops.tree.actions import Action
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.expressions import Const, Expr
from looptree.loops.tree.nodes import Loop, Node, nested
from looptree.pipeline import Options
from looptree.pipeline.nests import optimize_loops
from looptree.target import host


def allocated_by(function):
    """How many green nodes a call leaves alive."""

    def alive():
        while gc.collect():  # Freeing one node can leave others to be freed.
            pass
        return sum(len(kind._instances) for base in (Node, Expr, Action) for kind in base.__subclasses__())

    before = alive()
    result = function()
    return alive() - before, result


@pytest.fixture(scope="module")
def big():
    return raise_nest([big_nest(5000)[1]], Hints()).nest.tree


def test_a_copy_allocates_nothing(big):
    count, same = allocated_by(lambda: copy.copy(big[0]))
    assert count == 0 and same is big[0]


@pytest.mark.parametrize("depth", [3, 30])
def test_an_edit_allocates_its_path(big, depth):
    tree = nested([Loop(f"outer{level}", ()) for level in range(depth)], big)
    assert allocated_by(lambda: apply_chain(tree, [Unroll("j", 8)], host()))[0] == depth + 2


def test_versioning_shares_the_body_and_keeps_the_original_ops():
    module, loop = big_nest(5000)
    (report,) = optimize_loops(module, Options(host()))
    (statement,) = [cursor.node for cursor in cursors(report.outcome.tree) if not cursor.children]
    assert statement.action is report.nest._nest.bodies[0].action
    assert loop in loop.parent_op.regions[1].entry.ops


def test_a_function_without_loops_builds_no_tree():
    def straight(a, b):
        return a * b + 1

    assert allocated_by(lambda: reports(straight, 1.0, 2.0)) == (0, [])


def test_constants_are_interned_by_their_bits():
    assert Const(number(0.0, f64)) is Const(number(0, f64)) is not Const(number(-0.0, f64))
