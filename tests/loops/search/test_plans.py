"""The search finds the fast structure of each kind of nest. Planned for a fixed machine."""

from dataclasses import replace

import numpy as np
import pytest
from nests import reports, steps
from support import assert_matches_python, random

import looptree
from benchmarks.kernels import KERNELS
from benchmarks.loop_orders import ORDERS
from benchmarks.timing import with_plain_range
from looptree._jit import compilation
from looptree.loops.tree.nodes import Local, walk
from looptree.target import Cache, host, named


@pytest.fixture(autouse=True)
def fixed_machine(monkeypatch):
    caches = (Cache(32 << 10, 1.0, 1.5), Cache(512 << 10, 2.0, 8), Cache(12 << 20, 4.0, 30))
    machine = replace(named("avx2"), triple=host().triple, cpu=host().cpu, features=host().features, caches=caches)
    monkeypatch.setattr(compilation, "named", lambda name: replace(machine, name=name))


def test_every_spelling_of_a_product_gets_one_plan():
    arguments = [np.empty((1000, 1000)) for _ in range(3)]
    plans = {frozenset(step for step in steps(f, *arguments).split("; ") if "reorder" not in step) for f in ORDERS}
    (plan,) = plans
    assert {"pack B i", "vectorize j 8 aligned"} <= plan


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cholesky", ["isolate", "precompute", "wavefront"]),
        ("jacobi_2d", ["i + 2*t", "tile t'", "wavefront"]),
        ("seidel_2d", ["skew j", "wavefront"]),
        ("floyd_warshall", ["split j at k", "vectorize j", "split i at k", "parallelize i"]),
        ("sequence_alignment", ["skew j", "vectorize i", "wavefront"]),
        ("trisolv", ["unroll i"]),
        ("doitgen", ["pack W", "parallelize"]),
        ("nearest_centroid", ["vectorize i", "parallelize i"]),
        ("molecular_forces", ["vectorize i"]),
        ("mandelbrot", ["vectorize j", "parallelize i"]),
        ("sparse_jacobi_step", ["parallelize i"]),
        ("tridiagonal_batch", ["vectorize s", "parallelize s"]),
        ("image_convolution", ["vectorize x"]),
    ],
)
def test_structure(name, expected):
    kernel = KERNELS[name]
    chain = steps(with_plain_range(kernel.function), *kernel.arguments(), threads=2)
    assert all(step in chain for step in expected), chain


def test_a_runner_up_is_taken_where_the_leader_would_leave_threads_idle():
    function, arguments = with_plain_range(KERNELS["mvt"].function), KERNELS["mvt"].arguments()
    alone, shared = (steps(function, *arguments, threads=count) for count in (1, 2))
    assert "fuse" in alone and "fuse" not in shared and shared.count("parallelize") == 2


def swapping(steps, u, v):
    for t in range(steps):
        for i in range(1, u.shape[0] - 1):
            for j in range(1, u.shape[1] - 1):
                v[i, j] = 0.25 * (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1]) + t
        u, v = v, u
    return u


def test_swapped_buffers_are_tiled_in_time():
    assert "tile t'" in steps(swapping, 200, np.empty((2000, 2000)), np.empty((2000, 2000)))
    assert_matches_python(
        swapping, *(lambda t=t: (t, random(30, 33), random(30, 33, seed=1)) for t in (40, 7, 1, 0, -3))
    )


def rotating(steps, old, u, new):
    for t in range(steps):
        for i in range(1, u.shape[0] - 1):
            for j in range(1, u.shape[1] - 1):
                new[i, j] = 0.5 * (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1]) - old[i, j] + t
        old, u, new = u, new, old
    return u


def test_three_rotating_buffers_are_tiled_in_time():
    assert "tile t'" in steps(rotating, 200, *(np.empty((2000, 2000)) for _ in range(3)))
    makers = (lambda t=t: (t, *(random(30, 33, seed=n) for n in range(3))) for t in (40, 8, 3, 1, 0, -3))
    assert_matches_python(rotating, *makers)


def flat_product(A, B, C, n):
    for i in range(n):
        for j in range(n):
            for k in range(n):
                C[i * n + j] += A[i * n + k] * B[k * n + j]


