"""Pruning removes checks, and changes no result and no error."""

import random

import numpy as np
import pytest

import looptree
from looptree.dialects import func, lt
from tests.passes.scalar.programs import EDGES, RandomProgram, assert_as_cpython, ops_left, random_calls

SEARCH = """
lo = 0
hi = len(a)
while lo < hi:
    s = lo + hi
    k = s // 2
    if a[k] < m:
        lo = k + 1
    else:
        hi = k
t += lo
"""
COMPACTION = """
k = 0
for i in range(len(a)):
    if a[i] > m:
        a[k] = a[i]
        k += 1
"""
SIFT = """
i = len(a) - 1
while i > 0:
    i = (i - 1) // 2
    t += a[i]
"""


def kernel(body):
    return "def kernel(a, b, m, n):\n    t = 0.0\n" + "".join(f"    {x}\n" for x in body.split("\n")) + "    return t\n"


@pytest.mark.parametrize(
    ("body", "checks", "subscripts"),
    [
        ("for i in range(1, len(a) - 1):\n    t += a[i - 1] + a[i] + a[i + 1]", 0, 0),
        ("for i in range(len(a)):\n    t += a[i + 1] + b[i] + b[i]", 2, 0),
        ("for i in range(len(a)):\n    t += a[i - 1]", 0, 1),
        ("for i in range(len(a)):\n    t += a[(i + 1) % len(a)] + a[min(i + 2, len(a) - 1)]", 0, 0),
        ("for i in range(len(a)):\n    if 0 <= m < len(b) and b[m] > 0:\n        t += b[m]", 0, 0),
        ("for i in range(len(a)):\n    for j in range(i):\n        t += a[i - j - 1]\n        if t > 3: break", 0, 0),
        ("if not 0 < m <= len(a):\n    raise ValueError\nfor i in range(m):\n    t += a[i]", 1, 0),
        ("k = m\nfor i in range(k):\n    if i > 3: break\n    k += 1\nif k < len(a):\n    t += a[k]", 2, 0),
        ("for i in range(m):\n    t += a[i] + a[i + 1] + a[i + 2] + b[0] + b[1]", 2, 0),
        ("t += a[0]\nif m < 0:\n    raise ValueError\nt += a[1]\nassert len(a) > 2\nt += a[2]", 4, 0),
        (SEARCH, 0, 0),
        (COMPACTION, 0, 0),
        (SIFT, 0, 0),
        ("for i in range(len(a) - 2):\n    for k in range(3):\n        t += a[i + k] * (1.0, 2.0, 3.0)[k]", 0, 0),
    ],
)
def test_only_checks_that_may_fail_are_left(body, checks, subscripts):
    calls = [(np.arange(5.0)[:size], np.arange(3.0), m, 0) for size in (5, 1, 0) for m in EDGES]
    left = ops_left(kernel(body), calls[0], lt.Require, lt.Subscript)
    assert (left.count(lt.Require), left.count(lt.Subscript)) == (checks, subscripts)
    assert "value" in assert_as_cpython(kernel(body), calls)


def test_what_holds_in_a_loop_is_not_assumed_of_one_that_never_ran():
    body = "k = m\nfor i in range(m):\n    k += 1\n    t += a[i]\nt += a[k]"
    assert_as_cpython(kernel(body), [(np.arange(5.0), np.arange(3.0), m, 0) for m in EDGES])


def test_an_index_is_read_again_after_a_store_to_an_array_that_may_be_the_same():
    @looptree.jit(cache=False)
    def chase(keys, other, x):
        total = 0.0
        while 0 <= keys[0] < len(x):
            other[0] = 99
            total += x[keys[0]]
        return total

    keys = np.zeros(1, np.int64)
    with pytest.raises(IndexError, match="99"):
        chase(keys, keys, np.ones(3))


def test_a_long_body_is_cut_into_functions():
    steps = "".join(f"\n    u = a[int(b[i]) - {k % 2}] + t\n    t = u - a[m]" for k in range(130))
    source = kernel(f"for i in range(len(b)):{steps}".replace("t = u", "b[0] = i\n    t = u") + "\nt += u")
    source = source.replace("t = 0.0", "t = u = 0.0")
    calls = [(np.arange(5.0), np.arange(float(size)), m, 0) for size in (3, 7) for m in (-1, 5)]
    assert len(ops_left(source, calls[0], func.Func)) > 2
    assert assert_as_cpython(source, calls) == {"value", IndexError}


def test_random_programs_give_the_results_and_errors_of_cpython():
    seen = set()
    for seed in range(40):
        rng = random.Random(seed)
        seen |= assert_as_cpython(RandomProgram(rng).source, random_calls(rng, 100))
    assert seen == {"value", IndexError, OverflowError, ValueError, ZeroDivisionError}
