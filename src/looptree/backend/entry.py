"""Calls a compiled, fallible function on NumPy arrays and scalars.

Arguments, results and the call's record travel in one frame of 8-byte slots, so a single C
signature serves every function.
"""

from __future__ import annotations

import builtins
import ctypes
import struct
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from looptree.backend.loader import Library
from looptree.diagnostics import CompileError, error
from looptree.dialects import lt
from looptree.ir import FloatType, FunctionType, MemRefType, Type
from looptree.ir.attributes import quoted
from looptree.ir.types import byte_width

if TYPE_CHECKING:
    from looptree.dialects.llvm import Func

_ENTRY = "looptree_entry"
_RECORD = struct.Struct("Pqq8xP56x")  # As in runtime/calls.h.
_BLOCKS_AT, _HEADER_BYTES = 24, 64
_Header = ctypes.c_size_t * 3

_free = ctypes.CDLL(None).free
_free.argtypes, _free.restype = [ctypes.c_void_p], None


def entry_ir(function: Func) -> str:
    """LLVM IR for `looptree_entry(frame)`, which calls `function`."""
    # Code that comes from the disk cache is called without loading these.
    from looptree.backend.llvm_text import type_text
    from looptree.dialects import llvm

    *inputs, _ = map(type_text, function.function_type.inputs)
    result = function.function_type.result
    outputs = result.fields if isinstance(result, llvm.StructType) else () if result is llvm.void else (result,)
    lines = [f"define void @{_ENTRY}(ptr %frame) {{"]
    for slot in range(len(inputs) + len(outputs)):
        lines.append(f"%slot{slot} = getelementptr i8, ptr %frame, i64 {_RECORD.size + 8 * slot}")
    lines += [f"%in{slot} = load {type_}, ptr %slot{slot}" for slot, type_ in enumerate(inputs)]
    arguments = ", ".join([*(f"{type_} %in{slot}" for slot, type_ in enumerate(inputs)), "ptr %frame"])
    call = f"call {type_text(result)} @{quoted(function.sym_name.value)}({arguments}) noinline"
    lines.append(f"%result = {call}" if outputs else call)
    for position, type_ in enumerate(outputs):
        value = "%result"
        if isinstance(result, llvm.StructType):
            value = f"%out{position}"
            lines.append(f"{value} = extractvalue {type_text(result)} %result, {position}")
        lines.append(f"store {type_text(type_)} {value}, ptr %slot{len(inputs) + position}")
    return "\n".join([*lines, "ret void", "}", ""])


def slot_count(types: Iterable[Type]) -> int:
    return sum(len(_codes(type_)) for type_ in types)


def _codes(type_: Type) -> list[str]:
    """The `struct` code of each slot. A memref is a pointer, an offset, its sizes and its strides."""
    if isinstance(type_, MemRefType):
        return ["q"] * (2 + 2 * type_.rank)
    size = byte_width(type_)
    code = {4: "f", 8: "d"}[size] if isinstance(type_, FloatType) else {1: "b", 2: "h", 4: "i", 8: "q"}[size]
    return [code + "x" * (8 - size)]


def _slots(types: Sequence[Type]) -> struct.Struct:
    return struct.Struct("=" + "".join(code for type_ in types for code in _codes(type_)))


class _Block(ctypes.c_void_p):
    """Memory that a call allocated and returned. It is freed with the last array that views it."""

    # No Python code runs to make or free one, so Ctrl-C can neither leak it nor be swallowed.
    __del__ = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object)(("PyInstanceMethod_New", ctypes.pythonapi))(_free)


def _take_blocks(frame: Any) -> dict[int, _Block]:
    """By the address of their data. If this is interrupted, the frame still lists those that are left."""
    first, blocks = ctypes.c_size_t.from_buffer(frame, _BLOCKS_AT), {}
    while block := first.value:
        following, _, start = _Header.from_address(block)
        first.value = following
        blocks[block + _HEADER_BYTES] = _Block(start)
    return blocks


class ArrayOwner:
    """Keeps alive the memory of an array that looptree has made."""

    __slots__ = ("__array_interface__", "owner")

    def __init__(self, owner: object, interface: dict[str, Any]) -> None:
        self.owner = owner
        self.__array_interface__ = interface


class Arguments(list[Any]):
    """The arguments of a function that is given addresses. `keeper` owns that memory."""

    def __init__(self, values: Iterable[Any], keeper: object, held: Mapping[int, Sequence[Any]]) -> None:
        super().__init__(values)
        self.keeper = keeper
        self.held = held  # The arrays that are reached through it, by their addresses.


class Outputs(list[Any]):
    """The results of a call. All the memory that it has left lasts as long as this."""

    def __init__(self, blocks: dict[int, _Block] | None = None, arguments: Callable[[], Sequence[Any]] = tuple) -> None:
        self.blocks, self.arguments = blocks or {}, arguments

    def array(self, type_: MemRefType, words: Iterator[int]) -> Any:
        """The array for a memref that the call has left in memory."""
        return _ArrayResult(type_).take(words, self.blocks, self.arguments)


class ExceptionMaker(Protocol):
    """Makes an exception whose arguments only the run can tell, from the two details of the check that failed."""

    @property
    def kind(self) -> type[BaseException]: ...

    def made(self, details: Sequence[int], outputs: Outputs) -> BaseException: ...


Raisable = type[BaseException] | ExceptionMaker


