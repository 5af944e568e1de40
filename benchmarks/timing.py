"""Timing and checking, shared by the benchmarks."""

import compileall
import linecache
import subprocess
import sys
import time
import types
from pathlib import Path

import numpy as np

import looptree
from benchmarks.kernels.registry import prange


def copied(arguments):
    return [argument.copy(order="K") if isinstance(argument, np.ndarray) else argument for argument in arguments]


def run_once(function, arguments):
    """Seconds, and everything that the call may have changed or returned."""
    fresh = copied(arguments)
    start = time.perf_counter()
    result = function(*fresh)
    return time.perf_counter() - start, [*fresh, result]


def race(contenders, arguments, rounds=5, patience=3.0):
    """Each contender's best time and its outputs. They take turns, so noise hits all alike.

    Compile them first. One that has used `patience` seconds sits out the remaining rounds.
    """
    best, spent, outputs = {}, dict.fromkeys(contenders, 0.0), {}
    for _ in range(rounds):
        for name, function in contenders.items():
            for _ in range(2):  # The second run finds the other cores awake.
                if spent[name] < patience:
                    seconds, outputs[name] = run_once(function, arguments)
                    best[name] = min(seconds, best.get(name, seconds))
                    spent[name] += seconds
    return best, outputs


def identical(first, second):
    return all(
        np.asarray(x).tobytes() == np.asarray(y).tobytes() for x, y in zip(first, second, strict=True) if x is not None
    )


def close(first, second):
    return all(np.allclose(x, y, rtol=1e-9) for x, y in zip(first, second, strict=True) if x is not None)


def function_from(source):
    """The function that the text defines last, with its source where compilers look for it."""
    name, scope = f"<generated {hash(source)}>", {"__name__": __name__}
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), scope)
    return scope.popitem()[1]


def with_plain_range(function):
    """The kernel without its hints for Numba."""
    names = {name: range if value is prange else value for name, value in function.__globals__.items()}
    return types.FunctionType(function.__code__, names, function.__name__)


def for_numba(function, parallel=False, cache=False):
    """The function under `numba.njit`, with the helpers that it calls under it too."""
    import numba

    names = dict(function.__globals__)
    for name in function.__code__.co_names:
        helper = names.get(name)
        if isinstance(helper, types.FunctionType) and helper.__module__ == function.__module__:
            names[name] = for_numba(helper)
    twin = types.FunctionType(function.__code__, names, function.__name__, function.__defaults__)
    if parallel:
        twin.__qualname__ += "_parallel"  # Numba's disk cache tells versions apart by name, not by options.
    return numba.njit(twin, parallel=parallel, cache=cache)


_FIRST_CALL = """
import importlib, sys
from benchmarks.timing import for_numba, run_once, with_plain_range
compiler, module, name = sys.argv[1:]
kernel = importlib.import_module(module).KERNELS[name]
# Numba compiles the same code at any size, and a short run leaves less noise in the difference.
function, arguments = with_plain_range(kernel.function), kernel.arguments(quick=compiler == "numba")
if compiler == "numba":
    compiled = for_numba(function)
else:
    import looptree
    compiled = looptree.jit(function, threads=1, cache=False)
print(run_once(compiled, arguments)[0] - run_once(compiled, arguments)[0])
"""


def first_call(compiler, module, name):
    """In a fresh process with no disk cache: the first call's seconds, less the kernel's own run."""
    # pip compiled Numba's bytecode when it installed it; an editable looptree may have none.
    compileall.compile_dir(Path(looptree.__file__).parent, quiet=1)
    command = [sys.executable, "-c", _FIRST_CALL, compiler, module, name]
    return float(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