def flat_sweep(u, v, rows, n):
    for i in range(1, rows):
        for j in range(n):
            at = i * n + j
            v[at] = u[at - n] + u[at + 1]


def test_flat_subscripts_are_read_as_rows():
    assert "pack" in steps(flat_product, *(np.empty(10**6) for _ in range(3)), 1000)
    sizes = [(400, 20), (403, 20), (399, 20), (0, 0), (9, -3)]
    makers = (lambda size=size, n=n: (*(random(size, seed=s) for s in range(3)), n) for size, n in sizes)
    assert_matches_python(flat_product, *makers)
    # The last neighbour is in the next row.
    assert_matches_python(flat_sweep, *(lambda size=size: (random(size), random(size), 9, 20) for size in (181, 180)))


def lowest(x):
    low, at = x[0], 0
    for i in range(len(x)):
        if x[i] < low:
            low, at = x[i], i
    return low, at


def test_a_running_minimum_is_screened_and_keeps_its_first_place():
    assert "screen i" in steps(lowest, np.empty(10**6))
    zeros = np.array([1.0] * 40 + [0.0, -0.0] * 30)
    items = [random(333), -np.arange(99.0), zeros, zeros[::-1], np.where(random(99) < 0.5, np.nan, random(99))]
    assert_matches_python(lowest, *(lambda x=x: (x.copy(),) for x in items))


def through_a_temporary(x, out):
    squares = np.empty(len(x))
    for i in range(len(x)):
        squares[i] = x[i] * x[i]
    for i in range(len(x)):
        out[i] = squares[i] + 1


def test_a_fused_temporary_becomes_a_register():
    (report,) = reports(through_a_temporary, np.empty(10**6), np.empty(10**6))
    boxes = [box for node in walk(report.outcome.tree) if isinstance(node, Local) for box in node.boxes]
    assert [box.is_register for box in boxes] == [True]
    assert_matches_python(through_a_temporary, lambda: (random(45), random(45, seed=1)))


def relaxation(u):
    worst = squares = 0.0
    for i in range(1, len(u) - 1):
        for j in range(1, len(u) - 1):
            change = 0.25 * (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1]) - u[i, j]
            worst = max(worst, abs(change))
            squares += change * change
            u[i, j] += 1.5 * change
    return worst, squares


def test_a_residual_does_not_stop_a_wavefront():
    assert "skew j" in steps(relaxation, np.empty((1000, 1000)))
    assert_matches_python(relaxation, *(lambda n=n: (random(n, n),) for n in (53, 17, 3)))


def scattering(a, b, c):
    for i in range(len(a)):
        for j in range(len(b)):
            c[i + j] += a[i] * b[j]


def test_a_scattering_convolution_gets_a_register_tile():
    assert "unroll" in steps(scattering, np.empty(8000), np.empty(8000), np.empty(16000))
    assert_matches_python(scattering, *(lambda n=n: (random(n), random(41), random(n + 40)) for n in (37, 3, 0)))


def both_ways(x, y, weights):
    for i in range(x.shape[0]):
        for j in range(1, x.shape[1]):
            y[i, j] = y[i, j - 1] * weights[i, j] + x[i, j] - x[i, j - 1]
    for i in range(x.shape[0]):
        for j in range(x.shape[1] - 2, -1, -1):
            x[i, j] = x[i, j + 1] * y[i, j] + x[i, j]


@pytest.mark.parametrize("dtypes", ["ddd", "fff", "fdf", "iii"])
def test_rows_in_lanes_are_transposed_in_registers(dtypes):
    shapes = [(35, 34), (16, 4), (33, 3), (19, 1), (2, 40)]
    makers = [lambda s=s: [random(*s, dtype=np.dtype(d), seed=n) for n, d in enumerate(dtypes)] for s in shapes]
    assert_matches_python(both_ways, *makers)


def small_products(A, B, C):
    for e in range(len(A)):
        for i in range(3):
            for j in range(3):
                C[e, i, j] = 0.0
                for k in range(3):
                    C[e, i, j] += A[e, i, k] * B[e, k, j]


