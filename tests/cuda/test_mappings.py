"""Schedules for the device: what the judge accepts gives the same bits at any size, and the rest is refused."""

import math
import sys

import numpy as np
import pytest
from cuda_support import SIMULATED, on_device
from support import assert_matches_python, random

import looptree


def product(A, B, C):
    for i in range(C.shape[0]):
        for j in range(i + 1):
            total = C[i, j] * 0.5
            for k in range(B.shape[0]):
                total += A[i, k] * B[k, j]
            C[i, j] = total - C[i, j]


def normalized(A, B, C):
    for i in range(A.shape[0]):
        largest, row = 0.0, np.empty(A.shape[1])
        for j in range(A.shape[1]):
            row[j] = A[i, j] - 0.5
            largest = max(largest, abs(A[i, j] - 0.5))
        for k in range(A.shape[1]):
            A[i, k] = row[A.shape[1] - 1 - k] / largest


def tallies(A, B, C):
    bins, count = np.zeros(2100, np.int32), 0
    for i in range(C.shape[0]):
        for j in range(C.shape[1]):
            bins[int(C[i, j] * 30) * 72] += 1
            if C[i, j] > 0.3:
                count += 1
    return bins, count


def sweep(A, B, C):
    for i in range(1, C.shape[0]):
        for j in range(1, C.shape[1]):
            C[i, j] = C[i - 1, j] * 0.5 + C[i, j - 1] * 0.25


def searches(A, B, C):
    for i in range(C.shape[0]):
        for j in range(C.shape[1]):
            x, window = C[i, j], np.zeros(3)
            for n in range(40):
                if x > 2.0:
                    break
                window[n % 3] += x % 0.3
                x = x * 1.5 + 0.01
            C[i, j] = window.sum()


def matrices(n, depth):
    return lambda: (random(n, depth), random(depth, n), random(n, n))


SIZES = [matrices(70, 37), matrices(33, 16), matrices(11, 0), matrices(0, 11)]
LEGAL = [
    (product, "map i 4 cells 4; map j 8 cells 4; stage k 8"),
    (product, "map i 2; map j 32; stage k 5"),
    (product, "map i 2 cells 3; map j 16 cells 2"),
    (normalized, "blocks i; map j 32; map k 16 cells 2"),
    (normalized, "map i 32"),
    (tallies, "map i 2 cells 2; map j 32"),
    (sweep, "reschedule i as wave = i + j; offload wave; map j 32"),
    (sweep, "reschedule i as wave = i + j; tile wave 8 j 4; wavefront wave:8; blocks wave:8; map j 4"),
    (tallies, "offload i; map j 8"),
    (searches, None),
]


@pytest.mark.parametrize(("function", "schedule"), LEGAL)
def test_a_legal_mapping_keeps_the_bits(function, schedule, device, simulator):
    assert_matches_python(function, *SIZES, device=device, schedule=schedule)
    assert simulator.counts["cuLaunchKernel"] or device == "cuda"


REFUSED = [
    (sweep, "map i 32", "`i` is not parallel"),
    (sweep, "blocks j", "`j` is not parallel"),
    (product, "map k 32", "`k` is not parallel"),
    (normalized, "map i 4; map k 32", "would need a barrier inside `i`"),
    (product, "offload i; blocks j", "inside one block"),
    (product, "map i 64; map j 32", "up to 1024"),
    (product, "map i 3", "a power of two"),
    (product, "map i 4 cells 16; map j 4 cells 16", "at most 64 cells"),
    (product, "map i 32; stage j 8", "cannot be staged"),
    (product, "stage k 8", "only in a kernel"),
    (product, "map i 32; map j 32; stage k 512", "bytes"),
    (product, "map i 32; vectorize j", "either mapped, offloaded, staged or plain"),
]


@pytest.mark.parametrize(("function", "schedule", "reason"), REFUSED)
def test_the_judge_refuses(function, schedule, reason):
    with pytest.raises(looptree.CompileError, match=reason):
        looptree.jit(function, device=SIMULATED, schedule=schedule, cache=False)(*SIZES[0]())


def test_the_simulator_shows_a_race_and_a_missing_barrier(monkeypatch):
    monkeypatch.setattr(sys.modules["looptree.loops.legality.judge"], "check_order", lambda *_: None)
    monkeypatch.setattr(
        "looptree.loops.codegen.cuda.launches.LaunchEmitter._barrier", lambda self: self.memory.forget()
    )
    for function, schedule in ((sweep, "map i 32"), LEGAL[1]):
        with pytest.raises(AssertionError):
            assert_matches_python(function, SIZES[0], device=SIMULATED, schedule=schedule)


def totals_of_each_width(small, short, wide, floats):
    a, b, c, top, found = small[0], short[0], wide[0], abs(floats[0]), False
    for i in range(len(small)):
        a ^= small[i]
        b = min(b, short[i])
        c += wide[i] * 2**40
        top = max(top, abs(floats[i]))
        found |= bool(floats[i] > 0.99)
    return a, b, c, top, found


@pytest.mark.parametrize("threads", [8, 128])
def test_warps_join_totals_of_each_width(threads, device):
    def arguments():
        return [random(1000, dtype=dtype) for dtype in (np.int8, np.int16, np.int64, np.float32)]

    assert_matches_python(totals_of_each_width, arguments, device=device, schedule=f"map i {threads}")


def sums(A, rows):
    total = 0.0
    for i in range(A.shape[0]):
        for j in range(A.shape[1]):
            rows[i] += A[i, j]
            total += A[i, j] * A[i, j]
    return total


def test_a_reordered_sum_is_the_same_each_time(device, simulator):
    compiled, A = looptree.jit(sums, device=device, fastmath=True, cache=False), random(40, 1500)
    rows = np.zeros((3, 40))
    (total,) = {compiled(A, row) for row in rows}
    assert math.isclose(total, (A * A).sum()) and np.allclose(rows, A.sum(axis=1)) and (rows == rows[0]).all()
    assert "a second kernel joins the parts" in str(compiled.explain())


def test_a_large_recurrence_runs_by_wavefronts_of_tiles():
    (nest,) = looptree.jit(sweep, device="cuda").explain(*np.empty((3, 4000, 4000))).nests
    assert [step.split()[0] for step in nest.chain] == ["reschedule", "tile", "wavefront", "blocks", "map"]


def scale(x, y):
    for i in range(len(x)):
        y[i] = 3 * x[i]
    for i in range(1, len(y)):
        y[i] += y[i - 1]


def test_explain_profile_and_tune(simulator):
    compiled, x = looptree.jit(scale, device=SIMULATED, cache=False), random(20_000)
    given = on_device(x), on_device(np.zeros_like(x))
    report = compiled.with_schedule("map i 128").explain(*given)
    for words in ("`i` is a kernel on the GPU: blocks of 128 threads", "`i.2` runs on the host", "copies back: `y`"):
        assert words in str(report)
    assert compiled.profile(*given).nests[0].measured.guard_held == 1
    tuned = looptree.jit(lambda x: x * 2, device=SIMULATED, cache=False)
    assert "map" in str(schedule := tuned.tune(given[0]))
    assert not np.asarray(given[1]).any() and (np.asarray(tuned.with_schedule(schedule)(given[0])) == x * 2).all()
