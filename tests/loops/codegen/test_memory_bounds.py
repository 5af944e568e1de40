"""The temporaries that a plan adds are bounded, and where they cannot be had the original loops run."""

import subprocess
import sys

import pytest

START = """
import resource
import numpy as np
import looptree

def allow(megabytes):
    with open("/proc/self/statm") as status:
        used = int(status.read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), resource.RLIM_INFINITY))

def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10

def count(n, m):
    c = 0
    for i in range(n):
        for j in range(m):
            c += (i * j) & 1
    return c

def scale(A, B):
    for i in range(A.shape[0]):
        for j in range(A.shape[1]):
            A[i, j] = B[j, i] * 2
"""
CASES = {
    "subtotals": """
f = looptree.jit(count, threads=2, cache=False, schedule={})
f(1000, 1000), f(10**6, 2), f(10**6, 2)
before = peak()
assert f(3 * 10**7, 2) == 15 * 10**6 and peak() - before < 20
""",
    "no memory": """
f = looptree.jit(scale, threads=1, cache=False, schedule="pack B i")
A, B = np.ones((2, 2500, 2500))
f(A, B)
allow(16)
f(B, A)
assert B.min() == B.max() == 4
""",
}
PROGRAMS = [*(CASES["subtotals"].format(x) for x in (None, '"distribute i"')), CASES["no memory"]]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("program", PROGRAMS, ids=["searched", "distributed", "no memory"])
def test_a_later_call_needs_no_more_memory_than_the_program_does(program, tmp_path):
    (path := tmp_path / "program.py").write_text(START + program)
    done = subprocess.run([sys.executable, path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
