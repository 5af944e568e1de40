"""Patterns for functions, calls, branches and thread launches."""

from __future__ import annotations

from looptree.convert import Declined, Operands, Patterns, flat
from looptree.dialects import cf, func, llvm, lt
from looptree.ir import (
    Block,
    DenseArrayAttr,
    Op,
    Region,
    StringAttr,
    SymbolRefAttr,
    Type,
    UnitAttr,
    i32,
    i64,
)
from looptree.ir.fields import SEGMENTS
from looptree.ir.types import UnrankedMemRefType
from looptree.passes.to_llvm import foreign
from looptree.passes.to_llvm.lowering import Lowering, integers_in
from looptree.passes.to_llvm.types import packed

patterns = Patterns()


def _define(b: Lowering, name: str, signature: llvm.FunctionType, body: Region, *, private: bool) -> None:
    attributes = {"sym_name": StringAttr(name), "function_type": signature}
    b.create(llvm.Func, (), (), attributes | llvm.linkage("internal" if private else "external"), [body])


@patterns.on(func.Func)
def _function(b: Lowering, op: func.Func, operands: Operands) -> None:
    name = op.sym_name.value
    if any(isinstance(type_, UnrankedMemRefType) for type_ in op.function_type.results):
        raise Declined("an unranked memref cannot be returned; cast it to a ranked one first")
    b.types.signature(op.function_type)  # Refuses the types that LLVM lacks.
    if name in b.foreign:
        _define(b, foreign.symbol(op), foreign.signature(op), Region(), private=False)
        b.erase(op)
        return
    inputs = b.types.flat(op.function_type.inputs)
    body = b.take_region(op.body)
    if lt.FALLIBLE in op.attributes:
        inputs += (llvm.ptr,)
        b.records[body.entry] = b.add_argument(body.entry, llvm.ptr)
    signature = llvm.FunctionType(packed(b.types.flat(op.function_type.results)), inputs)
    _define(b, name, signature, body, private=op.attributes.get("sym_visibility") is StringAttr("private"))
    if foreign.C_INTERFACE in op.attributes and lt.FALLIBLE not in op.attributes:
        wrapper = Region([foreign.wrapper_body(b, op, signature)])
        _define(b, foreign.symbol(op), foreign.signature(op), wrapper, private=False)
    b.erase(op)


@patterns.on(func.Return)
def _return(b: Lowering, op: Op, operands: Operands) -> None:
    values = flat(operands)
    b.create(llvm.Return, [llvm.pack(b, values)] if len(values) > 1 else values)
    b.erase(op)


@patterns.on(func.Call)
def _call(b: Lowering, op: func.Call, operands: Operands) -> None:
    name = op.callee.name
    if name in b.foreign:
        b.replace_with_multiple(op, foreign.call(b, b.functions[name], operands))
        return
    arguments, types = flat(operands), b.types.flat(result.type for result in op.results)
    is_fallible = name in b.functions and lt.FALLIBLE in b.functions[name].attributes
    if is_fallible:
        if b.record is None:
            raise Declined(f"`@{name}` is marked `{lt.FALLIBLE}`, so its caller must be too")
        arguments.append(b.record)
    returned = llvm.call(b, name, arguments, packed(types))
    b.set_attribute(returned, "no_inline", op.no_inline)
    if is_fallible:
        _leave_if_failed(b)
    b.replace_with_multiple(op, b.regroup(foreign.unpacked(b, returned.results, len(types)), op.results))


@patterns.on("func.constant")
def _function_address(b: Lowering, op: Op, operands: Operands) -> None:
    symbol = op.attributes["value"]
    assert isinstance(symbol, SymbolRefAttr)
    function = b.functions[symbol.name]
    ours = llvm.FunctionType(
        packed(b.types.flat(function.function_type.results)), b.types.flat(function.function_type.inputs)
    )
    if lt.FALLIBLE in function.attributes or (symbol.name in b.foreign and foreign.signature(function) is not ours):
        raise Declined(f"`@{symbol.name}` is called in a way of its own, so it has no address")
    b.replace(op, [b.address_of(foreign.symbol(function) if symbol.name in b.foreign else symbol.name)])


