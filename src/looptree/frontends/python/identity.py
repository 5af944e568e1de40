"""What can be relied on of objects: that they do not change, that they compare plainly, that they are not one."""

from __future__ import annotations

from enum import Enum
from types import BuiltinFunctionType, FunctionType, ModuleType, NoneType

import numpy as np

from looptree.dialects import arith, lt, memref, scf
from looptree.frontends.python.either import Either
from looptree.frontends.python.values import Scalar
from looptree.ir import Op

AMBIGUOUS_NAN = "containers take a NaN to equal only the very same object, which is not tracked; test `x != x` first"
_IMMUTABLE = (NoneType, str, bytes, int, float, range, frozenset, type, ModuleType, FunctionType, BuiltinFunctionType)
_HARMLESS = {"__module__", "__doc__", "__slots__", "__dict__", "__weakref__", "__repr__", "__str__", "__orig_bases__"}


def is_immutable(value: object) -> bool:
    """Whether its truth, and what it is equal to, stay as they are."""
    return type(value) in _IMMUTABLE or isinstance(value, Enum | np.dtype | np.ufunc)


def has_plain_equality(value: object) -> bool:
    """Whether it differs from every number, tuple and list."""
    return type(value).__eq__ is object.__eq__ or isinstance(value, str | bytes | np.dtype)


def is_plain_tuple(type_: type) -> bool:
    """A tuple or a named one, with no special method that changes what it does."""
    if type_ is tuple or not issubclass(type_, tuple) or not hasattr(type_, "_make"):
        return type_ is tuple
    added = (vars(base) for base in type_.__mro__[:-2] if "_make" not in vars(base) and issubclass(base, tuple))
    return not any(
        name.startswith("__") and callable(x) and name not in _HARMLESS for names in added for name, x in names.items()
    )


def may_be_one_nan(x: Scalar, y: Scalar) -> bool:
    """False where one is no NaN, or each was made by an operation of its own."""
    if not (x.kind.is_inexact and y.kind.is_inexact) or any(z.known is not None and z.known == z.known for z in (x, y)):
        return False
    if isinstance(x, Either) or isinstance(y, Either) or x.value is y.value:
        return True
    return not (_is_made_here(x) and _is_made_here(y))


def _is_made_here(x: Scalar) -> bool:
    op = x.value.owner
    if isinstance(op, memref.Load):
        return not x.kind.weak  # Each read of an array makes a new scalar.
    return isinstance(op, Op) and not isinstance(
        op, arith.Constant | arith.Select | lt.Require | scf.If | scf.For | scf.While
    )
