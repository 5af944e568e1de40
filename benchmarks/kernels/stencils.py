"""Time-stepped stencils."""

from benchmarks.kernels.registry import kernel, prange, random


@kernel(lambda t, n: (t, random(n), random(n)), 500, 2000)
def jacobi_1d(steps, A, B):
    n = len(A)
    for t in range(steps):
        for i in range(1, n - 1):
            B[i] = (A[i - 1] + A[i] + A[i + 1]) * 0.33333
        for i in range(1, n - 1):
            A[i] = (B[i - 1] + B[i] + B[i + 1]) * 0.33333


@kernel(lambda t, n: (t, random(n, n), random(n, n)), 500, 1300)
def jacobi_2d(steps, A, B):
    n = len(A)
    for t in range(steps):
        for i in prange(1, n - 1):
            for j in range(1, n - 1):
                B[i, j] = 0.2 * (A[i, j] + A[i, j - 1] + A[i, j + 1] + A[i + 1, j] + A[i - 1, j])
        for i in prange(1, n - 1):
            for j in range(1, n - 1):
                A[i, j] = 0.2 * (B[i, j] + B[i, j - 1] + B[i, j + 1] + B[i + 1, j] + B[i - 1, j])


@kernel(lambda t, m, n: (random(t), random(m, n), random(m, n), random(m, n)), 500, 1000, 1200)
def fdtd_2d(source, Ex, Ey, Hz):
    m, n = Hz.shape
    for t in range(len(source)):
        for j in range(n):
            Ey[0, j] = source[t]
        for i in prange(1, m):
            for j in range(n):
                Ey[i, j] -= 0.5 * (Hz[i, j] - Hz[i - 1, j])
        for i in prange(m):
            for j in range(1, n):
                Ex[i, j] -= 0.5 * (Hz[i, j] - Hz[i, j - 1])
        for i in prange(m - 1):
            for j in range(n - 1):
                Hz[i, j] -= 0.7 * (Ex[i, j + 1] - Ex[i, j] + Ey[i + 1, j] - Ey[i, j])


@kernel(lambda t, n: (t, random(n, n, n), random(n, n, n)), 500, 120, small=(5, 13))
def heat_3d(steps, A, B):
    n = len(A)
    for t in range(steps):
        for i in prange(1, n - 1):
            for j in range(1, n - 1):
                for k in range(1, n - 1):
                    B[i, j, k] = (
                        0.125 * (A[i + 1, j, k] - 2.0 * A[i, j, k] + A[i - 1, j, k])
                        + 0.125 * (A[i, j + 1, k] - 2.0 * A[i, j, k] + A[i, j - 1, k])
                        + 0.125 * (A[i, j, k + 1] - 2.0 * A[i, j, k] + A[i, j, k - 1])
                        + A[i, j, k]
                    )
        for i in prange(1, n - 1):
            for j in range(1, n - 1):
                for k in range(1, n - 1):
                    A[i, j, k] = (
                        0.125 * (B[i + 1, j, k] - 2.0 * B[i, j, k] + B[i - 1, j, k])
                        + 0.125 * (B[i, j + 1, k] - 2.0 * B[i, j, k] + B[i, j - 1, k])
                        + 0.125 * (B[i, j, k + 1] - 2.0 * B[i, j, k] + B[i, j, k - 1])
                        + B[i, j, k]
                    )


@kernel(lambda t, n: (t, random(n, n)), 50, 2000)
def seidel_2d(steps, A):
    n = len(A)
    for t in range(steps):
        for i in range(1, n - 1):
            for j in range(1, n - 1):
                above = A[i - 1, j - 1] + A[i - 1, j] + A[i - 1, j + 1]
                beside = above + A[i, j - 1] + A[i, j] + A[i, j + 1]
                A[i, j] = (beside + A[i + 1, j - 1] + A[i + 1, j] + A[i + 1, j + 1]) / 9.0


@kernel(lambda t, n: (t, *(random(n, n) for _ in range(4))), 50, 1000)
def adi(steps, U, V, P, Q):
    """Peaceman-Rachford: a tridiagonal solve down each column, then along each row."""
    n = len(U)
    off, middle = -0.25, 1.5
    for t in range(steps):
        for i in prange(1, n - 1):
            V[0, i] = 1.0
            P[i, 0] = 0.0
            Q[i, 0] = V[0, i]
            for j in range(1, n - 1):
                pivot = off * P[i, j - 1] + middle
                P[i, j] = -off / pivot
                Q[i, j] = (0.5 * U[j, i] - off * U[j, i - 1] - off * U[j, i + 1] - off * Q[i, j - 1]) / pivot
            V[n - 1, i] = 1.0
            for j in range(n - 2, 0, -1):
                V[j, i] = P[i, j] * V[j + 1, i] + Q[i, j]
        for i in prange(1, n - 1):
            U[i, 0] = 1.0
            P[i, 0] = 0.0
            Q[i, 0] = U[i, 0]
            for j in range(1, n - 1):
                pivot = off * P[i, j - 1] + middle
                P[i, j] = -off / pivot
                Q[i, j] = (0.5 * V[i, j] - off * V[i - 1, j] - off * V[i + 1, j] - off * Q[i, j - 1]) / pivot
            U[i, n - 1] = 1.0
            for j in range(n - 2, 0, -1):
                U[i, j] = P[i, j] * U[i, j + 1] + Q[i, j]
