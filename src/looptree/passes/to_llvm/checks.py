"""Patterns for run-time checks. A failed check records its message and returns."""

from __future__ import annotations

from looptree.convert import Operands
from looptree.dialects import llvm, lt, vector
from looptree.ir import Block, Op, Value, i1, i64
from looptree.ir.types import element_of
from looptree.passes.to_llvm.lowering import Lowering, Patterns, flat

patterns = Patterns()


@patterns.on(lt.Require)
def _require(b: Lowering, op: lt.Require, operands: Operands) -> None:
    b.check(operands[0][0], op.message, flat(operands[2:]))
    b.replace_with_multiple(op, operands[1:2])


@patterns.on(lt.Subscript)
def _subscript(b: Lowering, op: lt.Subscript, operands: Operands) -> None:
    position, size = flat(operands)
    negative = llvm.compare(b, "slt", position, b.constant(0))
    offset = llvm.select(b, negative, b.value(llvm.Add, (position, size)), position)
    b.check(llvm.compare(b, "ult", offset, size), op.message, (position, size))
    b.replace(op, [offset])


def branch_on_failures(b: Lowering) -> None:
    """Replace the markers that `Lowering.check` left by branches."""
    exits: dict[Value, Block] = {}
    # Backwards, so that splitting a block moves each op once.
    for marker, record in reversed(b.checks):
        assert marker.parent is not None and marker.parent.parent is not None
        region = marker.parent.parent
        b.entry = region.entry
        if record not in exits:
            exits[record] = region.append(_exit_block(b, record, region.parent))
        rest, failed = b.split_after(marker), region.append(Block())
        b.place = marker
        passed = marker.condition
        if vector.lanes_of(passed):
            passed = llvm.intrinsic(b, "vector.reduce.and", (passed,), i1).result
        llvm.CondBranch.build(b, passed, (rest, ()), (failed, ()))
        b.place = failed
        details = [*(_of_failed_lane(b, d, marker.condition) for d in marker.details), b.constant(0), b.constant(0)]
        b.create(llvm.Branch, (b.string(marker.message.value), *details[:2]), successors=(exits[record],))
        b.erase(marker)


def _of_failed_lane(b: Lowering, detail: Value, passed: Value) -> Value:
    if not vector.lanes_of(detail):
        return detail
    failed = b.value(llvm.XOr, (passed, b.constant(1, passed.type)))
    lane = llvm.intrinsic(b, "experimental.cttz.elts", (failed, b.constant(0, i1)), i64).result
    return b.value(llvm.ExtractElement, (detail, lane), element_of(detail.type))


def _exit_block(b: Lowering, record: Value, function: Op | None) -> Block:
    assert isinstance(function, llvm.Func)
    b.place = block = Block([llvm.ptr, i64, i64])
    b.call("looptree_fail", (record, *block.arguments))
    result = function.function_type.result
    b.create(llvm.Return, () if result is llvm.void else (b.value(llvm.Poison, (), result),))
    return block
