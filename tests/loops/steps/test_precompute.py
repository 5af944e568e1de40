"""Each value that a schedule can name is either stored or refused."""

import numpy as np
from nests import assert_schedule_is_right, nest_of
from support import random

from looptree.loops import Refusal
from looptree.loops.steps import Precompute


def scattered(places, x, y):
    for i in range(len(x)):
        for j in range(len(places)):
            y[places[j]] += x[i]


def test_every_value_of_a_loop_gives_the_right_answer_or_is_refused():
    def arguments():
        return np.arange(7)[::-1].copy(), random(5), np.zeros(7)

    nest = nest_of(scattered, *arguments())
    steps = [Precompute("j", value) for value in range(1, 12)]
    reasons = [outcome.reason for outcome in map(nest.apply, steps) if isinstance(outcome, Refusal)]
    assert any("whole array" in reason for reason in reasons)
    for step in (step for step in steps if nest.judge(nest.apply(step)) is None):
        assert_schedule_is_right(scattered, [step], arguments)
