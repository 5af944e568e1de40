"""Whether a machine that divides only scalars gains from computing the rest in a vector loop of its own.

Both plans are made for such a target, and timed on this machine.
"""

from __future__ import annotations

import timeit
from dataclasses import replace
from functools import partial

import numpy as np

from looptree import mlir, target

PROGRAM = """
func.func @damp(%A: memref<?xf64>, %B: memref<?xf64>, %n: index) {
  %one = arith.constant 1.0 : f64
  affine.for %i = 0 to %n {
    %a = affine.load %A[%i] : memref<?xf64>
    %square = arith.mulf %a, %a : f64
    %sum = arith.addf %one, %square : f64
    %v = arith.divf %one, %sum : f64
    %b = affine.load %B[%i] : memref<?xf64>
    %rest = arith.subf %one, %b : f64
    %new = arith.mulf %rest, %v : f64
    affine.store %new, %B[%i] : memref<?xf64>
  }
  return
}"""
SIZE, CALLS = 20_000, 4


def main() -> None:
    honest = replace(target.host(), has_vector_divide=False, divide_cycles=5, add_latency=3)
    machines = {"this machine's ports": honest, "slow ports": replace(honest, multiply_ports=0.25, add_ports=0.25)}
    results = []
    for name, machine in machines.items():
        function = mlir.compile(PROGRAM, target=machine, threads=1)
        arrays = np.linspace(0, 1, SIZE), np.zeros(SIZE)
        runs = timeit.repeat(partial(function, *arrays, SIZE), number=CALLS, repeat=500)
        results.append(arrays[1])
        plan = "distributed" if "memref.alloc" in function.ir("nest") else "one loop"
        print(f"planned for {name}: {plan}, {min(runs) / CALLS / SIZE * 1e9:.2f} ns for each element")
    assert np.array_equal(*results)


if __name__ == "__main__":
    main()
