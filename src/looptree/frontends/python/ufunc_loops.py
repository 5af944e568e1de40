"""Calls a ufunc's own machine code on one element. That serves rarer ufuncs, `np.linalg` and `scipy.special`."""

from __future__ import annotations

import ctypes
import re
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from looptree.frontends.python import arrays, descriptors, native
from looptree.frontends.python.arrays import View
from looptree.frontends.python.conversions import is_nan
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.values import BOOL, INT, Kind, Scalar, literal, python_int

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
    cells = [arrays.on_stack(b, [], kind.dtype) for kind in (*(x.kind for x in numbers), *results)]
    for cell, x in zip(cells, numbers, strict=False):
        cell.store(b, [], x)
    _run_once(b, ufunc, cells, [], [cell.dtype.itemsize for cell in cells])
    return [cell.at(b, []) for cell in cells[len(numbers) :]]


def call_lapack(b: Emitter, name: str, views: Sequence[View]) -> Scalar:
    """The views have just the axes of the signature, and the first result is not empty. A failure fills it with NaN."""
    ufunc = getattr(sys.modules["numpy.linalg._umath_linalg"], name, None)
    if ufunc is None:
        return literal(b, False, BOOL)
    sizes: dict[str, Int] = {}
    for axes, view in zip(re.findall(r"\((.*?)\)", ufunc.signature), views, strict=True):
        sizes.update(zip(re.findall(r"\w+", axes), view.shape, strict=True))
    for view in views[ufunc.nin :]:
        view.prepare_to_write(b)
    strides = [stride for view in views for stride in descriptors.in_bytes(b, view)[1]]
    _run_once(b, ufunc, views, [*sizes.values()], [*[0] * len(views), *strides])
    first = views[ufunc.nin]
    return Scalar(b.negation(is_nan(b, first.at(b, [0] * first.ndim))), BOOL)


def _run_once(b: Emitter, ufunc: Any, views: Sequence[View], sizes: Sequence[Int], steps: Sequence[Int]) -> None:
    loops = ([np.dtype(letter) for letter in types.replace("->", "")] for types in ufunc.types)
    position = next((n for n, dtypes in enumerate(loops) if dtypes == [view.dtype for view in views]), None)
    fields = _UFunc.from_address(id(ufunc))
    if position is None or not fields.functions[position]:
        raise b.error(f"`{ufunc.__name__}` cannot be called for these types", "convert the operands with `.astype`")

    def table(words: Sequence[Int]) -> View:
        made = arrays.on_stack(b, [len(words)], INT.dtype)
        for n, word in enumerate(words):
            made.store(b, [n], python_int(b, word))
        return made

    data = fields.data[position] if fields.data else 0
    tables = table([native.address(b, view) for view in views]), table([1, *sizes]), table(steps)
    operands = [*tables, b.outside.address_of(data, ufunc) if data else 0]
    native.call(b, fields.functions[position], operands, [], also_uses=views)
