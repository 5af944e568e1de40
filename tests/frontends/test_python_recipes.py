"""The library functions that are themselves written in the Python that compiles."""

import math

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree

TIED = np.array([2.0, np.nan, -1.0, 2.0, np.inf, 0.5, np.nan, -1.0] * 5)
EDGES = np.array([-1.0, 0.5, 0.5, 2.0])


def sorts(a):
    a[::2].sort()
    return np.sort(a), a.argsort(kind="stable"), np.unique(a, return_counts=True)


def searches(a):
    found = np.searchsorted(EDGES, a, side="right"), np.digitize(a, EDGES[::-1]), EDGES.searchsorted(0.5)
    return found, np.interp(a, EDGES[1::2], EDGES[::3], left=7), np.histogram(a, EDGES)


def middles(a):
    return np.median(a), np.percentile(a, [0, 35, 100]), np.ptp(a), np.nanmax(a), np.nan_to_num(a)


def selects(a):
    return (
        np.roll(a, -3),
        np.append(a, 1),
        a.repeat(2),
        np.tile(a, (2, 2)),
        np.argwhere(a > 0),
        np.pad(a, (1, 9), "reflect"),
    )


@pytest.mark.parametrize("function", [sorts, searches, middles, selects])
def test_vectors(function):
    assert_matches_python(function, *(lambda a=a: (a.copy(),) for a in (TIED, TIED[:1], random(37) * 4 - 2, random(6))))


def counts(A):
    totals = np.zeros(7, np.int8)
    np.add.at(totals, A % 7, 1)
    np.fill_diagonal(A, 3)
    return totals, np.bincount(abs(A[0])), np.maximum.accumulate(A, 1), np.subtract.outer(A[0], A[1]), np.add.reduce(A)


def along_axes(A):
    rolled = np.roll(A, (1, -5), axis=(0, 1))
    return np.sort(A, axis=0), rolled, np.take(A, [1, 0], 1), np.pad(A, 1), np.gradient(A), np.cross(A[:, :3], A[0, :3])


def sliding(A):
    x, y = A[0], A[1, :2]
    return (
        np.convolve(y, x, "same"),
        np.correlate(y, x, "same"),
        np.correlate(x, y),
        np.meshgrid(x, y),
        np.polyval(y, x),
    )


@pytest.mark.parametrize("function", [counts, along_axes, sliding])
def test_integer_matrices(function):
    assert_matches_python(function, lambda: (random(4, 5, dtype=np.int64),))


def averages(A):
    missing = np.where(A > 0.8, np.nan, A)
    return np.nanstd(missing, axis=0), np.average(A, 1, A[0]), np.corrcoef(A), np.trapezoid(A, A[0])


def test_averages_agree_but_for_the_order_of_sums():
    for ours, numpys in zip(looptree.jit(averages)(random(5, 9)), averages(random(5, 9)), strict=True):
        np.testing.assert_allclose(ours, numpys, rtol=1e-12, atol=1e-14, strict=True)


@pytest.mark.parametrize("function", [lambda x: math.gamma(x), lambda x: math.lgamma(x), lambda x: math.modf(x)])
def test_special_functions(function):
    special = [0.0, -0.0, 1.0, 2.0, 23.0, 24.0, -3.0, 1e-30, -1e-310, 171.5, 172.5, -180.5, -300.5, 1e306, math.inf]
    values = [*special, -math.inf, math.nan, *(random(200) * 320 - 160).tolist(), *(random(50) * 10 - 5).tolist()]
    assert_matches_python(function, *(lambda x=x: (x,) for x in values))


def number_theory(n, k):
    modulus = 2**62 + 1
    exact = math.comb(n, k), math.factorial(k % 21), math.isqrt(modulus - n), math.lcm(n, -k), n.bit_length()
    return (
        exact,
        pow(-n, k, modulus),
        pow(n, 3, -7),
        pow(2, -k, 2 * n + 1),
        n.bit_count(),
        math.isclose(n, k, rel_tol=0.5),
    )


def test_number_theory():
    assert_matches_python(number_theory, *(lambda x=x: x for x in [(66, 33), (0, 0), (5, 9), (2, 1), (-1, 1)]))


def sorts_a_number(a):
    return sorted(a[0])


def test_an_error_in_a_recipe_names_the_users_line():
    with pytest.raises(looptree.CompileError, match=r"(?s)test_python_recipes.py.*return sorted"):
        looptree.jit(sorts_a_number)(random(3))


def looked_up(table, keys):
    return np.searchsorted(table, keys), np.searchsorted(table, keys, "right"), np.interp(keys, table, table * table)


def test_keys_in_order_and_short_tables_are_found_like_any_others():
    rng, compiled = np.random.default_rng(0), looptree.jit(looked_up)
    for case in range(300):
        table, keys = (
            np.sort(rng.integers(0, 40, rng.integers(1, 60))) * 1.0,
            rng.integers(-4, 86, rng.integers(700)) / 2,
        )
        keys[rng.random(len(keys)) < 0.01 * (case % 3 == 0)] = np.nan
        keys = np.sort(keys) if case % 2 else keys
        np.testing.assert_equal(compiled(table, keys), looked_up(table, keys))
