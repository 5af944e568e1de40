"""What differs between versions of Python. The running one is the oracle."""

import itertools
import math
import runpy
import sys

import numpy as np
import pytest
from support import assert_matches_python

import looptree


def sums(x, n):
    z = complex(x, 0.1)
    return (
        *(sum((x, 1.0, -x)), sum((x, n, -x)), sum([0.1] * (n + 9)), sum(0.1 * k for k in range(n + 30))),
        *(sum((z, 1 + 0j, -z)), sum(z for _ in range(10)), sum((x, 1.0, np.float64(-x))), sum((x, 1.0, -x), 0.5)),
    )


def test_sums():
    assert_matches_python(sums, *(lambda x=x: (x, 1) for x in (1e100, 0.1, math.inf)))


def complex_arithmetic(z, w, which):
    x = w.real
    if which < 2:
        return z / w if which else z / x
    if which < 4:
        return x / z if which == 2 else z * w
    return z + x if which == 4 else x - z if which == 5 else z - x if which == 6 else x * z


def test_complex_arithmetic():
    parts = [0.0, -0.0, -2.5, 1e300, math.inf, math.nan]
    numbers = [complex(*pair) for pair in itertools.product(parts, parts)]
    compiled = looptree.jit(complex_arithmetic, cache=False)

    def result(function, case):
        try:
            return repr(function(*case))
        except ZeroDivisionError:
            return None

    for case in itertools.product(numbers, numbers, range(8)):
        assert result(compiled, case) == result(complex_arithmetic, case), case


PROGRAMS = {
    "generic": ((3, 12), "def g[T](x: T) -> T:\n  return x * 2\ndef f[T](x: T):\n  return g(x)"),
    "annotations": ((3, 14), "def g(x: Unknown):\n  return x * 2\ndef f(x: Unknown) -> Unknown:\n  return g(x)"),
    "lazy": ((3, 15), "lazy import cmath\nlazy from math import sqrt\ndef f(x):\n  return sqrt(x), cmath.sqrt(x)"),
    "unpacking": ((3, 15), "def f(x):\n  return [*pair for pair in ((x, 1.0), (2.0, x))]"),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_new_syntax(name, tmp_path):
    version, text = PROGRAMS[name]
    if sys.version_info < version:
        pytest.skip(f"it needs Python {version[0]}.{version[1]}")
    (tmp_path / "program.py").write_text(text + "\n")
    function = runpy.run_path(str(tmp_path / "program.py"))["f"]
    assert looptree.jit(function, cache=False)(4.0) == function(4.0)
