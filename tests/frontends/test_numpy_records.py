"""Structured arrays that compiled code makes, copies, assigns and returns."""

from dataclasses import dataclass

import numpy as np

import looptree

BODY = np.dtype([("id", "i2"), ("mass", "f8"), ("place", "f4", (2,)), ("wave", "c16")])


def bodies():
    return np.array([(n, 3 - n, (n, -n), n * 1j) for n in range(4)], BODY)


def rearranged(given):
    made = np.zeros(len(given) + 1, BODY)
    made[1:] = given
    made[0] = (7, 0.5, (1, 2), 3j)
    made[2] = made[4]
    kept = made[1].copy()
    made[made["id"] == 0] = 9
    given[0] = made[0]
    pairs = np.zeros((2, 1), dtype=[("a", "i4"), ("b", "f8")])
    return (
        made,
        made["mass"],
        made[np.argsort(made["id"])],
        made[:0],
        kept,
        pairs,
        np.zeros_like(given),
        given,
        given[1::2],
    )


def test_making_assigning_and_returning():
    given, other = bodies(), bodies()
    ours, theirs = looptree.jit(rearranged)(given), rearranged(other)
    for x, y in zip(ours, theirs, strict=True):
        assert (type(x), x.dtype, x.shape) == (type(y), y.dtype, y.shape)
        assert x.tobytes() == y.tobytes()
        assert not x.size or x.strides == y.strides
    assert np.shares_memory(ours[0], ours[1])
    assert ours[-2] is given
    assert np.shares_memory(ours[-1], given)


@dataclass
class System:
    bodies: np.recarray


def drift(system, first):
    first.mass += 10
    for body in system.bodies:
        body.place += body.mass
    system.bodies.id = 5
    system.bodies = system.bodies[1:].copy()
    return system.bodies.mass.sum()


def test_fields_as_attributes_and_a_record_as_an_argument():
    def after(function):
        system = System(given := bodies().view(np.recarray))
        return function(system, given[0]), given.tobytes(), type(system.bodies), system.bodies.tobytes()

    assert after(looptree.jit(drift)) == after(drift)
