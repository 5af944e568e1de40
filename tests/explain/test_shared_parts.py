import math

import numpy as np

import looptree


def forces(x, y, out):
    for i in range(len(x)):
        r = (x[i] - y[i]) * (x[i] - y[i]) + 0.5
        s = math.sqrt(r) * r + 1 / r
        out[i, 0] = s * s
        out[i, 1] = s - r


def test_a_long_value_that_is_used_again_is_named_once():
    (nest,) = looptree.jit(forces).explain(np.ones(99), np.ones(99), np.ones((99, 2))).nests
    assert [line.strip() for line in nest.before.splitlines()[1:]] == [
        "_1 = ((x[i] - y[i]) * (x[i] - y[i])) + 0.5",
        "_2 = (sqrt(_1) * _1) + (1.0 / _1)",
        "out[i, 0] = _2 * _2",
        "out[i, 1] = _2 - _1",
    ]
