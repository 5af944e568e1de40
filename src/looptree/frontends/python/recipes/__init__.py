"""Library functions written in the Python that compiles. They are inlined like any helper."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from looptree.frontends.python.heap.graphs import NamedDict
from looptree.frontends.python.recipes import (
    decompositions,
    draws,
    iterators,
    joining,
    linear_algebra,
    named,
    numbers,
    ordering,
    properties,
    rearranging,
    sampling,
    selecting,
    sequences,
    statistics,
    tables,
    ufunc_methods,
)

__all__ = ["decompositions", "draws", "properties", "sampling"]

FUNCTIONS: dict[Any, Callable[..., Any]] = {
    getattr(owner, name): getattr(module, name)
    for owner, module in (
        (math, numbers),
        (np, ordering),
        (np, rearranging),
        (np, selecting),
        (np, statistics),
        (np.linalg, decompositions),
        (np, linear_algebra),
        (np.linalg, linear_algebra),
    )
    for name in module.__all__
    if hasattr(owner, name) and (owner, name) != (np.linalg, "tensordot")
}
FUNCTIONS |= iterators.FUNCTIONS | {pow: numbers.modular_power} | sequences.FUNCTIONS | numbers.OF_COMPLEX
JOINS = joining.FUNCTIONS
CLASSES = sequences.CLASSES | tables.CLASSES | {NamedDict: named.Named}
UFUNC_METHODS = {name: getattr(ufunc_methods, name) for name in ufunc_methods.__all__}
INT_METHODS = {"bit_count": numbers.bit_count, "bit_length": numbers.bit_length}
METHODS = {name: FUNCTIONS[getattr(np, name)] for name in ("argpartition", "argsort", "repeat", "searchsorted", "take")}
METHODS |= {"partition": ordering.partition_in_place, "sort": ordering.sort_in_place, "tolist": rearranging.tolist}
