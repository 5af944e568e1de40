"""Calls from compiled code into NumPy: its sorts as machine code, and any Python function on views of our arrays."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from looptree.backend.loader import runtime_address
from looptree.dialects import arith, lt, memref
from looptree.frontends.python import arrays, descriptors
from looptree.frontends.python.arrays import Indices, View
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.values import INT, STORABLE, DType, python_int
from looptree.ir import Op, Type, UnitAttr, Value, i32, i64, index

MOST_ARRAYS = 64  # As in backend/runtime/delegation.c.
_NEW_FROM_DESCR, _GET_ARRAY_FUNCTIONS = 94, 365  # Places in the table of NumPy's C API.
_SORTS, _ARGSORTS, _STABLE = 33, 36, 2  # Places in its `PyArray_ArrFuncs`.
_RADIX_FROM = 64  # From this length the stable sort, by radix, is the quicker for narrow integers.
_Table = ctypes.POINTER(ctypes.c_size_t)


@cache
def _numpy_api() -> Sequence[int]:
    capsule = sys.modules["numpy._core._multiarray_umath"]._ARRAY_API
    prototype = ctypes.PYFUNCTYPE(_Table, ctypes.py_object, ctypes.c_char_p)
    table: Sequence[int] = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, None)
    return table


def _array_function(dtype: DType, place: int) -> int:
    return int(ctypes.PYFUNCTYPE(_Table, ctypes.py_object)(_numpy_api()[_GET_ARRAY_FUNCTIONS])(dtype)[place])


def address(b: Emitter, view: View) -> Int:
    """Of the first element."""
    base = arith.resize(b, b.value(memref.ExtractAlignedPointerAsIndex, (view.memref,), index), i64)
    return b.plus(base, descriptors.in_bytes(b, view)[0])


def _keep(b: Emitter, views: Sequence[View]) -> None:
    """An array is freed after its last use, and its address is no use."""
    for view in views:
        b.value(memref.ExtractAlignedPointerAsIndex, (view.memref,), index)


def call(
    b: Emitter, function: int, operands: Sequence[View | Int], results: Sequence[Type], also_uses: Sequence[View] = ()
) -> Sequence[Value]:
    """The C function at an address. An array is passed as the address of its first element."""
    words = [b.integer(address(b, x) if isinstance(x, View) else x) for x in operands]
    given = b.outside.call_outside(function, None, words, results)
    _keep(b, [x for x in (*operands, *also_uses) if isinstance(x, View)])
    return given


def _call_on_arrays(b: Emitter, function: int, operands: Sequence[View | Int]) -> Sequence[Value]:
    """A function that needs no GIL, touches only these arrays, and gives a status."""
    (status,) = call(b, function, operands, [i32])
    assert isinstance(status.owner, Op)
    status.owner.attributes[lt.LOCAL_EFFECTS] = UnitAttr()
    return [status]


def place_ranks(b: Emitter, rows: View, shares: View) -> None:
    """In each row of floats, puts the largest and those around each share where sorting would. No row has gaps."""
    function = runtime_address(f"looptree_place_ranks{8 * rows.dtype.itemsize}")

    def place(at: Indices) -> None:
        _call_on_arrays(b, function, [rows.block(b, at), rows.shape[-1], shares, shares.shape[0]])

    rows.prepare_to_write(b)
    arrays.for_each(b, rows.shape[:-1], place)


def call_python(b: Emitter, function: Callable[..., int | None], views: Sequence[View]) -> Value:
    """The function runs with the GIL, raises nothing and keeps no view. The result is -1 if it could not finish."""
    if len(views) > MOST_ARRAYS:
        raise b.error("this call has too many arrays and numbers", "put them in one array")
    words: list[Int] = []
    for view in views:
        is_writeable = view.writeable
        flag = (
            arith.resize(b, is_writeable, i64, signed=False) if isinstance(is_writeable, Value) else int(is_writeable)
        )
        dtype = STORABLE[view.dtype]
        words += [b.outside.address_of(id(dtype), dtype), address(b, view), flag, view.ndim]
        words += [*view.shape, *descriptors.in_bytes(b, view)[1]]
    table = arrays.on_stack(b, [len(words)], INT.dtype)
    for position, word in enumerate(words):
        table.store(b, [position], python_int(b, word))
    objects = (id(function), function), (_numpy_api()[_NEW_FROM_DESCR], None), (id(np.ndarray), None)
    operands: list[View | Int] = [*(b.outside.address_of(*pair) for pair in objects), table, len(views)]
    (status,) = call(b, runtime_address("looptree_call_python"), operands, [i64])
    _keep(b, views)
    return status


def sort_rows(b: Emitter, values: View, order: View | None, is_stable: bool) -> None:
    """Sorts along the last axis, or else sorts the indices in `order`. The rows of both have no gaps."""
    first, length = _SORTS if order is None else _ARGSORTS, values.shape[-1]
    is_narrow = values.dtype.itemsize <= 2 and not values.kind.is_half and order is None

    def sort(kind: int, rows: Sequence[View]) -> Sequence[Value]:
        return _call_on_arrays(b, _array_function(values.dtype, first + kind), [*rows, length, 0])

    def sort_row(at: Indices) -> None:
        rows = [view.block(b, at) for view in (values, order) if view is not None]
        if is_narrow and not is_stable:
            is_long = b.test("sge", length, _RADIX_FROM)
            (status,) = b.branch(is_long, lambda: sort(_STABLE, rows), lambda: sort(0, rows))
        else:
            (status,) = sort(_STABLE if is_stable else 0, rows)
        b.require(b.compare("sge", status, 0), status, MemoryError, "cannot allocate the memory to sort in")

    def sort_all() -> Sequence[Value]:
        arrays.for_each(b, values.shape[:-1], sort_row)
        return ()

    (order or values).prepare_to_write(b)
    b.branch(b.test("sgt", length, 1), sort_all, lambda: ())


def _fill_with_order(values: Any, position: Any, order: Any) -> None:
    order[...] = values.argpartition(position)


def partition_rows(b: Emitter, values: View, kth: Int, order: View | None = None) -> None:
    """By NumPy's method, as the order that it leaves depends on the processor, but with no Python in between."""
    length, position = values.shape[-1], arrays.on_stack(b, [1], INT.dtype)
    is_inside = b.all(b.test("sge", kth, b.minus(0, length)), b.test("slt", kth, length))
    fits = b.any(is_inside, b.test("eq", b.product(values.shape), 0))
    position.store(
        b, [0], python_int(b, b.checked(fits, kth, ValueError, "kth(={0}) out of bounds ({1})", (kth, length)))
    )
    (order or values).prepare_to_write(b)
    if order is None:
        status = call_python(b, np.ndarray.partition, [values, position])
    else:
        status = call_python(b, _fill_with_order, [values, position, order])
    b.require(b.compare("eq", status, 0), status, MemoryError, "cannot allocate the memory to partition in")
