"""Threads for loops whose bodies make, slice and rebind arrays."""

import numpy as np
import pytest
from support import assert_matches_python, outcome, random

import looptree
from looptree._jit.compilation import prepare
from looptree.passes.cse import cse
from looptree.pipeline.nests import optimize_loops
from looptree.pipeline.standard import standard


def clipped(rows, out):
    for n in range(len(out)):
        kept = rows[n]
        for _ in range(3):
            kept = kept[np.abs(kept) < 0.9 * kept.max()]
        out[n] = len(kept)


def ranked(rows, out):
    for n in range(len(out)):
        out[n] = np.median(rows[n]) + np.argsort(rows[n] * 2)[n % 5] + np.sort(rows[n])[1]


def reads_what_it_writes(rows, out):
    for n in range(len(out)):
        tail = out
        while len(tail) > 3:
            tail = tail[2:]
        out[n] = tail[0] + rows[n, 0]


def writes_through_a_view(rows, out):
    for n in range(len(out)):
        tail = out
        while len(tail) > 3:
            tail = tail[2:]
        tail[0] = 2 * tail[0] % 7 + rows[n, 0]


def sorts_in_place(rows, out):
    for n in range(len(out)):
        rows[n % 2].sort()
        rows[n % 2, 0] = n % 3


@pytest.mark.parametrize("kernel", [clipped, ranked, reads_what_it_writes, writes_through_a_view, sorts_in_place])
def test_only_independent_bodies_are_shared(kernel):
    def overlapping():
        rows = random(300, 400)
        return rows, rows[5, :300]

    compiled = looptree.jit(kernel, threads=2, cache=False)
    for make in (lambda: (random(300, 400), np.zeros(300)), lambda: (random(300, 400), np.zeros(301)), overlapping):
        ours, theirs = outcome(compiled, make), outcome(kernel, make)
        assert ours == theirs
    chains = [step for nest in compiled.explain(random(300, 400), np.zeros(300)).nests for step in nest.chain]
    assert any(step.startswith("parallelize n") for step in chains) == (kernel in (clipped, ranked))


def test_an_address_taken_before_the_loop_keeps_it_serial():
    def kernel(rows, out):
        out[-1] = np.fft.rfft(rows)[0, 0].real
        for n in range(len(rows) - 1):
            rows[n + 1].sort()
            out[n] = np.median(rows[n, :200])

    translation, options = prepare(kernel, (random(300, 400), np.zeros(300)), False, 2)
    standard().only("canonical").run(translation.module, options)
    cse(translation.module)  # As a plug-in may. The sort then reaches `rows` through an integer alone.
    optimize_loops(translation.module, options)
    assert not any(op.name == "func.call" and _is_on_threads(op) for op in translation.module.walk())


def _is_on_threads(op):
    return op is not None and (op.name == "looptree.parallel" or _is_on_threads(op.parent_op))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_long_rows_are_ranked_by_selection(dtype):
    def kernel(x, shares):
        return np.median(x), np.quantile(x, shares)

    compiled, rng = looptree.jit(kernel, cache=False), np.random.default_rng(0)
    for length in (1025, 1026, 5000):
        ramp = np.arange(length)
        for x in (rng.normal(size=length), ramp, -ramp, ramp % 2, ramp * 0, np.where(ramp == 7, np.nan, ramp)):
            for shares in ([0.0, 1.0], [0.5, 0.5001, 0.1], rng.random(4), rng.random(9)):
                given = x.astype(dtype), np.array(shares)
                for ours, theirs in zip(compiled(*given), kernel(*given), strict=True):
                    np.testing.assert_array_equal(ours, theirs)


def test_a_brief_inner_loop_keeps_its_scratch_array():
    def kernel(a, counts, out):
        k = 0
        while counts[k] >= 0:
            scratch = np.empty(counts[k])
            for j in range(counts[k]):
                scratch[j] = a[j] * 2
                out[j] += scratch[j]
            k += 1

    assert_matches_python(kernel, lambda: (random(400), np.array([3, 100, 0, 399, -1]), np.zeros(400)))
