"""What someone who writes a transformation is told about a slip."""

import numpy as np
import pytest

import looptree
from looptree import Schedule, loops
from looptree.loops.search.rule import Rule, Stage


def double(a, b):
    for i in range(a.shape[0]):
        for j in range(a.shape[1]):
            a[i, j] = 2 * b[i, j]


@pytest.fixture(scope="module")
def nest():
    return looptree.jit(double, threads=1, cache=False).nests(*np.ones((2, 99, 99)))[0]


@pytest.mark.parametrize("name", ["N", "j"])
def test_a_name_without_a_value_is_refused(nest, name):
    tree = (loops.If((loops.variable(name),), nest.tree, nest.tree),)
    assert f"`{name}` is neither a size" in nest.judge(tree).reason


def test_a_number_may_come_first():
    i = loops.variable("i")
    assert (2 * i, 1 + i, 3 - i) == (i * 2, i + 1, -i + 3)


def test_a_refusal_keeps_its_reason(nest):
    refusal = nest.apply(loops.Vectorize("q"))
    assert nest.judge(refusal) is refusal and repr(refusal) == "<refusal: there is no loop named `q`>"
    for use in (nest.cost, loops.show, lambda tree: Schedule().tree(nest, tree)):
        with pytest.raises(ValueError, match="no loop named `q`"):
            use(refusal)


class Forgetful(loops.Step):
    word = "forget"
    loop: str
    share: float = 0.5

    def apply(self, at, target):
        at.replaced_by((at.loop,))


def test_a_faulty_step_is_named(nest):
    with pytest.raises(TypeError, match="what `forget` returned is of type `NoneType`"):
        nest.apply(Forgetful("i"))
    with pytest.raises(TypeError, match="cannot spell `share`"):
        loops.register_step(Forgetful)


@pytest.mark.parametrize("given", ["vectorize j", Forgetful("i")])
def test_a_rule_yields_registered_steps(given):
    with pytest.raises(TypeError, match="register_step"):
        list(Rule(lambda at, facts: [given], Stage.RESHAPE, False).proposals(None, None))


def test_tiles_are_shown_by_their_starts(nest):
    assert loops.show(nest.apply(loops.Tile((("j", 32),), "i"))).splitlines()[:3] == [
        "for j_tile32 in range(0, a.shape[1], 32):  # tiles of 32",
        "    for i in range(a.shape[0]):",
        "        for j in range(j_tile32, min(a.shape[1], j_tile32 + 32)):",
    ]