@patterns.on("func.call_indirect")
def _indirect_call(b: Lowering, op: Op, operands: Operands) -> None:
    types = b.types.flat(result.type for result in op.results)
    returned = llvm.call(b, "", flat(operands), packed(types))
    b.set_attribute(returned, "callee", None)
    b.replace_with_multiple(op, b.regroup(foreign.unpacked(b, returned.results, len(types)), op.results))


def _leave_if_failed(b: Lowering) -> None:
    # Only the first failure is recorded, so this check's own message is never seen.
    assert b.record is not None
    b.check(llvm.compare(b, "eq", llvm.load(b, b.record, i64, 8), b.constant(0)), StringAttr(""))


@patterns.on(cf.Branch)
def _branch(b: Lowering, op: Op, operands: Operands) -> None:
    b._become(op, llvm.Branch, flat(operands), {})


@patterns.on(cf.CondBranch)
def _conditional_branch(b: Lowering, op: cf.CondBranch, operands: Operands) -> None:
    split = 1 + len(op.passed()[0])
    sizes = 1, len(flat(operands[1:split])), len(flat(operands[split:]))
    b._become(op, llvm.CondBranch, flat(operands), {SEGMENTS: DenseArrayAttr(i32, sizes)})


@patterns.on("cf.switch")
def _switch(b: Lowering, op: Op, operands: Operands) -> None:
    """A chain of tests, which LLVM makes into a table where that pays."""
    assert op.parent is not None and op.parent.parent is not None
    (flag,), (default, *targets) = operands[0], op.successors
    end = 1 + integers_in(op.attributes[SEGMENTS])[1]
    by_default = flat(operands[1:end])
    cases = integers_in(op.attributes["case_values"]) if targets else ()
    for case, target, count in zip(
        cases * len(targets) if len(cases) == 1 else cases,
        targets,
        integers_in(op.attributes["case_operand_segments"]),
        strict=False,
    ):
        passed, end = flat(operands[end : end + count]), end + count
        following = op.parent.parent.append(Block())
        is_chosen = llvm.compare(b, "eq", flag, b.constant(case, flag.type))
        llvm.CondBranch.build(b, is_chosen, (target, passed), (following, ()))
        b.place = following
    b.create(llvm.Branch, by_default, successors=(default,))
    b.erase(op)


@patterns.on(lt.Race)
def _race(b: Lowering, op: lt.Race, operands: Operands) -> None:
    b.replace(op, b.call("looptree_race", flat(operands), i64).results)


@patterns.on(lt.Launch)
def _launch(b: Lowering, op: lt.Launch, operands: Operands) -> None:
    count, threads, *arguments = flat(operands)
    if b.record is not None:
        arguments.append(b.record)
    closure = llvm.pack(b, arguments)
    slot = b.stack_slot(closure.type, 1, 64)
    llvm.store(b, closure, slot, 8)
    job = (b.address_of(_define_task(b, op, closure.type, len(arguments))), slot, count, threads)
    if b.record is None:
        b.call("looptree_parallel_for", (*job, b.value(llvm.Zero, (), llvm.ptr)))
    else:
        b.call("looptree_launch", (b.record, *job))
        _leave_if_failed(b)
    b.erase(op)


def _define_task(b: Lowering, launch: lt.Launch, closure_type: Type, count: int) -> str:
    """Define `task(closure, begin, end, thread)`, the one signature that the pool calls."""
    callee, inputs = launch.callee.name, (llvm.ptr, i64, i64, i64)
    block = Block(inputs)
    from_pool = block.arguments[1 : 1 + len(b.functions[callee].function_type.inputs) - len(launch.arguments)]
    with b.at(block):
        closure = llvm.load(b, block.arguments[0], closure_type, 8)
        call = llvm.call(b, callee, [*from_pool, *(llvm.field(b, closure, n) for n in range(count))])
        b.set_attribute(call, "no_inline", UnitAttr())  # LLVM would optimize the body a second time, for no gain.
        b.create(llvm.Return)
    with b.at(b.module.body):
        _define(b, f"{callee}.task", llvm.FunctionType(llvm.void, inputs), Region([block]), private=True)
    return f"{callee}.task"
