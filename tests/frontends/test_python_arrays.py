"""Array expressions give what NumPy gives."""

import itertools
import linecache
import subprocess
import sys
import warnings

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree

_numbers = itertools.count()


def function_of(parameters, *lines):
    text = f"def f({parameters}):\n" + "".join(f"    {line}\n" for line in lines)
    name, names = f"<case {next(_numbers)}>", {"np": np}
    linecache.cache[name] = len(text), None, text.splitlines(True), name
    exec(compile(text, name, "exec"), names)
    return names["f"]


def whole(*shape, dtype=np.float64, seed=0):
    """Small integers, whose sums are exact in any order."""
    values = np.random.default_rng([seed, *shape]).integers(-9, 10, (2, *shape))
    return (values[0] + 1j * values[1] if np.dtype(dtype).kind == "c" else values[0]).astype(dtype)


def usual():
    return whole(4, 6), whole(6), 2


def empty():
    return whole(0, 6), whole(6), 0


@pytest.mark.parametrize(
    "expression",
    [
        "A[1:], A[:, ::-2], A[k], A.T, A[None, :, k], A[..., k:-1], A[-3:, :k], A[k][1:][::2], v[9:], v[:100]",
        "A.size, A.ndim, A.T.shape, A[1:-1].shape, A.dtype, len(v[k:]), A[None].ndim, A.itemsize",
        "A.reshape(-1), A.reshape(k, -1), v.reshape((3, 2)), v.reshape(-1, 1), v[::2].reshape(1, 3), A[1:].ravel()",
        "A.T.reshape(3, -1), A.T.flatten(), A.reshape(2, 2, 6).transpose(1, 0, 2)",
        "A.copy(), A.T.astype(np.int8), v.astype('float32'), (v > 0).astype(A.dtype)",
        "np.zeros((k, 3), int), np.ones(k), np.full((2, k), 7), np.zeros_like(A.T), np.full_like(v, 2.5, np.int16)",
        "np.arange(k, 9), np.arange(9, k, -2), np.arange(0.1, 1, 0.3), np.arange(k, dtype=np.float32)",
        "np.linspace(0, 1, 7), np.linspace(k, -3.3, k, endpoint=False), np.linspace(1, 2, k - 1)",
        "np.eye(3), np.eye(k, 4, 1, dtype=bool), np.array([[1, k], [3, 4.5]]), np.array((v, v))",
        "A * v + 1, v[:, None] - A.T, -A // 2 % 3, (A > 0) & ~(v < 2), A ** 2 / (v + 0.5)",
        "np.where(A > 0, A, v), np.clip(A, -k, 3), v.clip(0, None), np.maximum(A, v), np.sign(v), np.sqrt(abs(v))",
        "A.sum(), A.sum(axis=0), np.sum(A, 1, keepdims=True), A.T.sum(-1)",
        "A.mean(), np.mean(A, axis=0), v.prod(), (A > 0).sum(axis=(0, 1)), np.count_nonzero(v)",
        "A.max(), A.min(axis=1), np.max(A, axis=0, keepdims=True)",
        "A.argmax(), A.T.argmin(), np.argmax(A, axis=0), A.argmin(axis=1, keepdims=True)",
        "(A > 8).any(), np.all(A, axis=0), A.any(axis=1), np.cumsum(A, axis=1), sum(v), max(v)",
        "A @ v, v @ A.T, np.dot(v, v), np.outer(v, A[:, 0]) + 0.0",
        "A.T.dot(A), A.reshape(2, -1, 3) @ v.reshape(3, 2)",
        "v[np.array([0, -1, k])], A[A > 0], A[:, v > 0], A[[0, 1], [k, 3]], np.nonzero(v)",
        "np.concatenate((v, v[k:])), np.vstack((A, v)), np.diff(v), np.diag(v), np.trace(A), np.triu(A, 1)",
    ],
)
def test_expressions(expression):
    assert_matches_python(function_of("A, v, k", f"return {expression}"), usual, empty)


def test_slices_with_any_bounds():
    bounds = [-(2**63), -9, -2, 0, 3, 7, 2**63 - 1]
    f = function_of("v, i, j, s", "return v[i:j], v[i:], v[:j][1:], v[i:j:s], v[::s], v[i::-1], v[i:j:2]")
    cases = itertools.product(bounds, bounds, [-(2**63), -2, 0, 1, 3])
    assert_matches_python(f, *(lambda case=case: (whole(7), *case) for case in cases))


def test_sizes_of_one_broadcast_at_run_time():
    f = function_of("A, B, C", "C[:] = A", "C += B", "return A * B + A")
    shapes = [(3, 4), (1, 4), (3, 1), (1, 1), (2, 4), (0, 4)]
    cases = itertools.product(shapes, repeat=3)
    assert_matches_python(f, *(lambda case=case: [whole(*s, seed=n) for n, s in enumerate(case)] for case in cases))


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", "i2", "u4", "u8", "f4", "c8", "c16"])
def test_dtypes(dtype):
    f = function_of(
        "a, b", "b[0] = a[1]", "return a * b + a, a[2] * 3, a[2] * 0.5, a[3] / b[4], a == b, a.sum(), a[::2]"
    )
    assert_matches_python(f, lambda: (whole(37, dtype=dtype), whole(37, dtype=dtype, seed=1)))


