"""Every NumPy function that compiles gives NumPy's values, dtypes, layouts, views and exceptions."""

import ast
import math

import numpy as np
import pytest
from support import assert_matches_python, module

import looptree
from looptree.frontends.python import library, numpy_library, recipes
from tests.numpy_cases import CASES, PACKED_CASES
from tests.numpy_oracle import check, split


@pytest.mark.parametrize("case", CASES)
def test_against_numpy(case):
    check(case, seed=0)


@pytest.mark.parametrize(("case", "dtypes"), PACKED_CASES)
def test_float16_and_times(case, dtypes):
    check(case, seed=0, dtypes=dtypes)


def test_every_float16_and_every_tie():
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
    with np.errstate(all="ignore"):
        ties = (halves[:-1].astype(float) + halves[1:]) / 2
        near = np.concatenate([ties, np.nextafter(ties, 0), np.nextafter(ties, 1e9), [65519.9, 65520, 1e-30]])
        convert = lambda h, x: (h.astype(np.float32), x.astype(np.float16), x.astype(np.float32).astype(np.float16))  # noqa: E731
        assert_matches_python(convert, lambda: (halves, near))


def test_times_in_loops():
    def gaps(t, limit):
        longest, total, last = np.timedelta64(0, "s"), 0, None
        for now in t:
            if last is not None and now - last > limit:
                longest, total = max(longest, now - last), total + (now - last)
            last = now
        return longest, total, last

    compiled, t = looptree.jit(gaps), np.array([0, 1500, "NaT", 1700, 9000], "M8[ms]")
    for limit in (np.timedelta64(1, "s"), np.timedelta64(1, "h"), np.timedelta64(1, "s")):
        assert repr(compiled(t, limit)) == repr(gaps(t, limit))


def test_special_functions():
    special = module("scipy.special")

    def spread(a, n):
        return special.gammaln(a), sum(special.jv(k, a[0]) for k in range(n)), math.frexp(a[1]), math.ldexp(a[1], n)

    assert_matches_python(spread, lambda: (np.array([0.5, 7]), 3), lambda: (np.array([0.5, 1e300]), 99))


def test_every_function_has_a_case():
    nodes = [node for case in CASES for node in ast.walk(ast.parse(split(case)[1])) if isinstance(node, ast.Attribute)]
    called = {
        eval(text, {"np": np}) for node in nodes if (text := ast.unparse(node)).startswith("np.") and "(" not in text
    }
    ours = {
        function
        for function in (*library.FUNCTIONS, *recipes.FUNCTIONS)
        if isinstance(function, np.ufunc) or (getattr(function, "__module__", None) or "").startswith("numpy")
    }
    names = {*numpy_library.METHODS, *numpy_library.ATTRIBUTES, *recipes.METHODS, *recipes.UFUNC_METHODS}
    assert {function.__name__ for function in ours - called} | names - {node.attr for node in nodes} == set()


def test_fmax_picks_numpys_zero():
    def picks(x, y):
        return np.fmax(x, y), np.fmax(y, x), np.fmin(x, y), np.fmin(y, x)

    assert repr(looptree.jit(picks)(0.0, -0.0)) == repr(picks(0.0, -0.0))
