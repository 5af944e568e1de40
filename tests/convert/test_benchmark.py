"""The benchmark's programs, by work counted and results compared."""

import cProfile

import numpy as np
import pytest

from benchmarks import conversion
from looptree import pipeline
from looptree.syntax import parse


@pytest.mark.parametrize(
    ("passes", "program"), [("lower-to-llvm", conversion.memref_program), ("split-complex", conversion.complex_program)]
)
def test_calls_per_op_do_not_grow_with_size(passes, program):
    def calls_per_op(size):
        profile = cProfile.Profile()
        profile.runcall(pipeline.parse(passes).run, parse(program(size)))
        return sum(entry.callcount for entry in profile.getstats()) / size

    calls_per_op(20)
    assert calls_per_op(2000) < 1.1 * calls_per_op(200)


@pytest.mark.parametrize("name", conversion.KERNELS)
def test_unswitching_first_changes_neither_plan_nor_result(name):
    text, _ = conversion.KERNELS[name]
    plans, results = [], []
    for passes in ("optimize-loops", "licm,unswitch,optimize-loops"):
        (report,) = pipeline.parse(passes).run(parse(text))
        plans += report.outcome.chosen
    for passes in ("dce", "licm,unswitch,optimize-loops"):
        arrays = np.random.default_rng(0).random((3, 37, 37))
        conversion.compiled(passes, text)(*arrays)
        results.append(arrays.tobytes())
    alone, early = plans
    assert [(type(step), where) for step, where in early.moves] == [(type(step), where) for step, where in alone.moves]
    assert early.cost.cycles == pytest.approx(alone.cost.cycles, rel=0.01)
    assert results[0] == results[1] != np.random.default_rng(0).random((3, 37, 37)).tobytes()
