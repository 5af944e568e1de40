"""Plants one fault at a time, and says how many programs the Python fuzzer needs to find it."""

import argparse
import sys
from collections import Counter
from contextlib import contextmanager
from functools import partial
from unittest import mock

from looptree.loops import Refusal
from looptree.loops.legality import guard
from looptree.loops.steps import STEPS
from looptree.loops.tree.nodes import map_statements
from looptree.passes.maths import glibc
from tests.fuzzing.differential import Mismatch, check_python

_JUDGE = sys.modules["looptree.loops.legality.judge"]
_NOT_DRAWN = {"map", "blocks", "offload", "stage", "pack", "isolate"}  # For a GPU, or rare in the Python fuzzer.


def _without(check):
    return mock.patch.object(_JUDGE, check, lambda *_: None)


@contextmanager
def _in_step(kind):
    """The step loses the first iteration of one statement, and the judge no longer counts iterations."""

    def apply(step, at, target, usual=kind.apply):
        tree = usual(step, at, target)
        victims = [s.body for s in at.node.statements if s.body.number is not None and s.instance]
        if isinstance(tree, Refusal) or not victims:
            return tree
        return map_statements(tree, lambda s: s.restricted([s.instance[-1] - 1]) if s.body is victims[-1] else s)

    with mock.patch.object(kind, "apply", apply), _without("check_instances"):
        yield


def _overlap_untested():
    return mock.patch.object(guard, "_are_distinct", lambda *_: True)


def _no_margins():
    """Every lane takes the kernel's result for the C library's."""
    return mock.patch.dict(glibc.MARGINS, dict.fromkeys(glibc.MARGINS, lambda estimate: estimate.value.high.like(0)))


FAULTS = {
    **{word: partial(_in_step, kind) for word, kind in STEPS.items() if word not in _NOT_DRAWN},
    "order-unchecked": partial(_without, "check_order"),
    "copies-unchecked": partial(_without, "check_copies"),
    "overlap-untested": _overlap_untested,
    "no-margins": _no_margins,
}


def programs_to_find(fault, seeds):
    """None if no seed gives a wrong answer. The faults may also break the compiler, which does not count."""
    for count, seed in enumerate(seeds, 1):
        try:
            with FAULTS[fault]():
                check_python(seed, Counter())
        except Mismatch:
            check_python(seed, Counter())  # Without the fault, all is well.
            return count
        except Exception:
            continue
    return None


def _survey(seeds):
    """What each seed takes and is, without any fault."""
    for seed in seeds:
        check_python(seed, tally := Counter())
        yield seed, tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", help=f"by default all: {', '.join(FAULTS)}")
    parser.add_argument("--most", type=int, default=200, help="seeds to try")
    options = parser.parse_args()
    # A fault in a step can show only where that step is taken, so the other seeds need not be tried again.
    tallies = dict(_survey(range(options.most)))
    for name in options.faults or FAULTS:
        seeds = [seed for seed, tally in tallies.items() if name not in STEPS or tally[f"took {name}"]]
        count = programs_to_find(name, seeds)
        print(f"{name}: {f'found with seed {seeds[count - 1]}, at try {count}' if count else 'not found'}", flush=True)
