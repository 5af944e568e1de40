"""Run time, first call and warm start of whole programs, beside Numba's: python -m benchmarks.programs [NAME...]

All times are processor times on one thread. A start runs from before the compiler's import to the end of a small call.
"""

import compileall
import importlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import looptree
from benchmarks.timing import for_numba, identical

NAMES = ("molecules", "sampler", "routes", "groups")
_COMPILERS = ("looptree", "numba")
_DECORATORS = {"looptree": "looptree.jit(threads=1)", "numba": "numba.njit(cache=True)"}
_START = """
import time, types
from benchmarks.programs import {name} as program
arguments, start = program.arguments(True), time.process_time()
import {compiler}
for name, value in list(vars(program).items()):
    if isinstance(value, types.FunctionType) and name != "arguments":
        setattr(program, name, {decorator}(value))
program.run(*arguments)
print(time.process_time() - start)
"""


def starts(compiler, name):
    """With an empty cache, and then the best of three with a full one."""
    script = _START.format(name=name, compiler=compiler, decorator=_DECORATORS[compiler])
    with tempfile.TemporaryDirectory() as folder:
        settings = {**os.environ, "LOOPTREE_CACHE_DIR": folder, "NUMBA_CACHE_DIR": folder, "OPENBLAS_NUM_THREADS": "1"}
        first, *warm = (float(subprocess.check_output([sys.executable, "-c", script], env=settings)) for _ in range(4))
    return first, min(warm)


def run_times(program, rounds=5):
    """The best of each. Ours must give CPython's bits on a small input, and Numba's on the large one."""
    contenders = looptree.jit(program.run, threads=1, cache=False), for_numba(program.run)
    best, results = [float("inf")] * 2, [None] * 2
    for _ in range(rounds):
        for n, contender in enumerate(contenders):
            arguments, start = program.arguments(False), time.process_time()
            results[n] = contender(*arguments)
            best[n] = min(best[n], time.process_time() - start)
    small = [function(*program.arguments(True)) for function in (contenders[0], program.run)]
    assert identical([results[0], small[0]], [results[1], small[1]]), program.__name__
    return best


def main():
    # pip compiled Numba's bytecode when it installed it; an editable looptree may have none.
    compileall.compile_dir(Path(looptree.__file__).parent, quiet=1)
    print(f"{'looptree, Numba':16}{'run':>22}{'first call':>22}{'warm start':>22}")
    for name in sys.argv[1:] or NAMES:
        runs = run_times(importlib.import_module(f"benchmarks.programs.{name}"))
        pairs = runs, *zip(*(starts(compiler, name) for compiler in _COMPILERS), strict=True)
        print(
            f"{name:16}" + "".join(f"{ours:8.3f}{theirs:7.3f} {theirs / ours:5.2f}x" for ours, theirs in pairs),
            flush=True,
        )


if __name__ == "__main__":
    main()
