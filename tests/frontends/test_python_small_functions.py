"""Library functions that have a short way for their usual arguments, or that Python computes."""

import math

import numpy as np
from support import assert_matches_python, random

import looptree


def test_fsum_and_dist():
    def function(a, b):
        sums = math.fsum(a), math.fsum(x * x for x in b), math.fsum([1, 1e100, len(a), -1e100]), math.fsum(())
        return sums, math.dist(a, b), math.dist((1, 2.5), (len(a), 0))

    cases = [([1e16, 1, -1e16], [0.1, 0.2, 0.3]), ([], []), ([1], [1, 2]), ([1e308] * 2, [0, 0])]
    cases += [([np.inf, -np.inf], [0, 0]), ([np.inf, np.nan], [0, 0])]
    assert_matches_python(function, *(lambda case=case: [np.array(x, float) for x in case] for case in cases))


def test_reduceat():
    def function(a, at):
        return np.add.reduceat(a[0], at), np.maximum.reduceat(a, at, axis=1), np.add.reduceat(a > 0.5, [0, 1])

    starts = [0, 20, 5, 39], [40], []
    assert_matches_python(function, *(lambda at=at: (random(3, 40), np.array(at, int)) for at in starts))


def test_repeat_and_argpartition():
    def function(a, k):
        return np.argpartition(a[0], k - 1), a[:, 1].argpartition(-1), np.repeat(a.T, k), np.repeat(k, 2)

    assert_matches_python(function, *(lambda k=k: (random(3, 9), k) for k in (-1, 0, 3, 10)))


def test_the_spectral_norm():
    def function(a):
        return np.linalg.norm(a, 2), np.linalg.norm(a.T * 2, ord=2)

    assert_matches_python(function, lambda: (random(3, 4),), lambda: (np.array([[np.inf, 1], [2, 3]]),))


def test_hints_of_numba_change_nothing():
    def function(items, n):
        total = 0.0
        for item in looptree.literal_unroll(items):
            total += np.sum(item) * looptree.literally(n)
        return total

    assert_matches_python(function, lambda: ((1, 2.5, np.ones(3)), 2))


def test_signatures():
    def function(a, b, pair):
        return a[0] + b[0] + pair[0]

    compiled, a, vector = looptree.jit(function, cache=False), np.ones(2), looptree.float64[:]
    assert compiled.signatures == []
    compiled(a, a, (1, 2))
    assert compiled.signatures == [(vector, vector, looptree.types.UniTuple(looptree.int64, 2))]
    assert looptree.jit("float64(float64[:])")(lambda x: x[0]).signatures == [(vector,)]
