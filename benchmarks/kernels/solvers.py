"""Factorizations and triangular solves."""

import math

import numpy as np

from benchmarks.kernels.registry import kernel, positive_definite, prange, random


@kernel(lambda n: (positive_definite(n),), 2000)
def lu(A):
    n = len(A)
    for i in range(n):
        for j in range(i):
            for k in range(j):
                A[i, j] -= A[i, k] * A[k, j]
            A[i, j] /= A[j, j]
        for j in prange(i, n):
            for k in range(i):
                A[i, j] -= A[i, k] * A[k, j]


@kernel(lambda n: (positive_definite(n),), 2000)
def cholesky(A):
    for i in range(len(A)):
        for j in range(i):
            for k in range(j):
                A[i, j] -= A[i, k] * A[j, k]
            A[i, j] /= A[j, j]
        for k in range(i):
            A[i, i] -= A[i, k] * A[i, k]
        A[i, i] = math.sqrt(A[i, i])


@kernel(lambda n: (positive_definite(n), random(n), np.zeros(n), np.zeros(n)), 2000)
def ludcmp(A, b, x, y):
    n = len(A)
    for i in range(n):
        for j in range(i):
            w = A[i, j]
            for k in range(j):
                w -= A[i, k] * A[k, j]
            A[i, j] = w / A[j, j]
        for j in prange(i, n):
            v = A[i, j]
            for k in range(i):
                v -= A[i, k] * A[k, j]
            A[i, j] = v
    for i in range(n):
        w = b[i]
        for j in range(i):
            w -= A[i, j] * y[j]
        y[i] = w
    for i in range(n - 1, -1, -1):
        w = y[i]
        for j in range(i + 1, n):
            w -= A[i, j] * x[j]
        x[i] = w / A[i, i]


@kernel(lambda m, n: (random(m, n), np.zeros((m, n)), np.zeros((n, n))), 1200, 1000, small=(27, 23))
def gramschmidt(A, Q, R):
    m, n = A.shape
    for k in range(n):
        norm = 0.0
        for i in range(m):
            norm += A[i, k] * A[i, k]
        R[k, k] = math.sqrt(norm)
        for i in range(m):
            Q[i, k] = A[i, k] / R[k, k]
        for j in prange(k + 1, n):
            R[k, j] = 0.0
            for i in range(m):
                R[k, j] += Q[i, k] * A[i, j]
            for i in range(m):
                A[i, j] -= Q[i, k] * R[k, j]


@kernel(lambda n: (positive_definite(n), random(n), np.zeros(n)), 2000)
def trisolv(L, b, x):
    for i in range(len(b)):
        x[i] = b[i]
        for j in range(i):
            x[i] -= L[i, j] * x[j]
        x[i] /= L[i, i]


@kernel(lambda n: (random(n) / n, np.zeros(n)), 2000)
def durbin(r, y):
    n = len(r)
    z = np.empty(n)
    y[0] = alpha = -r[0]
    beta = 1.0
    for k in range(1, n):
        beta *= 1.0 - alpha * alpha
        total = 0.0
        for i in range(k):
            total += r[k - i - 1] * y[i]
        alpha = -(r[k] + total) / beta
        for i in range(k):
            z[i] = y[i] + alpha * y[k - i - 1]
        for i in range(k):
            y[i] = z[i]
        y[k] = alpha
