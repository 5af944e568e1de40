"""Lists every object that translating a function could look at, without translating it.

Two processes whose inventories have the same digest would translate alike, and their objects match by position.
It errs towards too much: a name counts wherever the code spells it, even in a branch that is never compiled.
"""

from __future__ import annotations

import functools
import hashlib
import inspect
import sys
import types
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from looptree.frontends.python.signature import ARRAY_TYPES, Constant, parameter_of

_MOST_OBJECTS = 200_000
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8
_LIBRARIES = {*sys.stdlib_module_names, "numpy"}
_SPELLED = (types.NoneType, types.EllipsisType, bool, int, float, complex, str, bytes, range, slice)
_NAMED = (
    *(types.BuiltinFunctionType, types.MemberDescriptorType, types.GetSetDescriptorType),
    *(types.WrapperDescriptorType, types.MethodDescriptorType, types.ClassMethodDescriptorType),
    *(np.ufunc, type(np.sum)),
)
_PARTS: dict[type, tuple[str, ...]] = {
    types.MethodType: ("__self__", "__func__"),
    types.GenericAlias: ("__origin__", "__args__"),
    types.UnionType: ("__args__",),
    types.SimpleNamespace: ("__dict__",),
    type(functools.cache(len)): ("__wrapped__",),
    property: ("fget", "fset"),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
    functools.partial: ("func", "args", "keywords"),
    Constant: ("value",),
}
_CODE = "co_code co_names co_varnames co_freevars co_cellvars co_filename co_qualname co_firstlineno co_linetable"
_CODE += " co_exceptiontable co_flags co_argcount co_posonlyargcount co_kwonlyargcount"
_UNREAD = ("__annotations__", "__annotate_func__", "__annotations_cache__", "_abc_impl", "__slotnames__")


class Unknowable(Exception):
    """Something has state that cannot be listed."""


class Inventory:
    def __init__(self, roots: Iterable[object]) -> None:
        self.objects: list[Any] = []
        self.positions: dict[int, int] = {}
        self._words: list[object] = []
        self._pending: list[Any] = []
        self._names: dict[str, None] = {}
        self._modules: list[tuple[types.ModuleType, set[str]]] = []
        self._add_all(roots)
        while self._pending:
            while self._pending:
                self._describe(self._pending.pop())
            for module, asked in self._modules:
                self._add_entries(vars(module), [name for name in self._names if name not in asked])
                asked.update(self._names)
        self.digest = hashlib.sha256(repr(self._words).encode(errors="surrogatepass")).hexdigest()

    def _register(self, value: object) -> bool:
        """Whether it is new. Which objects are the same one is part of the digest."""
        position = self.positions.setdefault(id(value), len(self.objects))
        self._words.append(position)
        if position < len(self.objects):
            return False
        if position > _MOST_OBJECTS:
            raise Unknowable
        self.objects.append(value)
        return True

    def _add_all(self, values: Iterable[object]) -> None:
        self._pending += [value for value in values if self._register(value)]
        self._words.append(None)

    def _add_entries(self, scope: dict[str, Any], names: Iterable[str]) -> None:
        """An entry that cannot be described is left out. If it is compiled in after all, its binding will show it."""
        self._register(scope)
        found = [name for name in names if name in scope and _is_describable(scope[name])]
        self._words.append(found)
        self._add_all(scope[name] for name in found)

    def _describe(self, value: Any) -> None:
        if not _is_describable(value):
            raise Unknowable
        kind = type(value)
        self._words.append(kind.__name__)
        if kind in _SPELLED or isinstance(value, np.dtype | np.finfo | np.iinfo):
            self._words.append(hex(value) if kind is int else repr(value))
        if isinstance(value, float | complex | np.generic):
            self._words.append((np.asarray(value).dtype, np.asarray(value).tobytes()))
        if kind in ARRAY_TYPES:
            self._words.append(parameter_of(value))
        elif isinstance(value, types.ModuleType):
            self._words.append(value.__name__)
            self._modules.append((value, set()))
        elif isinstance(value, _NAMED) or (isinstance(value, type) and _is_of_a_library(value)):
            self._words.append([getattr(value, name, None) for name in ("__module__", "__qualname__", "__name__")])
        elif kind is types.CodeType:
            self._words.append([getattr(value, name) for name in _CODE.split()])
            self._names |= dict.fromkeys([*value.co_names, *(x for x in value.co_consts if isinstance(x, str))])
            self._add_all(value.co_consts)
        elif kind is types.FunctionType:
            self._describe_function(value)
        elif kind not in _SPELLED and not isinstance(value, np.dtype | np.finfo | np.iinfo | np.generic):
            self._add_all(_parts(value))

    def _describe_function(self, function: Any) -> None:
        self._words.append((function.__module__, function.__name__))
        cells = function.__closure__ or ()
        self._add_all([function.__code__, function.__defaults__, function.__kwdefaults__, vars(function), *cells])
        if _package(function.__globals__.get("__name__")) not in _LIBRARIES:
            codes = [function.__code__]
            for code in codes:
                codes += [constant for constant in code.co_consts if isinstance(constant, types.CodeType)]
            for scope in function.__globals__, function.__builtins__:
                self._add_entries(scope, dict.fromkeys(name for code in codes for name in code.co_names))


