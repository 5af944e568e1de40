"""Where paths meet, no value changes."""

import math

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree

STAMPS = np.array([1700000000000000100, 1700000000000000001, 1700000000000000050])


def earliest(t):
    best, at = math.inf, -1
    for i in range(len(t)):
        if t[i] < best:
            best, at = t[i], i
    return at, best


def by_min(t):
    best = math.inf
    for x in t:
        best = min(best, x)
    return best, best - t[-1], int(best) % 1000, max(0.5, t[0])


def in_a_tuple(t):
    best = (1e300, -1)
    for i, x in enumerate(t):
        if (x, i) < best:
            best = x, i
    return best


def from_a_table(t):
    return [(0.5, t[0], 2**60 + 1)[k] == t[0] for k in range(len(t))], (0.5, int(t[1]))[len(t) % 2]


def large_sentinel(t):
    best = 10**20
    for x in t:
        if x < best:
            best = x
    return best


@pytest.mark.parametrize("function", [earliest, by_min, in_a_tuple, from_a_table, large_sentinel])
def test_a_large_int_that_meets_a_float(function):
    assert_matches_python(function, lambda: (STAMPS,), lambda: (STAMPS[::-1].copy(),))


def threshold(a):
    least = 0.1
    for x in a:
        if x < least:
            least = x
    return least, float(least) * 3, min(a[0], 0.3)


def test_a_python_float_that_meets_a_float32():
    assert_matches_python(threshold, *(lambda x=x: (np.float32([x, 2]),) for x in (0.01, 0.5)))


def previous(a, first):
    last, changes = first, 0
    for x in a:
        changes += int(x != last)
        last = x
    return last, changes, last + 100


@pytest.mark.filterwarnings("ignore:.*accumulates")
@pytest.mark.parametrize("dtype", [np.uint8, np.uint64])
def test_a_python_int_that_meets_a_type_too_small_for_it(dtype):
    cases = [([], -1), ([255, 200], -1), ([], -(2**40)), ([0], -256)]
    assert_matches_python(previous, *(lambda c=c: (np.array(c[0], dtype), c[1]) for c in cases))


def of_both_signs(a, b, first):
    x = a[0] if first else b[0]
    return x, x == b[0]


def test_int64_that_meets_uint64():
    assert_matches_python(of_both_signs, *(lambda c=c: (STAMPS, np.uint64([2**64 - 3]), c) for c in (True, False)))


def roots(parent):
    total = 0
    for i in range(len(parent)):
        j = i
        while parent[j] != j:
            j = parent[j]
        total += int(j)
    return total


def starts_at_zero(a):
    peak = 0
    for x in a:
        if x > peak:
            peak = x
    return peak


@pytest.mark.parametrize(("function", "array"), [(roots, np.zeros(9, np.int32)), (starts_at_zero, random(9))])
def test_ordinary_meetings_carry_no_type(function, array):
    text = looptree.jit(function).explain(array).ir("input")
    carried = [line.rpartition("->")[2] for line in text.splitlines() if "scf.for" in line or "scf.while" in line]
    assert carried and not any("," in types for types in carried)


def labels(n):
    state = "idle"
    for i in range(n):
        if state == "idle":
            state = "odd" if i % 2 else "even"
        elif state in ("odd", "even"):
            state = "idle"
    return state == "idle", state != "even"


def test_strings_that_meet():
    assert_matches_python(labels, *(lambda n=n: (n,) for n in range(4)))


TABLE, PAIRS = [k * k % 1009 for k in range(4096)], tuple((k, k / 3) for k in range(100))


def looks_up(codes):
    total = 0
    for code in codes:
        total += TABLE[code] + PAIRS[code % 100][0]
    return total, PAIRS[total % 7][1]


def test_a_large_table_of_constants_is_data():
    assert_matches_python(looks_up, lambda: (np.arange(-9, 4096, 7),), lambda: (np.array([4096]),))
    assert "scf.if" not in looptree.jit(looks_up).explain(np.arange(9)).ir("input")
