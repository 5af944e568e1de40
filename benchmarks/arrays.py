"""Array-style kernels beside the better of NumPy and Numba, on one thread.

python -m benchmarks.arrays [name ...]
"""

import statistics
import sys

import numba
import numpy as np
from threadpoolctl import threadpool_limits

import looptree
from benchmarks.timing import close, race


def polynomial(x, y):
    u = x * x + y * y
    v = 1.0 + u * (0.5 + u * 0.25)
    return np.sqrt(v) * x - y / v


def jacobi_2d(A, B, steps):
    for _ in range(steps):
        B[1:-1, 1:-1] = 0.2 * (A[1:-1, 1:-1] + A[1:-1, :-2] + A[1:-1, 2:] + A[2:, 1:-1] + A[:-2, 1:-1])
        A[1:-1, 1:-1] = 0.2 * (B[1:-1, 1:-1] + B[1:-1, :-2] + B[1:-1, 2:] + B[2:, 1:-1] + B[:-2, 1:-1])


def fdtd_2d(ex, ey, hz, steps):
    for t in range(steps):
        ey[0, :] = t
        ey[1:, :] -= 0.5 * (hz[1:, :] - hz[:-1, :])
        ex[:, 1:] -= 0.5 * (hz[:, 1:] - hz[:, :-1])
        hz[:-1, :-1] -= 0.7 * (ex[:-1, 1:] - ex[:-1, :-1] + ey[1:, :-1] - ey[:-1, :-1])


def distances(X, Y):
    return np.sqrt(((X[:, None, :] - Y[None, :, :]) ** 2).sum(axis=2))


def standardize(X):
    centred = X - X.sum(axis=0) / len(X)
    return centred / np.sqrt((centred * centred).sum(axis=0) / len(X))


def squared_error(x, y, weights):
    return np.sum(weights * (x - y) ** 2) / np.sum(weights)


def huber(x, y):
    error = np.abs(x - y)
    return np.where(error < 0.3, 0.5 * error * error, 0.3 * (error - 0.15)).mean()


def gemver(A, u1, v1, u2, v2, y, z):
    A += np.outer(u1, v1) + np.outer(u2, v2)
    x = 1.2 * (y @ A) + z
    return 1.5 * (A @ x)


def softmax(X):
    powers = np.exp(X - X.max())
    return powers / powers.sum(axis=1)[:, None]


def dense_layer(X, W, bias):
    return np.maximum(X @ W + bias, 0.0)


def random(*shape, seed=0):
    return np.random.default_rng(seed).random(shape)


def several(count, *shape):
    return [random(*shape, seed=seed) for seed in range(count)]


KERNELS = {
    polynomial: lambda: several(2, 2_000_000),
    jacobi_2d: lambda: [*several(2, 700, 700), 20],
    fdtd_2d: lambda: [*several(3, 600, 700), 20],
    distances: lambda: several(2, 700, 16),
    standardize: lambda: several(1, 4000, 500),
    squared_error: lambda: several(3, 2_000_000),
    huber: lambda: several(2, 2_000_000),
    gemver: lambda: [random(1500, 1500), *several(6, 1500)],
    softmax: lambda: several(1, 2000, 1000),
    dense_layer: lambda: [random(1000, 256), random(256, 512), random(512)],
}


def main(names):
    print(f"{'kernel':15}{'NumPy ms':>10}{'Numba ms':>10}{'looptree ms':>13}{'vs better':>11}")
    ratios = []
    for kernel, make_arguments in KERNELS.items():
        if names and kernel.__name__ not in names:
            continue
        contenders = {"numpy": kernel, "numba": numba.njit(kernel), "looptree": looptree.jit(kernel, threads=1)}
        for function in contenders.values():
            function(*make_arguments())
        best, outputs = race(contenders, make_arguments(), rounds=5, patience=0.5)
        if not close(outputs["numpy"], outputs["looptree"]):
            sys.exit(f"{kernel.__name__}: the result differs from NumPy's")
        ratios.append(min(best["numpy"], best["numba"]) / best["looptree"])
        times = [1e3 * best[name] for name in contenders]
        print(f"{kernel.__name__:15}{times[0]:10.1f}{times[1]:10.1f}{times[2]:13.1f}{ratios[-1]:10.2f}x", flush=True)
    print(f"geomean: {statistics.geometric_mean(ratios):.2f}x the better of NumPy and Numba")


if __name__ == "__main__":
    with threadpool_limits(1):
        main(sys.argv[1:])
