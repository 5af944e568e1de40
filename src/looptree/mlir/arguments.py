"""Checks Python values against MLIR types. Compiled code trusts its arguments, so nothing else does."""

from __future__ import annotations

import numbers
import operator
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from looptree.ir import (
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    StridedLayout,
    TensorType,
    Type,
    bf16,
    f16,
    f64,
    i1,
    i64,
)
from looptree.ir.types import bit_width, byte_width, element_of

i128 = IntegerType(128)
_FLOATS = {"bf16": "f4", "f16": "f2", "f32": "f4", "f64": "f8"}


def dtype_of(type_: Type) -> np.dtype[Any] | None:
    """The dtype of a scalar type or of an array's elements, if NumPy has one. `bf16` is given as float32."""
    if isinstance(type_, MemRefType | TensorType):
        return dtype_of(type_.element)
    if type_ is i1:
        return np.dtype(bool)
    if isinstance(type_, IntegerType | IndexType) and bit_width(type_) in (8, 16, 32, 64):
        return np.dtype(f"{'u' if str(type_).startswith('u') else 'i'}{byte_width(type_)}")
    if isinstance(type_, FloatType) and type_.name in _FLOATS:
        return np.dtype(_FLOATS[type_.name])
    if isinstance(type_, ComplexType) and str(type_.element) in ("f32", "f64"):
        return np.dtype(f"c{2 * byte_width(type_.element)}")
    return None


def can_pass(type_: Type, *, is_result: bool) -> bool:
    dtype = dtype_of(type_)
    if not isinstance(type_, MemRefType | TensorType):
        return dtype is not None or type_ is i128
    if is_result and dtype == np.complex128:
        return False
    layout = type_.layout if isinstance(type_, MemRefType) else None
    return dtype is not None and (layout is None or (isinstance(layout, StridedLayout) and not layout.offset))


def carriers(type_: Type) -> tuple[Type, ...]:
    """The types in which a scalar crosses to or from Python."""
    return (i64, i64) if type_ is i128 else (f64,) if type_ in (f16, bf16) else (type_,)


def parts_of(value: Any, type_: Type) -> tuple[Any, ...]:
    if type_ is i128:
        return value % 2**64, value >> 64
    return (value.real, value.imag) if isinstance(type_, ComplexType) else (value,)


def _bfloat_bits(array: np.ndarray[Any, Any], type_: MemRefType | TensorType, what: str) -> np.ndarray[Any, Any]:
    """The elements of an array of `bf16`, as integers."""
    if array.dtype.name in ("bfloat16", "uint16"):
        return array.view(np.uint16)
    if array.dtype != np.float32 or isinstance(type_, MemRefType):
        floats = "float32, " if isinstance(type_, TensorType) else ""
        raise TypeError(f"{what} is `{type_}`, so it needs {floats}bfloat16 or its bits as uint16, not {array.dtype}")
    bits = array.view(np.uint32).astype(np.uint64)
    nearest = np.where(np.isnan(array), bits | 1 << 22, bits + 0x7FFF + (bits >> 16 & 1))
    return np.asarray(nearest >> 16, np.uint16)


def in_parts(types: Iterable[Type]) -> tuple[Type, ...]:
    """A complex scalar travels as two floats."""
    return tuple(part for t in types for part in ((t.element, t.element) if isinstance(t, ComplexType) else (t,)))


def from_literal(value: Any, type_: Type) -> Any:
    """A nested list as an array of the type's elements; anything else as it is."""
    dtype = dtype_of(type_)
    if not isinstance(type_, MemRefType | TensorType) or isinstance(value, np.ndarray) or dtype is None:
        return value[()] if isinstance(value, np.ndarray) and not isinstance(type_, MemRefType | TensorType) else value
    given = np.asarray(value)
    if given.size and given.dtype.kind not in {"f": "biuf", "c": "biufc"}.get(dtype.kind, "biu"):
        raise TypeError(f"`{type_}` cannot hold the elements of {value!r}")
    return np.array(value, dtype)


