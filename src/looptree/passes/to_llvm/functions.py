"""Patterns for functions, calls, branches and thread launches."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from looptree.convert import Operands
from looptree.dialects import cf, func, llvm, lt
from looptree.ir import Block, Op, Region, StringAttr, Type, Value, i64
from looptree.passes.to_llvm.lowering import Lowering, Patterns, flat, llvm_types

patterns = Patterns()


def _returned(types: Sequence[Type]) -> Type:
    """LLVM returns one value, so several travel in a struct."""
    fields = tuple(part for type_ in types for part in llvm_types(type_))
    return llvm.StructType(fields) if len(fields) > 1 else fields[0] if fields else llvm.void


def _define(b: Lowering, name: str, signature: llvm.FunctionType, body: Region, *, private: bool) -> None:
    attributes = {"sym_name": StringAttr(name), "function_type": signature}
    b.create(llvm.Func, (), (), attributes | llvm.linkage("internal" if private else "external"), [body])


@patterns.on(func.Func)
def _function(b: Lowering, op: func.Func, operands: Operands) -> None:
    inputs = [part for type_ in op.function_type.inputs for part in llvm_types(type_)]
    body = b.move_blocks(op.body, Region())
    for block in body.blocks:
        b.convert_arguments(block)
    b.entry, b.record = body.entry if body.blocks else None, None
    if lt.FALLIBLE in op.attributes:
        inputs.append(llvm.ptr)
        b.record = b.add_argument(body.entry, llvm.ptr)
    private = bool(body.blocks) and op.attributes.get("sym_visibility") is StringAttr("private")
    signature = llvm.FunctionType(_returned(op.function_type.results), tuple(inputs))
    _define(b, op.sym_name.value, signature, body, private=private)
    b.erase(op)


@patterns.on(func.Return)
def _return(b: Lowering, op: Op, operands: Operands) -> None:
    values = flat(operands)
    b.create(llvm.Return, [llvm.pack(b, values)] if len(values) > 1 else values)
    b.erase(op)


@patterns.on(func.Call)
def _call(b: Lowering, op: func.Call, operands: Operands) -> None:
    returned = _returned([result.type for result in op.results])
    values: Sequence[Value] = llvm.call(b, op.callee.name, flat(operands), returned).results
    if isinstance(returned, llvm.StructType):
        values = [llvm.field(b, values[0], position) for position in range(len(returned.fields))]
    parts = iter(values)
    b.replace_with_multiple(op, [list(islice(parts, len(llvm_types(r.type)))) for r in op.results])


@patterns.on(cf.Branch)
def _branch(b: Lowering, op: Op, operands: Operands) -> None:
    b.create(llvm.Branch, flat(operands), successors=op.successors)
    b.erase(op)


@patterns.on(cf.CondBranch)
def _conditional_branch(b: Lowering, op: cf.CondBranch, operands: Operands) -> None:
    split = 1 + len(op.passed()[0])
    then, otherwise = op.successors
    llvm.CondBranch.build(b, operands[0][0], (then, flat(operands[1:split])), (otherwise, flat(operands[split:])))
    b.erase(op)


@patterns.on(lt.Launch)
def _launch(b: Lowering, op: lt.Launch, operands: Operands) -> None:
    count, threads, *arguments = flat(operands)
    if b.record is not None:
        arguments.append(b.record)
    closure = llvm.pack(b, arguments)
    slot = b.stack_slot(closure.type, 1, 64)
    llvm.store(b, closure, slot, 8)
    task = _define_task(b, op.callee.name, closure.type, len(arguments))
    b.call("looptree_parallel_for", (b.address_of(task), slot, count, threads))
    if b.record is not None:
        # Only the first failure is recorded, so this check's own message is never seen.
        message = llvm.load(b, b.record, i64, 8)
        b.check(llvm.compare(b, "eq", message, b.constant(0)), StringAttr(""))
    b.erase(op)


def _define_task(b: Lowering, callee: str, closure_type: Type, count: int) -> str:
    """Define `task(closure, begin, end)`, the one signature that the pool calls."""
    inputs = (llvm.ptr, i64, i64)
    block = Block(inputs)
    with b.at(block):
        closure = llvm.load(b, block.arguments[0], closure_type, 8)
        llvm.call(b, callee, [*block.arguments[1:], *(llvm.field(b, closure, n) for n in range(count))])
        b.create(llvm.Return)
    with b.at(b.module.body):
        _define(b, f"{callee}.task", llvm.FunctionType(llvm.void, inputs), Region([block]), private=True)
    return f"{callee}.task"
