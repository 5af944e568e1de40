"""What only the run can tell: whether NumPy copies an array, and whether a power is an int."""

import itertools
import math

import numpy as np
import pytest
from support import assert_matches_python, outcome, random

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


def loaded(A):
    """The types of these powers follow from no argument."""
    return int(A[0]), int(A[1]), float(A[2]), float(A[3])


def int_arithmetic(A):
    n, k, x, _ = loaded(A)
    p = n**k
    return p + 1, 3 - p * n, -p, abs(p), p * 2**k, p // 3, p % 2, p / 2, p * x, p + np.int32(1), int(p), p == 1


def int_hazards(A):
    n, k, *_ = loaded(A)
    return 5 // (2**k - 1), (n**k + 2**40) * 2**20, (2**k) ** (n**k), 10**-k


def int_functions(A):
    n, k, *_ = loaded(A)
    p = n**k
    return round(p), math.floor(p), np.abs(p), float(p), np.float32(p), max(p, 2**k) + 0.0, p.real, not p


def carried_total(A):
    total, k = 0, int(A[1])
    for i in range(4):
        total += 2 ** (k + i) * i
    return total


def stored_power(A):
    n, k, x, y = loaded(A)
    B = np.full(3, 7)
    B[0] = 3 * 2**k
    A[0] = 2**k * A[2] + n
    A[1] = A[3] * x**y
    A[2:] *= 2**k
    return B


def used_as_int(A):
    n, k, *_ = loaded(A)
    return int(A[2**k % 4]) if n else len(range(2**k))


def root_arithmetic(A):
    n, _, x, y = loaded(A)
    r = x**y
    return r, n**0.5, r + 1, 2 * r - x ** (1 / 3), -r, 1 / r, r == x, r * A[3], r.real, r.imag, isinstance(r, complex)


def used_as_real(A):
    n, _, x, y = loaded(A)
    if n:
        return math.sqrt(x**y) + (x**y > 1)
    A[0] = x**y
    return 0.0


@pytest.mark.filterwarnings("ignore::numpy.exceptions.ComplexWarning")
@pytest.mark.parametrize(
    "function",
    [
        int_arithmetic,
        int_hazards,
        int_functions,
        carried_total,
        stored_power,
        used_as_int,
        root_arithmetic,
        used_as_real,
    ],
)
def test_a_power_has_the_type_that_python_gives_it(function):
    cases = zip(itertools.product([-2, 0, 3], [-2, -1, 0, 1, 2]), itertools.cycle(FLOATS), strict=False)
    assert_same(function, *(lambda case=case: (np.array([*case[0], *case[1]], float),) for case in cases))


FLOATS = [(-8, 0.5), (2, 0.5), (-2, 3), (0, -0.5), (-3, -1.25), (-np.inf, 0.5), (4, -1.5)]


def assert_same(function, *argument_makers):
    def result(function, arguments):
        try:
            return outcome(function, arguments)
        except TypeError:
            return TypeError

    compiled = looptree.jit(function, cache=False)
    for make in argument_makers:
        assert result(compiled, make) == result(function, make), make()


def from_arguments(A, x, k):
    A += 1
    return A * x**0.5, np.arange(3) * 2**k, 2**k + 1


def in_branches(A, x, k):
    size = 2**k
    for i in range(len(A)):
        A[i] += abs(x**1.5)
    return len(range(size)) if k >= 0 else 0


@pytest.mark.parametrize("function", [from_arguments, in_branches])
def test_unusual_arguments_get_their_own_version_and_write_once(function):
    cases = [(4.0, 2), (4.0, 2), (-4.0, 2), (4.0, -2), (-4.0, -2), (4.0, 2)]
    assert_same(function, *(lambda case=case: (random(5), *case) for case in cases))


def usual_powers(A, dt, k):
    for i in range(len(A)):
        A[i] += A[i] * dt**0.5 + 2**k + (-1) ** i + (i * i + 1) ** 0.5 * len(A) ** -0.5


def test_the_usual_powers_have_one_type():
    text = looptree.jit(usual_powers).explain(random(99), 0.1, 3).ir("input")
    assert text.count("math.powf") == 3 and "scf.if" not in text and "TypeError" not in text


def writes_after_a_power(A):
    for i in range(len(A)):
        root = float(A[i]) ** 0.5
        A[i] += abs(root)


def only_reads(A):
    total = 0.0
    for x in A:
        total += float(x) ** 0.5
    return total


def test_only_a_call_that_writes_nothing_starts_again():
    for function in (writes_after_a_power, only_reads):
        assert_same(function, lambda: (np.array([4.0, 9, -4, 1]),), lambda: (np.array([4.0, 9]),))
    assert "arith.select" not in looptree.jit(only_reads).explain(random(9)).ir("input")


def array_of_either_dtype(A):
    return A * float(A[0]) ** 0.5


def test_an_array_never_drops_an_imaginary_part():
    with pytest.raises(TypeError, match="complex128 where float64 is expected"):
        looptree.jit(array_of_either_dtype)(-random(3))
