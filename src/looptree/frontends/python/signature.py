"""What compiled code is specialized on: the types and layouts of the arguments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from looptree.dialects import lt
from looptree.frontends.python.values import ARRAY_DTYPES, BOOL, FLOAT, INT, Kind
from looptree.ir import Attribute, MemRefType, StridedLayout

_PYTHON_KINDS: dict[type, Kind] = {bool: BOOL, int: INT, float: FLOAT}


class ArrayParameter(NamedTuple):
    dtype: np.dtype[Any]
    rank: int
    layout: Literal["dense", "rows", "strided", "unaligned"]
    transposed: bool
    writeable: bool

    @property
    def type(self) -> MemRefType:
        unknown = (None,) * self.rank
        layouts: dict[str, Attribute | None] = {
            "dense": None,
            "rows": StridedLayout((*unknown[1:], 1)),
            "strided": StridedLayout(unknown),
            "unaligned": lt.ByteStrides(),
        }
        return MemRefType(unknown, Kind(self.dtype).type, layouts[self.layout])


class SameAs(NamedTuple):
    """The very array of an earlier argument. Knowing so keeps `f(A, A)` on the fast path."""

    position: int


class Unsupported(NamedTuple):
    description: str


Parameter = Kind | ArrayParameter | SameAs | Unsupported | None
Signature = tuple[Parameter, ...]


def signature_of(arguments: Sequence[Any]) -> Signature:
    first_use: dict[int, int] = {}
    parameters: list[Parameter] = []
    for position, argument in enumerate(arguments):
        if type(argument) in (np.ndarray, np.memmap):
            first = first_use.setdefault(id(argument), position)
            parameters.append(_array_parameter(argument) if first == position else SameAs(first))
        elif argument is None:
            parameters.append(None)
        else:
            parameters.append(scalar_kind(argument) or Unsupported(f"of type `{type(argument).__name__}`"))
    return tuple(parameters)


def scalar_kind(value: object) -> Kind | None:
    if isinstance(value, np.generic) and (value.dtype in ARRAY_DTYPES or value.dtype == np.bool_):
        return Kind(value.dtype)
    return _PYTHON_KINDS.get(type(value))


def _array_parameter(array: Any) -> ArrayParameter | Unsupported:
    if array.dtype not in ARRAY_DTYPES:
        return Unsupported(f"an array of `{array.dtype}`")
    flags, size, strides = array.flags, array.itemsize, array.strides
    transposed = not flags.c_contiguous and strides[0] == size != strides[-1]
    layout: Literal["dense", "rows", "strided", "unaligned"]
    if not flags.aligned or any(stride % size for stride in strides):
        layout = "unaligned"
    elif flags.c_contiguous or (transposed and flags.f_contiguous):
        layout = "dense"
    else:
        layout = "rows" if transposed or strides[-1] == size else "strided"
    return ArrayParameter(array.dtype, array.ndim, layout, transposed, flags.writeable)
