"""How fast this machine could run each classic kernel: OpenBLAS's arithmetic rate, or its memory bandwidth."""

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.timing import race

# Arithmetic operations, from a kernel's sizes. Work that a compiler may hoist is left out.
OPERATIONS = {
    "gemm": lambda m, n, p: 2 * m * n * p,
    "two_mm": lambda m, n, p, q: 2 * m * n * (p + q),
    "three_mm": lambda m, n, p, q, r: 2 * n * (m * p + q * r + m * q),
    "doitgen": lambda r, q, p: 2 * r * q * p * p,
    "trmm": lambda m, n: m * m * n,
    "symm": lambda m, n: 2 * m * m * n,
    "syrk": lambda n, m: n * n * m,
    "syr2k": lambda n, m: 2 * n * n * m,
    "covariance": lambda n, m: m * m * n,
    "correlation": lambda n, m: m * m * n,
    "lu": lambda n: 2 * n**3 / 3,
    "ludcmp": lambda n: 2 * n**3 / 3,
    "cholesky": lambda n: n**3 / 3,
    "gramschmidt": lambda m, n: 2 * m * n * n,
    "durbin": lambda n: 2 * n * n,
    "jacobi_1d": lambda t, n: 6 * t * n,
    "jacobi_2d": lambda t, n: 10 * t * n * n,
    "fdtd_2d": lambda t, m, n: 11 * t * m * n,
    "heat_3d": lambda t, n: 26 * t * n**3,
    "seidel_2d": lambda t, n: 9 * t * n * n,
    "adi": lambda t, n: 26 * t * n * n,
    "floyd_warshall": lambda n: n**3,  # Two operations on elements half as wide.
    "nussinov": lambda n: n**3 / 6,
}


class Limits:
    def __init__(self):
        square, long = np.ones((1000, 1000)), np.ones(1 << 23)
        with threadpool_limits(1):
            self.operations = 2e9 / race({"": lambda: square @ square}, ())[0][""]
            self.bytes = long.nbytes / race({"": lambda: long @ long}, ())[0][""]

    def seconds(self, kernel, arguments):
        """The time for its arithmetic or for one pass over its arrays, whichever is longer."""
        if kernel.group != "classic":
            return None
        size = sum(argument.nbytes for argument in arguments if isinstance(argument, np.ndarray))
        share = 0.5 if kernel.name == "trisolv" else 1  # It reads one triangle.
        return max(
            OPERATIONS.get(kernel.name, lambda *_: 0)(*kernel.large) / self.operations, share * size / self.bytes
        )
