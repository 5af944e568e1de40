"""Conversion time against size, and what an early `licm,unswitch` costs the optimized code.

python -m benchmarks.conversion
"""

import ctypes
import gc
import time

import numpy as np

from benchmarks.timing import identical, race
from looptree import pipeline
from looptree.backend.llvm_text import to_llvm_ir
from looptree.backend.loader import Library
from looptree.backend.machine_code import object_code
from looptree.ir import verify
from looptree.syntax import parse
from looptree.target import host

SIZES = (10_000, 30_000, 100_000)
COMPLEX = "complex<f64>"
GRID = "memref<?x?xf64>"


def memref_program(ops):
    """A chain of blocks that pass a memref on. Every cast cancels."""
    blocks = "".join(
        f"""cf.br ^b{n}(%m{n} : {GRID})
        ^b{n}(%m{n + 1}: {GRID}):
        %x{n} = memref.load %m{n + 1}[%i, %j] : {GRID}
        %y{n} = arith.mulf %x{n}, %x{n} : f64
        memref.store %y{n}, %m{n + 1}[%j, %i] : {GRID}
        """
        for n in range(ops // 4)
    )
    return f"func.func @f(%m0: {GRID}, %i: index, %j: index) {{\n{blocks}return\n}}"


def complex_program(ops):
    """A chain of diamonds whose stores stay, so casts survive and are merged by dominance."""
    store = f"%m[] : memref<{COMPLEX}>"
    blocks = "".join(
        f"""%z{n + 1} = complex.add %z{n}, %z0 : {COMPLEX}
        cf.cond_br %c, ^side{n}, ^join{n}
        ^side{n}:
        memref.store %z0, {store}
        cf.br ^join{n}
        ^join{n}:
        memref.store %z{n + 1}, {store}
        """
        for n in range(ops // 5)
    )
    return f"func.func @f(%z0: {COMPLEX}, %m: memref<{COMPLEX}>, %c: i1) {{\n{blocks}return\n}}"


def conversion_seconds(passes, text, rounds):
    best = float("inf")
    for _ in range(rounds):
        module = parse(text)
        gc.collect()
        start = time.process_time()
        pipeline.parse(passes).run(module)
        best = min(best, time.process_time() - start)
    verify(module)
    return best


def scaling():
    print(f"{'microseconds per op':<24}" + "".join(f"{size:>10,}" for size in SIZES) + "   largest / smallest")
    for passes, program in (("lower-to-llvm", memref_program), ("split-complex", complex_program)):
        each = [conversion_seconds(passes, program(size), 3 if size == SIZES[0] else 1) / size * 1e6 for size in SIZES]
        print(f"{passes:<24}" + "".join(f"{micros:>10.1f}" for micros in each) + f"{each[-1] / each[0]:>12.2f}")


def kernel(counters, body):
    loops = "".join(f"scf.for %{counter} = %c0 to %n step %c1 {{\n" for counter in counters)
    return f"""func.func @kernel(%A: {GRID}, %B: {GRID}, %C: {GRID}, %n: index, %flag: i1, %s: f64) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      {loops}{body}{"}" * len(counters)}
      return
    }}"""


_CHOICE = """
%square = arith.mulf %s, %s : f64
%t = scf.if %flag -> f64 {
  %scaled = arith.mulf %a, %square : f64
  scf.yield %scaled : f64
} else {
  scf.yield %a : f64
}"""
_PRODUCT = f"""%a = memref.load %A[%i, %k] : {GRID}{_CHOICE}
%b = memref.load %B[%k, %j] : {GRID}
%c = memref.load %C[%i, %j] : {GRID}
%p = arith.mulf %t, %b : f64
%sum = arith.addf %c, %p : f64
memref.store %sum, %C[%i, %j] : {GRID}
"""
_COLUMNS = f"""%a = memref.load %A[%i, %j] : {GRID}{_CHOICE}
%c = memref.load %C[%c0, %j] : {GRID}
%sum = arith.addf %c, %t : f64
memref.store %sum, %C[%c0, %j] : {GRID}
"""
KERNELS = {"scaled matmul": (kernel("ijk", _PRODUCT), 400), "column sums": (kernel("ji", _COLUMNS), 1000)}


def compiled(passes, text):
    module = parse(text)
    pipeline.parse(f"{passes},dce,lower-to-llvm").run(module)
    library = Library(object_code(to_llvm_ir(module), host()), ["kernel"])
    entry = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * 20, ctypes.c_double)(library.address("kernel"))

    def call(*arrays, keep_loaded=library):
        n = len(arrays[0])
        entry(*(field for array in arrays for field in (array.ctypes.data, 0, n, n, n, 1)), n, 1, 1.5)

    return call


def undoing():
    early, alone = "licm,unswitch,optimize-loops", "optimize-loops"
    print(f"\n{'milliseconds':<16}{'unoptimized':>12}{alone:>16}{early:>30}   ratio")
    for name, (text, n) in KERNELS.items():
        contenders = {passes: compiled(passes, text) for passes in ("dce", alone, early)}
        best, outputs = race(contenders, list(np.random.default_rng(0).random((3, n, n))), rounds=40, patience=1.0)
        assert all(identical(outputs["dce"], found) for found in outputs.values())
        times = "".join(f"{best[p] * 1e3:>{width}.2f}" for p, width in zip(contenders, (12, 16, 30), strict=True))
        print(f"{name:<16}{times}{best[early] / best[alone]:>8.2f}")


if __name__ == "__main__":
    scaling()
    undoing()
