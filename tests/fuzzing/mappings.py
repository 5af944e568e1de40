"""Random mappings to the simulated GPU, of which only the judge knows whether they are legal."""

import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from looptree import loops
from looptree.backend.cuda import kernels
from looptree.backend.cuda.simulator import SIMULATOR
from looptree.loops import Loop, LoopNest, Refusal, cursors, perfect_nest
from looptree.loops.raising.hints import Hints
from looptree.loops.search import Plan
from looptree.loops.steps import Move
from looptree.loops.steps.tile import tile_loop
from tests.cuda_support import assembled
from tests.fuzzing.chains import reshaped


def _marks(at, rng):
    """For a band that starts at the cursor."""
    band = perfect_nest(at.loop)[: rng.randrange(1, 4)]
    places = [at.positions + (0,) * depth for depth in range(len(band))]
    match rng.randrange(7):
        case 6 if len(band) > 1:
            sizes = tuple((loop.index, rng.choice([2, 4, 8])) for loop in band[:2])
            tiles = tile_loop(*sizes[0]).index
            steps = loops.Tile(sizes), loops.Wavefront(tiles), loops.Blocks(tiles), loops.Map(band[1].index, 4)
            return [Move(step, at.positions + (0,) * depth) for step, depth in zip(steps, (0, 0, 1, 4), strict=True)]
        case 0:
            return [Move(loops.Offload(at.loop.index), at.positions)]
        case 1:
            return [Move(loops.Blocks(loop.index), place) for loop, place in zip(band, places, strict=True)]
    steps = [loops.Map(loop.index, rng.choice([1, 2, 4, 8, 8, 64]), rng.choice([1, 1, 2, 3])) for loop in band]
    inner = [(n, node) for n, node in enumerate(band[-1].body) if isinstance(node, Loop)]
    staged = [Move(loops.StageReads(node.index, rng.choice([1, 3, 8])), (*places[-1], n)) for n, node in inner[:1]]
    return [*map(Move, steps, places), *(staged if rng.random() < 0.6 else [])]


def _random_plan(nest, rng, tally):
    tree, chain = reshaped(nest, rng, lambda candidate: nest.judge(candidate) is None)
    for _ in range(10):
        if found := [at for at in cursors(tree) if isinstance(at.node, Loop) and not at.node.marks.is_on_device]:
            moves = _marks(rng.choice(found), rng)
            candidate = nest.apply(*moves, tree=tree)
            is_refused = isinstance(candidate, Refusal) or nest.judge(candidate) is not None
            tally["chains refused" if is_refused else "chains accepted"] += 1
            if not is_refused:
                tree, chain = candidate, (*chain, *moves)
    return [[Plan(nest._model(tree), tree, chain)]]


@contextmanager
def mapped(rng, tally, by_chains):
    """Each nest gets a random mapping that the judge accepts, or else one of the search's plans for random sizes."""

    def candidates(nest, search=LoopNest._candidates):
        parts = _random_plan(nest, rng, tally) if by_chains else search(nest)
        for plans in parts:
            plans.insert(0, plans.pop(rng.randrange(len(plans)) if rng.random() < 0.3 else 0))
            tally.update(f"took {word}" for word in {move.step.word for move in plans[0].moves})
        return parts

    sizes = {}
    with (
        mock.patch.object(LoopNest, "_candidates", candidates),
        mock.patch.object(Hints, "planned", lambda _, size: sizes.setdefault(size, rng.choice([8, 300, 3000, 20000]))),
    ):
        yield


def assembled_too():
    """NVIDIA's assembler must take what the simulator runs."""

    def program_code(text, target):
        if own := kernels._parts(text)[1]:
            with tempfile.TemporaryDirectory() as folder:
                assembled(kernels._ptx(own, target), Path(folder))
        return kernels.program_code(text, target, level=0)

    return mock.patch("looptree._jit.compilation.program_code", program_code)


@contextmanager
def counted_launches(tally):
    launches, allocations = SIMULATOR.counts["cuLaunchKernel"], len(SIMULATOR.allocations)
    yield
    assert len(SIMULATOR.allocations) <= allocations, "the call has left memory on the device"
    tally["runs"] += 1
    tally["fast runs"] += SIMULATOR.counts["cuLaunchKernel"] > launches
