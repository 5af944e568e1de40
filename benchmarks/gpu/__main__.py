"""Times looptree on a GPU beside its peers, in one run. It needs CuPy, numba-cuda and JAX for CUDA.

With --check it needs none of those, nor a GPU: it runs each case small in the simulator, and times nothing.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time

import numpy as np

import looptree
from benchmarks.gpu.cases import CASES
from benchmarks.gpu.contenders import in_arrays, in_loops, with_jax, with_looptree, with_numba
from benchmarks.kernels.registry import random
from benchmarks.timing import copied

_ROUNDS, _SMALL_CALLS, _SIDE = 7, 5000, 4096
_FIRST_CALL = """
import time, cupy, looptree
from benchmarks.gpu.__main__ import product
A, B, C = cupy.ones((3, 4096, 4096))
compiled, times = looptree.jit(product, device="cuda", cache=False), []
for _ in range(2):
    cupy.cuda.runtime.deviceSynchronize()
    start = time.perf_counter()
    compiled(A, B, C)
    cupy.cuda.runtime.deviceSynchronize()
    times.append(time.perf_counter() - start)
print(times[0] - times[1])
"""


def product(A, B, C):
    for i in range(C.shape[0]):
        for j in range(C.shape[1]):
            for k in range(A.shape[1]):
                C[i, j] += A[i, k] * B[k, j]


def _assert_close(name, result, expected):
    tolerance = 1e-3 if expected.dtype == np.float32 else 1e-9
    assert np.allclose(result, expected, rtol=tolerance, atol=tolerance), f"{name} gives another result"


def check(names):
    for case in (CASES[name] for name in names):
        arguments = case.arguments(9)
        in_loops(case)(*(plain := copied(arguments)))
        _assert_close(f"{case.name} in arrays", in_arrays(case, np)(*arguments), plain[-1])
        _assert_close(case.name, with_looptree(case, "cuda-simulator")(*copied(arguments)), plain[-1])
        print(f"{case.name} agrees")


def _best(cupy, function, *arguments):
    times = []
    for _ in range(_ROUNDS):
        cupy.cuda.runtime.deviceSynchronize()
        start = time.perf_counter()
        function(*arguments)
        cupy.cuda.runtime.deviceSynchronize()
        times.append(time.perf_counter() - start)
    return min(times)


def _products(cupy):
    for dtype, fastmath in ((np.float64, False), (np.float32, False), (np.float32, True)):
        arguments = [random(_SIDE, _SIDE, dtype=dtype) for _ in range(3)]
        compiled, given = looptree.jit(product, device="cuda", fastmath=fastmath), [*map(cupy.asarray, arguments)]
        compiled(*given)
        looptree.jit(product)(*arguments)
        _assert_close("the product", given[2].get(), arguments[2])
        assert fastmath or np.array_equal(given[2].get(), arguments[2]), "the product has other bits"
        both = compiled, lambda A, B, C: cupy.matmul(A, B, out=C)
        ours, theirs = (2 * _SIDE**3 / 1e12 / _best(cupy, function, *given) for function in both)
        what = f"{np.dtype(dtype)} product, {'fastmath' if fastmath else 'identical bits'}"
        print(f"{what}: {ours:.1f} TFLOP/s, {ours / theirs:.0%} of cuBLAS")


def _race(case, cupy, cuda, jax):
    """Each contender's seconds. All results are compared with NumPy's kin, CuPy."""
    arguments = case.arguments(case.size)
    contenders = {
        "CuPy": (in_arrays(case, cupy), cupy.asarray, cupy.asnumpy),
        "looptree": (with_looptree(case, "cuda"), cupy.asarray, cupy.asnumpy),
        "numba.cuda": (with_numba(case, cuda), cuda.to_device, lambda array: array.copy_to_host()),
        "JAX": (with_jax(case, jax), jax.numpy.asarray, np.asarray),
    }
    seconds, expected = {}, None
    for name, (function, to_device, to_host) in contenders.items():
        given = [*map(to_device, arguments)]
        result = to_host(function(*given))
        _assert_close(f"{case.name} in {name}", result, expected := result if expected is None else expected)
        seconds[name] = _best(cupy, function, *given)
        del given
        cupy.get_default_memory_pool().free_all_blocks()
    return seconds, sum(array.nbytes for array in arguments)


def measure(names):
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    import cupy
    import jax
    from numba import cuda

    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_default_matmul_precision", "highest")
    print(cupy.cuda.runtime.getDeviceProperties(0)["name"].decode())
    _products(cupy)
    source, target = cupy.ones((2, 1 << 26))
    bandwidth = 2 * source.nbytes / _best(cupy, cupy.copyto, target, source)
    print(f"a plain copy: {bandwidth / 1e9:.0f} GB/s")
    ratios = {}
    for name in names:
        seconds, size = _race(CASES[name], cupy, cuda, jax)
        ours = seconds.pop("looptree")
        ratios[name] = min(seconds.values()) / ours
        peers = "".join(f"  {peer} {theirs / ours:6.2f}x" for peer, theirs in seconds.items())
        is_streaming = name in ("axpy", "lengths", "five_point", "seven_point")
        share = f"  {size / ours / bandwidth:.0%} of the copy's bandwidth" if is_streaming else ""
        print(f"{name:20}{ours * 1e3:9.3f} ms, over{peers}{share}", flush=True)
    worst = min(ratios, key=ratios.get)
    mean = statistics.geometric_mean(ratios.values())
    print(f"over the best peer: {mean:.2f}x in geomean, and at least {ratios[worst]:.2f}x, for {worst}")

    small, vectors = looptree.jit(in_loops(CASES["axpy"]), device="cuda"), [*cupy.ones((3, 1000))]
    seconds = _best(cupy, lambda: [small(*vectors) for _ in range(_SMALL_CALLS)]) / _SMALL_CALLS
    environment = os.environ | {"CUDA_CACHE_DISABLE": "1"}
    first = subprocess.run([sys.executable, "-c", _FIRST_CALL], env=environment, check=True, stdout=subprocess.PIPE)
    print(f"a small call: {seconds * 1e6:.1f} us; the first call of the product: {float(first.stdout):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"by default all: {', '.join(CASES)}")
    parser.add_argument("--check", action="store_true", help="only check the results, in the simulator")
    options = parser.parse_args()
    if unknown := set(options.names) - CASES.keys():
        parser.error(f"there is no case named {min(unknown)}")
    (check if options.check else measure)(options.names or list(CASES))
