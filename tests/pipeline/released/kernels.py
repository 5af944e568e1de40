"""The functions that the schedules in this folder were saved for, by `f.tune(*make_args(large)).save(...)`."""

import numpy as np


def product(A, B, C):
    for i in range(A.shape[0]):
        for j in range(B.shape[1]):
            total = C[i, j]
            for k in range(A.shape[1]):
                total += A[i, k] * B[k, j]
            C[i, j] = total


def sweeps(A, B, C):
    for t in range(12):
        for i in range(1, A.shape[0] - 1):
            for j in range(1, A.shape[1] - 1):
                B[i, j] = 0.25 * (A[i - 1, j] + A[i + 1, j] + A[i, j - 1] + A[i, j + 1])
        for i in range(1, A.shape[0] - 1):
            for j in range(1, A.shape[1] - 1):
                A[i, j] = B[i, j] * C[i, j]


def alignment(A, B, C):
    for i in range(1, A.shape[0]):
        for j in range(1, A.shape[1]):
            A[i, j] = B[i, j] + min(A[i - 1, j], A[i, j - 1], A[i - 1, j - 1])


def eliminate(A, B, C):
    n = A.shape[0]
    for k in range(n):
        for i in range(k + 1, n):
            A[i, k] /= A[k, k]
            for j in range(k + 1, n):
                A[i, j] -= A[i, k] * A[k, j]


def centred(A, B, C):
    C[:] = (A - A.mean(axis=0)) * B


def make_args(n):
    A, B, C = np.random.default_rng(0).random((3, n, n))
    return A + n * np.eye(n), B, C


KERNELS = product, sweeps, alignment, eliminate, centred
