"""Array code makes no copy that it does not need, and every copy that it does."""

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree
from looptree.dialects import memref
from looptree.frontends.python import Source, signature_of, translate
from looptree.pipeline import parse


def allocations(function, *arguments):
    module = translate(Source(function), signature_of(arguments), fastmath=False).module
    parse("normalize,dce").run(module)
    return sum(isinstance(op, memref.Alloc) for op in module.walk())


def rotates(u, v, w):
    for _ in range(4):
        w[1:-1] = u[:-2] + v[2:]
        u, v, w = v, w, u


def sweeps(u, v, w):
    v[1:-1] = u[:-2] + u[2:]
    u[v > 1] = u[v > 1] * 2 + w[v > 1]
    w[w < 0.5] += 1
    return w[u > 1].max(initial=0.0)


def falls_together(u, v, w):
    for step in range(4):
        w[1:-1] = u[:-2] + v[2:]
        u, v = v, w if step == 1 else u


def eliminates(u, v, w):
    A = u.reshape(4, 5)
    for i in range(4):
        A[i] -= 2 * A[1]
    A[0, 1:] = A[1, :-1]


@pytest.mark.parametrize("function", [rotates, sweeps, eliminates])
def test_no_copy_is_made_of_what_cannot_overlap(function):
    assert allocations(function, random(20), random(20), random(20)) == 0


@pytest.mark.parametrize("function", [rotates, sweeps, falls_together, eliminates])
def test_the_right_side_is_read_first_whatever_overlaps(function):
    cuts = [lambda x: (x[:20], x[20:40], x[40:]), lambda x: (x[:20], x[2:22], x[1:21])]
    assert_matches_python(function, *(lambda cut=cut: cut(random(60)) for cut in cuts))


def masks_too_early(u):
    early = u > 0.5
    u[:] = 1 - u
    u[early] = u[u > 0.5] * 2
    before = u.mean()
    u[0] = 9
    return before, u.mean()


def test_a_store_sets_equal_formulas_apart():
    assert_matches_python(masks_too_early, lambda: (np.array([0.25, 0.75, 0.875, 0.0]),))


def pairs(p):
    total = 0.0
    for i in range(len(p)):
        d = p[i] - p[0]
        d.sort()
        total += d[0] * d[-1]
    return total


def test_temporaries_in_a_loop_of_any_size():
    assert_matches_python(pairs, *(lambda n=n: (random(5, n),) for n in (3, 128, 129, 4000)))


def test_a_symmetric_product():
    A = random(37, 21, dtype=np.int64).astype(float)
    assert_matches_python(lambda A: A.T @ A, lambda: (A,))


def test_a_strided_view_stays_inside_its_array():
    every_other = looptree.jit(lambda x, n: np.lib.stride_tricks.as_strided(x, (n,), (16,)).copy())
    assert every_other(np.arange(5.0), 3).tolist() == [0, 2, 4]
    with pytest.raises(ValueError, match="outside its array"):
        every_other(np.arange(5.0), 4)


@pytest.mark.parametrize(
    ("argument", "remedy"),
    [
        (np.ma.array([1.0]), r"x\.filled"),
        (np.ones(1, ">f8"), "newbyteorder"),
        (np.zeros(1, [("mass", "f8"), ("name", "U3")]), r"\[\['mass'\]\]"),
        (np.zeros(1, "M8[5s]"), "no multiplier"),
        (np.ones(1, np.longdouble), r"x\.astype\(np\.float64\)"),
        (np.ones(1).view(type("Subclass", (np.ndarray,), {})), r"np\.asarray\(x\)"),
    ],
)
def test_an_array_that_is_refused_gets_its_own_remedy(argument, remedy):
    with pytest.raises(looptree.CompileError, match=remedy):
        looptree.jit(lambda x: x[0])(argument)
