"""Each promise in docs/python.md, and each listed difference from CPython."""

import itertools
import math
import warnings

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided
from support import assert_matches_python, random

import looptree


def pairs(first, second):
    return [lambda pair=pair: pair for pair in itertools.product(first, second)]


def edges(dtype):
    info = np.iinfo(dtype)
    return np.array([0, 1, 3, info.max, info.min, info.max - 6], dtype)


def mixed(a, b):
    return a + b, a - b, a * b, a / b, a // b, a % b, a < b, a == b, -a, abs(a)


def bits(a, b):
    return a & b, a | b, a ^ b, a << b, a >> b, ~a, a ** (b & 3)


def comparisons(a, b):
    return a < b, a >= b, a != b, b < a


@pytest.mark.parametrize(
    ("first", "second"),
    [("i1", "i1"), ("u1", "i1"), ("u2", "u2"), ("u4", "i4"), ("u8", "u8"), ("u8", "i8"), ("i8", "i2")],
)
def test_integers_promote_and_wrap(first, second):
    assert_matches_python(mixed, *pairs(edges(first), edges(second)))
    if (first, second) != ("u8", "i8"):
        assert_matches_python(bits, *pairs(edges(first), edges(second)))


@pytest.mark.parametrize("dtype", ["u1", "i2", "u8"])
def test_python_numbers_are_weak(dtype):
    for function in (mixed, comparisons):
        assert_matches_python(function, *pairs(edges(dtype), [0, 3, -1, 300, 2**40, 0.1]))


def complex_arithmetic(a, b):
    return a + b, a - b, a * b, a / b, a == b, a.real, a.conjugate(), -a


def test_complex_numbers():
    numbers = [1.5 - 2j, -0.1 + 7j, 3 + 0j, 0.3j]
    for first, second in [(numbers, [*numbers, 0j]), (numbers, [2.5]), (np.complex64(numbers), numbers)]:
        assert_matches_python(complex_arithmetic, *pairs(first, second))


def quotient(a, b):
    return a / b


def test_dividing_python_ints_is_exact():
    rng = np.random.default_rng(0)
    large = [int(x) >> int(s) for x, s in zip(rng.integers(-(2**63), 2**63, 40), rng.integers(0, 14, 40), strict=True)]
    numbers = [*large, 0, 1, -3, 2**53 + 1, 2**63 - 1, -(2**63)]
    assert_matches_python(quotient, *pairs(numbers, numbers))


def hashed(x):
    return (x * 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF, x % np.uint64(2**63 + 5), -(2**63), 10 ** -int(x & 3) * 1.0


def test_constants_beyond_64_bits():
    assert_matches_python(hashed, lambda: (np.uint64(12345),))


def rounded(x):
    return round(x, 2), round(x, 0)


def test_round_to_digits():
    assert_matches_python(rounded, *(lambda x=x: (x,) for x in [2.675, 0.125, -0.001, 1.005, 2.5, 1e300, math.inf]))


def store(A, x):
    A[0] = x


@pytest.mark.parametrize("dtype", ["i1", "u1", "u8", "f4", "?"])
def test_stores_check_what_numpy_checks(dtype):
    values = [5, 300, -1, 2.7, -1.5, 1e19, math.nan, np.int64(300), np.int64(-1)]
    assert_matches_python(store, *(lambda x=x: (np.zeros(1, dtype), x) for x in values))


def shifted(A, B, k):
    for i in range(A.shape[0]):
        for j in range(A.shape[1]):
            A[i, j] += B[i - k, j] * 0.1
    return A[1:].T


def unaligned():
    packed = np.zeros((9, 8), [("tag", "u1"), ("x", "f8")])
    packed["x"] = random(9, 8)
    return packed["x"]


def read_only():
    A = random(9, 8)
    A.flags.writeable = False
    return A


@pytest.mark.parametrize(
    "make",
    [
        lambda: np.asfortranarray(random(9, 8)),
        lambda: random(9, 16)[::-1, ::-2],
        lambda: as_strided(random(20), (9, 8), (8, 8)),
        lambda: np.broadcast_to(random(8), (9, 8)),
        unaligned,
        read_only,
    ],
)
def test_any_strides(make):
    assert_matches_python(shifted, lambda: (make(), random(9, 8), 1), lambda: (random(9, 8), make(), 2))


def test_an_index_error_names_the_line_the_index_and_the_size():
    with pytest.raises(IndexError) as caught:
        looptree.jit(shifted)(random(9, 8), random(9, 8), 12)
    line = shifted.__code__.co_firstlineno + 3
    assert all(words in str(caught.value) for words in ("index -12", "size 9", f"line {line}"))


def bounds(A, n):
    count = 0
    for i in range(n):
        n -= 1
        count += A[100] if n < -5 else 1
    for j in range(count, 0):
        count = A[100] // 0
    return i, n


def test_bounds_are_evaluated_once_and_loop_variables_survive():
    assert_matches_python(bounds, *(lambda n=n: (np.arange(3), n) for n in (0, 4)))


def sentinel(A):
    best = -1
    for x in A:
        if x > best:
            best = x
    return int(best), int(max(A[0], -1)), int(min(A[0], 1000))


def test_a_sentinel_survives_meeting_a_narrow_integer():
    assert_matches_python(sentinel, lambda: (np.uint8([3, 200, 7]),))


def powers(a, b):
    return a**b, a << 2, a * a


def test_python_ints_are_exact_or_raise():
    assert_matches_python(powers, *pairs([3, -2, 0], [0, 5, 39]))
    for arguments in [(3, 40), (2**61, 1), (2**32, 1), (2**64, 0)]:
        with pytest.raises(OverflowError):
            looptree.jit(powers)(*arguments)


def test_squares_are_products():
    def squared(x):
        return x**2

    assert all(looptree.jit(squared)(x) == x * x for x in random(3).tolist())


def test_types_are_promoted_where_paths_meet():
    def either(flag):
        return 1 if flag else 2.5

    assert repr(looptree.jit(either)(True)) == "1.0"


def test_numpy_warnings_are_not_issued():
    with warnings.catch_warnings(action="error"):
        assert looptree.jit(quotient)(np.float64(1), 0.0) == math.inf
