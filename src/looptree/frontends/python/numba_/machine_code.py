"""Calls the machine code that Numba makes, through a bridge from our calling convention to its own."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils, decorators, errors, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import _nrt_python
from numba.np.arrayobj import get_array_memory_extents, populate_array

from looptree.dialects import lt
from looptree.frontends.python import arrays, descriptors, merging
from looptree.frontends.python.arrays import View
from looptree.frontends.python.context import Context
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.numba_.typing import kind_of, type_of
from looptree.frontends.python.values import NONE, Array, Items, Kind, Known, Scalar, Symbolic
from looptree.ir import MemRefType, Type, Value, i1, i64
from looptree.ir.records import replace

_WORD, _BIT, _POINTER = llvm.IntType(64), llvm.IntType(1), llvm.IntType(8).as_pointer()
_RAISED, _TANGLED = 1, 2  # What a bridge may report.
_REMEDY = "use `looptree.jit` on it, or call it outside the compiled function"
_last = threading.local()


class RaisedInNumba(Exception):
    """Stands for what Numba's code has just raised in this thread."""

    def __new__(cls, *_: object) -> Any:
        return vars(_last).pop("exception")


def _remember(exception: BaseException) -> None:
    _last.exception = exception


class _Call:
    """Spells a call for Numba, which then deals with keywords, defaults and signatures. Constants are compiled in."""

    def __init__(self, b: Emitter, callee: Any, arguments: Sequence[Symbolic], keywords: dict[str, Symbolic]) -> None:
        self._b, self.names = b, {"callee": callee}
        self.passed: list[Scalar | View] = []
        words = [*map(self._spelled, arguments), *(f"{key}={self._spelled(x)}" for key, x in keywords.items())]
        self.text = f"lambda {', '.join(f'x{n}' for n in range(len(self.passed)))}: callee({', '.join(words)})"

    def _spelled(self, value: Symbolic) -> str:
        if isinstance(value, Scalar | Array):
            self.passed.append(arrays.in_memory(value) if isinstance(value, Array) else value)
            return f"x{len(self.passed) - 1}"
        if isinstance(value, Items) and value.type is not list:
            maker = "" if value.type is tuple else self._spelled(Known(value.type))
            return f"{maker}({''.join(f'{self._spelled(item)}, ' for item in value.items)})"
        if not isinstance(value, Known):
            raise self._b.error(f"{value} cannot be passed to Numba's code", "pass numbers, arrays and tuples of them")
        self.names[name := f"constant{len(self.names)}"] = value.object
        return name


def call(
    context: Context, callee: Known, arguments: Sequence[Symbolic], keywords: dict[str, Symbolic], error_model: str
) -> Symbolic:
    b = context.b
    spelled = _Call(b, callee.object, arguments, keywords)
    given = tuple(map(type_of, spelled.passed))
    key = _Call, spelled.text, given, error_model, *map(id, spelled.names.values())
    if key not in context.memo:
        context.memo[key] = _Bridge(b, callee, _compiled(b, callee, spelled, given, error_model))
    bridge: _Bridge = context.memo[key]
    operands = [part for x, type_ in zip(spelled.passed, bridge.inputs, strict=True) for part in _passed(b, x, type_)]
    status, *rest = context.call_outside(bridge.address, bridge, operands, [i64, *_types(bridge.output)])
    b.writes += 1
    b.writes_outside = True
    context.exceptions[RaisedInNumba.__name__] = RaisedInNumba
    b.require(b.compare("ne", status, _RAISED), status, RaisedInNumba, "")
    if _array_types(bridge.output):
        text = f"{callee} gave arrays that share memory in a way that is not supported; copy them in the helper"
        b.require(b.compare("ne", status, _TANGLED), status, NotImplementedError, text)
    return _received(context, bridge.output, iter(rest))


def _compiled(b: Emitter, callee: Known, spelled: _Call, given: tuple[Any, ...], error_model: str) -> Any:
    """If the callee takes only arrays without gaps, the run will tell whether these have any."""
    dispatcher = decorators.njit(error_model=error_model, no_cpython_wrapper=True, no_cfunc_wrapper=True)(
        eval(spelled.text, spelled.names)
    )
    dense = tuple(x.copy(layout="C") if isinstance(x, types.Array) and x.layout == "A" else x for x in given)
    problems = []
    for attempt in dict.fromkeys([given, dense]):
        try:
            dispatcher.compile(attempt)
            return dispatcher.overloads[attempt]
        except (errors.NumbaError, TypeError) as problem:
            problems += [line for line in str(problem).splitlines() if line and not line.startswith("Failed in")]
    described = ", ".join(map(str, given))
    raise b.error(f"Numba cannot compile a call of {callee} for ({described}): {problems[0]}", _REMEDY)


