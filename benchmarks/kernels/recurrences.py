"""Recursive filters and dynamic programs."""

import numpy as np

from benchmarks.kernels.registry import kernel, prange, random


@kernel(lambda w, h: (random(w, h), *(np.zeros((w, h)) for _ in range(3))), 4096, 2160)
def deriche(image, out, forward, backward):
    """A second-order recursive filter, both ways along each row and then each column."""
    w, h = image.shape
    a0, a1, a2, a3, b1, b2 = 0.11, -0.07, 0.10, -0.06, 0.84, -0.61
    for i in prange(w):
        x1 = y1 = y2 = 0.0
        for j in range(h):
            forward[i, j] = a0 * image[i, j] + a1 * x1 + b1 * y1 + b2 * y2
            x1, y2, y1 = image[i, j], y1, forward[i, j]
    for i in prange(w):
        x1 = x2 = y1 = y2 = 0.0
        for j in range(h - 1, -1, -1):
            backward[i, j] = a2 * x1 + a3 * x2 + b1 * y1 + b2 * y2
            x2, x1, y2, y1 = x1, image[i, j], y1, backward[i, j]
    for i in prange(w):
        for j in range(h):
            out[i, j] = forward[i, j] + backward[i, j]
    for j in prange(h):
        x1 = y1 = y2 = 0.0
        for i in range(w):
            forward[i, j] = a0 * out[i, j] + a1 * x1 + b1 * y1 + b2 * y2
            x1, y2, y1 = out[i, j], y1, forward[i, j]
    for j in prange(h):
        x1 = x2 = y1 = y2 = 0.0
        for i in range(w - 1, -1, -1):
            backward[i, j] = a2 * x1 + a3 * x2 + b1 * y1 + b2 * y2
            x2, x1, y2, y1 = x1, out[i, j], y1, backward[i, j]
    for i in prange(w):
        for j in range(h):
            out[i, j] = forward[i, j] + backward[i, j]


@kernel(lambda n: ((1 + 999 * random(n, n)).astype(np.int32),), 1400)
def floyd_warshall(D):
    n = len(D)
    for k in range(n):
        for i in range(n):
            for j in range(n):
                D[i, j] = min(D[i, j], D[i, k] + D[k, j])


@kernel(lambda n: ((4 * random(n)).astype(np.int32), np.zeros((n, n), np.int32)), 2000)
def nussinov(bases, T):
    """The most base pairs in each stretch of an RNA strand. Bases pair if their codes sum to 3."""
    n = len(bases)
    for i in range(n - 1, -1, -1):
        for j in range(i + 1, n):
            T[i, j] = max(T[i, j], T[i, j - 1], T[i + 1, j])
            if i < j - 1:
                T[i, j] = max(T[i, j], T[i + 1, j - 1] + (bases[i] + bases[j] == 3))
            for k in range(i + 1, j):
                T[i, j] = max(T[i, j], T[i, k] + T[k + 1, j])
