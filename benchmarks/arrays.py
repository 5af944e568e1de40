"""Array-style kernels beside NumPy, Numba and, if it is installed, JAX, on one core.

python -m benchmarks.arrays [--only numpy,numba,jax] [name ...]

Numba and JAX sit out the kernels that they cannot take as written. JAX gets its own form of those that assign.
"""

import argparse
import contextlib
import importlib.util
import math
import os
import statistics
import sys
import time
import types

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


def gram(A):
    return A.T @ A


def three_products(A, B, C, D):
    return (A @ B) @ (C @ D)


def attention(Q, K, V):
    scores = Q @ K.T / 8.0
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return (weights / weights.sum(axis=1, keepdims=True)) @ V


def logistic_gradient(X, y, w):
    p = 1.0 / (1.0 + np.exp(-(X @ w)))
    return X.T @ (p - y) / len(y)


def layer_norm(X, gain, bias):
    centred = X - X.mean(axis=1, keepdims=True)
    return centred / np.sqrt((centred * centred).mean(axis=1, keepdims=True) + 1e-5) * gain + bias


def gelu(x):
    return 0.5 * x * (1.0 + np.tanh(0.7978845608 * (x + 0.044715 * x * x * x)))


def great_circle(north1, east1, north2, east2):
    h = np.sin((north2 - north1) / 2) ** 2 + np.cos(north1) * np.cos(north2) * np.sin((east2 - east1) / 2) ** 2
    return 2 * np.arcsin(np.sqrt(h))


def soft_threshold(x, y):
    large = x > 0.5
    y[large] = np.sqrt(x[large]) - 0.5 * y[large]
    y[y < 0.1] = 0.0


def wave(u, old, new, steps):
    for _ in range(steps):
        around = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
        new[1:-1, 1:-1] = 1.6 * u[1:-1, 1:-1] - old[1:-1, 1:-1] + 0.1 * around
        old, u, new = u, new, old


def gravity(position, mass):
    gap = position[None, :, :] - position[:, None, :]
    squared = (gap * gap).sum(axis=2) + 0.01
    return (gap * (mass / (squared * np.sqrt(squared)))[:, :, None]).sum(axis=1)


def nearest_centre(X, centres):
    return ((X[:, None, :] - centres[None, :, :]) ** 2).sum(axis=2).argmin(axis=1)


def pair_energy(p):
    total = 0.0
    for i in range(len(p)):
        for j in range(i):
            d = p[i] - p[j]
            total += 1.0 / np.sqrt(np.dot(d, d) + d[0] * d[0])
    return total


def moving_score(x, width):
    out = np.empty(len(x) - width)
    for i in range(len(out)):
        window = x[i : i + width]
        out[i] = (x[i + width] - window.mean()) / window.std()
    return out


def moving_median(x, width):
    out = np.empty(len(x) - width)
    for i in range(len(out)):
        out[i] = np.median(x[i : i + width])
    return out


def winsorize(x):
    return np.clip(x, np.percentile(x, 5), np.percentile(x, 95))


def ranks(x, y):
    return np.searchsorted(np.sort(x), y) / len(x)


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
    gram: lambda: several(1, 1500, 500),
    three_products: lambda: several(4, 400, 400),
    attention: lambda: several(3, 1000, 64),
    logistic_gradient: lambda: [random(20_000, 100), random(20_000), random(100) - 0.5],
    layer_norm: lambda: [random(4000, 512), *several(2, 512)],
    gelu: lambda: several(1, 2_000_000),
    great_circle: lambda: several(4, 500_000),
    soft_threshold: lambda: several(2, 2_000_000),
    wave: lambda: [*several(3, 600, 600), 21],
    gravity: lambda: [random(700, 3), random(700)],
    nearest_centre: lambda: [random(20_000, 8), random(16, 8)],
    pair_energy: lambda: several(1, 300, 3),
    moving_score: lambda: [random(10_000), 50],
    moving_median: lambda: [random(5000), 31],
    winsorize: lambda: several(1, 1_000_000),
    ranks: lambda: several(2, 200_000),
}
LOOPS = (pair_energy, moving_score, moving_median)  # JAX would unroll these.


