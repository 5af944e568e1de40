"""Patterns for vectors and masked memory accesses."""

from __future__ import annotations

from looptree.convert import Operands
from looptree.dialects import llvm, lt, vector
from looptree.ir import Op, i32
from looptree.ir.types import element_of
from looptree.passes.to_llvm.lowering import Lowering, Patterns, flat, llvm_types
from looptree.passes.to_llvm.memory import Descriptor

patterns = Patterns()

_REDUCTIONS = {"minsi": "smin", "maxsi": "smax", "minui": "umin", "maxui": "umax"}


@patterns.on(vector.Broadcast)
def _broadcast(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [b.splat(operands[0][0], vector.lanes_of(op.result))])


@patterns.on(vector.FromElements)
def _from_elements(b: Lowering, op: Op, operands: Operands) -> None:
    result = b.value(llvm.Poison, (), llvm_types(op.result.type)[0])
    for lane, element in enumerate(flat(operands)):
        result = b.value(llvm.InsertElement, (result, element, b.constant(lane)))
    b.replace(op, [result])


@patterns.on(vector.Extract)
def _extract(b: Lowering, op: vector.Extract, operands: Operands) -> None:
    (source,) = operands[0]
    lane = b.constant(op.static_position.values[0])
    b.replace(op, [b.value(llvm.ExtractElement, (source, lane), element_of(source.type))])


@patterns.on(vector.Shuffle)
def _shuffle(b: Lowering, op: vector.Shuffle, operands: Operands) -> None:
    first, second = flat(operands)
    b.replace(op, [llvm.shuffle(b, first, second, op.mask.values)])


@patterns.on(vector.Reduction)
def _reduction(b: Lowering, op: vector.Reduction, operands: Operands) -> None:
    (source,), (kind,) = operands[0], op.kind.flags
    name = f"vector.reduce.{_REDUCTIONS.get(kind, kind)}"
    b.replace(op, llvm.intrinsic(b, name, (source,), element_of(source.type)).results)


@patterns.on(vector.MaskedLoad)
def _masked_load(b: Lowering, op: vector.MaskedLoad, operands: Operands) -> None:
    array = Descriptor(b, op.base, operands[0])
    *indices, mask, otherwise = flat(operands[1:])
    arguments = (array.address(indices), b.constant(array.alignment, i32), mask, otherwise)
    b.replace(op, llvm.intrinsic(b, "masked.load", arguments, otherwise.type).results)


@patterns.on(vector.MaskedStore)
def _masked_store(b: Lowering, op: vector.MaskedStore, operands: Operands) -> None:
    array = Descriptor(b, op.base, operands[0])
    *indices, mask, value = flat(operands[1:])
    llvm.intrinsic(b, "masked.store", (value, array.address(indices), b.constant(array.alignment, i32), mask))
    b.erase(op)


@patterns.on(lt.Gather)
def _gather(b: Lowering, op: lt.Gather, operands: Operands) -> None:
    array = Descriptor(b, op.base, operands[0])
    mask, *indices = flat(operands[1:])
    type_ = llvm_types(op.result.type)[0]
    arguments = (array.address(indices), b.constant(array.alignment, i32), mask, b.constant(0, type_))
    b.replace(op, llvm.intrinsic(b, "masked.gather", arguments, type_).results)


@patterns.on(lt.Scatter)
def _scatter(b: Lowering, op: lt.Scatter, operands: Operands) -> None:
    array = Descriptor(b, op.base, operands[1])
    mask, *indices = flat(operands[2:])
    arguments = (operands[0][0], array.address(indices), b.constant(array.alignment, i32), mask)
    llvm.intrinsic(b, "masked.scatter", arguments)
    b.erase(op)
