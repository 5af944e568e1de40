"""Describes calls to backend/runtime/routing.c, which then takes them without running any Python.

A route is made from one call that the Python path has served. It fits later calls whose arguments agree
with that one's in everything that a signature depends on, so it may be stricter than needed, never looser.
The tables are the structs of route.h.
"""

from __future__ import annotations

import ctypes
import struct
import sys
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, IntEnum
from functools import cache
from types import CellType, FunctionType, NoneType
from typing import Any, NamedTuple

import numpy as np

from looptree._jit import mappings
from looptree._jit.compilation import Specialization, signature_of
from looptree._jit.results import MOST_AXES, Gives
from looptree.backend.entry import address_of, slot_count, stride_unit
from looptree.backend.loader import runtime_address
from looptree.frontends.python import MISSING, Binding, Entry, Field
from looptree.ir import MemRefType, Type

_MOST_OBJECTS, _MOST_SLOTS = 128, 1024
_IN_ARGUMENTS, _IN_OUTSIDE = -1, -2
_OBJECT_HEADER = 16
_LAYOUT_FLAGS = 0x503  # C-contiguous, Fortran-contiguous, aligned, writeable.
_FASTCALL_WITH_KEYWORDS = 0x82
_STORED_IN_PLACE = ((CellType, "cell_contents"), (FunctionType, "__code__"))
_CONSTANTS = (NoneType, Enum, str, type, np.dtype, FunctionType, np.ufunc)
# The native code reads the fields of objects, whose places are known for these builds only.
_IS_AVAILABLE = (
    sys.implementation.name == "cpython"
    and sys.byteorder == "little"
    and object.__basicsize__ == _OBJECT_HEADER
    and np.__version__.startswith("2.")
)


class Route(NamedTuple):
    table: bytearray
    look_ups: list[Binding]  # Those that need a call of Python.
    kept: tuple[object, ...]  # The table holds their addresses.
    calls: int | None  # How many it was made for.

    @property
    def is_used_up(self) -> bool:
        return bool(struct.unpack_from("q", self.table)[0] <= 0)


class Bound(NamedTuple):
    """Limits on an integer parameter of the IR, or on the size of an axis of an array."""

    position: int
    axis: int | None
    low: int
    high: int


class _Take(IntEnum):
    ARRAY = 0
    BITS = 1
    INTEGER = 2
    TRUTH = 3
    TUPLE = 4
    CONSTANT = 5
    REPEATED = 6