class Assignable:
    """One of JAX's arrays, which takes assignments to slices as JAX spells them."""

    def __init__(self, array):
        self.array = array

    def __getitem__(self, key):
        return self.array[key]

    def __setitem__(self, key, value):
        self.array = self.array.at[key].set(value)


def for_jax(kernel):
    """It takes arrays that are on the device already, and its time loop is JAX's own."""
    import jax

    jax.config.update("jax_enable_x64", True)
    twin = types.FunctionType(kernel.__code__, {"np": jax.numpy})

    def one_step(_, arrays):
        boxes = [Assignable(array) for array in arrays]
        twin(*boxes, 1)
        after = tuple(box.array for box in boxes)
        return (after[2], after[0], after[1]) if kernel is wave else after

    def thresholded(x, y):
        y = jax.numpy.where(x > 0.5, jax.numpy.sqrt(x) - 0.5 * y, y)
        return jax.numpy.where(y < 0.1, 0.0, y)

    def stepped(*arguments):
        return jax.lax.fori_loop(0, arguments[-1], one_step, arguments[:-1])

    forms = {jacobi_2d: stepped, fdtd_2d: stepped, wave: stepped, soft_threshold: thresholded}
    compiled, placed = jax.jit(forms.get(kernel, twin)), jax.device_put(KERNELS[kernel]())
    return lambda *_: jax.block_until_ready(compiled(*placed))


def peers_of(kernel, names):
    """Each has been called once."""
    peers = {"numpy": kernel}
    if "jax" in names and kernel not in LOOPS and importlib.util.find_spec("jax"):
        peers["jax"] = for_jax(kernel)
        peers["jax"]()
    if "numba" in names:
        with contextlib.suppress(numba.TypingError):
            compiled = numba.njit(kernel, cache=True)
            compiled(*KERNELS[kernel]())
            peers["numba"] = compiled
    return peers


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="numpy,numba,jax")
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()
    columns = ("numpy", "numba", "jax", "looptree")
    print(
        f"{'kernel, ms':18}{''.join(f'{name:>10}' for name in columns)}{'vs better':>11}{'vs JAX':>9}{'compile s':>11}"
    )
    over_better, over_jax = [], []
    for kernel, make_arguments in KERNELS.items():
        if options.names and kernel.__name__ not in options.names:
            continue
        ours, start = looptree.jit(kernel, threads=1, cache=False), time.process_time()
        ours(*make_arguments())
        first_call = time.process_time() - start
        best, outputs = race(peers_of(kernel, options.only) | {"looptree": ours}, make_arguments(), 3, patience=0.15)
        if not close(outputs["numpy"], outputs["looptree"]):
            sys.exit(f"{kernel.__name__}: the result differs from NumPy's")
        over_better.append(min(best["numpy"], best.get("numba", math.inf)) / best["looptree"])
        over_jax += [best["jax"] / best["looptree"]] if "jax" in best else []
        times = "".join(f"{1e3 * best[name]:10.2f}" if name in best else f"{'-':>10}" for name in columns)
        ratios = f"{over_better[-1]:10.2f}x" + (f"{over_jax[-1]:8.2f}x" if "jax" in best else f"{'-':>9}")
        print(f"{kernel.__name__:18}{times}{ratios}{first_call:11.2f}", flush=True)
    for ratios, peer in ((over_better, "the better of NumPy and Numba"), (over_jax, "JAX")):
        if ratios:
            print(
                f"geomean of {len(ratios)}: {statistics.geometric_mean(ratios):.2f}x {peer}, least {min(ratios):.2f}x"
            )


if __name__ == "__main__":
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])  # JAX has no setting that keeps it to one thread.
    with threadpool_limits(1):
        main()
