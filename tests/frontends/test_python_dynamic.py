"""What Python decides as it runs: the class of an object, the function that a variable holds, a pattern."""

import copy
import enum
import functools
import math
import random
from dataclasses import dataclass

import numpy as np
import pytest
from support import assert_matches_python

import looptree


@dataclass
class Number:
    value: float

    def at(self, x):
        return self.value


class Variable:
    def at(self, x):
        return x


@dataclass
class Sum:
    left: object
    right: object

    def at(self, x):
        return self.left.at(x) + self.right.at(x)


def evaluated(terms, x):
    terms.append(Sum(terms[0], copy.copy(terms[0])) if x > 0 else Variable())
    found = []
    for term in terms:
        match term:
            case Number(value) if value > 1:
                term.value = value - 1
            case Sum(left=Number()) | Variable():
                found.append(term.at(x))
            case _:
                found.append(getattr(term, "value", -1.0))
    return found, [type(term) is Sum for term in terms], terms[0] == terms[1], terms[0].value


def test_objects_of_several_classes_share_a_list():
    def terms():
        return [Number(2.0), Number(1.0), Sum(Number(1.0), Sum(Variable(), Number(3.0))), Variable()]

    assert_matches_python(evaluated, lambda: (terms(), 2.0), lambda: (terms(), -1.0))
    with pytest.raises(AttributeError):
        looptree.jit(lambda given: given[-1].value)(terms())


class Phase(enum.Enum):
    SOLID = 1
    GAS = 2


BASES = "ACGT"


def scaled(x, factor=1.0, offset=0.0):
    return x * factor + offset


def applied(function, x, **options):
    return function(x, **options) + options.get("offset", 0.0)


def multiplier(factor):
    return lambda x: factor * x


def spelled(x, phase, options):
    from math import tau

    with np.errstate(divide="ignore"):
        logs = 1 / x
    match phase, len(x):
        case Phase.GAS, 0 | 1:
            function = math.sin
        case _:
            function = math.sqrt
    rows = [x, 2 * x]
    return (
        logs,
        function(tau),
        applied(scaled, x[0], **options) + functools.partial(scaled, offset=1.0)(x[0]) + multiplier(x[0])(2),
        sum(rows[n] for n in range(len(x) - 1)),
        [BASES[int(v)].lower() for v in x] + [base for base in BASES if base in "AT"],
    )


def test_other_spellings():
    assert_matches_python(spelled, lambda: (np.arange(3.0), Phase.GAS, {"factor": 2.0, "offset": 3.0}))


def drawn(seed, own):
    random.seed(seed)
    items, rng = list(range(30)), np.random.default_rng(seed)
    random.shuffle(items)
    rng.shuffle(items)
    reals = [random.random() + own.gauss(1, 2) + own.uniform(2, 3) + own.expovariate(2.0) for _ in range(401)]
    picks = random.sample(items, 3), random.choices(items[:2], [1, 3], k=4), random.choice(items)
    return items, reals, picks, own.randint(1, 2**40), own.randrange(9, 0, -2), own.betavariate(2.0, 3.0), rng


def test_pythons_random_numbers_and_new_generators():
    outcomes = []
    for function in (drawn, looptree.jit(drawn)):
        *values, rng = function(5, own := random.Random(2))
        outcomes.append((values, rng.bit_generator.state, own.getstate(), random.getstate()))
    assert outcomes[0] == outcomes[1]
