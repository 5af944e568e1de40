"""Matrix products, matrix-vector products and statistics."""

import math

import numpy as np

from benchmarks.kernels.registry import kernel, prange, random


@kernel(lambda m, n, p: (1.5, 1.2, random(m, n), random(m, p), random(p, n)), 1000, 1100, 1200)
def gemm(alpha, beta, C, A, B):
    for i in prange(C.shape[0]):
        for j in range(C.shape[1]):
            C[i, j] *= beta
        for k in range(A.shape[1]):
            for j in range(C.shape[1]):
                C[i, j] += alpha * A[i, k] * B[k, j]


@kernel(lambda m, n, p, q: (1.5, 1.2, random(m, p), random(p, n), random(n, q), random(m, q)), 800, 900, 1100, 1200)
def two_mm(alpha, beta, A, B, C, D):
    T = np.empty((A.shape[0], B.shape[1]))
    for i in prange(A.shape[0]):
        for j in range(B.shape[1]):
            T[i, j] = 0.0
            for k in range(A.shape[1]):
                T[i, j] += alpha * A[i, k] * B[k, j]
    for i in prange(A.shape[0]):
        for j in range(C.shape[1]):
            D[i, j] *= beta
            for k in range(B.shape[1]):
                D[i, j] += T[i, k] * C[k, j]


@kernel(lambda m, n, p, q, r: (random(m, p), random(p, n), random(n, r), random(r, q)), 800, 900, 1000, 1100, 1200)
def three_mm(A, B, C, D):
    m, n, q = A.shape[0], B.shape[1], D.shape[1]
    E, F, G = np.zeros((m, n)), np.zeros((n, q)), np.zeros((m, q))
    for i in prange(m):
        for j in range(n):
            for k in range(A.shape[1]):
                E[i, j] += A[i, k] * B[k, j]
    for i in prange(n):
        for j in range(q):
            for k in range(C.shape[1]):
                F[i, j] += C[i, k] * D[k, j]
    for i in prange(m):
        for j in range(q):
            for k in range(n):
                G[i, j] += E[i, k] * F[k, j]
    return G


@kernel(lambda r, q, p: (random(r, q, p), random(p, p), np.zeros(p)), 150, 140, 160)
def doitgen(A, W, row):
    for r in range(A.shape[0]):
        for q in range(A.shape[1]):
            for p in range(W.shape[1]):
                row[p] = 0.0
                for s in range(W.shape[0]):
                    row[p] += A[r, q, s] * W[s, p]
            for p in range(W.shape[1]):
                A[r, q, p] = row[p]


@kernel(lambda m, n: (1.5, random(m, m), random(m, n)), 1000, 1200)
def trmm(alpha, A, B):
    m, n = B.shape
    for i in range(m):
        for j in prange(n):
            for k in range(i + 1, m):
                B[i, j] += A[k, i] * B[k, j]
            B[i, j] = alpha * B[i, j]


@kernel(lambda m, n: (1.5, 1.2, random(m, n), random(m, m), random(m, n)), 1000, 1200)
def symm(alpha, beta, C, A, B):
    m, n = C.shape
    for i in range(m):
        for j in prange(n):
            below = 0.0
            for k in range(i):
                C[k, j] += alpha * B[i, j] * A[i, k]
                below += B[k, j] * A[i, k]
            C[i, j] = beta * C[i, j] + alpha * B[i, j] * A[i, i] + alpha * below


@kernel(lambda n, m: (1.5, 1.2, random(n, n), random(n, m)), 1200, 1000)
def syrk(alpha, beta, C, A):
    n, m = A.shape
    for i in prange(n):
        for j in range(i + 1):
            C[i, j] *= beta
        for k in range(m):
            for j in range(i + 1):
                C[i, j] += alpha * A[i, k] * A[j, k]


