"""A reshape that NumPy may or may not copy is never read stale."""

import pytest
from support import assert_matches_python, random

import looptree


def read_after_write(A):
    flat = A[:, ::2].reshape(-1)
    total = 0.0
    for i in range(len(A)):
        total += flat[0]
        A[0, 0] += 1
    return total


def read_before_write(A):
    for i in range(len(A)):
        flat = A[:, ::2].reshape(-1)
        A[0, 0] += flat[1]


def test_a_write_to_the_original_is_refused_while_the_copy_is_needed():
    with pytest.raises(looptree.CompileError, match="`flat` may or may not show this write"):
        looptree.jit(read_after_write)(random(4, 6))


def test_a_copy_that_is_done_with_allows_the_write():
    assert_matches_python(read_before_write, lambda: (random(4, 6),))
