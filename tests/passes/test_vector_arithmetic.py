"""What is computed with plain arithmetic in place of a call or of one instruction per lane."""

import numpy as np
import pytest
from support import assert_matches_python

import looptree


def both(x, exps, logs):
    for i in range(len(x)):
        exps[i] = np.exp(x[i])
        logs[i] = np.log(x[i])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_exp_and_log_are_within_two_units_in_the_last_place(dtype):
    rng, limits = np.random.default_rng(0), np.finfo(dtype)
    any_bits = rng.integers(0, 256, 400_000, np.uint8).view(dtype)
    edges = [0.0, -0.0, 1.0, np.inf, -np.inf, np.nan, limits.max, limits.tiny, limits.smallest_subnormal]
    spread = rng.uniform(-1.2, 1.2, 100_000) * np.log(limits.max)
    x = np.concatenate([any_bits, edges, spread, rng.uniform(0.5, 2, 100_000)], dtype=dtype)
    compiled = looptree.jit(both, fastmath=True, cache=False)
    results = np.empty((2, len(x)), dtype)
    compiled(x, *results)
    assert "@exp" not in compiled.explain().llvm_ir()
    with np.errstate(all="ignore"):
        for function, ours in zip((np.exp, np.log), results, strict=True):
            exact = function(x.astype(np.longdouble)).astype(dtype)
            is_finite = np.isfinite(exact)
            np.testing.assert_array_equal(ours[~is_finite], exact[~is_finite])
            np.testing.assert_array_max_ulp(ours[is_finite], exact[is_finite], 2)
    alone = np.empty((2, 1), dtype)
    for i in range(100_010, 100_100):
        compiled(x[i : i + 1], *alone)
        np.testing.assert_array_equal(alone[:, 0], results[:, i])


def converted(whole, real, a, b, c):
    for i in range(len(whole)):
        a[i] = whole[i] * 1.0
        b[i] = int(real[i])
        c[i] = float(int(real[i]))


def test_conversions_of_64_bit_integers_are_exact():
    def arguments():
        rng = np.random.default_rng(0)
        whole = rng.integers(-(2**63), 2**63, 4000) >> rng.integers(0, 64, 4000)
        whole[:4] = -(2**63), 2**63 - 1, 2**53 + 1, -(2**31)
        real = np.nextafter(whole / 1.0, 0)
        real[4:8] = -0.5, -0.0, 2.0**31 + 0.5, -(2.0**63)
        return whole, real, np.empty(4000), np.empty(4000, np.int64), np.empty(4000)

    assert_matches_python(converted, arguments)
