"""Numba's typed containers, when compiled code makes them."""

import numpy as np
import pytest
from support import module

import looptree

numba = module("numba")
List, Dict = module("numba.typed").List, module("numba.typed").Dict


def tally(values):
    halves, pairs, counts = List.empty_list(numba.float32), List(), Dict.empty(numba.int32, numba.float64)
    for n, x in enumerate(values):
        halves.append(x / 2)
        pairs.append((n, x))
        counts[n % 2] = counts.get(n % 2, 0.0) + halves[-1]
    counts[7] = 1
    nested = List()
    nested.append(halves)
    return nested, counts, pairs.pop(), len(pairs), [*counts.items()]


@pytest.mark.filterwarnings("ignore:unsafe cast")
def test_items_are_converted_and_python_gets_numbas_own():
    ours, theirs = (function(np.array([0.1, 0.7, 3])) for function in (looptree.jit(tally), tally))
    assert repr(ours) == repr(theirs)
    assert [x._numba_type_ for x in ours[:2]] == [x._numba_type_ for x in theirs[:2]]


def test_items_that_would_take_the_type_of_the_first_are_refused():
    def mixed():
        items = List()
        items.append(1)
        items.append(2.5)
        return items[1]

    with pytest.raises(looptree.CompileError, match="differ in type"):
        looptree.jit(mixed)()
