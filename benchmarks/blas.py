"""Textbook loops under fastmath, beside OpenBLAS and LAPACK on one thread: `python -m benchmarks.blas`."""

import itertools
import statistics

import numpy as np
from scipy.linalg import lapack
from threadpoolctl import threadpool_info, threadpool_limits

import looptree
from benchmarks.kernels import KERNELS
from benchmarks.kernels.registry import random
from benchmarks.loop_orders import ijk
from benchmarks.timing import race, run_once, with_plain_range


def share(function, peer, arguments):
    """Our speed as a share of the peer's, and both sets of outputs."""
    ours = looptree.jit(with_plain_range(function), fastmath=True, threads=1, cache=False)
    run_once(ours, arguments)
    times, outputs = race({"ours": ours, "peer": peer}, arguments, patience=0.7)
    return times["peer"] / times["ours"], outputs["ours"], outputs["peer"]


def main():
    print("OpenBLAS kernels:", *{library["architecture"] for library in threadpool_info() if "architecture" in library})
    shares = []
    for dtype, size, layout in itertools.product((np.float64, np.float32), (1003, 1024), ("AB", "A'B", "AB'")):
        A, B = random(size, size, dtype=dtype), random(size, size, dtype=dtype)
        arguments = (A.T if "A'" in layout else A, B.T if "B'" in layout else B, np.zeros_like(A))
        ratio, ours, peer = share(ijk, lambda A, B, C: np.matmul(A, B, out=C), arguments)
        np.testing.assert_allclose(ours[2], peer[2], rtol=1e-4)
        shares.append(ratio)
        print(f"{layout:4}{size:5} {dtype.__name__}: {ratio:.0%} of OpenBLAS")
    print(f"geomean: {statistics.geometric_mean(shares):.0%}")

    # The inputs are symmetric and need no pivoting, so LAPACK's column order changes nothing.
    factors = {
        "lu": lambda A: lapack.dgetrf(A.T, overwrite_a=True)[0],
        "cholesky": lambda A: lapack.dpotrf(A.T, lower=True, overwrite_a=True)[0],
    }
    for name, factor in factors.items():
        ratio, ours, peer = share(KERNELS[name].function, factor, KERNELS[name].arguments())
        np.testing.assert_allclose(np.tril(ours[0]), np.tril(peer[1]), atol=1e-9)
        print(f"{name}: {ratio:.0%} of LAPACK")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
