"""Each case is what one cell of the result needs, and the same in array operations.

looptree gets that function inside plain loops, and `numba.cuda` inside a kernel with a thread for each cell.
`xp` is the namespace of NumPy, CuPy or JAX.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from benchmarks.kernels.registry import random


@dataclass(frozen=True)
class Case:
    cell: Callable  # Of the indices, the inputs and `out`.
    in_arrays: Callable
    arguments: Callable  # Of a size. The last is `out`.
    size: int
    over: str = "out.shape"  # The extents of the loops.
    atomically: Callable | None = None  # Of `cuda`: the cell for threads, where several update one place.
    fastmath: bool = False
    steps: int = 1  # With more, the last input and `out` take turns.

    @property
    def name(self):
        return self.cell.__name__


CASES = {}


def case(in_arrays, arguments, size, **options):
    def register(cell):
        CASES[cell.__name__] = Case(cell, in_arrays, arguments, size, **options)
        return cell

    return register


def _vectors(count, dtype=np.float64):
    return lambda n: (*(random(n * n, dtype=dtype) for _ in range(count)), np.zeros(n * n, dtype))


def _squares(count, dtype=np.float64):
    return lambda n: (*(random(n, n, dtype=dtype) for _ in range(count)), np.zeros((n, n), dtype))


def _integers(top, *shape):
    return (top * random(*shape)).astype(np.int64)


@case(lambda xp, x, y: 2.5 * x + y, _vectors(2), 8192)
def axpy(i, x, y, out):
    out[i] = 2.5 * x[i] + y[i]


@case(lambda xp, x, y, z: xp.sqrt(x * x + y * y + z * z), _vectors(3, np.float32), 8192)
def lengths(i, x, y, z, out):
    out[i] = math.sqrt(x[i] * x[i] + y[i] * y[i] + z[i] * z[i])


@case(lambda xp, x: xp.exp(-x) * xp.sin(20 * x), _vectors(1), 8192)
def damped_wave(i, x, out):
    out[i] = math.exp(-x[i]) * math.sin(20 * x[i])


@case(lambda xp, A: A.T.copy(), _squares(1), 8192)
def transpose(i, j, A, out):
    out[i, j] = A[j, i]


def _five_point(xp, A):
    return xp.pad(0.2 * (A[1:-1, 1:-1] + A[1:-1, :-2] + A[1:-1, 2:] + A[2:, 1:-1] + A[:-2, 1:-1]), 1)


@case(_five_point, _squares(1), 8192, over="out.shape[0] - 2, out.shape[1] - 2")
def five_point(i, j, A, out):
    out[i + 1, j + 1] = 0.2 * (A[i + 1, j + 1] + A[i + 1, j] + A[i + 1, j + 2] + A[i + 2, j + 1] + A[i, j + 1])


def _seven_point(xp, A):
    m = slice(1, -1)
    return A[:-2, m, m] + A[2:, m, m] + A[m, :-2, m] + A[m, 2:, m] + A[m, m, :-2] + A[m, m, 2:] - 6 * A[m, m, m]


@case(_seven_point, lambda n: (random(n + 2, n + 2, n + 2), np.zeros((n, n, n))), 400)
def seven_point(i, j, k, A, out):
    around = A[i, j + 1, k + 1] + A[i + 2, j + 1, k + 1] + A[i + 1, j, k + 1] + A[i + 1, j + 2, k + 1]
    out[i, j, k] = around + A[i + 1, j + 1, k] + A[i + 1, j + 1, k + 2] - 6 * A[i + 1, j + 1, k + 1]


def _diffusion(xp, u):
    return 0.25 * (xp.roll(u, 1, 0) + xp.roll(u, -1, 0) + xp.roll(u, 1, 1) + xp.roll(u, -1, 1))


@case(_diffusion, _squares(1), 1024, steps=201)
def diffusion(i, j, u, out):
    out[i, j] = 0.25 * (u[i - 1, j] + u[(i + 1) % u.shape[0], j] + u[i, j - 1] + u[i, (j + 1) % u.shape[1]])


def _blur(xp, image, weights):
    n = len(image) - 4
    return sum(weights[u, v] * image[u : u + n, v : v + n] for u in range(5) for v in range(5))


@case(_blur, lambda n: (random(n + 4, n + 4), random(5, 5), np.zeros((n, n))), 4096)
def blur(i, j, image, weights, out):
    total = 0.0
    for u in range(5):
        for v in range(5):
            total += weights[u, v] * image[i + u, j + v]
    out[i, j] = total


@case(lambda xp, x, taps: xp.correlate(x, taps), lambda n: (random(n * n + 63), random(64), np.zeros(n * n)), 4096)
def fir_filter(i, x, taps, out):
    total = 0.0
    for k in range(len(taps)):
        total += x[i + k] * taps[k]
    out[i] = total


@case(lambda xp, A, B: A @ B, _squares(2), 4096)
def product(i, j, A, B, out):
    total = A[i, 0] * B[0, j]
    for k in range(1, A.shape[1]):
        total += A[i, k] * B[k, j]
    out[i, j] = total


@case(lambda xp, A, x: A @ x, lambda n: (random(n, n), random(n), np.zeros(n)), 8192)
def matrix_times_vector(i, A, x, out):
    total = 0.0
    for j in range(len(x)):
        total += A[i, j] * x[j]
    out[i] = total


@case(lambda xp, A: A.sum(axis=0), lambda n: (random(n, 4 * n), np.zeros(4 * n)), 4096)
def column_sums(j, A, out):
    total = 0.0
    for i in range(len(A)):
        total += A[i, j]
    out[j] = total


@case(lambda xp, A, B: (A[:, :, None] + B).min(axis=1), _squares(2, np.float32), 1024)
def shortest_steps(i, j, A, B, out):
    best = A[i, 0] + B[0, j]
    for k in range(1, A.shape[1]):
        best = min(best, A[i, k] + B[k, j])
    out[i, j] = best


@case(lambda xp, P: xp.abs(P[:, None] - P).sum(axis=2), lambda n: (random(n, 64), np.zeros((n, n))), 2048)
def taxicab_distances(i, j, P, out):
    total = 0.0
    for d in range(P.shape[1]):
        total += abs(P[i, d] - P[j, d])
    out[i, j] = total


def _nearest(xp, P, C):
    return ((P[:, None] - C) ** 2).sum(axis=2).argmin(axis=1)


@case(_nearest, lambda n: (random(n * n, 16), random(32, 16), np.zeros(n * n, np.int64)), 700)
def nearest_centre(i, P, C, out):
    best, nearest = math.inf, 0
    for c in range(len(C)):
        squared = 0.0
        for d in range(P.shape[1]):
            squared += (P[i, d] - C[c, d]) * (P[i, d] - C[c, d])
        if squared < best:
            best, nearest = squared, c
    out[i] = nearest


def _potential(xp, x, y):
    return (1 / xp.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2 + 0.01)).sum(axis=1)


@case(_potential, _vectors(2), 160)
def potential(i, x, y, out):
    total = 0.0
    for j in range(len(x)):
        total += 1 / math.sqrt((x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]) + 0.01)
    out[i] = total


def _logistic(xp, rate):
    x = 0.5
    for _ in range(100):
        x = (2 + rate) * x * (1 - x)
    return x


@case(_logistic, _vectors(1), 4096)
def logistic_map(i, rate, out):
    x = 0.5
    for _ in range(100):
        x = (2 + rate[i]) * x * (1 - x)
    out[i] = x


def _escapes(xp, start):
    x, count = start, 0
    for _ in range(60):
        count, x = count + (x < 2), xp.where(x < 2, x * x + 0.26, x)
    return count


@case(_escapes, lambda n: (random(n * n), np.zeros(n * n, np.int64)), 4096)
def escape_times(i, start, out):
    x, count = start[i], 0
    while count < 60 and x < 2:
        x, count = x * x + 0.26, count + 1
    out[i] = count


@case(
    lambda xp, columns, values, x: (values * x[columns]).sum(axis=1),
    lambda n: (_integers(n * n, n * n, 16), random(n * n, 16), random(n * n), np.zeros(n * n)),
    1500,
)
def sparse_product(i, columns, values, x, out):
    total = 0.0
    for k in range(columns.shape[1]):
        total += values[i, k] * x[columns[i, k]]
    out[i] = total


@case(
    lambda xp, x, table: xp.searchsorted(table, x),
    lambda n: (random(n * n), np.sort(random(n)), np.zeros(n * n, np.int64)),
    4096,
)
def bisection(i, x, table, out):
    low, high = 0, len(table)
    while low < high:
        middle = (low + high) // 2
        if table[middle] < x[i]:
            low = middle + 1
        else:
            high = middle
    out[i] = low


@case(
    lambda xp, keys: xp.histogram(keys, xp.arange(257) - 0.5)[0],
    lambda n: (_integers(256, n * n), np.zeros(256, np.int64)),
    8192,
    over="keys.shape",
    atomically=lambda cuda: lambda i, keys, out: cuda.atomic.add(out, keys[i], 1),
)
def histogram(i, keys, out):
    out[keys[i]] += 1


@case(
    lambda xp, x, y: xp.dot(x, y)[None],
    lambda n: (random(n * n), random(n * n), np.zeros(1)),
    8192,
    over="x.shape",
    atomically=lambda cuda: lambda i, x, y, out: cuda.atomic.add(out, 0, x[i] * y[i]),
    fastmath=True,
)
def dot(i, x, y, out):
    out[0] += x[i] * y[i]
