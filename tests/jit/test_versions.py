"""Which calls share compiled code, and what that code keeps alive."""

import dataclasses
import weakref

import numpy as np

import looptree
from looptree._jit import dispatch


def apply(g, x):
    return g(x)


def test_a_keyword_default_changed_in_place():
    def helper(x, *, factor=3):
        return x * factor

    def own(x, *, factor=3):
        return helper(x) + factor

    compiled = looptree.jit(own)
    assert [compiled(1), compiled(1)] == [6, 6]
    helper.__kwdefaults__["factor"] = 10
    assert compiled(1) == 13
    own.__kwdefaults__["factor"] = 20
    assert compiled(1) == 30


def test_equal_callables_are_told_apart():
    @dataclasses.dataclass(frozen=True)
    class Model:
        k: float = dataclasses.field(compare=False)

        def __call__(self, x):
            return self.k * x

    compiled, models = looptree.jit(lambda model: model.k), [Model(1.0), Model(2.0)]
    assert [compiled(model) for model in models] == [1, 2]


def test_a_version_keeps_no_closure_alive():
    compiled = looptree.jit(apply)

    def run(weights, offset):
        scaled = lambda x: x * weights[0] + offset  # noqa: E731
        assert compiled(scaled, 2.0) == compiled(scaled, 2.0) == 2 + offset
        return weakref.ref(weights)

    assert [run(np.ones(3), offset)() for offset in (1, 1, 2)] == [None] * 3
    assert not compiled._versions


def test_versions_for_functions_are_bounded(monkeypatch):
    monkeypatch.setattr(dispatch, "_MOST_FUNCTION_ARGUMENTS", 2)
    compiled, functions = looptree.jit(apply), [lambda x, n=n: x + n for n in range(4)]
    assert [compiled(g, 1) for g in functions * 2] == [1, 2, 3, 4] * 2
    assert len(compiled._versions) == 2
