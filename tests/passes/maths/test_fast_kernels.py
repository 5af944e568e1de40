"""The kernels for NumPy's functions and `fastmath`."""

import math

import numpy as np
import pytest

import looptree
from looptree import target
from looptree.passes.maths.forms import KERNELS, name_of
from tests.maths_support import arguments, differing, kernel, ulp_errors

pytestmark = pytest.mark.skipif(not target.host().has_fma, reason="the kernels need FMA")


@pytest.mark.parametrize("element", ["f32", "f64"])
@pytest.mark.parametrize("name", [name_of(kind) for kind in KERNELS])
def test_within_one_unit_and_the_same_in_scalars_and_vectors(name, element):
    x, y = arguments(name, element, 1 << 15, 0)
    results = kernel(name, element, 8, fast=True)(x, y)
    assert ulp_errors(name, results, x, y).max() <= 1
    assert not len(differing(results, kernel(name, element, 1, fast=True)(x, y)))


def of_arrays(x):
    return np.tanh(x) + np.abs(x) ** 1.7


def of_numbers(x, out):
    for i in range(len(x)):
        out[i] = math.tanh(x[i])


def test_ufuncs_use_them_whatever_the_size():
    x = np.random.default_rng(0).uniform(-3, 3, 1003)
    compiled = looptree.jit(of_arrays, cache=False)
    whole = compiled(x)
    assert '@"tanh"' not in compiled.explain().llvm_ir()
    np.testing.assert_allclose(whole, of_arrays(x), rtol=0, atol=4e-15)
    assert [compiled(x[i : i + 1])[0] for i in range(len(x))] == list(whole)


@pytest.mark.parametrize("fastmath", [False, True])
def test_math_functions_use_them_only_under_fastmath(fastmath):
    x, out = np.random.default_rng(0).uniform(-3, 3, (2, 1000))
    compiled = looptree.jit(of_numbers, fastmath=fastmath, cache=False)
    compiled(x, out)
    assert ('@"tanh"' in compiled.explain().llvm_ir()) != fastmath
    assert fastmath or list(out) == list(map(math.tanh, x))
