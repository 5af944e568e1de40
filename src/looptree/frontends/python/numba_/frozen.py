"""Numba reads globals and closure variables once, when it compiles a function for some types."""

from __future__ import annotations

from collections.abc import Hashable
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numba.core import ir

from looptree.frontends.python.bindings import MISSING, Entry, Field
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.numba_.typing import not_modelled

_LIBRARIES = ("numpy", "math", "cmath", "numba")
_first_seen: WeakKeyDictionary[Any, dict[Hashable, object]] = WeakKeyDictionary()


class Frozen:
    """What one of Numba's functions sees, for one combination of types."""

    def __init__(self, dispatcher: Any, types: Hashable) -> None:
        self._dispatcher, self._types = dispatcher, types

    def look_up(self, b: Emitter, place: Entry | Field, name: str) -> object:
        seen = _first_seen.setdefault(self._dispatcher, {})
        key = self._types, id(place.owner), place.name
        if key not in seen:
            value = place()
            if value is MISSING:
                return value
            if not _is_of_a_library(place) and not self._is_as_compiled(value, name):
                raise not_modelled(b, f"`{name}`, which may have changed since Numba read it,")
            seen[key] = _copied(value)
        return seen[key]

    def _is_as_compiled(self, value: object, name: str) -> bool:
        """Whether all the code that Numba has already made holds this very value."""
        for compiled in self._dispatcher.overloads.values():
            blocks = getattr(compiled.type_annotation, "blocks", {})  # Code from Numba's cache has none.
            read = (statement.value for block in blocks.values() for statement in block.find_insts(ir.Assign))
            values = [x.value for x in read if isinstance(x, ir.Global | ir.FreeVar) and x.name == name]
            if any(other is not value for other in values):
                return False
            is_code = callable(value) or isinstance(value, ModuleType)
            if not is_code and not (values and _copied(value) is value):
                return False
        return True


def _is_of_a_library(place: Entry | Field) -> bool:
    return isinstance(place, Entry) and str(place.owner.get("__name__")).partition(".")[0] in _LIBRARIES


def _copied(value: object) -> object:
    """The same object, if it holds no array."""
    if isinstance(value, np.ndarray):
        copy = value.copy("A")
        copy.flags.writeable = False
        return copy
    if isinstance(value, tuple) and any(_copied(item) is not item for item in value):
        return getattr(value, "_make", tuple)(map(_copied, value))
    return value
