"""Forms fused multiply-adds where the ops' flags allow them.

Doing it here, not in LLVM, makes every copy of a statement round in the same way, so a result
does not depend on which thread or which version of a loop computed it.
"""

from __future__ import annotations

from looptree.dialects import arith, math, vector
from looptree.ir import Builder, FlagsAttr, Op, Rewriter


def _contracts(op: object, *kinds: type[Op]) -> bool:
    return isinstance(op, kinds) and arith.has_flag(op.attributes.get("fastmath"), "contract")


def fuse_multiply_adds(root: Op) -> None:
    rewriter = Rewriter()
    for op in [op for op in root.walk() if _contracts(op, arith.AddF, arith.SubF)]:
        side = next((side for side in (1, 0) if _contracts(op.operands[side].owner, arith.MulF)), None)
        if side is None:
            continue
        product = op.operands[side].owner
        assert isinstance(product, Op)
        operands = [*product.operands, op.operands[1 - side]]
        b = Builder(op)
        if isinstance(op, arith.SubF):
            # LLVM would negate a broadcast's scalar apart, where it cannot fold that into the instruction.
            negated = int(isinstance(operands[0].owner, vector.Broadcast)) if side else 2
            operands[negated] = b.value(arith.NegF, (operands[negated],))
        rewriter.replace(op, [b.value(math.Fma, operands)])


def settle_rounding(root: Op, has_fma: bool) -> None:
    """Use up what fastmath allows, by fusing what can be. Every plan for these ops then gives the same bits."""
    if has_fma:
        fuse_multiply_adds(root)
    for op in root.walk():
        if isinstance(given := op.attributes.get("fastmath"), FlagsAttr):
            kept = tuple(flag for flag in ("nnan", "ninf", "afn") if arith.has_flag(given, flag))
            op.attributes["fastmath"] = FlagsAttr(given.kind, kept)
