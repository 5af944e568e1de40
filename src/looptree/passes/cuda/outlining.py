"""Makes a function of each launch's body, and takes those to the llvm dialect.

A kernel reports a failed check as any fallible function does, but to a record in the device's memory.
"""

from __future__ import annotations

from collections.abc import Sequence

from looptree.diagnostics import error
from looptree.dialects import arith, builtin, func, gpu, llvm, lt, memref
from looptree.ir import (
    ArrayAttr,
    Builder,
    DenseArrayAttr,
    Effects,
    IntegerAttr,
    MemRefType,
    Region,
    Rewriter,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
    Value,
    i32,
    i64,
    index,
)
from looptree.passes.dead_code import remove_dead_code
from looptree.passes.fused_multiply_add import fuse_multiply_adds
from looptree.passes.maths.lowering import lower_functions
from looptree.passes.maths.own_library import call_own_library
from looptree.passes.scalar.prune_checks import prune_checks
from looptree.passes.scalar.unrolling import unroll_short_loops
from looptree.passes.to_llvm import lower_to_llvm
from looptree.passes.to_llvm.types import llvm_types
from looptree.target import Target

_REGISTERS = ("ctaid.x", "tid.x", "nctaid.x")  # In the order of `gpu.places`.


def outline(launches: Sequence[gpu.Launch], target: Target) -> builtin.Module:
    module = builtin.Module.empty()
    b = Builder(module.body)
    functions = [_outline(b, launch, number) for number, launch in enumerate(launches)]
    for name in _REGISTERS:
        attributes = {"sym_name": StringAttr(_reader(name)), "function_type": llvm.FunctionType(i32, ())}
        b.create(llvm.Func, (), (), attributes | llvm.linkage("external"), [Region()])
    for function, _ in functions:
        unroll_short_loops(function)
        prune_checks(function)
    _stop_after_failures([function for function, _ in functions])
    fuse_multiply_adds(module)
    lower_functions(module, target)
    call_own_library(module, remainders=True)
    remove_dead_code(module)
    lower_to_llvm(module, polls=False)
    module.attributes[gpu.KERNELS] = ArrayAttr(tuple(description for _, description in functions))
    return module


def _reader(register: str) -> str:
    return f"llvm.nvvm.read.ptx.sreg.{register}"


def _outline(b: Builder, launch: gpu.Launch, number: int) -> tuple[func.Func, DenseArrayAttr]:
    body, rewriter, blocks = launch.body.entry, Rewriter(), launch.grid_x
    threads = arith.constant_of(launch.block_x)
    others = (launch.grid_y, launch.grid_z, launch.block_y, launch.block_z)
    unknown = [value for value in body.arguments if value.is_used and value not in (*gpu.places(body), *launch.shared)]
    if not isinstance(threads, int) or unknown or len(launch.operands) > 6 or {*map(arith.constant_of, others)} != {1}:
        raise error("only a launch that looptree has made can be outlined", launch.span, help="write it as loops")
    rewriter.set_operands(launch, ())
    captured, ops = launch.captures(), list(launch.walk())
    arguments = [value for value in captured if not isinstance(value.owner, arith.Constant)]
    stored = {op.memref for op in ops if isinstance(op, memref.Store | memref.AtomicRMW)}

    function = func.define(b, f"kernel{number}", [value.type for value in arguments])
    function.attributes[lt.FALLIBLE] = UnitAttr()
    inner, renamed = Builder(function.body.entry, launch.span), dict(zip(arguments, function.body.entry.arguments))  # noqa: B905
    for value in captured:
        if isinstance(value.owner, arith.Constant):
            inner.add(value.owner.clone(renamed))
    for place, register in zip(gpu.places(body), _REGISTERS, strict=True):
        word = llvm.call(inner, _reader(register), (), i32).result
        renamed[place] = inner.value(arith.IndexCastUI, (word,), index)
    for position, shared in enumerate(launch.shared):
        name, private = f"shared{number}_{position}", StringAttr("private")
        declared = {"type": shared.type, "initial_value": UnitAttr(), "sym_visibility": private}
        b.create(memref.Global, attributes={"sym_name": StringAttr(name), **declared})
        renamed[shared] = inner.value(memref.GetGlobal, (), shared.type, {"name": SymbolRefAttr(name)})
    for op in body.ops[:-1]:
        inner.move(op)
    inner.create(func.Return)
    for op in function.walk():
        rewriter.set_operands(op, [renamed.get(value, value) for value in op.operands])

    attributes = {
        "number": IntegerAttr(number, i64),
        "threads": IntegerAttr(threads, i64),
        "written": DenseArrayAttr(i32, tuple(n for n, value in enumerate(arguments) if value in stored)),
    }
    Builder(launch).create(gpu.StartKernel, (blocks, *arguments), (), attributes)
    rewriter.erase(launch)
    # LLVM would move a store through such a pointer past a barrier, where other threads read it.
    passed_on = stored if any(isinstance(op, gpu.Barrier) for op in ops) else set()
    resident = wish.value if isinstance(wish := launch.attributes.get(gpu.RESIDENT), IntegerAttr) else 0
    return function, DenseArrayAttr(i32, (threads, resident, *_distinct_pointers(arguments, passed_on)))


def _distinct_pointers(arguments: Sequence[Value], excepted: set[Value]) -> list[int]:
    """The guard has shown that what a nest writes overlaps nothing else that it touches."""
    places, place = [], 0
    for value in arguments:
        if isinstance(value.type, MemRefType) and value not in excepted:
            places.append(place)
        place += len(llvm_types(value.type))
    return places


def _stop_after_failures(kernels: Sequence[func.Func]) -> None:
    """What a failed thread has left undone, such as storing a checked subscript, must not be used by any other."""
    fallible = [kernel for kernel in kernels if any(op.effects & Effects.RAISE for op in kernel.walk())]
    for kernel in kernels if fallible else ():
        Builder(kernel.body.entry.ops[0]).create(gpu.StopIfFailed)
    for op in [op for kernel in fallible for op in kernel.walk() if isinstance(op, gpu.Barrier)]:
        assert op.next is not None
        op.attributes[gpu.RAGGED] = UnitAttr()
        Builder(op.next).create(gpu.StopIfFailed, attributes={"is_fresh": UnitAttr()})
