"""The `math` functions raise for the same arguments as CPython's, in scalars and in vectors."""

import math

import numpy as np
import pytest

import looptree
from looptree.frontends.python import domains

_LIMITS = [0.0, 1.0, 709.782712893384, 710.4758600739439, 1024.0, math.inf]
EDGES = [s * math.nextafter(x, to) for x in _LIMITS for to in (0, x, math.inf) for s in (1, -1)] + [math.nan]


def outcome(function, *arguments):
    try:
        return repr(float(function(*arguments)))
    except (ValueError, OverflowError) as error:
        return type(error)


@pytest.mark.parametrize("name", [kind.name.removeprefix("math.") for kind in domains.UNARY])
def test_the_edges_of_each_domain(name):
    function = getattr(math, name)

    def apply(x, out):
        for i in range(len(x)):
            if x[i] != -7:
                out[i] = function(x[i])
        return out[21]

    compiled, x, out = looptree.jit(apply, cache=False), np.full(64, -7.0), np.zeros(64)
    for x[21] in EDGES:
        assert outcome(compiled, x, out) == outcome(function, x[21]), x[21]
