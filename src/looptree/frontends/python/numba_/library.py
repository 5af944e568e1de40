"""Says where a library function or an operator on arrays means in Numba what it means in NumPy."""

from __future__ import annotations

import ast
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from looptree.frontends.python.arrays import View
from looptree.frontends.python.numba_.typing import BOOLEAN, FLOAT64, INT64
from looptree.frontends.python.operators import Operation
from looptree.frontends.python.values import Array, Items, Kind, Scalar, Symbolic


def _numpy(names: str) -> set[Any]:
    return {getattr(np, name) for name in names.split()}


_FLOAT32 = Kind(np.dtype(np.float32))
_MASK_OPERATIONS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Invert)
_INTEGER_OPERATIONS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub, ast.UAdd, *_MASK_OPERATIONS)

_OF_ANY_TYPE = {range, len, enumerate, zip, bool, np.ndindex, np.ndenumerate, np.finfo} | _numpy(
    "empty zeros ones full empty_like zeros_like ones_like full_like eye identity asarray ascontiguousarray "
    "shape size transpose any all count_nonzero nonzero isnan isinf isfinite logical_and logical_or logical_not"
)
_OF_ORDINARY_TYPES = {abs, complex, math.degrees, math.radians, np.linalg.norm} | _numpy(
    "array sum prod cumsum min max amin amax argmin argmax dot outer where concatenate diff "
    "abs sign square negative add subtract multiply divide minimum maximum sqrt exp log"
)
_OF_FLOATS = _numpy(
    "sqrt exp exp2 expm1 log log2 log10 log1p sin cos tan arcsin arccos arctan arctan2 sinh cosh tanh arcsinh "
    "arccosh arctanh hypot copysign fabs abs square floor ceil trunc rint minimum maximum fmin fmax sum dot min max"
)
_OF_SOME_FLOATS = _numpy("mean var std")
_ATTRIBUTES = {"shape", "ndim", "size", "dtype", "itemsize", "nbytes", "T", "real", "imag", "flat", "astype", "fill"}
_ATTRIBUTES |= {"flatten", "transpose", "conjugate", "any", "all", "nonzero"}
METHODS = {name: getattr(np, name) for name in "sum prod cumsum min max argmin argmax dot mean var std".split()}  # noqa: SIM905
"""Those that are judged as NumPy's functions of the same name."""


def _kinds(values: Sequence[Symbolic]) -> Iterator[Kind]:
    for value in values:
        if isinstance(value, Items):
            yield from _kinds(value.items)
        elif isinstance(value, Scalar | Array):
            yield value.kind.strong


def is_same_operator(operation: Operation | type[ast.unaryop], operands: Sequence[Symbolic]) -> bool:
    """Numba computes a whole array expression by its rules for numbers, so narrow types would widen on the way."""
    kinds = set(_kinds(operands))
    if kinds == {BOOLEAN}:
        return operation in _MASK_OPERATIONS
    if issubclass(operation, ast.cmpop):
        return len(kinds) == 1 or kinds == {INT64, FLOAT64}
    if kinds == {INT64}:
        exponent = operands[-1].known if isinstance(operands[-1], Scalar) else None
        return operation in _INTEGER_OPERATIONS or (operation is ast.Pow and exponent == 2)
    return kinds == {_FLOAT32} or (FLOAT64 in kinds and kinds <= {INT64, FLOAT64, BOOLEAN})


def is_same_function(function: Any, arguments: Sequence[Symbolic]) -> bool:
    kinds = set(_kinds(arguments))
    if function in _OF_ANY_TYPE:
        return True
    if function is np.arange:
        return kinds == {INT64}
    if function in (np.where, np.sum):
        kinds.discard(BOOLEAN)
    if function in _OF_ORDINARY_TYPES and kinds <= {INT64, FLOAT64}:
        return True
    if function in _OF_SOME_FLOATS:
        return kinds == {FLOAT64}
    return function in _OF_FLOATS and kinds in ({FLOAT64}, {_FLOAT32})


def divides_by_size(function: Any) -> bool:
    return function in _OF_SOME_FLOATS


def is_same_attribute(owner: Array | Scalar, name: str) -> bool:
    if name in ("ravel", "reshape"):  # Numba copies or refuses unless the type alone shows that there are no gaps.
        return isinstance(owner, View) and owner.is_contiguous
    if name == "copy":  # Numba's keeps Fortran order.
        return isinstance(owner, View) and not owner.is_fortran
    return name in _ATTRIBUTES