class CompiledFunction:
    """A function in machine code. Calls release the GIL."""

    def __init__(
        self,
        code: bytes,
        signature: FunctionType,
        imports: Mapping[str, int] | None = None,
        exceptions: Mapping[str, Raisable] | None = None,
    ) -> None:
        """`imports` gives addresses of outside functions, and `exceptions` the classes that are not built in."""
        self._library = Library(code, [_ENTRY], imports)
        self._exceptions = exceptions or {}
        self.address = self._library.address(_ENTRY)
        self.signature = signature
        self._entry = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(self.address)
        self._inputs, self._outputs = _slots(signature.inputs), _slots(signature.results)
        self.results_offset = _RECORD.size + self._inputs.size
        self.frame_bytes = self.results_offset + self._outputs.size
        self._frame = ctypes.c_int64 * (self.frame_bytes // 8)
        self._passing = [
            (stride_unit(t), 0)
            if isinstance(t, MemRefType)
            else (0, not isinstance(t, FloatType) and 8 * byte_width(t))
            for t in signature.inputs
        ]
        self._returned = [_ArrayResult(t) if isinstance(t, MemRefType) else None for t in signature.results]

    def __call__(self, arguments: Sequence[Any]) -> list[Any]:
        frame = self._frame()
        self._inputs.pack_into(frame, _RECORD.size, *self._flattened(arguments))
        try:
            self._entry(frame)
            return self.results(frame, lambda: arguments)
        except BaseException:  # A signal that came late in the call is handled right after it.
            _take_blocks(frame)
            raise

    def timed(self, arguments: Sequence[Any]) -> float:
        """The seconds that a call takes. It may leave anything in the arrays."""
        start = time.perf_counter()
        self(arguments)
        return time.perf_counter() - start

    def packed(self, arguments: Sequence[Any]) -> bytes:
        """The part of the frame that holds these arguments."""
        return self._inputs.pack(*self._flattened(arguments))

    def _flattened(self, arguments: Sequence[Any]) -> list[Any]:
        slots: list[Any] = []
        for (unit, bits), argument in zip(self._passing, arguments, strict=True):
            if unit:
                slots += (address_of(argument), 0, *argument.shape, *[s // unit for s in argument.strides])
            elif bits and (number := int(argument)) >> (bits - 1) == 1:
                slots.append(number - (1 << bits))  # Unsigned, with the same bits.
            else:
                slots.append(argument)
        return slots

    def results(self, frame: Any, arguments: Callable[[], Sequence[Any]]) -> list[Any]:
        """What a finished call gave, or its exception. It takes over the call's memory."""
        message, first, second, raised = _RECORD.unpack_from(frame)
        blocks = _take_blocks(frame)
        outputs = Outputs(blocks, arguments)
        try:
            self._raise_if_failed(message, (first, second), raised, outputs)
        except BaseException:
            blocks.clear()
            raise
        words = iter(self._outputs.unpack_from(frame, self.results_offset))
        outputs += [form.take(words, blocks, arguments) if form else next(words) for form in self._returned]
        return outputs

    def _raise_if_failed(self, message: int, details: Sequence[int], raised: int, outputs: Outputs) -> None:
        if message:
            if raised:
                raise _taken_over(raised)
            exception, _, text = ctypes.string_at(message).decode(errors="replace").partition(":")
            if exception == CompileError.__name__:  # Only the values showed that this is not modelled.
                raise error(text.format(*details))
            kind = self._exceptions.get(exception) or getattr(builtins, exception)
            if not isinstance(kind, type):
                raise kind.made(details, outputs)
            raise kind(text.format(*details)) if text else kind()


def _taken_over(address: int) -> BaseException:
    """An exception to which native code has left a reference."""
    exception: BaseException = ctypes.cast(address, ctypes.py_object).value
    ctypes.pythonapi.Py_DecRef(ctypes.c_void_p(address))
    return exception


def address_of(array: Any) -> int:
    return int(array.__array_interface__["data"][0])


def stride_unit(type_: MemRefType) -> int:
    """How many bytes a stride of 1 is."""
    return 1 if isinstance(type_.layout, lt.ByteStrides) else byte_width(type_.element)


def dtype_of(type_: MemRefType) -> np.dtype[Any]:
    return np.dtype(f"{'f' if isinstance(type_.element, FloatType) else 'i'}{byte_width(type_.element)}")


class _ArrayResult:
    def __init__(self, type_: MemRefType) -> None:
        self._rank, self._unit = type_.rank, stride_unit(type_)
        self._dtype = dtype_of(type_)
        self._typestr = self._dtype.str

    def take(self, outputs: Iterator[int], blocks: dict[int, _Block], arguments: Callable[[], Sequence[Any]]) -> Any:
        pointer, offset = next(outputs), next(outputs)
        shape = tuple(islice(outputs, self._rank))
        strides = tuple([stride * self._unit for stride in islice(outputs, self._rank)])
        owner: object = blocks.get(pointer)
        read_only = False
        if owner is None:
            given = arguments()
            held = given.held.get(pointer, ()) if isinstance(given, Arguments) else ()
            owner = viewed = [a for a in (*given, *held) if isinstance(a, np.ndarray) and address_of(a) == pointer]
            for array in sorted(viewed, key=lambda array: not array.flags.writeable):
                if (offset, shape, strides, self._dtype) == (0, array.shape, array.strides, array.dtype):
                    return array
            read_only = bool(viewed) and not any(array.flags.writeable for array in viewed)
        data = (pointer + offset * self._unit, read_only)
        interface = {"version": 3, "data": data, "typestr": self._typestr, "shape": shape, "strides": strides}
        return np.asarray(ArrayOwner(owner, interface))