def _passed(b: Emitter, value: Scalar | View, type_: Any) -> Sequence[Value]:
    if isinstance(value, Scalar):
        return value.parts
    if type_.layout == "C" and not value.is_contiguous:
        is_dense = descriptors.has_no_gaps(b, value)
        b.require(is_dense, is_dense, TypeError, "Numba's code takes only an array that is contiguous here")
    dense = arrays.buffer_type(value.dtype, value.ndim)
    return [descriptors.as_memref(b, value, MemRefType(dense.shape, dense.element, lt.ByteStrides()))]


def _array_types(type_: Any) -> list[Any]:
    if isinstance(type_, types.BaseTuple):
        return [found for item in type_ for found in _array_types(item)]
    return [type_] if isinstance(type_, types.Array) else []


def _is_supported(type_: Any) -> bool:
    if isinstance(type_, types.BaseTuple):
        return all(map(_is_supported, type_))
    return type_ == types.none or kind_of(type_.dtype if isinstance(type_, types.Array) else type_) is not None


def _kind(type_: Any) -> Kind:
    kind = kind_of(type_)
    assert kind is not None
    return kind


def _types(type_: Any) -> list[Type]:
    """An array comes with whether it views an argument, and with Numba's handle on its memory."""
    if isinstance(type_, types.BaseTuple):
        return [part for item in type_ for part in _types(item)]
    if isinstance(type_, types.Array):
        kind = _kind(type_.dtype)
        has_unit_stride = kind.is_complex or type_.layout != "A"
        return [arrays.strided(arrays.buffer_type(kind.dtype, type_.ndim), has_unit_stride), i1, i64]
    return [] if type_ == types.none else _kind(type_).types


def _received(context: Context, type_: Any, values: Iterator[Value]) -> Symbolic:
    b = context.b
    if isinstance(type_, types.BaseTuple):
        return Items([_received(context, item, values) for item in type_], getattr(type_, "instance_class", tuple))
    if not isinstance(type_, types.Array):
        return NONE if type_ == types.none else Scalar.take(values, _kind(type_))
    buffer, views_argument, handle = next(values), next(values), next(values)
    view = View.of(b, buffer, _kind(type_.dtype).dtype, None, type_.layout != "A")

    def copied() -> Symbolic:
        copy = arrays.copy_of(b, view)
        context.call_outside(_nrt_python.c_helpers["MemInfo_release"], None, [handle], [])
        return copy

    def copied_if_held() -> Symbolic:
        return merging.choose(b, b.compare("ne", handle, 0), copied, lambda: arrays.copy_of(b, view))

    result = merging.choose(b, views_argument, lambda: view, copied_if_held)
    assert isinstance(result, View)
    return replace(result.T if type_.layout == "F" else result, writeable=type_.mutable)


