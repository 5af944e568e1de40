"""Naming the parts of a serial loop."""

import math
from unittest import mock

import numpy as np
from support import assert_matches_python, random

from looptree.loops.normalization import naming


def reservoirs(rain, flow):
    upper = lower = 0.5
    for t in range(len(rain)):
        flow[t] = lower + rain[t] * math.exp(-upper)
        lower *= 0.9
        upper = 0.5 * upper + rain[t]


def arguments():
    return random(300), np.zeros(300)


def test_a_variable_that_has_a_name_is_still_updated():
    assert_matches_python(reservoirs, arguments)


def test_a_write_to_a_name_is_refused():
    def careless(action, names):
        return action.mapped(naming.rewrite(action.roots, given=names.items()))

    with mock.patch.object(naming, "_reading", side_effect=careless) as planted:
        assert_matches_python(reservoirs, arguments)
    assert planted.called
