"""A loop that counts bits becomes one op, and one that only looks like it does not."""

import numpy as np
import pytest

from looptree.dialects import scf
from tests.passes.scalar.programs import EDGES, GREATEST, assert_as_cpython, compiled, ops_left, outcome

COUNTING = [
    "x &= x - 1; c += 1",
    "c += 1; x = (x - 1) & x",
    "c += x & 1; x >>= 1",
    "c += x % 2; x //= 2",
    "if x & 1:\n            c += 1\n        x >>= 1",
    "x >>= 1; c += 1",
]


def kernel(test, body):
    return f"def kernel(x, c):\n    while {test}:\n        {body}\n    return int(x), int(c)\n"


@pytest.mark.parametrize("body", COUNTING)
@pytest.mark.parametrize("test", ["x", "x > 0"])
@pytest.mark.parametrize("kind", [int, np.int32, np.uint8])
@pytest.mark.filterwarnings("ignore:`c` accumulates")
def test_counts_are_those_of_cpython(kind, test, body):
    ends = test == "x > 0" or kind is np.uint8 or (kind is np.int32 and "- 1" in body)
    words = [x if kind is int else np.int64(x).astype(kind) for x in EDGES]
    calls = [(x, c) for x in words if ends or x >= 0 for c in (0, 5)]
    assert_as_cpython(kernel(test, body), calls)
    if kind is int:
        assert not ops_left(kernel(test, body), calls[0], scf.While)


@pytest.mark.parametrize("body", COUNTING)
def test_overflow_is_raised(body):
    counts = compiled(kernel("x", body), (0, 0))
    assert counts(3, GREATEST - 2) == (0, GREATEST)
    assert outcome(counts, (7, GREATEST - 2)) is outcome(counts, (-5, 0)) is OverflowError


@pytest.mark.parametrize(
    "body", ["x &= x - 1; c += x & 1", "x >>= 1; c += x & 1", "c += x & 1; x >>= 2", "c += 1; x >>= 1; assert x != 3"]
)
def test_other_loops_are_kept(body):
    assert ops_left(kernel("x > 0", body), (0, 0), scf.While)