@kernel(lambda n, m: (1.5, 1.2, random(n, n), random(n, m), random(n, m)), 1200, 1000)
def syr2k(alpha, beta, C, A, B):
    n, m = A.shape
    for i in prange(n):
        for j in range(i + 1):
            C[i, j] *= beta
        for k in range(m):
            for j in range(i + 1):
                C[i, j] += A[j, k] * alpha * B[i, k] + B[j, k] * alpha * A[i, k]


@kernel(lambda n, m: (random(n, m), np.zeros((m, m))), 1400, 1200)
def covariance(X, C):
    n, m = X.shape
    mean = np.zeros(m)
    for j in prange(m):
        for i in range(n):
            mean[j] += X[i, j]
        mean[j] /= n
    for i in prange(n):
        for j in range(m):
            X[i, j] -= mean[j]
    for a in prange(m):
        for b in range(a, m):
            C[a, b] = 0.0
            for i in range(n):
                C[a, b] += X[i, a] * X[i, b]
            C[a, b] /= n - 1
            C[b, a] = C[a, b]


@kernel(lambda n, m: (random(n, m), np.zeros((m, m))), 1400, 1200)
def correlation(X, C):
    n, m = X.shape
    mean, spread = np.zeros(m), np.zeros(m)
    for j in prange(m):
        for i in range(n):
            mean[j] += X[i, j]
        mean[j] /= n
    for j in prange(m):
        for i in range(n):
            spread[j] += (X[i, j] - mean[j]) * (X[i, j] - mean[j])
        spread[j] = math.sqrt(spread[j] / n)
        if spread[j] <= 0.1:
            spread[j] = 1.0
    for i in prange(n):
        for j in range(m):
            X[i, j] = (X[i, j] - mean[j]) / (math.sqrt(n) * spread[j])
    for a in prange(m):
        C[a, a] = 1.0
        for b in range(a + 1, m):
            C[a, b] = 0.0
            for i in range(n):
                C[a, b] += X[i, a] * X[i, b]
            C[b, a] = C[a, b]


@kernel(lambda m, n: (random(m, n), random(n), np.zeros(n)), 1900, 2100)
def atax(A, x, y):
    m, n = A.shape
    for j in range(n):
        y[j] = 0.0
    for i in range(m):
        dot = 0.0
        for j in range(n):
            dot += A[i, j] * x[j]
        for j in range(n):
            y[j] += A[i, j] * dot


@kernel(lambda n, m: (random(n, m), random(m), random(n), np.zeros(m), np.zeros(n)), 2100, 1900)
def bicg(A, p, r, s, q):
    n, m = A.shape
    for j in range(m):
        s[j] = 0.0
    for i in range(n):
        q[i] = 0.0
        for j in range(m):
            s[j] += r[i] * A[i, j]
            q[i] += A[i, j] * p[j]


@kernel(lambda n: (random(n, n), *(random(n) for _ in range(4))), 2000)
def mvt(A, x1, x2, y1, y2):
    n = len(A)
    for i in prange(n):
        for j in range(n):
            x1[i] += A[i, j] * y1[j]
    for i in prange(n):
        for j in range(n):
            x2[i] += A[j, i] * y2[j]


@kernel(lambda n: (1.5, 1.2, random(n, n), *(random(n) for _ in range(8))), 2000)
def gemver(alpha, beta, A, u1, v1, u2, v2, w, x, y, z):
    n = len(A)
    for i in prange(n):
        for j in range(n):
            A[i, j] = A[i, j] + u1[i] * v1[j] + u2[i] * v2[j]
    for i in prange(n):
        for j in range(n):
            x[i] += beta * A[j, i] * y[j]
    for i in range(n):
        x[i] += z[i]
    for i in prange(n):
        for j in range(n):
            w[i] += alpha * A[i, j] * x[j]


@kernel(lambda n: (1.5, 1.2, random(n, n), random(n, n), random(n), np.zeros(n)), 1300)
def gesummv(alpha, beta, A, B, x, y):
    n = len(x)
    for i in prange(n):
        a = b = 0.0
        for j in range(n):
            a += A[i, j] * x[j]
            b += B[i, j] * x[j]
        y[i] = alpha * a + beta * b
