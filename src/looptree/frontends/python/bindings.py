"""Where the objects that were compiled in are found. Each call looks again, to notice rebinding."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Hashable
from contextlib import suppress
from types import BuiltinFunctionType, MethodType
from typing import Any

import numpy as np

from looptree.ir.records import record

MISSING = object()


def identity_of(value: object) -> Hashable:
    """Equal only for objects that nothing tells apart. Objects that are merely `==` may differ in their attributes."""
    if isinstance(value, MethodType):
        return MethodType, id(value.__self__), id(value.__func__)
    if type(value) in (str, np.str_, bytes, int, BuiltinFunctionType) or isinstance(value, np.dtype):
        return type(value), value
    return id(value)


def reference_to(value: object) -> Callable[[], Any]:
    """A weak reference if the object is a function of the user's, which may hold large arrays."""
    if callable(value) and not isinstance(value, BuiltinFunctionType):
        with suppress(TypeError):
            return weakref.WeakMethod(value) if isinstance(value, MethodType) else weakref.ref(value)
    return lambda: value


@record(eq=False)
class Entry:
    """A global, a builtin or a name in a module."""

    owner: dict[str, Any]
    name: str

    def __call__(self) -> object:
        return self.owner.get(self.name, MISSING)


@record
class InClass:
    """What a class itself defines, before any descriptor acts."""

    owner: type
    name: str

    def __call__(self) -> object:
        return vars(self.owner).get(self.name, MISSING)


class Field:
    """An attribute, such as a cell's contents or a function's code. It keeps no function alive."""

    __slots__ = ("_owner", "name")

    def __init__(self, owner: object, name: str) -> None:
        self._owner, self.name = reference_to(owner), name

    def __reduce__(self) -> tuple[Any, ...]:
        return Field, (self.owner, self.name)

    @property
    def owner(self) -> object:
        return self._owner()

    def __call__(self) -> object:
        try:
            return getattr(self.owner, self.name, MISSING)
        except ValueError:  # An empty cell.
            return MISSING


Binding = tuple[Callable[[], object], object]
"""How to look up something that was compiled in, and what it was."""
