"""Calls a compiled, fallible function on NumPy arrays and scalars.

Arguments, results and the call's record travel in one frame of 8-byte slots, so a single C
signature serves every function.
"""

from __future__ import annotations

import builtins
import ctypes
import struct
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np

from looptree.backend.llvm_text import type_text
from looptree.backend.loader import Library
from looptree.dialects import llvm, lt
from looptree.ir import FloatType, FunctionType, MemRefType, Type
from looptree.ir.attributes import quoted
from looptree.ir.types import byte_width
from looptree.passes.to_llvm.lowering import llvm_types

_ENTRY = "looptree_entry"
_RECORD = struct.Struct("PqqPq")  # As in calls.ll.
_HEADER_BYTES = 64

_free = ctypes.CDLL(None).free
_free.argtypes, _free.restype = [ctypes.c_void_p], None


def entry_ir(function: llvm.Func) -> str:
    """LLVM IR for `looptree_entry(frame)`, which calls `function`."""
    *inputs, _ = map(type_text, function.function_type.inputs)
    result = function.function_type.result
    outputs = result.fields if isinstance(result, llvm.StructType) else () if result is llvm.void else (result,)
    lines = [f"define void @{_ENTRY}(ptr %frame) {{"]
    for slot in range(len(inputs) + len(outputs)):
        lines.append(f"%slot{slot} = getelementptr i8, ptr %frame, i64 {_RECORD.size + 8 * slot}")
    lines += [f"%in{slot} = load {type_}, ptr %slot{slot}" for slot, type_ in enumerate(inputs)]
    arguments = ", ".join([*(f"{type_} %in{slot}" for slot, type_ in enumerate(inputs)), "ptr %frame"])
    call = f"call {type_text(result)} @{quoted(function.sym_name.value)}({arguments})"
    lines.append(f"%result = {call}" if outputs else call)
    for position, type_ in enumerate(outputs):
        value = "%result"
        if isinstance(result, llvm.StructType):
            value = f"%out{position}"
            lines.append(f"{value} = extractvalue {type_text(result)} %result, {position}")
        lines.append(f"store {type_text(type_)} {value}, ptr %slot{len(inputs) + position}")
    return "\n".join([*lines, "ret void", "}", ""])


def _slots(types: Sequence[Type]) -> str:
    codes = []
    for part in (part for type_ in types for part in llvm_types(type_)):
        size = byte_width(part)
        code = {4: "f", 8: "d"}[size] if isinstance(part, FloatType) else {1: "b", 2: "h", 4: "i", 8: "q"}[size]
        codes.append(code + "x" * (8 - size))
    return "".join(codes)


class _Block:
    """Memory that a call allocated and returned. It is freed with the last array that views it."""

    def __init__(self, address: int) -> None:
        weakref.finalize(self, _free, address - _HEADER_BYTES).atexit = False


class _View:
    def __init__(self, owner: object, interface: dict[str, Any]) -> None:
        self.owner = owner
        self.__array_interface__ = interface


class CompiledFunction:
    """A function in machine code. Calls release the GIL."""

    def __init__(self, code: bytes, signature: FunctionType) -> None:
        self._library = Library(code, [_ENTRY])
        self._entry = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(self._library.address(_ENTRY))
        self._signature = signature
        self._inputs = struct.Struct("=" + _slots(signature.inputs))
        self._outputs = struct.Struct("=" + _slots(signature.results))
        self._frame = ctypes.c_int64 * ((_RECORD.size + self._inputs.size + self._outputs.size) // 8)

    def __call__(self, arguments: Sequence[Any]) -> list[Any]:
        slots: list[Any] = []
        for type_, argument in zip(self._signature.inputs, arguments, strict=True):
            if isinstance(type_, MemRefType):
                unit = _stride_unit(type_)
                slots += (_address(argument), 0, *argument.shape, *[s // unit for s in argument.strides])
            else:
                slots.append(argument)
        frame = self._frame()
        self._inputs.pack_into(frame, _RECORD.size, *slots)
        self._entry(frame)
        message, first, second, block, _ = _RECORD.unpack_from(frame)
        blocks = {}
        while block:
            blocks[block + _HEADER_BYTES] = _Block(block + _HEADER_BYTES)
            block = ctypes.c_void_p.from_address(block).value
        if message:
            blocks.clear()
            exception, _, text = ctypes.string_at(message).decode(errors="replace").partition(":")
            raise getattr(builtins, exception)(text.format(first, second))
        outputs = list(self._outputs.unpack_from(frame, _RECORD.size + self._inputs.size))
        results = []
        for type_ in self._signature.results:
            count = len(llvm_types(type_))
            parts, outputs = outputs[:count], outputs[count:]
            results.append(_array(type_, parts, arguments, blocks) if isinstance(type_, MemRefType) else parts[0])
        return results


def _address(array: Any) -> int:
    return int(array.__array_interface__["data"][0])


def _stride_unit(type_: MemRefType) -> int:
    return 1 if isinstance(type_.layout, lt.ByteStrides) else byte_width(type_.element)


def _array(type_: MemRefType, parts: list[int], arguments: Sequence[Any], blocks: dict[int, _Block]) -> Any:
    pointer, offset, *rest = parts
    unit = _stride_unit(type_)
    dtype = np.dtype(f"{'f' if isinstance(type_.element, FloatType) else 'i'}{byte_width(type_.element)}")
    shape, strides = tuple(rest[: type_.rank]), tuple(stride * unit for stride in rest[type_.rank :])
    owners = [a for a in arguments if isinstance(a, np.ndarray) and _address(a) == pointer]
    for owner in owners:
        if (offset, shape, dtype) == (0, owner.shape, owner.dtype) and strides == owner.strides:
            return owner
    read_only = any(not owner.flags.writeable for owner in owners)
    data = (pointer + offset * unit, read_only)
    interface = {"version": 3, "data": data, "typestr": dtype.str, "shape": shape, "strides": strides}
    return np.asarray(_View(blocks.get(pointer) or owners, interface))