def test_short_constant_loops_are_written_out():
    assert_matches_python(small_products, lambda: [random(200, 3, 3, seed=n) for n in range(3)])


def read_then_summed(x, y, m):
    s = x[0]
    for j in range(len(x)):
        if j < m:
            y[j] = s
        else:
            s += x[j]
    return s


def test_a_sum_that_its_own_loop_reads_is_not_split_into_lanes():
    assert_matches_python(read_then_summed, lambda: (np.arange(100) + 1, np.zeros(100, int), 37))


def statistics(x, y):
    above, worst, energy = 0, 0.0, 0.0
    for i in range(len(x)):
        for j in range(i):
            above += x[i] * y[j] > 0.5
            worst = max(worst, abs(x[i] - y[j]))
    for i in range(len(x)):
        for j in range(i):
            energy += x[i] / (1 + y[j])
    return above, worst, energy


def test_totals_that_may_be_reordered_use_threads():
    arguments = random(3000), random(3000, seed=1)
    assert steps(statistics, *arguments, threads=2).count("parallelize") == 1
    assert "parallelize" in steps(statistics, *arguments, threads=2, fastmath=True)
    assert_matches_python(statistics, *(lambda n=n: (random(n), random(n, seed=1)) for n in (700, 9, 2)), threads=2)
    results = {looptree.jit(statistics, fastmath=True, threads=n, cache=False)(*arguments) for n in (1, 2, 3)}
    (result,) = results
    assert result == pytest.approx(looptree.jit(statistics, cache=False)(*arguments), rel=1e-12)


@pytest.mark.parametrize(("name", "expected"), [("jacobi_2d", "tile t'"), ("sequence_alignment", "skew")])
def test_fortran_order_gets_the_same_structure(name, expected):
    def arguments(quick):
        return [np.asfortranarray(x) if np.ndim(x) else x for x in KERNELS[name].arguments(quick)]

    function = with_plain_range(KERNELS[name].function)
    assert expected in steps(function, *arguments(False))
    assert_matches_python(function, lambda: arguments(True))


def greatest(a):
    best = a[0]
    for i in range(len(a)):
        if a[i] > best:
            best = a[i]
    return best


def least(a):
    best = a[0]
    for i in range(len(a)):
        best = best if best <= a[i] else a[i]
    return best


@pytest.mark.parametrize("dtype", [np.int32, np.uint8, np.uint32, np.int64])
@pytest.mark.parametrize("kernel", [greatest, least])
def test_an_integer_extreme_is_a_reduction_however_it_is_written(kernel, dtype):
    assert "vectorize i" in steps(kernel, np.empty(10**5, dtype))
    values = random(203, dtype=np.int64).astype(dtype)
    assert_matches_python(kernel, lambda: (values,), lambda: (values | 64,), lambda: (np.abs(values) // 4 + 1,))


def distances(X, D):
    for i in range(len(X)):
        for j in range(len(X)):
            D[i, j] = np.sum((X[i] - X[j]) ** 2)


def test_short_sums_run_side_by_side_and_long_ones_in_lanes():
    assert "vectorize l.2" in steps(distances, np.empty((3, 500_000)), np.empty((3, 3)))
    assert "vectorize j" in steps(distances, np.empty((1100, 20)), np.empty((1100, 1100)))
    whole = [lambda n=n: (random(9, n, dtype=int) * 1.0, np.zeros((9, 9))) for n in (20, 0, 128, 129, 160, 4096, 4200)]
    assert_matches_python(distances, *whole)


def smoothed_rows(A, scratch):
    for i in range(len(A)):
        for j in range(A.shape[1]):
            scratch[j] = np.sqrt(A[i, j])
        for j in range(A.shape[1] - 1):
            A[i, j] = scratch[j] - scratch[A.shape[1] - 1 - j]


def test_rows_that_share_a_scratch_argument_run_on_threads():
    assert "parallelize i" in steps(smoothed_rows, np.empty((2000, 500)), np.empty(500), threads=2)
    assert_matches_python(smoothed_rows, lambda: (random(300, 400), random(400)), threads=2)
