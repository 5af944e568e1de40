"""Lets other machine code call a jitted function, with no Python in between. Globals stay as they are at first."""

from __future__ import annotations

import ctypes
import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir

from looptree import types
from looptree._jit.compilation import Specialization, signature_of, specialize
from looptree._jit.dispatch import JitFunction, jit
from looptree._jit.errors import without_our_frames
from looptree.backend.entry import slot_count
from looptree.backend.loader import Library, runtime_address
from looptree.backend.machine_code import object_code
from looptree.backend.session import compiling
from looptree.diagnostics import error
from looptree.ir import FloatType, Type
from looptree.ir.types import byte_width
from looptree.target import host

WORD = ir.IntType(64)
_BYTE = ir.IntType(8)
_TAKES_FRAME = ir.FunctionType(ir.VoidType(), [WORD.as_pointer()]).as_pointer()
_LIKELY_SIZE = 1000
_BEHIND_A_POINTER = 1 << 35  # Elements. Nothing tells how many there really are.


def sample_number(dtype: np.dtype[Any]) -> Any:
    """It stands for the arguments to come. Those of 64 bits are Python's own."""
    number = dtype.type(_LIKELY_SIZE if dtype.itemsize > 1 else 1)
    return number.item() if dtype.name in ("bool", "int64", "float64", "complex128") else number


def _llvm_type(type_: Type) -> Any:
    if isinstance(type_, FloatType):
        return ir.DoubleType() if byte_width(type_) == 8 else ir.FloatType()
    return ir.IntType(8 * byte_width(type_))


class NativeCall:
    """A version for arguments like the samples, whatever their sizes. It must outlive the code that calls it."""

    def __init__(
        self, function: JitFunction[Any, Any], samples: Sequence[Any], report: Callable[[BaseException], None]
    ) -> None:
        with compiling():
            request = function._request(signature_of(samples))._replace(failed=None)
            self.version: Specialization = specialize(request, samples, function._cache)
        if self.version.translation.passed:  # Only a call from Python lays them out, and takes the changes back.
            problem = f"`{function.py_func.__name__}` is called from native code, and uses a global container"
            raise error(problem, help="keep that data in a global array or tuple")
        compiled = self.version.compiled
        self._words = np.frombuffer(compiled.packed(self.version.translation.arguments(samples)), np.int64).tolist()

        def on_failure(frame: int) -> None:
            try:
                compiled.results((ctypes.c_char * compiled.frame_bytes).from_address(frame), tuple)
            except BaseException as problem:
                report(problem)

        self._on_failure = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(on_failure)

    def emit(self, builder: Any, slots: Sequence[Any]) -> tuple[Any, list[Any]]:
        """Gives whether the call failed, and its results, which must be numbers. Global arrays follow the `slots`."""
        compiled = self.version.compiled
        first = compiled.results_offset // 8 - slot_count(compiled.signature.inputs)
        with builder.goto_entry_block():
            frame = builder.alloca(WORD, compiled.frame_bytes // 8)

        def at(slot: int, type_: Any) -> Any:
            return builder.bitcast(builder.gep(frame, [WORD(slot)]), type_.as_pointer())

        def call(address: int | None) -> None:
            builder.call(builder.inttoptr(WORD(address), _TAKES_FRAME), [frame])

        values = [builder.zext(x, _BYTE) if x.type == ir.IntType(1) else x for x in slots]
        for slot, value in enumerate([*[WORD(0)] * first, *values, *map(WORD, self._words[len(slots) :])]):
            builder.store(value, at(slot, value.type))
        call(compiled.address)
        has_failed = builder.icmp_unsigned("!=", builder.load(frame), WORD(0))
        with builder.if_else(has_failed, likely=False) as (failed, succeeded):
            with failed:
                call(ctypes.cast(self._on_failure, ctypes.c_void_p).value)
            with succeeded:
                call(runtime_address("looptree_release"))
        results = enumerate(compiled.signature.results, compiled.results_offset // 8)
        return has_failed, [builder.load(at(slot, _llvm_type(type_))) for slot, type_ in results]


def _raise(problem: BaseException) -> None:
    """ctypes prints it, since C has no way to pass it on."""
    raise problem


def _c_type(type_: types.Type | None) -> Any:
    if isinstance(type_, types.CPointer):
        return ctypes.c_void_p if type_ is types.voidptr else ctypes.POINTER(_c_type(type_.item))
    if isinstance(type_, types.Number) and type_.dtype.kind != "c":
        return np.ctypeslib.as_ctypes_type(type_.dtype)
    raise TypeError(f"a cfunc takes real numbers and pointers to them, and returns one or `void`; not `{type_}`")


def _c_llvm_type(type_: Any) -> Any:
    if not isinstance(type_, types.Number):
        return ir.VoidType() if type_ == types.void else WORD
    floats = {"float32": ir.FloatType(), "float64": ir.DoubleType()}
    return floats.get(type_.name) or ir.IntType(8 * type_.dtype.itemsize)


class CFunction:
    """A function with a C signature. It stays in memory as long as this object or its `ctypes` lives."""

    def __init__(self, function: JitFunction[Any, Any], signature: types.Signature) -> None:
        functools.update_wrapper(self, function.py_func)
        self._function, self._meaning = function, function._meaning
        result: Any = signature.return_type
        prototype = ctypes.CFUNCTYPE(None if result == types.void else _c_type(result), *map(_c_type, signature.args))
        parameters: Sequence[Any] = signature.args
        samples = [
            np.empty(_LIKELY_SIZE, x.item.dtype) if hasattr(x, "item") else sample_number(x.dtype) for x in parameters
        ]
        call = NativeCall(function, samples, _raise)
        if result != types.void and len(call.version.compiled.signature.results) != 1:
            raise error(f"`{function.py_func.__name__}` does not return a `{result}`", help="return one on every path")
        with compiling():
            library = Library(object_code(str(_c_wrapper(call, signature)), host(), level=0), ["wrapper"])
        self.address = library.address("wrapper")
        self.ctypes: Any = prototype(self.address)
        vars(self.ctypes)["owners"] = call, library

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments)


def _c_wrapper(call: NativeCall, signature: types.Signature) -> Any:
    module, result = ir.Module(), _c_llvm_type(signature.return_type)
    wrapper = ir.Function(module, ir.FunctionType(result, [*map(_c_llvm_type, signature.args)]), "wrapper")
    builder, slots = ir.IRBuilder(wrapper.append_basic_block()), []
    for given, type_ in zip(wrapper.args, signature.args, strict=True):
        slots += [given, WORD(0), WORD(_BEHIND_A_POINTER), WORD(1)] if isinstance(type_, types.CPointer) else [given]
    has_failed, values = call.emit(builder, slots)
    if result == ir.VoidType():
        builder.ret_void()
    elif isinstance(result, ir.IntType):
        builder.ret(builder.select(has_failed, result(0), builder.trunc(values[0], result)))
    else:
        builder.ret(builder.select(has_failed, result(math.nan), values[0]))
    return module


def cfunc(signature: Any, **options: Any) -> Callable[[Any], CFunction]:
    """Compile a function, at once, as a C callback: for SciPy's `LowLevelCallable`, pass on its `.ctypes`."""
    (declared,) = types.as_signatures(signature)

    @without_our_frames
    def decorate(function: Any) -> CFunction:
        settings = {"fastmath": function._fastmath} if isinstance(function, JitFunction) else {}
        if options.get("device"):
            raise TypeError("a cfunc runs on the processor; leave `device` out")
        return CFunction(jit(declared, **{**settings, **options})(function), declared)

    return decorate
