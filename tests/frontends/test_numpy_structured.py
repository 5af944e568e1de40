"""Structured arrays as arguments."""

import numpy as np
import pytest

import looptree
from tests.numpy_oracle import compiling_quickly


def moves(particles, dt):
    heaviest = particles[0]
    for p in particles:
        p["position"] += p["speed"] * dt
        p["hits"] += 1
        if p["mass"] > heaviest["mass"]:
            heaviest = p
    heaviest["mass"] = 0
    particles["speed"][1:] -= particles["mass"][:-1]
    particles[::2]["hits"] = len(particles)
    return particles["mass"], particles[-1]["position"][1], particles.shape


@pytest.mark.parametrize("align", [False, True])
def test_fields_are_read_and_written_in_place(align):
    fields = [("hits", "u1"), ("position", "f8", 3), ("speed", "f8"), ("mass", "f4")]
    ours = np.zeros(5, np.dtype(fields, align=align))
    ours["speed"], ours["mass"] = np.arange(5), [2, 7, 1, 8, 2]
    theirs = ours.copy()
    with compiling_quickly():
        mass, *rest = looptree.jit(moves, cache=False)(ours, 0.5)
    assert rest == list(moves(theirs, 0.5)[1:])
    assert np.array_equal(ours, theirs)
    assert np.shares_memory(mass, ours) and mass.tolist() == theirs["mass"].tolist()


def test_a_field_that_is_not_there():
    with pytest.raises(looptree.CompileError, match="use one of mass"):
        looptree.jit(lambda p: p["weight"])(np.zeros(1, [("mass", "f8")]))
