"""AArch64 code, run under qemu: C programs, and the whole of looptree in a Python for Arm."""

import os
from collections import Counter
from pathlib import Path

import pytest
from support import tool

from tests.c_support import on_arm, run
from tests.fuzzing.differential import CHECKS

PROGRAM = """
import math
import numpy as np
import looptree

def product(A, B):
    C = np.zeros((len(A), B.shape[1]))
    for i in range(len(A)):
        for j in range(B.shape[1]):
            for k in range(len(B)):
                C[i, j] += A[i, k] * B[k, j]
    return C

def irregular(x, index):
    out, seen = np.empty(len(x)), {}
    for i in range(len(x)):
        out[i] = math.exp(x[index[i]]) + math.sin(x[i]) if x[i] > 0 else math.log(1 - x[i])
    for i in range(len(x)):
        seen[index[i] % 7] = out[i]
    return np.append(out, seen[3])

random = np.random.default_rng(0)
x, index = random.normal(size=50_000), random.permutation(50_000)
for function, arguments in ((product, random.random((2, 45, 45))), (irregular, (x, index))):
    compiled = looptree.jit(function, threads=2, cache=False)
    assert compiled(*arguments).tobytes() == function(*arguments).tobytes()
index[-1] = len(x)
try:
    compiled(x + 9, index)
except IndexError:
    print(looptree.target.host().triple)
"""


def test_the_jit_gives_cpythons_bits(tmp_path):
    (program := tmp_path / "program.py").write_text(PROGRAM)
    python = tool(os.environ.get("ARM_PYTHON", "a-python-for-aarch64"))
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1] / "src"), "OPENBLAS_NUM_THREADS": "1"}
    done = run(*on_arm(), python, program, env=environment)
    assert done.stdout.startswith("aarch64"), done.stderr


@pytest.mark.parametrize("seed", range(4))
def test_c_programs_give_clangs_results(seed):
    tally = Counter()
    CHECKS["c-on-arm"](seed, tally)
    assert tally["fast runs"]
