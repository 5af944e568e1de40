"""Turns the globals of `ml_program` into those of memref."""

from __future__ import annotations

from looptree.diagnostics import error
from looptree.dialects import arith, bufferization, memref, ml_program
from looptree.ir import (
    Builder,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    MemRefType,
    Op,
    Rewriter,
    TensorType,
    Type,
    UnitAttr,
    Value,
)
from looptree.ir.attributes import DenseResourceAttr, type_of_attribute
from looptree.ir.verifier import Symbols


def lower_ml_program(root: Op) -> None:
    ops, symbols = list(root.walk()), Symbols()
    accesses = {op: symbols.lookup(op, op.symbol) for op in ops if isinstance(op, ml_program.Access)}
    for op, variable in accesses.items():
        assert isinstance(variable, ml_program.Global)
        Rewriter().replace(op, _access(Builder(op), op, variable))
    for variable in ops:
        if isinstance(variable, ml_program.Global):
            if variable.is_mutable:
                _define(Builder(variable), variable)
            Rewriter().erase(variable)


def _buffer_type(type_: Type) -> MemRefType:
    return MemRefType(type_.shape, type_.element) if isinstance(type_, TensorType) else MemRefType((), type_)


def _check(variable: ml_program.Global) -> None:
    value = variable.value
    is_given = isinstance(value, DenseElementsAttr | DenseResourceAttr | IntegerAttr | FloatAttr)
    is_usable = value is None or (is_given and type_of_attribute(value) is variable.type)
    if not is_usable or None in _buffer_type(variable.type).shape:
        message = f"the global `@{variable.sym_name.value}` cannot be lowered"
        raise error(message, variable.span, help="give it a static shape, and a `dense` value of its own type")


def _define(b: Builder, variable: ml_program.Global) -> None:
    _check(variable)
    value = variable.value or UnitAttr()
    if isinstance(value, IntegerAttr | FloatAttr):
        value = DenseElementsAttr((value,), TensorType((), value.type))
    names = {"sym_name": variable.sym_name, "sym_visibility": variable.sym_visibility}
    b.build(memref.Global, type=_buffer_type(variable.type), initial_value=value, **names)


def _access(b: Builder, op: ml_program.Access, variable: ml_program.Global) -> tuple[Value, ...]:
    _check(variable)
    if not variable.is_mutable:
        return b.build(arith.Constant, value=variable.value).results
    buffer = b.build(memref.GetGlobal, symbol=op.symbol, result=_buffer_type(variable.type)).result
    if isinstance(variable.type, TensorType):
        if op.results:
            seen = b.build(bufferization.ToTensor, buffer, result=variable.type, restrict=True).result
            return b.build(bufferization.AllocTensor, copy=seen, result=variable.type).results  # Stores leave it alone.
        return b.build(bufferization.Materialize, op.operands[0], buffer, writable=True).results
    return (b.build(memref.Load, buffer) if op.results else b.build(memref.Store, op.operands[0], buffer)).results
