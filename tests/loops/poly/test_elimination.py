import random

from looptree.loops import poly
from looptree.loops.tree.affine import Affine


def test_emptiness_agrees_with_isl():
    rng, verdicts = random.Random(0), []
    for _ in range(4000):
        constraints = []
        for _ in range(rng.randrange(1, 9)):
            names = rng.sample("abcde", rng.randrange(1, 4))
            row = Affine.of({name: rng.choice([1, 1, -1, -1, 2, -2, 3, -4]) for name in names}, rng.randrange(-4, 5))
            constraints += [row, -row + rng.randrange(2)] if rng.random() < 0.3 else [row]
        verdicts.append(poly.is_empty(tuple(constraints)))
        assert verdicts[-1] == poly.Polyhedron(constraints).is_empty(), constraints
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.8
