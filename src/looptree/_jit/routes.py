"""Describes calls to backend/native_call.ll, which then takes them without running any Python.

A route is made from one call that the Python path has served. It fits later calls whose arguments agree
with that one's in everything that a signature depends on, so it may be stricter than needed, never looser.
"""

from __future__ import annotations

import ctypes
import struct
import sys
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from types import CellType, FunctionType, NoneType
from typing import Any

import numpy as np

from looptree._jit.compilation import Specialization, signature_of
from looptree.backend.entry import address_of, dtype_of, stride_unit
from looptree.backend.loader import native_call
from looptree.backend.runtime import MOST_OBJECTS, MOST_SLOTS
from looptree.frontends.python import MISSING, Binding, Entry, Field
from looptree.ir import MemRefType

Route = tuple[Any, ...]

_OBJECT_HEADER = 16
_LAYOUT_FLAGS = 0x503  # C-contiguous, Fortran-contiguous, aligned, writeable.
_MOST_AXES = 30
_VARARGS_AND_KEYWORDS = 3
_STORED_IN_PLACE = ((CellType, "cell_contents"), (FunctionType, "__code__"))
_CONSTANTS = (NoneType, str, type, np.dtype, FunctionType, np.ufunc)
# The native code reads the fields of objects, whose places are known for these builds only.
_IS_AVAILABLE = (
    sys.implementation.name == "cpython"
    and sys.byteorder == "little"
    and object.__basicsize__ == _OBJECT_HEADER
    and np.__version__.startswith("2.")
)


class _Kind(IntEnum):
    """How an argument is taken, or a result given back."""

    ARRAY = 0
    BITS = 1
    INTEGER = 2
    TRUTH = 3
    TUPLE = 4
    CONSTANT = 5
    REPEATED = 6
    REAL = 7
    OTHER = 8  # A result that Python has to build.


