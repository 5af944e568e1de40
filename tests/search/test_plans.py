"""The search finds the fast structure of each kind of nest. Planned for a fixed machine."""

from dataclasses import replace

import numpy as np
import pytest
from nests import reports, steps
from support import assert_matches_python, random

from benchmarks.kernels import KERNELS
from benchmarks.loop_orders import ORDERS
from benchmarks.timing import with_plain_range
from looptree._jit import compilation
from looptree.target import Cache, host
from looptree.tree.nodes import Local, walk


@pytest.fixture(autouse=True)
def fixed_machine(monkeypatch):
    caches = (Cache(32 << 10, 1.0, 1.5), Cache(512 << 10, 2.0, 8), Cache(12 << 20, 4.0, 30))
    monkeypatch.setattr(
        compilation, "host", lambda: replace(host(), vector_bytes=32, vector_registers=16, caches=caches)
    )


def test_every_spelling_of_a_product_gets_one_plan():
    arguments = [np.empty((1000, 1000)) for _ in range(3)]
    plans = {frozenset(step for step in steps(f, *arguments).split("; ") if "interchange" not in step) for f in ORDERS}
    (plan,) = plans
    assert {"pack B[k, j]", "vectorize j by 8"} <= plan


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cholesky", ["isolate full tiles", "pack", "wavefront"]),
        ("jacobi_2d", ["i + 2*t", "tile t'", "wavefront"]),
        ("seidel_2d", ["skew j", "wavefront"]),
        ("floyd_warshall", ["split j at k", "vectorize j"]),
        ("mvt", ["fuse"]),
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
