"""What only the run can tell: whether NumPy copies an array, and whether a power is an int."""

import itertools

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree


def reshaped(A, shape):
    B = A.reshape(shape)
    B += 1
    A *= 2
    return B.copy()


def raveled(A):
    flat, rows, columns = A[:, 1:].ravel(), np.ascontiguousarray(A[::2]), np.asfortranarray(A[:, ::2])
    A += 1
    flat *= 3
    return flat.copy(), rows.copy(), columns.copy()


def stale_through_another_argument(A, B):
    pair = A[:, ::2].reshape(-1), 0
    B[0, 0] += 1
    return pair[0][0]


CUTS = [np.s_[:], np.s_[::2], np.s_[:, ::2], np.s_[:, :, ::2], np.s_[::-1], np.s_[:1, :2], np.s_[..., :1], np.s_[:0]]


@pytest.mark.parametrize("dtype", [np.float64, np.complex64])
def test_reshape_copies_exactly_when_numpy_does(dtype):
    def arguments(cut, axes, rows):
        view = random(4, 6, 2, dtype=dtype)[cut].transpose(axes)
        return view, (rows, -1) if view.size else (rows, 0)

    cases = itertools.product(CUTS, [(0, 1, 2), (1, 0, 2)], [1, 2, 4, 6, 12])
    assert_matches_python(reshaped, *(lambda case=case: arguments(*case) for case in cases))


def test_ravel_and_ascontiguousarray_copy_exactly_when_numpy_does():
    shapes = itertools.product([0, 1, 2, 5], [1, 2, 3])
    cases = itertools.product(shapes, "CF")
    assert_matches_python(raveled, *(lambda case=case: (np.array(random(*case[0]), order=case[1]),) for case in cases))


@pytest.mark.parametrize("columns", [5, 6])
def test_a_reshaped_view_sees_a_write_through_another_argument(columns):
    assert_matches_python(stale_through_another_argument, lambda: (A := random(4, columns), A[:2]))


def power(x, k):
    return x**k


def series(A, x):
    total, scale = 0.0, 1
    for i in range(len(A)):
        total += A[i] * (-1) ** (i - 2) / scale
        scale = x ** (2 - i)
        A[i] = scale
    return float(total), scale, x ** (len(A) - 4) < 0.5


@pytest.mark.parametrize("function", [power, series])
def test_an_int_to_a_negative_int_is_a_float(function):
    cases = itertools.product([-2, 0, 2], [-3, 0, 3, 6])
    makers = [lambda x=x, k=k: (x, k) if function is power else (random(abs(k)), x) for x, k in cases]
    assert_matches_python(function, *makers)


def inspected(k):
    last = False
    for i in range(k, 3):
        last = 2**i
    return last + 0.0, isinstance(2**k, float), 1 if 2**k else 0


def test_a_power_is_tested_as_what_it_turns_out_to_be():
    assert_matches_python(inspected, *(lambda k=k: (k,) for k in (-1, 2, 5)))


def test_dividing_by_a_huge_int_never_rounds_twice():
    with pytest.raises(OverflowError):
        looptree.jit(tiny_share)(2**60 + 1)


def tiny_share(x):
    return x / 10**20


def test_such_a_float_is_never_taken_for_an_int():
    with pytest.raises(ValueError, match="convert the base with float"):
        looptree.jit(plus_one)(2, -1)


def plus_one(x, k):
    return x**k + 1