def checked(value: Any, type_: Type, what: str, *, is_written: bool) -> Any:
    """What to pass for `value`. A memref is always the caller's own memory; a tensor may be a copy."""
    if not isinstance(type_, MemRefType | TensorType):
        return _scalar(value, type_, what)
    dtype = dtype_of(type_)
    assert dtype is not None
    if isinstance(type_, TensorType) and isinstance(value, list | tuple):
        value = from_literal(value, type_)
    if not isinstance(value, np.ndarray):
        raise TypeError(f"{what} is `{type_}`, so it needs a NumPy array, not {type(value).__name__}")
    if type_.element is bf16:
        value, dtype = _bfloat_bits(value, type_, what), np.dtype(np.uint16)
    # MLIR's integers have no sign, so an unsigned array will do.
    if value.dtype != dtype and not (dtype.kind == "i" and value.dtype == np.dtype(f"u{dtype.itemsize}")):
        raise TypeError(f"{what} is `{type_}`, so it needs {dtype} elements, not {value.dtype}; use `.astype`")
    if value.ndim != len(type_.shape) or any(a not in (None, b) for a, b in zip(type_.shape, value.shape, strict=True)):
        raise ValueError(f"{what} is `{type_}`, but the array's shape is {value.shape}")
    if isinstance(type_, TensorType):
        return np.require(value, requirements=["C", "A"])
    if is_written and not value.flags.writeable:
        raise ValueError(f"{what} may be written, but the array is read-only; pass a copy")
    if not _has_layout(value, type_):
        raise ValueError(
            f"{what} is `{type_}`, which an array with strides of {value.strides} bytes does not fit;"
            " pass an aligned, C-contiguous copy, or declare the layout `strided<[?, ...], offset: ?>`"
        )
    return value


def _has_layout(array: np.ndarray[Any, Any], type_: MemRefType) -> bool:
    if not array.flags.aligned:
        return False
    if not isinstance(type_.layout, StridedLayout):
        return bool(array.flags.c_contiguous)
    return not array.size or all(
        size == 1 or (actual % array.itemsize == 0 and wanted in (None, actual // array.itemsize))
        for size, actual, wanted in zip(array.shape, array.strides, type_.layout.strides, strict=True)
    )


def _scalar(value: Any, type_: Type, what: str) -> Any:
    if isinstance(value, np.bool_):
        value = bool(value)
    if isinstance(type_, ComplexType) and isinstance(value, numbers.Complex):
        return complex(value)
    if isinstance(type_, FloatType) and isinstance(value, numbers.Real):
        with np.errstate(over="ignore"):
            return float(np.array(value, dtype_of(carriers(type_)[0])))
    if isinstance(type_, IntegerType | IndexType) and isinstance(value, numbers.Integral):
        number, half = operator.index(value), 1 << (bit_width(type_) - 1)
        if not -half <= number < 2 * half:
            raise OverflowError(f"{what} is `{type_}`, which cannot hold {number}")
        return number & 1 if type_ is i1 else (number + half) % (2 * half) - half
    raise TypeError(f"{what} is `{type_}`, so it cannot be {type(value).__name__}")


def returned(parts: Iterator[Any], type_: Type) -> Any:
    """The next result, as an array or a NumPy scalar of the declared type."""
    if type_ is i128:
        return next(parts) % 2**64 + (next(parts) << 64)
    raw: Any = complex(next(parts), next(parts)) if isinstance(type_, ComplexType) else next(parts)
    dtype = dtype_of(type_)
    assert dtype is not None
    if isinstance(raw, np.ndarray):
        if element_of(type_) is bf16:
            return np.asarray(raw.view(np.uint16).astype(np.uint32) << 16).view(dtype)
        return raw if raw.dtype == dtype else raw.view(dtype)
    return np.array(raw & 1 if type_ is i1 else raw).astype(dtype)[()]
