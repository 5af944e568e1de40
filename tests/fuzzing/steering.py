"""Makes the optimizer take paths that small inputs would skip, and notes when its code runs."""

import ctypes
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from unittest import mock

from looptree import Schedule
from looptree.backend.cuda.kernels import program_code
from looptree.dialects import arith, func, llvm
from looptree.ir import Builder, i64
from looptree.loops import CostModel, Loop, LoopNest, Refusal
from looptree.loops.raising.hints import Hints
from looptree.loops.search import Plan
from looptree.loops.search.plan import side_by_side
from looptree.loops.search.rules import bands
from looptree.loops.steps.chains import by_name
from looptree.loops.tree.printing import show
from tests.fuzzing.chains import random_chain

_took_fast_path = ctypes.c_int64()


def _probed(*arguments, put_back=LoopNest._put_back):
    done = put_back(*arguments)
    assert not isinstance(done, Refusal), done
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

    with mock.patch.object(bands, "_BLOCK", 8), mock.patch.object(Loop, "tile_constraints", property(constraints)):
        yield


def unoptimized():
    """Each nest runs as it was written."""
    return mock.patch.object(LoopNest, "_candidates", lambda nest: [[Plan(nest._model(nest.tree), nest.tree)]])


def mostly_without_llvm(seed):
    """LLVM's passes take a quarter of the time. The seeds that keep them show up false promises made to LLVM."""
    return mock.patch("looptree._jit.compilation.program_code", partial(program_code, level=0 if seed % 5 else 2))


def now_and_then_with_versions(seed):
    """Each class of sizes then gets a version at once, with its short extents compiled in."""
    eager = mock.patch.multiple("looptree._jit.versions", price=lambda _: 1, MOST_VERSIONS=3)
    return eager if seed % 13 == 0 else nullcontext()


@contextmanager
def steered(rng, tally, by_chains):
    """Each nest gets a random chain that the judge accepts, or else one of the search's plans for a random machine."""

    def chains(nest):
        def accepts(candidate):
            is_refused = nest.judge(candidate) is not None
            tally["chains refused" if is_refused else "chains accepted"] += 1
            return not is_refused

        return replayed(nest, [[Plan(nest._model(nest.tree), *random_chain(nest, rng, accepts))]])

    def any_plan(nest, search=LoopNest._candidates):
        parts = search(nest)
        for plans in parts:
            if len(plans) > 2 and rng.random() < 0.25:
                plans.insert(0, plans.pop(rng.randrange(1, len(plans) - 1)))
        return replayed(nest, parts)

    def replayed(nest, parts):
        """Every plan's chain can be written as a schedule, and read back."""
        forest, moves = side_by_side([plans[0] for plans in parts])
        named = by_name(nest.tree, moves, nest.target)
        sections = Schedule("; ".join(map(str, named)))._sections
        assert [move for section in sections for move in section.moves] == list(named)
        assert show(nest.apply(*named)) == show(forest)
        tally.update(f"took {word}" for word in {move.step.word for move in moves})
        return parts

    # Tall, wide and narrow first calls each get other plans, and all must be right for any sizes.
    planned = defaultdict(lambda: rng.choice([3, 8, 100, 1000, 1000, 1000, 1000, 3000, 20000]))
    with (
        mock.patch.object(LoopNest, "_put_back", _probed),
        mock.patch.object(Hints, "planned", lambda _, size: planned[size]),
        mock.patch.object(CostModel, "grain", lambda *_: 1),
        mock.patch("looptree.loops.nest.model_for", _random_machine(rng)),
        mock.patch.object(LoopNest, "_candidates", chains if by_chains else any_plan),
        _small_tiles(rng.choice([8, 16, 32])) if rng.random() < 0.7 else nullcontext(),
    ):
        yield
