"""Calls a ufunc's own machine code on one element. That serves NumPy's rarer ufuncs, and those of `scipy.special`."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from looptree.frontends.python import arrays, native
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.values import INT, Kind, Scalar, python_int

_Pointers = ctypes.POINTER(ctypes.c_size_t)


class _UFunc(ctypes.Structure):
    """The start of `PyUFuncObject`, which is part of NumPy's C API."""

    _fields_ = (
        ("header", ctypes.c_byte * object.__basicsize__),
        ("counts", ctypes.c_int * 4),
        ("functions", _Pointers),
        ("data", _Pointers),
    )


def is_callable(ufunc: Any) -> bool:
    """The loops of other packages' ufuncs may need the GIL."""
    homes = (sys.modules.get(name) for name in ("numpy", "scipy.special", "scipy.special._ufuncs"))
    is_known = isinstance(ufunc, np.ufunc) and any(getattr(home, ufunc.__name__, None) is ufunc for home in homes)
    return is_known and ufunc.signature is None


def call(b: Emitter, ufunc: Any, numbers: Sequence[Scalar], results: Sequence[Kind]) -> list[Scalar]:
    """The numbers have the types that the ufunc takes."""
    kinds = [*(x.kind for x in numbers), *results]
    loops = ([np.dtype(letter) for letter in types.replace("->", "")] for types in ufunc.types)
    position = next((n for n, dtypes in enumerate(loops) if dtypes == [kind.dtype for kind in kinds]), None)
    fields = _UFunc.from_address(id(ufunc))
    if position is None or not fields.functions[position]:
        raise b.error(f"`{ufunc.__name__}` cannot be called for these types", "convert the operands with `.astype`")
    cells = [arrays.on_stack(b, [], kind.dtype) for kind in kinds]
    for cell, x in zip(cells, numbers, strict=False):
        cell.store(b, [], x)

    def table(words: Sequence[Int]) -> arrays.View:
        made = arrays.on_stack(b, [len(words)], INT.dtype)
        for n, word in enumerate(words):
            made.store(b, [n], python_int(b, word))
        return made

    data = fields.data[position] if fields.data else 0
    tables = table([native.address(b, cell) for cell in cells]), table([1]), table([k.dtype.itemsize for k in kinds])
    operands = [*tables, b.outside.address_of(data, ufunc) if data else 0]
    native.call(b, fields.functions[position], operands, [], also_uses=cells)
    return [cell.at(b, []) for cell in cells[len(numbers) :]]
