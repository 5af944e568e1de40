"""Makes the optimizer take paths that small inputs would skip, and notes when its code runs."""

import ctypes
from collections import defaultdict
from contextlib import contextmanager
from unittest import mock

from looptree.dialects import arith, func, llvm
from looptree.ir import Builder, i64
from looptree.legality import Refusal
from looptree.pipeline import nests
from looptree.raising.hints import Hints
from looptree.search import choice, planner, threads
from looptree.search.context import Plan
from looptree.search.cost import CostModel
from looptree.transforms.finishing import finish
from tests.fuzzing.chains import random_chain

_took_fast_path = ctypes.c_int64()


def _probed(*arguments, version=nests._version):
    done = version(*arguments)
    function = done[0]
    while not isinstance(function, func.Func):
        function = function.parent_op
    if not function.sym_name.value.endswith("kernel"):  # It only fills or hashes the arrays.
        return done
    b = Builder(done[0].regions[0].entry.terminator)
    address = b.value(llvm.IntToPtr, (arith.constant(b, ctypes.addressof(_took_fast_path), i64),), llvm.ptr)
    llvm.store(b, arith.constant(b, 1, i64), address, 8)
    return done


@contextmanager
def counted_run(tally):
    _took_fast_path.value = 0
    try:
        yield
    finally:
        tally["runs"] += 1
        tally["fast runs"] += _took_fast_path.value


@contextmanager
def steered(rng, tally, by_chains):
    """With `by_chains`, each nest gets a random chain that the judge accepts, in place of the search's pick."""

    def chains(nest, dependences, model, _):
        tree = nest.tree
        for _ in range(10):
            if (candidate := random_chain(nest.tree, rng)) != nest.tree:
                is_refused = isinstance(finish(candidate, nest, dependences), Refusal)
                tally["chains refused" if is_refused else "chains accepted"] += 1
                if not is_refused and (tree := candidate) and rng.random() < 0.6:
                    break
        return [[Plan(model(nest.tree), tree)]]

    # Tall, wide and narrow first calls each get other plans, and all must be right for any sizes.
    planned = defaultdict(lambda: rng.choice([3, 8, 100, 1000, 1000, 1000, 20000]))
    is_small = rng.random() < 0.5  # Tiles of the usual sizes would never meet on these arrays.
    with (
        mock.patch.object(nests, "_version", _probed),
        mock.patch.object(Hints, "planned", lambda _, size: planned[size]),
        mock.patch.object(planner, "_BLOCK", 16 if is_small else planner._BLOCK),
        mock.patch.object(threads, "_WAVEFRONT_TILE", (8, 4) if is_small else threads._WAVEFRONT_TILE),
        mock.patch.object(CostModel, "grain", lambda *_: 1),
        mock.patch.object(choice, "candidates", chains if by_chains else choice.candidates),
    ):
        yield
