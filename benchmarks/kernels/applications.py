"""Kernels from several fields, written as their users write them."""

import math
from functools import partial

import numpy as np

from benchmarks.kernels.registry import kernel, prange, random

application = partial(kernel, group="application")


@application(lambda n: (20 * random(n, 3), np.zeros((n, 3))), 4000)
def molecular_forces(position, force):
    n = len(position)
    for i in prange(n):
        fx = fy = fz = 0.0
        for j in range(n):
            if i != j:
                dx = position[i, 0] - position[j, 0]
                dy = position[i, 1] - position[j, 1]
                dz = position[i, 2] - position[j, 2]
                inverse = 1.0 / (dx * dx + dy * dy + dz * dz)
                sixth = inverse * inverse * inverse
                strength = 48.0 * inverse * sixth * (sixth - 0.5)
                fx += strength * dx
                fy += strength * dy
                fz += strength * dz
        force[i, 0], force[i, 1], force[i, 2] = fx, fy, fz


def _lattice(m, n):
    cx, cy = np.array([0, 1, 0, -1, 0, 1, -1, -1, 1]), np.array([0, 0, 1, 0, -1, 1, 1, -1, -1])
    return 1 + random(9, m, n), np.zeros((9, m, n)), cx, cy, np.array([4 / 9] + [1 / 9] * 4 + [1 / 36] * 4)


@application(_lattice, 400, 500)
def lattice_boltzmann(f, out, cx, cy, weight):
    """The BGK collision of a D2Q9 lattice."""
    for x in prange(f.shape[1]):
        for y in range(f.shape[2]):
            density = ux = uy = 0.0
            for q in range(9):
                density += f[q, x, y]
                ux += cx[q] * f[q, x, y]
                uy += cy[q] * f[q, x, y]
            ux /= density
            uy /= density
            for q in range(9):
                along = 3.0 * (cx[q] * ux + cy[q] * uy)
                rest = weight[q] * density * (1.0 + along + 0.5 * along * along - 1.5 * (ux * ux + uy * uy))
                out[q, x, y] = f[q, x, y] - 1.7 * (f[q, x, y] - rest)


def _strands(m, n):
    return (4 * random(m)).astype(np.int32), (4 * random(n)).astype(np.int32), np.zeros((m + 1, n + 1), np.int32)


@application(_strands, 3000, 3000)
def sequence_alignment(a, b, H):
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            score = 2 if a[i - 1] == b[j - 1] else -1
            H[i, j] = max(0, H[i - 1, j - 1] + score, H[i - 1, j] - 1, H[i, j - 1] - 1)


@application(lambda f, n, t: (random(n + t), random(f, t), np.zeros((f, n))), 32, 100_000, 64)
def filter_bank(signal, taps, out):
    for f in prange(out.shape[0]):
        for i in range(out.shape[1]):
            total = 0.0
            for k in range(taps.shape[1]):
                total += taps[f, k] * signal[i + k]
            out[f, i] = total


@application(lambda m, n: (random(m), random(n), 0.1, np.zeros(m)), 2000, 5000)
def kernel_density(points, samples, width, density):
    for i in prange(len(points)):
        total = 0.0
        for j in range(len(samples)):
            u = (points[i] - samples[j]) / width
            total += math.exp(-0.5 * u * u)
        density[i] = total / (len(samples) * width * math.sqrt(2.0 * math.pi))


@application(lambda s, n: (random(s, n), 4 + random(s, n), random(s, n), random(s, n), np.zeros((s, n))), 8000, 250)
def tridiagonal_batch(lower, diagonal, upper, rhs, x):
    systems, n = x.shape
    for s in prange(systems):
        c, d = np.empty(n), np.empty(n)
        c[0] = upper[s, 0] / diagonal[s, 0]
        d[0] = rhs[s, 0] / diagonal[s, 0]
        for i in range(1, n):
            pivot = diagonal[s, i] - lower[s, i] * c[i - 1]
            c[i] = upper[s, i] / pivot
            d[i] = (rhs[s, i] - lower[s, i] * d[i - 1]) / pivot
        x[s, n - 1] = d[n - 1]
        for i in range(n - 2, -1, -1):
            x[s, i] = d[i] - c[i] * x[s, i + 1]


