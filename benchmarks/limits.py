"""How fast this machine could run each kernel: OpenBLAS's arithmetic rate, or its memory bandwidth."""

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
    "molecular_forces": lambda n: 21 * n * n,
    "lattice_boltzmann": lambda m, n: 177 * m * n,
    "sequence_alignment": lambda m, n: 7 * m * n / 2,
    "filter_bank": lambda f, n, t: 2 * f * n * t,
    "kernel_density": lambda m, n: 6 * m * n,  # A call of `exp` counts as one.
    "tridiagonal_batch": lambda s, n: 8 * s * n,
    "option_pricing": lambda m, n: 7 * m * n * n / 2,
    "distance_histogram": lambda n, bins: 6 * n * n,
    "sparse_jacobi_step": lambda n, per_row: 2 * n * per_row,
    "image_convolution": lambda h, w, k: 2 * h * w * k * k,
    "convolution_layer": lambda c, k, n: 9 * c * k * n * n,
    "nearest_centroid": lambda n, k, d: 3 * n * k * d,
    "periodic_diffusion": lambda t, n: 7 * t * n * n,
}


class Limits:
    def __init__(self):
        square, long = np.ones((1000, 1000)), np.ones(1 << 23)
        with threadpool_limits(1):
            self.operations = 2e9 / race({"": lambda: square @ square}, ())[0][""]
            self.bytes = long.nbytes / race({"": lambda: long @ long}, ())[0][""]

    def seconds(self, kernel, outputs):
        """The time for its arithmetic or for one pass over its arrays, whichever is longer."""
        size = sum(array.nbytes for array in outputs if isinstance(array, np.ndarray))
        share = 0.5 if kernel.name == "trisolv" else 1  # It reads one triangle.
        operations = OPERATIONS.get(kernel.name, lambda *_: 0)(*kernel.large)
        if kernel.name == "mandelbrot":
            operations = 8 * outputs[0].sum()  # Only the result tells how many steps it took.
        return max(operations / self.operations, share * size / self.bytes)
