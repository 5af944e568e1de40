"""What can be relied on of objects: that they do not change, that they compare plainly, that they are not one."""

from __future__ import annotations

import sys
from abc import ABC, ABCMeta
from enum import Enum
from functools import lru_cache
from types import (
    BuiltinFunctionType,
    FunctionType,
    MethodDescriptorType,
    ModuleType,
    NoneType,
    SimpleNamespace,
    WrapperDescriptorType,
)
from typing import Generic

import numpy as np

from looptree.dialects import arith, func, lt, memref
from looptree.frontends.python.either import Either
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.heap import ops
from looptree.frontends.python.values import Scalar, Symbolic
from looptree.ir import Effects, Op

AMBIGUOUS_NAN = "containers take a NaN to equal only the very same object, which is not tracked; test `x != x` first"
_IMMUTABLE = (NoneType, str, bytes, int, float, range, frozenset, type, ModuleType, FunctionType, BuiltinFunctionType)
_NOT_THE_USERS = sys.stdlib_module_names | {"looptree", "numba", "numpy", "pandas", "scipy", "xarray"}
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


@lru_cache(256)
def is_plain_class(type_: type) -> bool:
    """A class of the user's, or a recipe, whose objects are no more than their attributes."""
    if type_ is SimpleNamespace:
        return True
    own = [base for base in type_.__mro__ if base not in (object, ABC, Generic)]
    is_frozen = getattr(getattr(type_, "__dataclass_params__", None), "frozen", False)
    hooks = {
        "__new__",
        "__getattr__",
        "__getattribute__",
        "__del__",
        "__array__",
        *(() if is_frozen else ("__setattr__",)),
    }
    if not own or type(type_) not in (type, ABCMeta) or any(hooks.intersection(vars(base)) for base in own):
        return False
    if any(map(_is_written_in_c, own)):
        return False
    modules = (str(base.__module__) for base in own if not str(base.__module__).startswith(f"{__package__}.recipes"))
    return not any(module.partition(".")[0] in _NOT_THE_USERS for module in modules)


def _is_written_in_c(type_: type) -> bool:
    native = (x for x in vars(type_).values() if isinstance(x, WrapperDescriptorType | MethodDescriptorType))
    return any(method.__objclass__ is type_ for method in native)


def is_plain_object(value: object) -> bool:
    return is_plain_class(type(value))  # type: ignore[arg-type]


class _New(Scalar):
    """A number that has just been made, and so is in no container."""

    __slots__ = ()


def marked_if_new(b: Emitter, x: Symbolic) -> Symbolic:
    if type(x) is not Scalar or not x.kind.is_inexact or not _is_made_here(x) or x.value.block is not b.block:
        return x
    is_only_computed_with = all(user.effects is Effects.NONE and not user.is_terminator for user in x.value.users)
    return _New(x.value, x.kind, x.imag) if is_only_computed_with and not any(map(_is_choice, x.value.users)) else x


def _is_choice(op: Op) -> bool:
    return isinstance(op, arith.Select | arith.Cast | lt.Require) or bool(op.regions)


def may_be_one_nan(x: Scalar, y: Scalar) -> bool:
    """False where one is no NaN, or each was made by an operation of its own."""
    if not all((z.kind.is_inexact or z.kind.is_packed) and (z.known is None or z.known != z.known) for z in (x, y)):
        return False
    if isinstance(x, _New) or isinstance(y, _New):
        return False
    if isinstance(x, Either) or isinstance(y, Either) or x.value is y.value:
        return True
    return not (_is_made_here(x) and _is_made_here(y))


def _is_made_here(x: Scalar) -> bool:
    op = x.value.owner
    if isinstance(op, memref.Load):  # Each read of an array makes a new scalar.
        return not isinstance(op.memref.owner, ops.Column)
    return isinstance(op, Op) and not isinstance(op, arith.Constant | ops.Get | func.Call) and not _is_choice(op)
