"""What NumPy's functions raise and leave behind, as a handler sees it."""

import numpy as np
import pytest
from support import assert_matches_python

import looptree


def adds_nothing(a, index):
    try:
        np.add.at(a, index, 1.0)
    except IndexError:
        return -1
    return 0


def tells_errors_apart(a, degree):
    try:
        return float(np.polyfit(a, a[:degree], 1)[0])
    except TypeError:
        return -1.0
    except ValueError:
        return -2.0


def joined(A, count):
    return np.concatenate([A * n for n in range(count)])


def test_an_index_out_of_range_changes_no_cell():
    assert_matches_python(adds_nothing, lambda: (np.zeros(3), np.array([0, 1, 7])))


def test_a_type_error_is_one():
    assert_matches_python(tells_errors_apart, lambda: (np.arange(5.0), 3))


def test_a_list_is_joined_only_in_numpys_layout():
    assert_matches_python(joined, lambda: (np.ones((3, 4)), 2), lambda: (np.ones((1, 4), order="F"), 2))
    with pytest.raises(looptree.CompileError, match="ascontiguousarray"):
        looptree.jit(joined, cache=False)(np.ones((3, 4), order="F"), 2)
