"""Raises Python kernels to trees, and runs them under a chosen schedule."""

from unittest import mock

from support import assert_matches_python

from looptree._jit.compilation import lower, prepare
from looptree.loops.legality import Dependences, Refusal
from looptree.loops.search import choice
from looptree.loops.search.context import Plan
from looptree.loops.steps.finishing import finish
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.nodes import Loop


def reports(function, *arguments, threads=1, fastmath=False):
    return lower(*prepare(function, arguments, fastmath, threads))[1]


def steps(function, *arguments, **options):
    """What the search did, as one line."""
    return "; ".join(
        step
        for report in reports(function, *arguments, **options)
        for plan in report.outcome.chosen
        for step in plan.steps
    )


def nest_of(function, *arguments, **options):
    (report,) = reports(function, *arguments, **options)
    return report.nest


def edit(tree, index, change, count=1):
    """The tree with `change` applied to the first loop over `index`."""
    at = next(c for c in cursors(tree) if isinstance(c.node, Loop) and c.node.index == index)
    result = change(at.node)
    assert not isinstance(result, Refusal), result
    return at.replaced_by(result if isinstance(result, tuple) else (result,), count)


def verdict(nest, tree):
    """The judge's refusal, or None."""
    outcome = finish(tree, nest, Dependences.of(nest))
    return outcome if isinstance(outcome, Refusal) else None


def assert_schedule_is_right(function, schedule, *argument_makers):
    """The judge accepts `schedule(tree)`, and it gives CPython's bits."""
    used = []

    def candidates(nest, dependences, model, threads):
        used.append(tree := schedule(nest.tree))
        assert verdict(nest, tree) is None
        return [[Plan(model(nest.tree), tree)]]

    with mock.patch.object(choice, "candidates", candidates):
        assert_matches_python(function, *argument_makers, threads=2)
    assert used
