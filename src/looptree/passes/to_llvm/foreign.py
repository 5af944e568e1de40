"""Calls to and from code outside the module, which follow MLIR's conventions in place of ours.

MLIR's memref has two pointers, the allocated and the aligned one. Ours are the same.
"""

from __future__ import annotations

from collections.abc import Sequence

from looptree.convert import Operands
from looptree.dialects import func, llvm
from looptree.ir import Block, ComplexType, MemRefType, Type, Value
from looptree.ir.types import UnrankedMemRefType
from looptree.passes.to_llvm.lowering import Lowering
from looptree.passes.to_llvm.types import llvm_types, packed

C_INTERFACE = "llvm.emit_c_interface"


def unpacked(b: Lowering, returned: Sequence[Value], count: int) -> Sequence[Value]:
    """The `count` values that were packed into one."""
    return [llvm.field(b, returned[0], position) for position in range(count)] if count > 1 else returned


def _fields(type_: Type) -> tuple[Type, ...]:
    return (llvm.ptr, *llvm_types(type_)) if isinstance(type_, MemRefType) else llvm_types(type_)


def _outward(type_: Type, values: Sequence[Value]) -> Sequence[Value]:
    return (values[0], *values) if isinstance(type_, MemRefType) else values


def as_struct(b: Lowering, type_: Type, values: Sequence[Value]) -> Value:
    fields = _outward(type_, values)
    return llvm.pack(b, fields) if len(fields) > 1 else fields[0]


def from_struct(b: Lowering, type_: Type, struct: Value) -> Sequence[Value]:
    return unpacked(b, [struct], len(_fields(type_)))[isinstance(type_, MemRefType) :]


def struct_type(type_: Type) -> Type:
    return packed(_fields(type_))


def in_memory(b: Lowering, value: Value, is_fresh: bool = False) -> Value:
    """With `is_fresh`, each iteration of a loop gets its own copy."""
    if is_fresh:
        slot = b.value(llvm.Alloca, (b.constant(1),), llvm.ptr, {"elem_type": value.type})
    else:
        slot = b.stack_slot(value.type, 1, 8)
    llvm.store(b, value, slot, 8)
    return slot


def _is_by_address(function: func.Func, type_: Type) -> bool:
    return C_INTERFACE in function.attributes and isinstance(type_, MemRefType | UnrankedMemRefType)


def _result(function: func.Func) -> tuple[Type, bool]:
    """What is returned, and whether it goes through a pointer in the first argument."""
    result = packed([struct_type(type_) for type_ in function.function_type.results])
    return result, C_INTERFACE in function.attributes and isinstance(result, llvm.StructType)


def symbol(function: func.Func) -> str:
    return "_mlir_ciface_" * (C_INTERFACE in function.attributes) + function.sym_name.value


def signature(function: func.Func) -> llvm.FunctionType:
    result, is_indirect = _result(function)
    inputs: list[Type] = [llvm.ptr] * is_indirect
    for type_ in function.function_type.inputs:
        if _is_by_address(function, type_):
            inputs.append(llvm.ptr)
        else:
            inputs += [struct_type(type_)] if isinstance(type_, ComplexType) else _fields(type_)
    return llvm.FunctionType(llvm.void if is_indirect else result, tuple(inputs))


def call(b: Lowering, function: func.Func, operands: Operands) -> list[Sequence[Value]]:
    result, is_indirect = _result(function)
    arguments = [b.stack_slot(result, 1, 8)] if is_indirect else []
    for type_, values in zip(function.function_type.inputs, operands, strict=True):
        if _is_by_address(function, type_):
            arguments.append(in_memory(b, as_struct(b, type_, values)))
        else:
            arguments += [as_struct(b, type_, values)] if isinstance(type_, ComplexType) else _outward(type_, values)
    returned = llvm.call(b, symbol(function), arguments, llvm.void if is_indirect else result).results
    types = function.function_type.results
    structs = unpacked(b, [llvm.load(b, arguments[0], result, 8)] if is_indirect else returned, len(types))
    return [from_struct(b, type_, struct) for type_, struct in zip(types, structs, strict=True)]


def wrapper_body(b: Lowering, function: func.Func, ours: llvm.FunctionType) -> Block:
    """The body of `_mlir_ciface_NAME`, through which C calls a function of the module."""
    block, (_, is_indirect) = Block(signature(function).inputs), _result(function)
    with b.at(block):
        arguments: list[Value] = []
        for type_, given in zip(function.function_type.inputs, block.arguments[is_indirect:], strict=True):
            struct = llvm.load(b, given, struct_type(type_), 8) if _is_by_address(function, type_) else given
            arguments += from_struct(b, type_, struct)
        types = function.function_type.results
        returned = llvm.call(b, function.sym_name.value, arguments, ours.result).results
        parts = iter(unpacked(b, returned, len(b.types.flat(types))))
        structs = [as_struct(b, type_, [next(parts) for _ in llvm_types(type_)]) for type_ in types]
        results = [llvm.pack(b, structs)] if len(structs) > 1 else structs
        if is_indirect:
            llvm.store(b, results.pop(), block.arguments[0], 8)
        b.create(llvm.Return, results)
    return block
