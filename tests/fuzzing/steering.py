"""Makes the optimizer take paths that small inputs would skip, and notes when its code runs."""

import ctypes
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from unittest import mock

from looptree.dialects import arith, func, llvm
from looptree.ir import Builder, i64
from looptree.loops.legality import Refusal
from looptree.loops.machines.cpu import CostModel
from looptree.loops.raising.hints import Hints
from looptree.loops.search import choice, planner
from looptree.loops.search.context import Plan
from looptree.loops.steps.finishing import finish
from looptree.loops.tree.nodes import Loop
from looptree.pipeline import nests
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


def _random_machine(rng):
    """What the plans are made for. LLVM runs vectors of any width on this machine."""
    width, registers = rng.choice([(16, 16), (16, 32), (32, 16), (32, 16), (64, 32)])
    shrink = rng.choice([1, 1, 16])

    def model(nest, target):
        caches = tuple(replace(cache, size=cache.size // shrink) for cache in target.caches)
        return CostModel(nest, replace(target, vector_bytes=width, vector_registers=registers, caches=caches))

    return model


@contextmanager
def _small_tiles(most):
    """Tiles of the usual sizes would never meet on the fuzzers' arrays."""

    def constraints(loop, usual=Loop.tile_constraints.fget):
        return usual(replace(loop, tile=(loop.tile[0], min(loop.tile[1], most)))) if loop.tile else ()

    with mock.patch.object(planner, "_BLOCK", 8), mock.patch.object(Loop, "tile_constraints", property(constraints)):
        yield


@contextmanager
def steered(rng, tally, by_chains):
    """Each nest gets a random chain that the judge accepts, or else one of the search's plans for a random machine."""

    def chains(nest, dependences, model, _):
        def accepts(candidate):
            is_refused = isinstance(finish(candidate, nest, dependences), Refusal)
            tally["chains refused" if is_refused else "chains accepted"] += 1
            return not is_refused

        return [[Plan(model(nest.tree), random_chain(nest.tree, rng, accepts))]]

    def any_plan(*arguments, search=choice.candidates):
        parts = search(*arguments)
        for plans in parts:
            if len(plans) > 2 and rng.random() < 0.25:
                plans.insert(0, plans.pop(rng.randrange(1, len(plans) - 1)))
        return parts

    # Tall, wide and narrow first calls each get other plans, and all must be right for any sizes.
    planned = defaultdict(lambda: rng.choice([3, 8, 100, 1000, 1000, 1000, 1000, 3000, 20000]))
    with (
        mock.patch.object(nests, "_version", _probed),
        mock.patch.object(Hints, "planned", lambda _, size: planned[size]),
        mock.patch.object(CostModel, "grain", lambda *_: 1),
        mock.patch.object(choice, "CostModel", _random_machine(rng)),
        mock.patch.object(choice, "candidates", chains if by_chains else any_plan),
        _small_tiles(rng.choice([8, 16, 32])) if rng.random() < 0.7 else nullcontext(),
    ):
        yield
