"""The printing and timing functions that MLIR programs expect of `mlir-runner`'s libraries."""

from __future__ import annotations

import ctypes
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

_ELEMENTS: dict[str, Any] = {
    "F32": ctypes.c_float,
    "F64": ctypes.c_double,
    "I16": ctypes.c_int16,
    "I32": ctypes.c_int32,
    "I64": ctypes.c_int64,
    "Ind": ctypes.c_uint64,
}
_PUNCTUATION = {"printOpen": "( ", "printClose": " )", "printComma": ", ", "printNewline": "\n"}


def _write(text: str) -> None:
    sys.stdout.write(text)


def _number(value: float) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def _print_memref(element: Any, rank: int, descriptor: int) -> None:
    _, base, offset, *rest = (ctypes.c_int64 * (3 + 2 * rank)).from_address(descriptor)
    sizes, strides = rest[:rank], rest[rank:]

    def nested(position: int, axes: Sequence[tuple[int, int]]) -> str:
        if not axes:
            return _number(element.from_address(base + position * ctypes.sizeof(element)).value)
        (size, stride), *inner = axes
        separator = ", \n" + " " * (rank - len(inner)) if inner else ",  "
        return "[" + separator.join(nested(position + n * stride, inner) for n in range(size)) + "]"

    data = nested(offset, list(zip(sizes, strides, strict=True)))
    _write(f"Unranked Memref base@ = {base:#x} rank = {rank} offset = {offset} sizes = {sizes} strides = {strides}")
    _write(f" data = \n{data if rank else f'[{data}]'}\n")


def _print_memref_at(element: Any, unranked: int) -> None:
    _print_memref(element, *(ctypes.c_int64 * 2).from_address(unranked))


@cache
def _callbacks() -> Mapping[str, Any]:
    """Cached for good, since compiled code holds their addresses."""

    def procedure(body: Callable[..., None], *inputs: Any) -> Any:
        return ctypes.CFUNCTYPE(None, *inputs)(body)

    numbers = {"I64": ctypes.c_int64, "U64": ctypes.c_uint64, "F32": ctypes.c_float, "F64": ctypes.c_double}
    made = {f"print{name}": procedure(lambda value: _write(_number(value)), kind) for name, kind in numbers.items()}
    made |= {name: procedure(partial(_write, text)) for name, text in _PUNCTUATION.items()}
    for name, element in _ELEMENTS.items():
        made[f"printMemref{name}"] = procedure(partial(_print_memref, element), ctypes.c_int64, ctypes.c_void_p)
        made[f"_mlir_ciface_printMemref{name}"] = procedure(partial(_print_memref_at, element), ctypes.c_void_p)
    made["printString"] = procedure(lambda text: _write(text.decode(errors="replace")), ctypes.c_char_p)
    made["rtclock"] = ctypes.CFUNCTYPE(ctypes.c_double)(time.time)
    return made


def address_of(name: str) -> int | None:
    """Where our version of a function is, if we have one."""
    callback = _callbacks().get(name)
    return ctypes.cast(callback, ctypes.c_void_p).value if callback else None
