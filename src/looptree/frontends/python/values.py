"""What a Python expression stands for during translation."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from looptree.dialects import arith, memref
from looptree.ir import Builder, IntegerType, Type, Value, f32, f64, i1, i64

ARRAY_DTYPES = tuple(map(np.dtype, ("float32", "float64", "int32", "int64")))


class Kind(NamedTuple):
    """The type of a number. Python's own numbers are weak: they adopt a NumPy operand's width."""

    dtype: np.dtype[Any]
    weak: bool = False

    @property
    def is_float(self) -> bool:
        return self.dtype.kind == "f"

    @property
    def is_bool(self) -> bool:
        return self.dtype.kind == "b"

    @property
    def type(self) -> Type:
        if self.is_float:
            return f32 if self.dtype.itemsize == 4 else f64
        return i1 if self.is_bool else IntegerType(8 * self.dtype.itemsize)

    def __str__(self) -> str:
        return self.dtype.name.removesuffix("64") if self.weak else f"numpy.{self.dtype}"


BOOL, INT, FLOAT = (Kind(np.dtype(name), weak=True) for name in ("bool", "int64", "float64"))


def promote(*kinds: Kind) -> Kind:
    """The common type by NumPy 2's rules."""
    samples = [kind.dtype.type(0).item() if kind.weak else kind.dtype for kind in kinds]
    return Kind(np.result_type(*samples), all(kind.weak for kind in kinds))


@dataclass(frozen=True)
class Scalar:
    value: Value
    kind: Kind

    @property
    def known(self) -> int | float | None:
        return arith.constant_of(self.value)


def literal(b: Builder, number: float, kind: Kind) -> Scalar:
    return Scalar(arith.constant(b, number, kind.type), kind)


@dataclass(frozen=True)
class Array:
    """`sizes` follow the memref, which holds a Fortran-ordered array `transposed`."""

    memref: Value
    sizes: tuple[Value, ...]
    dtype: np.dtype[Any]
    transposed: bool = False
    writeable: bool = True

    @staticmethod
    def of(b: Builder, value: Value, dtype: np.dtype[Any], transposed: bool, writeable: bool) -> Array:
        sizes = [arith.resize(b, memref.dim(b, value, axis), i64) for axis in range(memref.type_of(value).rank)]
        return Array(value, tuple(sizes), dtype, transposed, writeable)

    @property
    def shape(self) -> tuple[Value, ...]:
        return self.sizes[::-1] if self.transposed else self.sizes


@dataclass(frozen=True)
class Known:
    """An object fixed at compile time, such as a module, a function, a dtype or None."""

    object: Any


@dataclass(frozen=True)
class MaybeUnbound:
    """A variable that only some paths have assigned."""

    value: Symbolic
    is_bound: Value


Symbolic = Scalar | Array | Known | MaybeUnbound | tuple["Symbolic", ...]


def describe(value: Symbolic) -> str:
    match value:
        case Scalar():
            return f"a number ({value.kind})"
        case Array():
            return f"a {len(value.sizes)}-dimensional {value.dtype} array"
        case Known():
            return (
                f"`{getattr(value.object, '__name__', type(value.object).__name__ if value.object else value.object)}`"
            )
    return "a tuple"
