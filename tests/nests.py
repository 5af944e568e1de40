"""Raises Python kernels to trees, and runs them under a chosen schedule."""

from unittest import mock

from support import assert_matches_python

from looptree._jit.compilation import lower, prepare
from looptree.loops import Loop, LoopNest, Refusal, cursors
from looptree.loops.search import Plan


def reports(function, *arguments, threads=1, fastmath=False):
    return lower(*prepare(function, arguments, fastmath, threads))[1]


def steps(function, *arguments, **options):
    """What the search did, as one line."""
    outcomes = (report.outcome for report in reports(function, *arguments, **options))
    return "; ".join(str(move.step) for choice in outcomes if not isinstance(choice, Refusal) for move in choice.chain)


def nest_of(function, *arguments, **options):
    (report,) = reports(function, *arguments, **options)
    return report.nest


def edit(tree, index, change, count=1):
    """The tree with `change` applied to the first loop over `index`."""
    at = next(c for c in cursors(tree) if isinstance(c.node, Loop) and c.node.index == index)
    result = change(at.node)
    assert not isinstance(result, Refusal), result
    return at.replaced_by(result if isinstance(result, tuple) else (result,), count)


def applied(nest, *steps):
    tree = nest.apply(*steps)
    assert not isinstance(tree, Refusal), tree
    return tree


def assert_schedule_is_right(function, schedule, *argument_makers):
    """The judge accepts `schedule(tree)`, or else a list of steps, and it gives CPython's bits."""
    used = []

    def candidates(nest):
        used.append(tree := schedule(nest.tree) if callable(schedule) else applied(nest, *schedule))
        assert nest.judge(tree) is None
        return [[Plan(nest._model(nest.tree), tree)]]

    with mock.patch.object(LoopNest, "_candidates", candidates):
        assert_matches_python(function, *argument_makers, threads=2)
    assert used
