"""Patterns for run-time checks. A failed one records its message and returns, or aborts if it has no record."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.convert import Operands, Patterns, flat
from looptree.dialects import llvm, lt, vector
from looptree.ir import Block, DenseArrayAttr, Op, Region, StringAttr, Value, i1, i32, i64
from looptree.ir.fields import SEGMENTS
from looptree.passes.to_llvm.lowering import Lowering

patterns = Patterns()

_Edge = tuple[Block, Sequence[Value]]
_NEARLY_ALWAYS = DenseArrayAttr(i32, (1 << 20, 1))


class Subscript(Op):
    """Like `Check`, but for a scalar subscript, which gets a side path for counting from the end."""

    name = "llvm.looptree_subscript"


@patterns.on(lt.Require)
def _require(b: Lowering, op: lt.Require, operands: Operands) -> None:
    b.check(operands[0][0], op.message, flat(operands[2:]))
    b.replace_with_multiple(op, operands[1:2])


@patterns.on(lt.Subscript)
def _subscript(b: Lowering, op: lt.Subscript, operands: Operands) -> None:
    position, size = flat(operands)
    if not vector.lanes_of(position):
        marker = b.create(Subscript, (position, size), (position.type,), {"message": op.message})
        b.checks.append((marker, b.record))
        b.replace(op, marker.results)
        return
    negative = llvm.compare(b, "slt", position, b.constant(0))
    offset = llvm.select(b, negative, b.value(llvm.Add, (position, size)), position)
    b.check(llvm.compare(b, "ult", offset, size), op.message, (position, size))
    b.replace(op, [offset])


@patterns.on("cf.assert")
def _assert(b: Lowering, op: Op, operands: Operands) -> None:
    message = op.attributes["msg"]
    assert isinstance(message, StringAttr)
    b.check(operands[0][0], StringAttr("AssertionError:" + message.value.replace("{", "{{").replace("}", "}}")))
    b.erase(op)


def branch_on_failures(b: Lowering) -> None:
    """Replace the markers that `Lowering.check` left by branches."""
    exits: dict[Region, Block] = {}
    # Backwards, so that splitting a block moves each op once.
    for marker, record in reversed(b.checks):
        assert marker.parent is not None and marker.parent.parent is not None
        region, message = marker.parent.parent, marker.attributes["message"]
        assert isinstance(message, StringAttr)
        b.span = marker.span
        if region not in exits:
            exits[region] = region.append(_exit_block(b, record, region.parent))
        rest, b.place = b.split_after(marker), marker
        text = b.string(message.value if record else _plain_text(message.value))
        if isinstance(marker, Subscript):
            _branch_on_subscript(b, marker, rest, (exits[region], (text, *marker.operands)))
            continue
        condition, *details = marker.operands
        details = [*details, b.constant(0), b.constant(0)][:2]
        if vector.lanes_of(condition):
            passed, failed = b.intrinsic("vector.reduce.and", (condition,), i1), region.append(Block())
            _expect(b, passed, (rest, ()), (failed, ()))
            b.place = failed
            details = [_of_failed_lane(b, detail, condition) for detail in details]
            b.create(llvm.Branch, (text, *details), successors=(exits[region],))
        else:
            _expect(b, condition, (rest, ()), (exits[region], (text, *details)))
        b.erase(marker)


def _expect(b: Lowering, condition: Value, usual: _Edge, rare: _Edge) -> None:
    """Without weights, LLVM takes the code after many checks for cold, and gives it no registers."""
    attributes = {SEGMENTS: DenseArrayAttr(i32, (1, len(usual[1]), len(rare[1]))), "branch_weights": _NEARLY_ALWAYS}
    b.create(llvm.CondBranch, (condition, *usual[1], *rare[1]), (), attributes, successors=(usual[0], rare[0]))


def _branch_on_subscript(b: Lowering, marker: Op, rest: Block, failure: _Edge) -> None:
    assert rest.parent is not None
    (position, size), side = marker.operands, rest.parent.append(Block())
    _expect(b, llvm.compare(b, "ult", position, size), (rest, (position,)), (side, ()))
    b.place = side
    # The sum carries exactly when the position is from `-size` to -1.
    offset = b.value(llvm.Add, (position, size))
    _expect(b, llvm.compare(b, "ult", offset, size), (rest, (offset,)), failure)
    b.replace_uses(marker.result, b.add_argument(rest, position.type))
    b.erase(marker)


def _plain_text(message: str) -> str:
    """The details are left out, as printing them would take a variadic call."""
    return message.partition(":")[2].format("?", "?")


def _of_failed_lane(b: Lowering, detail: Value, passed: Value) -> Value:
    if not vector.lanes_of(detail):
        return detail
    failed = b.value(llvm.XOr, (passed, b.constant(1, passed.type)))
    return b.lane(detail, b.intrinsic("experimental.cttz.elts", (failed, b.constant(0, i1)), i64))


def _exit_block(b: Lowering, record: Value | None, function: Op | None) -> Block:
    assert isinstance(function, llvm.Func)
    b.place = block = Block([llvm.ptr, i64, i64])
    if record:
        b.call("looptree_fail", (record, *block.arguments))
    else:
        b.call("puts", block.arguments[:1], i32)
        b.call("fflush", (b.value(llvm.Zero, (), llvm.ptr),), i32)
        b.call("abort", ())
    result = function.function_type.result
    b.create(llvm.Return, () if result is llvm.void else (b.value(llvm.Poison, (), result),))
    return block
