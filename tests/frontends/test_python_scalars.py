"""Numbers and control flow behave as in CPython with NumPy 2."""

import itertools
import math

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree

INTS = [0, 1, -1, 7, -7, 3]
FLOATS = [0.0, -0.0, 2.5, -7.25, 1e18, math.inf, math.nan]
SCALE = 2.0


def arithmetic(a, b):
    return a + b, a - b, a * b, -a, abs(b), a < b, a == b


def division(a, b):
    return a / b, a // b, a % b


def extremes(a, b):
    return min(a, b), max(a, b)


def rounding(a, b):
    return int(a), round(b), math.floor(a), math.sqrt(b), math.exp(a), math.log(b)


def pairs(first, second):
    return [lambda pair=pair: pair for pair in itertools.product(first, second)]


@pytest.mark.parametrize("function", [arithmetic, division, rounding])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (INTS, INTS),
        (FLOATS, INTS),
        (FLOATS[:4], FLOATS),
        (np.int32([*INTS, -(2**31)]), INTS),
        (np.float32(FLOATS[:4]), FLOATS[:4]),
        (np.int64(INTS), np.float32(FLOATS[:4])),
    ],
)
def test_operators(function, first, second):
    assert_matches_python(function, *pairs(first, second))


def test_min_and_max_keep_python_order():
    assert_matches_python(extremes, *pairs(FLOATS, FLOATS), *pairs(INTS, INTS))


def test_python_ints_do_not_wrap():
    with pytest.raises(OverflowError):
        looptree.jit(arithmetic)(2**62, 2**62)


def ranges(A, start, stop, step):
    total = 0.0
    for i in range(start, stop, step):
        total += A[i]
    for j in range(stop, start, -2):
        total += A[j] * j
    return np.zeros(2), i, float(total)


def test_ranges_and_loop_variables():
    cases = [(0, 9, 1), (8, -9, -3), (3, 3, 1), (0, 5, 0), (-9, 4, 5), (0, 30, 7)]
    assert_matches_python(ranges, *(lambda case=case: (random(10), *case) for case in cases))


def scaled(A):
    B = np.empty(A.shape, dtype=np.float32)
    for i in range(len(A)):
        B[i] = SCALE * A[i - 1] if A[i] > 0.5 and i != 3 else 0
    return B


def test_rebinding_a_global_is_noticed(monkeypatch):
    compiled = looptree.jit(scaled)
    for scale in (2.0, 3.0):
        monkeypatch.setitem(globals(), "SCALE", scale)
        assert np.array_equal(compiled(random(37)), scaled(random(37)))


def test_failed_allocation_raises():
    def huge(n):
        return np.empty((n, n))

    with pytest.raises(MemoryError):
        looptree.jit(huge)(2**35)


def test_unsupported_code_shows_its_line():
    def opens(A):
        A[0] = open("file")

    with pytest.raises(looptree.CompileError) as caught:
        looptree.jit(opens)(random(3))
    assert "A[0] = open(" in str(caught.value) and "help:" in str(caught.value)
