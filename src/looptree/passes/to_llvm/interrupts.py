"""Patterns for the polls that let a signal stop a call."""

from __future__ import annotations

from looptree.convert import Declined, Operands, Patterns
from looptree.dialects import llvm, lt
from looptree.ir import Op, StringAttr, i64
from looptree.passes.to_llvm.lowering import Lowering

patterns = Patterns()


@patterns.on(lt.Tick)
def _tick(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [llvm.load(b, b.runtime_variable("looptree_tick", i64), i64, 8, is_volatile=True)])


@patterns.on(lt.Poll)
def _poll(b: Lowering, op: Op, operands: Operands) -> None:
    if b.record is None:
        raise Declined(f"its function must be marked `{lt.FALLIBLE}`")
    tick = b.call("looptree_poll", (b.record,), i64).result
    # The failure has been recorded, so this check's own message is never seen.
    b.check(llvm.compare(b, "sge", tick, b.constant(0)), StringAttr(""))
    b.replace(op, [tick])
