"""A warm-cache start and the overhead of a call, beside Numba's: python -m benchmarks.startup"""

import compileall
import os
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

import numba
import numpy as np

import looptree

_PROGRAM = """
import sys, time
start = time.perf_counter()
import numpy as np
import {package}

@{decorator}
def matmul(A, B, C):
    for i in range(A.shape[0]):
        for j in range(B.shape[1]):
            for k in range(A.shape[1]):
                C[i, j] += A[i, k] * B[k, j]

A, C = np.ones((8, 8)), np.zeros((8, 8))
matmul(A, A + 1, C)
seconds = time.perf_counter() - start
assert (C == 16).all()
print(seconds, any(name.startswith(("islpy", "looptree.loops.search", "looptree.passes.cse")) for name in sys.modules))
"""
_DECORATORS = {"looptree": "looptree.jit(threads=1)", "numba": "numba.njit(cache=True)"}


def total(a):
    result = 0.0
    for i in range(a.shape[0]):
        result += a[i]
    return result


def axpy(x, y, alpha):
    for i in range(x.shape[0]):
        y[i] += alpha * x[i]


def doubled(x):
    y = np.empty(x.shape[0])
    for i in range(x.shape[0]):
        y[i] = 2 * x[i]
    return y


def warm_starts(rounds=5):
    """The best seconds from the first import to the first result, once an earlier process has filled the cache."""
    # pip compiled Numba's bytecode when it installed it; an editable looptree may have none.
    compileall.compile_dir(Path(looptree.__file__).parent, quiet=1)
    times = {package: [] for package in _DECORATORS}
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "LOOPTREE_CACHE_DIR": folder, "NUMBA_CACHE_DIR": folder}
        for package, decorator in _DECORATORS.items():
            Path(folder, f"with_{package}.py").write_text(_PROGRAM.format(package=package, decorator=decorator))
        for round_ in range(rounds + 1):
            for package in _DECORATORS:
                command = [sys.executable, Path(folder, f"with_{package}.py")]
                seconds, optimizer = subprocess.check_output(command, env=environment, text=True).split()
                if round_:
                    assert optimizer == "False", "a warm start loaded the optimizer"
                    times[package].append(float(seconds))
    return {package: min(seconds) for package, seconds in times.items()}


def call_times(function, make_arguments, rounds=15, calls=10_000):
    """The best seconds per call. The contenders take turns."""
    contenders = {"CPython": function, "Numba": numba.njit(function), "looptree": looptree.jit(function, cache=False)}
    timers, outputs = {}, []
    for name, contender in contenders.items():
        arguments = make_arguments()
        outputs.append([np.asarray(x).tolist() for x in (contender(*arguments), contender(*arguments), *arguments)])
        names = {f"x{position}": argument for position, argument in enumerate(arguments)}
        timers[name] = timeit.Timer(f"f({', '.join(names)})", globals={"f": contender, **names})
    assert outputs[0] == outputs[1] == outputs[2]
    runs = [{name: timer.timeit(calls) / calls for name, timer in timers.items()} for _ in range(rounds)]
    return {name: min(run[name] for run in runs) for name in timers}


def main():
    start = warm_starts()
    print(f"warm start: looptree {start['looptree']:.3f} s, Numba {start['numba']:.3f} s;", end=" ")
    print(f"{start['looptree'] / start['numba']:.2f} of Numba's, with neither isl nor the optimizer loaded\n")
    print(f"{'16 elements':12}{'CPython':>10}{'Numba':>10}{'looptree':>10}{'of CPython':>12}{'of Numba':>10}")
    x = np.linspace(0, 1, 16)
    for function, make_arguments in ((total, lambda: (x,)), (axpy, lambda: (x, x + 1, 0.5)), (doubled, lambda: (x,))):
        times = call_times(function, make_arguments)
        cells = "".join(f"{seconds * 1e9:7.0f} ns" for seconds in times.values())
        ratios = f"{times['looptree'] / times['CPython']:12.2f}{times['looptree'] / times['Numba']:10.2f}"
        print(f"{function.__name__:12}{cells}{ratios}")


if __name__ == "__main__":
    main()
