"""Time and memory of compiling, at a usual size and at ten times that: `python -m benchmarks.load`.

Each case runs in its own process, after a small one of its kind has loaded the compiler.
"""

import resource
import subprocess
import sys
import time

import numpy as np

import looptree
from benchmarks.timing import function_from, identical, run_once
from looptree import pipeline, syntax


def _compiled(source, *arguments):
    function = function_from(source)
    ours = run_once(looptree.jit(function, cache=False), arguments)[1]
    assert identical(ours, run_once(function, arguments)[1])


def loop_body(ops):
    steps = "".join(f"            t = t * 0.{n % 8 + 1} + B[i, j + {n % 5}]\n" for n in range(ops // 3))
    loops = "    for i in range(len(A)):\n        for j in range(len(A) - 5):\n            t = A[i, j]\n"
    _compiled(f"def kernel(A, B):\n{loops}{steps}            A[i, j] = t\n", np.ones((9, 9)), np.ones((9, 9)))


def nests(count):
    nest = "    for i in range(len(A)):\n        for j in range(len(A)):\n            {}[i, j] += {}[j, i] * 0.{}\n"
    body = "".join(nest.format(*"AB"[:: 1 if n % 2 else -1], n + 1) for n in range(count))
    _compiled(f"def kernel(A, B):\n{body}", np.ones((9, 9)), np.ones((9, 9)))


def module(ops):
    chain = "".join(f"%v{n + 1} = arith.{('addi', 'muli', 'xori')[n % 3]} %v{n}, %x : i32\n" for n in range(98))
    text = "".join(
        f"func.func @f{n}(%v0: i32, %x: i32) -> i32 {{\n{chain}return %v98 : i32 }}\n" for n in range(ops // 100)
    )
    parsed = syntax.parse(text)
    pipeline.parse("canonicalize,cse,default").run(parsed)
    assert syntax.to_text(parsed).count("llvm.return") == ops // 100


CASES = {"loop_body": 500, "nests": 20, "module": 20_000}


def measure(name, size):
    def peak():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024

    globals()[name](CASES[name] // 10)
    before, start = peak(), time.process_time()
    globals()[name](size)
    print(time.process_time() - start, peak() - before)


def main():
    for name, size in CASES.items():
        for count in (size, 10 * size):
            command = [sys.executable, "-m", "benchmarks.load", name, str(count)]
            seconds, megabytes = map(float, subprocess.check_output(command).split())
            print(f"{name:10}{count:8,}{seconds:8.2f} s{megabytes:7.0f} MB", flush=True)


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else main()