def test_halves_of_complex_arrays_are_views():
    f = function_of("z", "z.real[0] = 5", "z.imag[1:] *= 2", "return z.conj(), z.T.imag, z.reshape(-1), z * z")
    assert_matches_python(f, lambda: (random(3, 4) + 1j * random(3, 4, seed=1),), lambda: (whole(4, 3, dtype="c8").T,))


@pytest.mark.parametrize(
    "statements",
    [
        "v[1:] = v[:-1]; v[::-1] += v; A[1:, :] -= A[:-1, :] * 2",
        "A[k] = v; A[:, 0] = 7; A[0] /= A[0, 1]; row = A[1]; row *= 2; A[2, :2] = (1, k)",
        "t = v * 2; v[0] = 100; u = t + v; w = u; w[1] = 5; return u",
        "t = v + 1; v[:] = 0; return t",
        "t = v + 1; u = t * t - t; v[::-1] = np.where(u > 9, u, -u)",
        "A[A < 0] = 0; v[v > 0] *= 2; v[np.array([0, 0, k])] += 1",
        "np.add(A, v, out=A); np.sqrt(abs(v), v); A.reshape(-1)[::5] = k; v.fill(3)",
        "A[0], A[1] = A[1], A[0]; A[2], A[3] = A[3].copy(), A[2].copy()",
    ],
)
def test_assignments(statements):
    assert_matches_python(function_of("A, v, k", statements), usual)


def test_slice_assignment_reads_first_when_arguments_overlap():
    f = function_of("a, b", "a[1:-1] = b[:-2] + b[2:]", "a += b")
    views = [lambda v: (v[:40], v[40:]), lambda v: (v[1:], v[:-1]), lambda v: (v, v), lambda v: (v, v[::-1])]
    assert_matches_python(f, *(lambda view=view: view(random(80)) for view in views))


def triangular(A):
    for i in range(len(A)):
        for j in range(i):
            A[i, j] -= A[i, :j] @ A[:j, j]


def test_products_of_slices_that_grow():
    assert_matches_python(triangular, lambda: (whole(5, 5),))


def carried(A, n):
    x, previous = A[0], A[:, 1]
    for step in range(n):
        if step % 3 == 2:
            x, previous = previous, x
        else:
            previous = x
            x = x[::-1] * 0.5 + step
        if step == 7:
            return x, x
    return x, previous


def test_arrays_carried_through_loops():
    assert_matches_python(carried, *(lambda n=n: (random(5, 5), n) for n in (0, 1, 3, 5, 20)))


_LEAKS = """
import resource, numpy as np, looptree

@looptree.jit(cache=False)
def churn(n, steps, fails):
    x = np.ones(n)
    for step in range(steps):
        if step % 4:
            x = x + 1
    assert not fails
    return x

churn(1, 1, False)
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
assert churn(250_000, 200, False)[0] == 151
for fails in [True, False] * 50:
    try:
        churn(250_000, 2, fails)
    except AssertionError:
        pass
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""


def test_memory_is_freed_in_loops_and_on_errors(tmp_path):
    (tmp_path / "churn.py").write_text(_LEAKS)
    grown = subprocess.run([sys.executable, tmp_path / "churn.py"], capture_output=True, text=True, check=True).stdout
    assert int(grown) < 40_000  # Kilobytes. One array is 2,000.


def test_transcendental_functions_are_within_a_few_ulps():
    names = ["exp", "log", "sin", "cos", "sqrt", "abs", "tanh", "arctan", "log1p", "arcsinh"]
    for x, count in (
        (random(50) * 3, 10),
        (random(50, dtype=np.float32), 10),
        (random(50) * 3 - 1j * random(50, seed=1), 6),
    ):
        f = function_of(
            "x", "return x ** 1.7, x.std(), np.linalg.norm(x), " + ", ".join(f"np.{n}(x[3])" for n in names[:count])
        )
        for ours, theirs in zip(looptree.jit(f, cache=False)(x), f(x), strict=True):
            assert ours.dtype == theirs.dtype
            np.testing.assert_allclose(ours, theirs, rtol=8 * np.finfo(x.dtype).eps)


def test_nan_in_extremes():
    f = function_of("v", "return v.max(), v.argmin(), np.minimum(v, 0.0), max(v), v.sum()")

    def with_special(at, special):
        v = whole(70)
        v[at] = special
        return (v,)

    cases = itertools.product([0, 33, 69], [np.nan, np.inf, -np.inf])
    assert_matches_python(f, *(lambda case=case: with_special(*case) for case in cases))


def test_sums_are_as_accurate_as_numpys():
    total = looptree.jit(function_of("v", "return v.sum()"), cache=False)
    assert total(np.broadcast_to(np.float32(1), 10**8)) == 10**8
    assert total(np.full(10**6 + 3, 0.1)) == pytest.approx(100000.3, rel=4e-15)


def test_a_narrow_accumulator_wraps_and_warns():
    f = function_of("v", "s = 0", "for x in v:", "    s += x", "return s")
    with pytest.warns(UserWarning, match="`s` accumulates in uint8"):
        assert_matches_python(f, lambda: (np.full(9, 200, np.uint8),))
    with warnings.catch_warnings(action="error"):
        assert looptree.jit(f, cache=False)(np.full(9, 200, np.int32)) == 1800
