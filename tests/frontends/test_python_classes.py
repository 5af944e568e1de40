"""Plain classes and dataclasses, as arguments, locals and results."""

import enum
import math
from dataclasses import dataclass, field

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree


@dataclass(frozen=True)
class Vector:
    x: float
    y: float = 0.0

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __rmul__(self, scale):
        return Vector(scale * self.x, scale * self.y)

    @property
    def length(self):
        return math.sqrt(self.x * self.x + self.y * self.y)


class Phase(enum.Enum):
    COLD = 1
    HOT = 2


class Counting:
    steps = 5  # An object gets its own at the first step.

    def step(self, dt):
        self.steps += 1


class Walker(Counting):
    drag = 0.5

    def __init__(self, place, seed):
        self.place, self.rng, self.phase = place, np.random.default_rng(seed), Phase.COLD
        self.label = b"never read"

    def step(self, dt):
        super().step(dt)
        self.place = self.place + dt * self.drag * Vector(self.rng.random(), 1.0)
        if self.place.length > 2:
            self.phase = Phase.HOT


@dataclass
class Log:
    values: np.ndarray
    places: list = field(default_factory=list)

    def __iter__(self):
        for place in self.places:
            yield place.length


def walk(walker, n):
    log = Log(np.zeros(n))
    for i in range(n):
        walker.step(0.5)
        log.values[i] = walker.place.x
        log.places.append(walker.place)
    return log, float(sum(x for x in log)), walker.place == Vector(1.0), walker.phase is Phase.HOT


def test_methods_properties_and_operators():
    def walker():
        made = Walker(Vector(1.0), 3)
        made.label = "compared"
        return made

    assert_matches_python(walk, *(lambda n=n: (walker(), n) for n in (0, 9)))


class Node:
    __slots__ = ("key", "left", "right")

    def __init__(self, key):
        self.key, self.left, self.right = key, None, None


def inserted(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = inserted(node.left, key)
    else:
        node.right = inserted(node.right, key)
    return node


def depth(node):
    return 0 if node is None else 1 + max(depth(node.left), depth(node.right))


def tree(keys):
    root = None
    for key in keys:
        root = inserted(root, key)
    return root, depth(root)


def test_a_tree():
    assert_matches_python(tree, lambda: (random(0),), lambda: (random(30),))


@dataclass
class Grid:
    old: np.ndarray
    new: np.ndarray
    rate: float

    def relax(self):
        for i in range(1, len(self.old) - 1):
            self.new[i] = self.old[i] + self.rate * (self.old[i - 1] - self.old[i + 1])
        self.old, self.new = self.new, self.old


def relaxed(grid, steps):
    for _ in range(steps):
        grid.relax()


def test_arrays_in_fields_reach_the_loop_optimizer_and_stay_the_callers():
    def overlapping():
        shared = random(51)
        return Grid(shared[:-1], shared[1:], 0.1), 3

    assert_matches_python(relaxed, lambda: (Grid(random(50), np.zeros(50), 0.1), 3), overlapping)
    jitted, grid = looptree.jit(relaxed), Grid(old := random(50), new := np.zeros(50), 0.1)
    assert jitted.nests(grid, 3)
    jitted.profile(grid, 3)
    assert not new.any()
    jitted(grid, 1)
    assert grid.old is new
    assert grid.new is old


def test_a_changed_method_is_noticed(monkeypatch):
    jitted = looptree.jit(lambda vector: vector.length)
    assert jitted(Vector(3.0, 4.0)) == 5
    monkeypatch.setattr(Vector, "length", property(lambda self: self.x))
    assert jitted(Vector(3.0, 4.0)) == 3


def test_only_the_attributes_that_are_read_need_a_type():
    walker = Walker(Vector(1.0), 0)
    assert looptree.jit(lambda walker: walker.steps)(walker) == 5
    with pytest.raises(looptree.CompileError, match=r"`\.label` .* is of type `bytes`"):
        looptree.jit(lambda walker: walker.label)(walker)
