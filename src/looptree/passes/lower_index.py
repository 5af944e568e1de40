"""Turns the ops of the index dialect that declare no meaning into those of arith."""

from __future__ import annotations

from looptree.dialects import arith, index
from looptree.ir import Builder, Op, Rewriter
from looptree.ir.types import bit_width


def lower_index(root: Op) -> None:
    for op in list(root.walk()):
        if isinstance(op, index.Cmp):
            value = arith.compare(Builder(op), index.PREDICATES[op.pred], op.lhs, op.rhs)
        elif isinstance(op, index.Constant | index.BoolConstant):
            value = arith.constant(Builder(op), op.value.value, op.result.type)
        elif isinstance(op, index.SizeOf):
            value = arith.constant(Builder(op), bit_width(op.result.type), op.result.type)
        else:
            continue
        Rewriter().replace(op, [value])
