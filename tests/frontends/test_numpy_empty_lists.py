"""NumPy makes a vector of float64 of an empty list, whatever it would have held."""

import numpy as np
import pytest
from support import assert_matches_python

import looptree

LIMITS = [lambda: (np.arange(3), 0), lambda: (np.arange(3), 9)]


def gathered(x, limit):
    places, pairs, total = [], [], 0
    for i in range(len(x)):
        if x[i] > limit:
            places.append(i)
            pairs.append((i, 1))
    found, groups = np.array(places), []
    for _ in range(2):
        x[0] = len(found) + np.array(pairs).shape[0] + found.size
        total += sum(place for place in np.array(places))
        groups.append(np.sort(places))
    shaped = np.array(pairs, np.int8), np.array(pairs, int).reshape(-1, 2), found.astype(int), np.delete(x, places)
    return found, np.array(pairs), np.array([(k, k) for k in range(len(places))]), groups, shaped, int(total)


def computed(x, limit):
    found = np.array([i for i in range(len(x)) if x[i] > limit])
    return found * 2, np.concatenate((x, found))


def written(x, limit):
    x[0] = 0
    return np.array([i for i in range(len(x)) if x[i] > limit]) * 2


@pytest.mark.parametrize("function", [gathered, computed])
def test_the_array_is_numpys(function):
    assert_matches_python(function, *LIMITS, *LIMITS)


def test_a_call_that_cannot_start_again_is_refused():
    compiled = looptree.jit(written)
    assert compiled(np.arange(3), 0).tolist() == [2, 4]
    with pytest.raises(looptree.CompileError, match="a `dtype`"):
        compiled(np.arange(3), 9)


def sums(n):
    return [np.sum(list(range(count))) for count in range(n)], np.array([k for k in range(n - 3)]).prod()  # noqa: C416


def test_the_sum_of_an_empty_list_is_a_float():
    assert repr(looptree.jit(sums)(3)) == repr(sums(3))