class _Method(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("code", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


@cache
def _method() -> int:
    method = _Method(b"jitted", native_call(), _VARARGS_AND_KEYWORDS, None)
    # Functions point at it until the interpreter is gone.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(method))
    return ctypes.addressof(method)


def router(fallback: Callable[..., Any], routes: list[Route]) -> Callable[..., Any]:
    """A built-in function that tries the routes as they are at each call, and then `fallback`."""
    if not _IS_AVAILABLE:
        return fallback
    prototype = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)
    made: Callable[..., Any] = prototype(("PyCFunction_NewEx", ctypes.pythonapi))(_method(), (fallback, routes), None)
    return made


class _Steps:
    """The checks of one route, and the frame that they would fill for the call that it is made from."""

    def __init__(self, version: Specialization) -> None:
        self.table: list[bytes] = []
        self.frame = b""
        self.named: list[object] = []  # The table holds their addresses.
        self._arrays: dict[int, int] = {}
        self._memrefs = (type_ for type_ in version.compiled.signature.inputs if isinstance(type_, MemRefType))

    def take(self, items: Sequence[Any], holder: int = 0) -> bool:
        return all(self._take(item, holder, position) for position, item in enumerate(items))

    def _take(self, value: Any, holder: int, position: int) -> bool:
        def step(kind: _Kind, *details: int, slots: bytes = b"") -> bool:
            self.table.append(struct.pack("8q", *(kind, holder, position, id(type(value)), *details, 0, 0, 0, 0)[:8]))
            self.frame += slots + bytes(-len(slots) % 8)
            return True

        self.named.append(type(value))
        if isinstance(value, np.ndarray):
            if id(value) in self._arrays:
                return step(_Kind.REPEATED, self._arrays[id(value)])
            self._arrays[id(value)] = len(self.table) + 1
            type_ = next(self._memrefs, None)
            if type_ is None or value.ndim > _MOST_AXES or value.dtype.kind not in "biuf":
                return False
            order, unit = -1 if getattr(signature_of([value])[0], "transposed", False) else 1, stride_unit(type_)
            words = (address_of(value), 0, *value.shape[::order], *[s // unit for s in value.strides[::order]])
            slots = struct.pack(f"{len(words)}q", *words)
            return step(_Kind.ARRAY, _class_of(value), _axes_of(value), order, unit.bit_length() - 1, slots=slots)
        if type(value) is bool:
            return step(_Kind.TRUTH, id(True), slots=bytes([value]))
        if type(value) is int:
            return step(_Kind.INTEGER, slots=struct.pack("q", value))
        if type(value) in (float, complex) or isinstance(value, np.number | np.bool_):
            number = np.asarray(value)
            size, bits = number.real.itemsize, number.tobytes()
            starts = range(0, len(bits), size)
            return size <= 8 and all(
                step(_Kind.BITS, _OBJECT_HEADER + n, size, slots=bits[n : n + size]) for n in starts
            )
        if isinstance(value, tuple):
            return step(_Kind.TUPLE, len(value)) and self.take(value, len(self.table))
        if isinstance(value, _CONSTANTS) or hasattr(value, "py_func"):
            self.named.append(value)
            return step(_Kind.CONSTANT, id(value))
        return False


def _class_of(array: Any) -> int:
    dtype = array.dtype
    letters = int.from_bytes(f"{dtype.kind}{dtype.char}{dtype.byteorder}".encode(), "little")
    return int(letters | (array.flags.num & _LAYOUT_FLAGS) << 24 | array.ndim << 40 | dtype.itemsize << 48)


def _axes_of(array: Any) -> int:
    bits = 0
    for axis, (extent, stride) in enumerate(zip(array.shape, array.strides, strict=True), 1):
        bits |= bool(stride % array.itemsize) | ((stride == array.itemsize) | (extent == 1) << 32) << axis
    return bits


def _result(version: Specialization) -> tuple[_Kind, object]:
    types, result = version.compiled.signature.results, version.translation.result
    if not types and result([]) is None:
        return _Kind.CONSTANT, None
    if len(types) == 1 and not isinstance(types[0], MemRefType) and type(zero := result([0])) is type(result([1])):
        if isinstance(zero, np.integer | np.floating):
            return _Kind.BITS, type(zero)
        plain: dict[type, _Kind] = {int: _Kind.INTEGER, bool: _Kind.TRUTH, float: _Kind.REAL}
        return plain.get(type(zero), _Kind.OTHER), None
    if len(types) == 1 and isinstance(type_ := types[0], MemRefType) and 0 < type_.rank < 9:
        # The front end may give the bits another dtype, but anything more is left to it.
        bits = np.empty([size or n for n, size in enumerate(type_.shape, 2)], dtype_of(type_))
        given = result([bits])
        if type(given) is np.ndarray and _layout(given) == _layout(bits):
            return _Kind.ARRAY, given.dtype
    return _Kind.OTHER, None


def _layout(array: Any) -> tuple[object, ...]:
    return address_of(array), array.shape, array.strides, array.itemsize, array.flags.writeable


@cache
def _array_makers() -> tuple[int, ...]:
    """NumPy's array type, `PyArray_NewFromDescr` and `PyArray_SetBaseObject`, from the table of its C API."""
    prototype = ctypes.PYFUNCTYPE(ctypes.POINTER(ctypes.c_int64), ctypes.py_object, ctypes.c_char_p)
    capsule = sys.modules["numpy._core._multiarray_umath"]._ARRAY_API
    table = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, None)
    return table[2], table[94], table[282]


def _as_data(binding: Binding) -> bytes:
    """A binding that native code can test with no call of Python, or else nothing."""
    place, value = binding
    if isinstance(place, Entry) and type(place.owner) is dict:
        return struct.pack("3q", id(place.owner), id(place.name), 0 if value is MISSING else id(value))
    if isinstance(place, Field) and (type(place.owner), place.name) in _STORED_IN_PLACE:
        start = id(place.owner)
        words = range(start + _OBJECT_HEADER, start + type(place.owner).__basicsize__, 8)
        found = [word for word in words if ctypes.c_size_t.from_address(word).value == id(value)]
        if len(found) == 1:
            return struct.pack("3q", found[0], 0, id(value))
    return b""


def route_for(version: Specialization, arguments: Sequence[Any]) -> Route | None:
    """The route for calls like this one, if native code can pass its arguments just as Python does."""
    compiled, translation = version.compiled, version.translation
    if not _IS_AVAILABLE or compiled.frame_bytes >= 8 * MOST_SLOTS:
        return None
    packed, steps = compiled.packed(translation.arguments(arguments)), _Steps(version)
    if not steps.take(arguments) or len(steps.table) >= MOST_OBJECTS or steps.frame != packed:
        return None
    kind, result = _result(version)
    sizes = (len(arguments), len(steps.table), compiled.frame_bytes, compiled.results_offset)
    array = [(t.rank, stride_unit(t)) for t in compiled.signature.results if isinstance(t, MemRefType)] or [(0, 0)]
    header = struct.pack("12q", compiled.address, *sizes, kind, id(result), *array[0], *_array_makers())
    described = [(_as_data(binding), binding) for binding in translation.bindings]
    names = b"".join(data for data, _ in described) + bytes(8)
    look_ups, values = (tuple(binding[n] for data, binding in described if not data) for n in (0, 1))
    return header + b"".join(steps.table), look_ups, values, version.finish, names, steps.named, result
