"""The maths functions, where there is no C library."""

import ctypes
import math

import numpy as np
import pytest
from cuda_support import SIMULATED, assembled, ptx_of

import looptree
from looptree.backend.loader import runtime_address

UNARY = "exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh cbrt erf erfc"
EDGES = [0.0, 1.0, 2.0, 3.0, 0.5, 5e-324, 1e-310, 1e-300, 1e22, 1e300, 1.7e308, 709.7, 710.4, 745.0, 26.6, math.pi]
EDGES += [math.pi / 2, 1 - 2**-53, 1 + 2**-52, math.inf, math.nan]
EDGES += [-x for x in EDGES]


def numbers(count, seed):
    rng = np.random.default_rng(seed)
    spread = rng.standard_normal(count) * 10.0 ** rng.choice([-300, -20, -9, -2, 0, 0, 0, 1, 2, 9, 200], count)
    return [*EDGES, *spread.tolist()]


def c_function(library, name, count):
    prototype = ctypes.CFUNCTYPE(ctypes.c_double, *[ctypes.c_double] * count)
    return prototype((name, library)) if library else prototype(runtime_address(f"looptree_{name}"))


def places_apart(ours, theirs):
    if not math.isfinite(theirs) or not theirs:
        return 0 if repr(ours) == repr(theirs) else math.inf
    return abs(ours - theirs) / math.ulp(theirs)


@pytest.mark.parametrize("name", [*UNARY.split(), "pow", "atan2", "fmod"])
def test_a_function_is_close_to_the_c_library_for_any_argument(name):
    count = 1 if name in UNARY.split() else 2
    ours, theirs = (c_function(library, name, count) for library in (None, ctypes.CDLL(None)))
    cases = [(x,) for x in numbers(2000, 0)]
    if count == 2:
        cases = [*zip(numbers(2000, 0), numbers(2000, 1), strict=True), *((x, y) for x in EDGES for y in EDGES)]
    # The library's own error reaches a few places for these.
    allowed = 4 if name in ("cbrt", "erfc", "log10") or name.endswith("h") else 0 if name == "fmod" else 1
    assert not [case for case in cases if not places_apart(ours(*case), theirs(*case)) <= allowed]


def test_the_double_nearest_to_a_multiple_of_a_right_angle():
    assert c_function(None, "cos", 1)(6381956970095103 * 2.0**797) == -4.687165924254628e-19


def everything(x, y, out):
    for i in range(len(x)):
        out[0, i] = np.exp(x[i]) + np.float32(np.log(np.float32(y[i])))
        out[1, i] = np.sin(x[i])
        out[2, i] = np.power(x[i], y[i])
        out[3, i] = x[i] % y[i]
        out[4, i] = math.erf(x[i])


def test_kernels_agree_with_numpy_and_with_the_host(device, tmp_path):
    x, y = np.array(numbers(300, 2)), np.array(numbers(300, 3)[::-1])
    ours, on_host, theirs = np.zeros((3, 5, len(x)))
    compiled = looptree.jit(everything, device=device, cache=False)
    compiled(x, y, ours)
    compiled.with_schedule("nest 1")(x, y, on_host)
    with np.errstate(all="ignore"):
        everything(x, y, theirs)
    np.testing.assert_array_equal(ours, on_host)
    np.testing.assert_array_equal(ours[3], theirs[3])
    np.testing.assert_allclose(ours[1:], theirs[1:], rtol=5e-16, atol=5e-324)
    np.testing.assert_allclose(ours[0], theirs[0], rtol=1e-6, atol=1e-5)
    if device == SIMULATED:
        assembled(ptx_of(compiled.explain()), tmp_path)