@application(lambda m, n: (80 + 40 * random(m), n, np.zeros(m)), 1000, 400)
def option_pricing(strikes, steps, prices):
    """American puts on a binomial tree."""
    up, chance, discount = 1.01, 0.503, 0.9999
    for o in prange(len(strikes)):
        value, spot = np.empty(steps + 1), np.empty(steps + 1)
        spot[0] = 100.0 * math.exp(-0.00995 * steps)
        for i in range(1, steps + 1):
            spot[i] = spot[i - 1] * up * up
        for i in range(steps + 1):
            value[i] = max(strikes[o] - spot[i], 0.0)
        for t in range(steps, 0, -1):
            for i in range(t):
                spot[i] *= up
                held = discount * (chance * value[i + 1] + (1.0 - chance) * value[i])
                value[i] = max(held, strikes[o] - spot[i])
        prices[o] = value[0]


@application(lambda n, bins: (random(n, 3), np.zeros(bins, np.int64)), 4000, 100)
def distance_histogram(points, counts):
    n, bins = len(points), len(counts)
    for i in range(n):
        for j in range(i):
            squared = 0.0
            for d in range(3):
                squared += (points[i, d] - points[j, d]) ** 2
            counts[min(int(math.sqrt(squared) * bins / 1.75), bins - 1)] += 1


def _sparse(n, per_row):
    columns = (np.arange(n)[:, None] + (200 * random(n, per_row)).astype(np.int64)) % n
    return np.arange(n + 1) * per_row, columns.ravel(), random(n * per_row), random(n), random(n), np.zeros(n)


@application(_sparse, 200_000, 12)
def sparse_jacobi_step(starts, columns, values, b, x, following):
    for i in prange(len(b)):
        total = 0.0
        for k in range(starts[i], starts[i + 1]):
            total += values[k] * x[columns[k]]
        following[i] = x[i] + 0.05 * (b[i] - total)


@application(lambda h, w, k: (random(h, w), random(k, k), np.zeros((h, w))), 1200, 1600, 5)
def image_convolution(image, weights, out):
    h, w = image.shape
    r = len(weights) // 2
    for y in prange(h):
        for x in range(w):
            total = 0.0
            for dy in range(-r, r + 1):
                for dx in range(-r, r + 1):
                    total += weights[dy + r, dx + r] * image[min(max(y + dy, 0), h - 1), min(max(x + dx, 0), w - 1)]
            out[y, x] = total


def _layer(c, k, n):
    single = np.float32
    return random(c, n + 2, n + 2, dtype=single), random(k, c, 3, 3, dtype=single), np.zeros((k, n, n), single)


@application(_layer, 64, 64, 56, small=(5, 7, 19))
def convolution_layer(x, weights, out):
    for k in prange(out.shape[0]):
        for i in range(out.shape[1]):
            for j in range(out.shape[2]):
                out[k, i, j] = 0.0
                for c in range(x.shape[0]):
                    for u in range(weights.shape[2]):
                        for v in range(weights.shape[3]):
                            out[k, i, j] += weights[k, c, u, v] * x[c, i + u, j + v]


@application(lambda n, k, d: (random(n, d), random(k, d), np.zeros(n, np.int64)), 50_000, 64, 32)
def nearest_centroid(points, centroids, labels):
    for i in prange(len(points)):
        best, nearest = math.inf, 0
        for c in range(len(centroids)):
            squared = 0.0
            for d in range(points.shape[1]):
                difference = points[i, d] - centroids[c, d]
                squared += difference * difference
            if squared < best:
                best, nearest = squared, c
        labels[i] = nearest


@application(lambda h, w, limit: (np.zeros((h, w), np.int64), limit), 600, 800, 200)
def mandelbrot(counts, limit):
    h, w = counts.shape
    for i in prange(h):
        for j in range(w):
            cx, cy = -2.0 + 2.6 * j / w, -1.2 + 2.4 * i / h
            x = y = 0.0
            count = 0
            while count < limit and x * x + y * y <= 4.0:
                x, y = x * x - y * y + cx, 2.0 * x * y + cy
                count += 1
            counts[i, j] = count


@application(lambda t, n: (t, random(n, n), np.zeros((n, n))), 50, 1000)
def periodic_diffusion(steps, u, v):
    m, n = u.shape
    for t in range(steps):
        for i in prange(m):
            for j in range(n):
                around = u[i - 1, j] + u[(i + 1) % m, j] + u[i, j - 1] + u[i, (j + 1) % n]
                v[i, j] = u[i, j] + 0.1 * (around - 4.0 * u[i, j])
        u, v = v, u
