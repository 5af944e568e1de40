"""Plants one fault at a time, and says how many programs the Python or the GPU fuzzer needs to find it."""

import argparse
import sys
from collections import Counter
from contextlib import contextmanager
from functools import cache, partial
from unittest import mock

from looptree.dialects import gpu
from looptree.ir import Builder
from looptree.loops import Pack, Refusal
from looptree.loops.legality import guard
from looptree.loops.steps import STEPS, isolate
from looptree.loops.tree.nodes import map_statements
from looptree.passes.maths import glibc
from tests.fuzzing.differential import Mismatch, check_cuda, check_python
from tests.fuzzing.idioms import triangle
from tests.fuzzing.random_python import random_kernel

_JUDGE = sys.modules["looptree.loops.legality.judge"]
_ON_GPU = {"map", "blocks", "offload", "stage", "no-barriers", "mapping-unchecked"}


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


@contextmanager
def _short_copy():
    """A packed copy lacks its first cells, and the judge no longer looks at copies."""

    def shortened(statement):
        cell = statement.action.writes[0] if statement.body.number is None else None
        return statement.restricted([cell.subscripts[0] - 1]) if cell and cell.subscripts else statement

    def apply(step, at, target, usual=Pack.apply):
        return tree if isinstance(tree := usual(step, at, target), Refusal) else map_statements(tree, shortened)

    with mock.patch.object(Pack, "apply", apply), _without("check_copies"):
        yield


@contextmanager
def _edge_tiles_isolated():
    """Tiles that the triangle's edge cuts are taken for full."""

    def full_tile(statement, loop, tiles, usual=isolate.full_tile):
        return (tests := usual(statement, loop, tiles)) and tuple(test + 8 for test in tests)

    with mock.patch.object(isolate, "full_tile", full_tile), _without("check_instances"):
        yield


def _no_barriers():
    def create(b, kind, *operands, usual=Builder.create, **named):
        return None if kind is gpu.Barrier else usual(b, kind, *operands, **named)

    return mock.patch.object(Builder, "create", create)


def _overlap_untested():
    return mock.patch.object(guard, "_are_distinct", lambda *_: True)


def _no_margins():
    """Every lane takes the kernel's result for the C library's."""
    return mock.patch.dict(glibc.MARGINS, dict.fromkeys(glibc.MARGINS, lambda estimate: estimate.value.high.like(0)))


FAULTS = {
    **{word: partial(_in_step, kind) for word, kind in STEPS.items()},
    "pack": _short_copy,
    "isolate": _edge_tiles_isolated,
    "no-barriers": _no_barriers,
    "mapping-unchecked": partial(_without, "check_order"),
    "order-unchecked": partial(_without, "check_order"),
    "copies-unchecked": partial(_without, "check_copies"),
    "overlap-untested": _overlap_untested,
    "no-margins": _no_margins,
}


def _check_triangles(seed, tally):
    check_python(seed, tally, random_kernel(seed, triangle))


def _check_for(fault):
    return check_cuda if fault in _ON_GPU else _check_triangles if fault == "isolate" else check_python


def programs_to_find(fault, seeds):
    """None if no seed gives a wrong answer. The faults may also break the compiler, which does not count."""
    for count, seed in enumerate(seeds, 1):
        try:
            with FAULTS[fault]():
                _check_for(fault)(seed, Counter())
        except Mismatch:
            _check_for(fault)(seed, Counter())  # Without the fault, all is well.
            return count
        except Exception:
            continue
    return None


@cache
def _survey(check, count):
    """What each seed takes and is, without any fault."""
    tallies = [Counter() for _ in range(count)]
    for seed, tally in enumerate(tallies):
        check(seed, tally)
    return tallies


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", help=f"by default all: {', '.join(FAULTS)}")
    parser.add_argument("--most", type=int, default=200, help="seeds to try")
    options = parser.parse_args()
    # A fault in a step can show only where that step is taken, so the other seeds need not be tried again.
    for name in options.faults or FAULTS:
        tallies = _survey(_check_for(name), options.most)
        seeds = [seed for seed, tally in enumerate(tallies) if name not in STEPS or tally[f"took {name}"]]
        count = programs_to_find(name, seeds)
        print(f"{name}: {f'found with seed {seeds[count - 1]}, at try {count}' if count else 'not found'}", flush=True)
