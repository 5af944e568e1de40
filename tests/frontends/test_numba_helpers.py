"""A helper that keeps Numba's decorator gives what it gives when CPython calls it."""

import math
from collections import namedtuple

import numpy as np
import pytest
from support import assert_matches_python, module, random

import looptree
from looptree._jit.compilation import prepare

numba = module("numba")
SCALE, TABLE = 2.0, np.arange(3.0)
Pair = namedtuple("Pair", "low high")


def calling(helper):
    def call(*arguments):
        return helper(*arguments)

    return call


def is_inlined(helper, *arguments):
    return not prepare(calling(helper), [arguments], False, 1)[0].imports


def check(helper, *calls, inlined=True):
    assert is_inlined(helper, *calls[0]) == inlined
    makers = [lambda given=given: [x.copy("K") if isinstance(x, np.ndarray) else x for x in given] for given in calls]
    assert_matches_python(calling(helper), *makers)


def arithmetic(x, y):
    return x + y, x - y, x * y, x / y, x // y, x % y, -x * 1.0, abs(x), x < y, x == y, max(x, y), x**2, x * 0.1, x + 1


@pytest.mark.parametrize("left, right", [("u1", "u1"), ("i1", "u4"), ("f4", "f4"), ("f4", "i8"), ("i8", "i8")])
def test_numbers_widen_and_wrap(left, right):
    pairs = [(200, 200), (100, 3), (7, 0), (2**62, 4)]
    calls = [(np.array(x).astype(left)[()], np.array(y).astype(right)[()]) for x, y in pairs]
    check(numba.njit(arithmetic), *(call for call in calls if left[0] != "u" or call[0] >= call[1]))


def test_functions_of_numbers_do_not_raise():
    @numba.njit
    def helper(x, k):
        return math.sqrt(x), math.log(x), math.exp(x), x**3, x**k, x**-2, x**0.5, 2**k, math.floor(x), round(x), int(x)

    check(helper, (-2.5, 3), (1.1, -7), (1000.3, 40))


def test_results_are_pythons_numbers_and_types_unify():
    @numba.njit
    def helper(a, flag):
        total = 0
        for x in a:
            total += x
        return total, a[0], (1 if flag else 2.5)

    def call(a):
        return helper(a, True)

    assert_matches_python(call, lambda: [random(9, dtype=np.float32)], lambda: [np.full(3, 200, np.uint8)])


def test_stores_wrap():
    @numba.njit
    def helper(a, x):
        a[0] = x
        a[1] += x

    check(helper, (np.zeros(2, np.int8), 300))


def test_locals_and_error_models():
    def ratio(x, y):
        rounded = x
        return rounded / y

    inner = numba.njit(ratio)
    check(numba.njit(ratio, locals={"rounded": numba.float32}), (0.1, np.float64(3)), (0.1, np.float64(0)))
    check(numba.njit(ratio, error_model="numpy"), (1.0, 0.0))
    check(numba.njit(lambda x, y: inner(x, y), error_model="numpy"), (1.0, 0.0))


def test_signatures_convert():
    @numba.njit(["int32(int32, float32)", "float64(float64[::1], float64)"], locals={})
    def helper(x, y):
        return np.sum(np.asarray(x)) * y

    check(numba.njit("int32(int32, float32)")(lambda x, y: x * y), (2**32 + 7, 0.7))
    check(helper, (random(5), 3))


def test_globals_are_frozen(monkeypatch):
    def scaled(i):
        return SCALE * TABLE[i]

    early, late = numba.njit(scaled), numba.njit(scaled)
    compiled = looptree.jit(calling(late), cache=False)
    assert early(1) == compiled(1) == 2
    monkeypatch.setitem(globals(), "SCALE", 5.0)
    TABLE[1] = 7
    assert looptree.jit(calling(early), cache=False)(1) == compiled(1) == 2


def test_array_code_is_inlined():
    @numba.njit
    def helper(a, b):
        d = np.where(a > 0.5, a - b, 0.0)
        return np.abs(d * 2).max(), np.zeros_like(a) + b[0], a.mean() > 0, np.argmin(-a)

    check(helper, (random(6), random(6, seed=1)), (np.ones(0), np.ones(0)))


def test_overloads_and_intrinsics():
    def normalize(v):
        pass

    @numba.extending.overload(normalize)
    def _(v):
        def body(v):
            v /= v.sum()

        return body

    @numba.extending.intrinsic
    def bits(_, x):
        return numba.int64(x), lambda context, b, _, given: b.bitcast(given[0], context.get_value_type(numba.int64))

    @numba.njit
    def shares(v):
        w = v.copy()
        normalize(w)
        return w, bits(w[0])

    @looptree.jit
    def moved(v):
        w = v.copy()
        normalize(w)
        return w, bits(w[0])

    v = np.array([1.0, 3.0])
    check(shares, (v,), inlined=False)
    assert [moved(v)[0].tolist(), moved(v)[1]] == [[0.25, 0.75], np.float64(0.25).view(np.int64)]


def test_machine_code_takes_and_gives_views_tuples_and_errors():
    @numba.njit
    def helper(A, pair, z, scale=2):
        if len({pair.low, pair.high}) < 2:
            raise ArithmeticError("empty")
        A[0, 0] = scale
        return A[:, 1], np.asfortranarray(A * z), Pair(pair.high, z), A.sum() > 0

    def call(A, low):
        column, scaled, pair, is_positive = helper(A[1:], Pair(low, 3), 1j, scale=np.float32(0.1))
        column[0] = 9
        return column, scaled, scaled.T.ravel(), pair.low, pair.high, is_positive

    assert_matches_python(call, lambda: [random(4, 3), 1], lambda: [random(4, 3), 3])


def test_recursion_and_ufuncs_are_left_to_numba():
    @numba.vectorize(["float32(float32, float32)"])
    def blend(x, y):
        return x * 0.1 + y

    check(fibonacci, (12,), inlined=False)
    check(blend, (random(4, dtype=np.float32), np.float32(2)), inlined=False)


@numba.njit
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def test_what_numba_cannot_compile_is_an_error():
    with pytest.raises(looptree.CompileError, match="Numba cannot compile"):
        looptree.jit(calling(numba.njit(lambda x: open(x))))(1)