def _package(module: object) -> str:
    return str(module).partition(".")[0]


def _is_of_a_library(kind: type) -> bool:
    module = kind.__module__
    is_there = getattr(sys.modules.get(module), kind.__qualname__, None) is kind
    return not _is_written_in_python(kind) or (is_there and _package(module) in (*_LIBRARIES, "looptree"))


def _is_written_in_python(kind: type) -> bool:
    return kind.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE


def _native_base(value: object) -> type:
    return next(base for base in type(value).__mro__ if not _is_written_in_python(base))


def _is_describable(value: object) -> bool:
    """Numba's functions depend on what it has compiled so far."""
    if isinstance(value, types.BuiltinFunctionType):
        return isinstance(value.__self__, types.ModuleType | types.NoneType | type)
    if (
        isinstance(value, (*_NAMED, np.dtype, np.number, np.bool_, types.ModuleType, type))
        or type(value) in ARRAY_TYPES
    ):
        return True
    known = (*_SPELLED, *_PARTS, object, tuple, list, dict, set, frozenset, types.MappingProxyType)
    base = _native_base(value)
    is_code = base in (types.CodeType, types.FunctionType, types.CellType) or base.__name__ == "_tuplegetter"
    return (base in known or is_code) and _package(type(value).__module__) != "numba"


def _parts(value: Any) -> Iterator[object]:
    """The objects that one holds."""
    kind, base = type(value), _native_base(value)
    if kind in _PARTS:
        yield from (getattr(value, name) for name in _PARTS[kind])
    elif kind is types.CellType:
        yield from [value.cell_contents] if value != types.CellType() else []
    elif isinstance(value, type):
        yield from (value.__qualname__, kind, *value.__bases__)
        yield from (part for entry in vars(value).items() if entry[0] not in _UNREAD for part in entry)
    elif _package(kind.__module__) == "looptree" and hasattr(value, "_meaning"):  # Its code is no part of it.
        yield from (kind, value.__wrapped__, value._meaning)
    elif kind.__name__ == "_tuplegetter":
        yield from value.__reduce__()[1]
    else:
        yield from _contents(value, base)
        if kind is not base:
            slots = [name for owner in kind.__mro__ for name, x in vars(owner).items() if inspect.ismemberdescriptor(x)]
            yield from (kind, getattr(value, "__dict__", None), *(getattr(value, name, Unknowable) for name in slots))


def _contents(value: Any, base: Any) -> Iterable[object]:
    if base in (dict, types.MappingProxyType):
        return [part for entry in base.items(value) for part in entry]
    if base in (set, frozenset):
        return sorted(value, key=repr)
    if base in _PARTS:
        return [getattr(value, name) for name in _PARTS[base]]
    return base.__iter__(value) if base in (tuple, list) else [base.__repr__(value)] if base in _SPELLED else []