class _Method(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("code", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


@cache
def _method() -> int:
    method = _Method(b"jitted", runtime_address("looptree_route"), _FASTCALL_WITH_KEYWORDS, None)
    # Functions point at it until the interpreter is gone.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(method))
    return ctypes.addressof(method)


def _words(*numbers: int) -> bytes:
    return struct.pack(f"{len(numbers)}q", *numbers)


def router(fallback: Callable[..., Any], routes: list[Route], like: FunctionType | None = None) -> Callable[..., Any]:
    """A built-in function that tries the routes as they are at each call, and then `fallback`.

    With `like`, it takes keywords and defaults as that function does.
    """
    names: tuple[str, ...] = ()
    binding = _words(0, 0, 0, 0)
    if like:
        code = like.__code__
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        binding = _words(id(like), len(names), code.co_argcount, code.co_posonlyargcount, *map(id, names))
    if not _IS_AVAILABLE or len(names) > _MOST_OBJECTS:
        return fallback
    state = (bytearray(_words(id(fallback), id(routes)) + binding), fallback, routes, like, names)
    prototype = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)
    made: Callable[..., Any] = prototype(("PyCFunction_NewEx", ctypes.pythonapi))(_method(), state, None)
    return made


class _Takes:
    """The checks of one route, and the frame that they would fill for the call that it is made from."""

    def __init__(self, inputs: Iterable[Type]) -> None:
        self.table: list[bytes] = []
        self.frame = b""
        self.named: list[object] = []  # The table holds their addresses.
        self._arrays: dict[int, int] = {}
        self._memrefs = (type_ for type_ in inputs if isinstance(type_, MemRefType))

    def take(self, items: Sequence[Any], holder: int) -> bool:
        return all(self._take(item, holder, position) for position, item in enumerate(items))

    def _take(self, value: Any, holder: int, position: int) -> bool:
        def step(kind: _Take, *details: int, slots: bytes = b"") -> bool:
            self.table.append(_words(kind, holder, position, id(type(value)), *details).ljust(72, b"\0"))
            self.frame += slots + bytes(-len(slots) % 8)
            return True

        self.named.append(type(value))
        if isinstance(value, np.ndarray):
            if id(value) in self._arrays and holder != _IN_OUTSIDE:
                return step(_Take.REPEATED, self._arrays[id(value)])
            self._arrays[id(value)] = len(self.table)
            type_ = next(self._memrefs, None)
            if type_ is None or value.ndim > MOST_AXES or value.dtype.kind not in "biufc":
                return False
            is_transposed, is_complex = getattr(signature_of([value])[0], "transposed", False), value.dtype.kind == "c"
            passed, unit = value.T if is_transposed else value, stride_unit(type_)
            shape, strides = passed.shape, passed.strides
            if is_complex:
                shape, strides = (*shape, 2), (*strides, value.itemsize // 2)
            slots = _words(address_of(value), 0, *shape, *[stride // unit for stride in strides])
            details = (_class_of(value), _axes_of(value), is_transposed, unit.bit_length() - 1, is_complex)
            return step(_Take.ARRAY, *details, slots=slots)
        if type(value) is bool:
            return step(_Take.TRUTH, id(True), slots=bytes([value]))
        if type(value) is int:
            return value < 2**63 and step(_Take.INTEGER, slots=_words(value))
        if type(value) in (float, complex) or isinstance(value, np.number | np.bool_):
            number = np.asarray(value)
            size, bits = number.real.itemsize, number.tobytes()
            starts = range(0, len(bits), size)
            return (
                size <= 8
                and number.dtype.kind != "m"
                and all(step(_Take.BITS, _OBJECT_HEADER + n, size, slots=bits[n : n + size]) for n in starts)
            )
        if isinstance(value, tuple):
            return step(_Take.TUPLE, len(value)) and self.take(value, len(self.table) - 1)
        if isinstance(value, _CONSTANTS) or hasattr(value, "py_func"):
            if type(value) is not FunctionType:  # The routes are dropped when such an argument goes.
                self.named.append(value)
            return step(_Take.CONSTANT, id(value))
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


@cache
def _array_makers() -> tuple[int, ...]:
    """NumPy's array type, `PyArray_NewFromDescr` and `PyArray_SetBaseObject`, from the table of its C API."""
    prototype = ctypes.PYFUNCTYPE(ctypes.POINTER(ctypes.c_int64), ctypes.py_object, ctypes.c_char_p)
    capsule = sys.modules["numpy._core._multiarray_umath"]._ARRAY_API
    table = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, None)
    return table[2], table[94], table[282]


@cache
def _owners() -> Any:
    return np.array([*map(id, (mappings.CAPSULE, *mappings.PRIVATE, mappings.MIDDLEMAN, "base"))], np.int64)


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


def _limits(bound: Bound, inputs: Sequence[Type]) -> bytes:
    position, axis, low, high = bound
    slot = slot_count(inputs[:position]) + (0 if axis is None else 2 + axis)
    return _words(slot, max(low, -sys.maxsize - 1), min(high, sys.maxsize))


def route_for(
    version: Specialization, arguments: Sequence[Any], bounds: Iterable[Bound] = (), calls: int | None = None
) -> Route | None:
    """The route for calls like this one, if native code can pass its arguments just as Python does.

    It fits only calls within `bounds`, and only that many `calls`.
    """
    compiled, translation = version.compiled, version.translation
    inputs, outputs = compiled.signature.inputs, compiled.signature.results
    if not _IS_AVAILABLE or translation.draws or translation.passed or slot_count([*inputs, *outputs]) > _MOST_SLOTS:
        return None
    packed, takes = compiled.packed(translation.arguments(arguments)), _Takes(inputs)
    outside = tuple(array for array, _ in translation.outside_arrays)
    is_taken = takes.take(arguments, _IN_ARGUMENTS) and takes.take(outside, _IN_OUTSIDE)
    if not is_taken or len(takes.table) > _MOST_OBJECTS or takes.frame != packed:
        return None

    gives, finish = Gives(translation.returned, outputs), version.finish
    described = [(_as_data(binding), binding) for binding in translation.bindings]
    look_ups = [binding for data, binding in described if not data]
    sections = (
        takes.table,
        [_limits(bound, inputs) for bound in bounds],
        [data for data, _ in described if data],
        [_words(*map(id, binding)) for binding in look_ups],
        gives.table,
    )
    buffers = [np.frombuffer(b"".join(section), np.int64) for section in sections]
    table = _words(sys.maxsize if calls is None else calls, compiled.address)
    table += _words(len(arguments), slot_count(inputs), slot_count(outputs), id(outside), id(finish), *_array_makers())
    table += _words(address_of(_owners()) if translation.writes else 0)
    for buffer, section in zip(buffers, sections, strict=True):
        table += _words(address_of(buffer), len(section))
    return Route(bytearray(table), look_ups, (buffers, outside, finish, takes.named, gives.named), calls)