class _Bridge:
    """A function that takes and gives values as a foreign function of our IR does. The first result is a status."""

    def __init__(self, b: Emitter, callee: Known, compiled: Any) -> None:
        self.inputs, self.output = compiled.signature.args, compiled.signature.return_type
        if not _is_supported(self.output):
            raise b.error(f"{callee} returns `{self.output}`, which cannot be taken from Numba's code", _REMEDY)
        self._context = compiled.target_context
        self._given: list[tuple[Any, Any, Any]] = []  # For each array, its base and the bytes that it spans.
        self._copied: list[tuple[Any, Any, Any]] = []
        with global_compiler_lock:
            self._library = self._context.codegen().create_library("looptree")
            self._library.add_linking_library(compiled.library)
            name = f"looptree.{compiled.fndesc.mangled_name}"
            self._library.add_ir_module(self._module(name, compiled.fndesc))
            self.address: int = self._library.get_pointer_to_function(name)

    def _fields(self, type_: Any) -> list[Any]:
        kind = _kind(getattr(type_, "dtype", type_))
        if isinstance(type_, types.Array):
            return [_POINTER, _POINTER, *[_WORD] * (1 + 2 * (type_.ndim + kind.is_complex))]
        return [self._context.get_value_type(getattr(type_, "underlying_float", type_))] * (1 + kind.is_complex)

    def _result_fields(self, type_: Any) -> list[Any]:
        if isinstance(type_, types.BaseTuple):
            return [field for item in type_ for field in self._result_fields(item)]
        if isinstance(type_, types.Array):
            return [llvm.LiteralStructType(self._fields(type_)), _BIT, _WORD]
        return [] if type_ == types.none else self._fields(type_)

    def _module(self, name: str, description: Any) -> Any:
        context, module = self._context, self._context.create_module("looptree")
        fields = self._result_fields(self.output)
        result = llvm.LiteralStructType([_WORD, *fields]) if fields else _WORD
        inputs = [field for type_ in self.inputs for field in self._fields(type_)]
        bridge = llvm.Function(module, llvm.FunctionType(result, inputs), name)
        self._builder = builder = llvm.IRBuilder(bridge.append_basic_block())
        given = iter(bridge.args)
        arguments = [self._argument(type_, given) for type_ in self.inputs]
        callee = context.declare_function(module, description)
        status, returned = context.call_conv.call_function(builder, callee, self.output, self.inputs, arguments)
        with builder.if_then(status.is_error, likely=False):
            self._keep_exception(status)
            builder.ret(builder.insert_value(result(None), _WORD(_RAISED), 0) if fields else _WORD(_RAISED))
        self._is_tangled = _BIT(0)
        parts = self._results(self.output, returned)
        code = builder.select(self._is_tangled, _WORD(_TANGLED), _WORD(0))
        builder.ret(cgutils.make_anonymous_struct(builder, [code, *parts]) if fields else code)
        return module

    def _keep_exception(self, status: Any) -> None:
        context, builder = self._context, self._builder
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        context.call_conv.raise_error(builder, python, status)
        slots = [cgutils.alloca_once(builder, python.pyobj) for _ in range(3)]
        python.err_fetch(*slots)
        normalize = llvm.FunctionType(llvm.VoidType(), [slot.type for slot in slots])
        builder.call(cgutils.get_or_insert_function(builder.module, normalize, "PyErr_NormalizeException"), slots)
        remember = context.add_dynamic_addr(builder, id(_remember), "looptree")
        python.decref(python.call_function_objargs(remember, [builder.load(slots[1])]))
        for slot in slots:
            python.decref(builder.load(slot))
        python.gil_release(lock)

    def _argument(self, type_: Any, given: Iterator[Any]) -> Any:
        context, builder = self._context, self._builder
        fields = [next(given) for _ in self._fields(type_)]
        if not isinstance(type_, types.Array):
            return cgutils.make_anonymous_struct(builder, fields) if len(fields) > 1 else fields[0]
        _, base, offset, *rest = fields
        shape, strides = rest[: type_.ndim], rest[len(rest) // 2 :][: type_.ndim]
        array = context.make_array(type_)(context, builder)
        data = builder.bitcast(builder.gep(base, [offset]), array.data.type)
        populate_array(array, data, shape, strides, _WORD(_kind(type_.dtype).dtype.itemsize), None)
        self._given.append((base, *self._extent(type_, array)))
        return array._getvalue()

    def _extent(self, type_: Any, array: Any) -> tuple[Any, Any]:
        shape, strides = (cgutils.unpack_tuple(self._builder, x, type_.ndim) for x in (array.shape, array.strides))
        start, end = get_array_memory_extents(self._context, self._builder, type_, array, shape, strides, array.data)
        return start, end

    def _results(self, type_: Any, value: Any) -> list[Any]:
        if isinstance(type_, types.BaseTuple):
            items = zip(type_, cgutils.unpack_tuple(self._builder, value, len(type_)), strict=True)
            return [part for inner, item in items for part in self._results(inner, item)]
        if isinstance(type_, types.Array):
            return self._array_result(type_, self._context.make_array(type_)(self._context, self._builder, value))
        if isinstance(type_, types.Complex):
            return [self._builder.extract_value(value, n) for n in range(2)]
        return [] if type_ == types.none else [value]

    def _array_result(self, type_: Any, array: Any) -> list[Any]:
        """A view of an argument keeps that one's base. An array in Fortran order is given transposed."""
        builder, kind = self._builder, _kind(type_.dtype)
        handle, (start, end) = builder.ptrtoint(array.meminfo, _WORD), self._extent(type_, array)

        def meets(other_start: Any, other_end: Any) -> Any:
            return builder.and_(
                builder.icmp_unsigned("<", start, other_end), builder.icmp_unsigned(">", end, other_start)
            )

        base = data = builder.bitcast(array.data, _POINTER)
        views_argument = _BIT(0)
        for other_base, *extent in self._given:
            is_inside = builder.and_(cgutils.is_null(builder, handle), meets(*extent))
            base, views_argument = builder.select(is_inside, other_base, base), builder.or_(views_argument, is_inside)
        for is_view, *extent in self._copied:  # Copies of these two would no longer share their cells.
            self._is_tangled = builder.or_(self._is_tangled, builder.and_(builder.not_(is_view), meets(*extent)))
        self._copied.append((views_argument, start, end))

        order = -1 if type_.layout == "F" else 1
        shape, strides = (cgutils.unpack_tuple(builder, x, type_.ndim)[::order] for x in (array.shape, array.strides))
        unit = _WORD(kind.real.dtype.itemsize)
        distances = [builder.sub(builder.ptrtoint(data, _WORD), builder.ptrtoint(base, _WORD)), *strides]
        for distance in distances:
            self._is_tangled = builder.or_(self._is_tangled, cgutils.is_not_null(builder, builder.srem(distance, unit)))
        offset, *strides = (builder.sdiv(distance, unit) for distance in distances)
        if kind.is_complex:
            shape, strides = [*shape, _WORD(2)], [*strides, _WORD(1)]
        return [cgutils.make_anonymous_struct(builder, [base, base, offset, *shape, *strides]), views_argument, handle]
