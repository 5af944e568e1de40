"""Matrix multiplication beside Numba and OpenBLAS: `python -m benchmarks.matmul`."""

import numba
import numpy as np
from threadpoolctl import threadpool_limits

import looptree
from benchmarks import kernels
from benchmarks.kernels.registry import Kernel, random
from benchmarks.loop_orders import ORDERS, ijk_scalar
from benchmarks.timing import close, first_call, identical, race, run_once, with_plain_range


def transposed_matvec(A, x, y):
    for i in range(A.shape[1]):
        for j in range(A.shape[0]):
            y[i] += A[j, i] * x[j]


def _operands(m, n, p):
    return random(m, p), random(p, n), random(m, n)


KERNELS = {
    "matmul": Kernel("matmul", "dense", ijk_scalar, _operands, (1003, 997, 1009), (9, 9, 9)),
    "transposed_matvec": Kernel(
        "transposed_matvec", "dense", transposed_matvec, lambda n: (random(n, n), random(n), random(n)), (2003,), (9,)
    ),
}


def _jit(function, arguments, **options):
    compiled = looptree.jit(with_plain_range(function), **{"threads": 1, "cache": False, **options})
    run_once(compiled, arguments)
    return compiled


def _numba(kernel):
    compiled = numba.njit(kernel.function)
    compiled(*kernel.arguments(quick=True))
    return compiled


def _blas(A, B, C):
    C += A @ B


def main():
    arguments = KERNELS["matmul"].arguments()
    contenders = {
        "Numba": _numba(KERNELS["matmul"]),
        "OpenBLAS": lambda A, B, C: np.matmul(A, B, out=C),
        "looptree": _jit(ijk_scalar, arguments),
        "looptree, fastmath": _jit(ijk_scalar, arguments, fastmath=True),
        "looptree, 2 threads": _jit(ijk_scalar, arguments, threads=2),
    }
    with threadpool_limits(1):
        times, outputs = race(contenders, arguments, rounds=15)
    assert identical(outputs["looptree"], outputs["Numba"]) and identical(
        outputs["looptree, 2 threads"], outputs["Numba"]
    )
    assert close(outputs["looptree, fastmath"], run_once(_blas, arguments)[1])
    for name, seconds in times.items():
        print(f"{name:22}{seconds * 1e3:9.1f} ms {2e-9 * np.prod(KERNELS['matmul'].large) / seconds:6.1f} GFLOP/s")
    print(f"one thread over Numba: {times['Numba'] / times['looptree']:.1f}x, identical bits")
    print(f"fastmath against OpenBLAS: {times['OpenBLAS'] / times['looptree, fastmath']:.0%}")
    print(f"two threads over one: {times['looptree'] / times['looptree, 2 threads']:.2f}x")

    times, results = race({order.__name__: _jit(order, arguments) for order in ORDERS}, arguments, rounds=9)
    assert all(identical(result, outputs["Numba"]) for result in results.values())
    print(f"{len(times)} spellings: the slowest takes {max(times.values()) / min(times.values()):.2f}x the fastest")

    for kernel in (kernels.KERNELS["covariance"], KERNELS["transposed_matvec"], kernels.KERNELS["jacobi_2d"]):
        arguments = kernel.arguments()
        times, outputs = race({"Numba": _numba(kernel), "looptree": _jit(kernel.function, arguments)}, arguments)
        assert identical(outputs["looptree"], outputs["Numba"])
        print(f"{kernel.name} over Numba: {times['Numba'] / times['looptree']:.1f}x, identical bits")

    ours, theirs = (
        np.median([first_call(name, "benchmarks.matmul", "matmul") for _ in range(3)]) for name in ("looptree", "numba")
    )
    print(f"first call: {ours:.2f} s, Numba {theirs:.2f} s")


if __name__ == "__main__":
    main()
