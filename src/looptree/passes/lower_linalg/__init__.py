"""Turns linalg ops into loops over memrefs, and tensors into the memrefs."""

from __future__ import annotations

from looptree.dialects import linalg
from looptree.ir import Builder, Op, Rewriter
from looptree.passes.lower_linalg.compound import softmax
from looptree.passes.lower_linalg.loops import lower_generic
from looptree.passes.lower_linalg.ownership import is_tensor
from looptree.passes.lower_linalg.respelling import respell
from looptree.passes.lower_linalg.tensors import bufferize, obstacle

__all__ = ["lower_linalg", "obstacle"]


def lower_linalg(root: Op, check_shapes: bool = False) -> None:
    """Tensors, and the ops on them, stay as they are if there is an `obstacle`.

    With `check_shapes`, sizes that must agree are compared at run time, which needs a fallible function.
    """
    can_bufferize = obstacle(root) is None
    for op in list(root.walk()):
        if can_bufferize or not any(map(is_tensor, op.operands)):
            respell(op)
    if can_bufferize:
        bufferize(root, check_shapes)
    for op in list(root.walk()):
        if isinstance(op, linalg.Generic) and not any(map(is_tensor, op.operands)):
            lower_generic(op, check_shapes)
        elif isinstance(op, linalg.Softmax) and not any(map(is_tensor, op.operands)):
            softmax(Builder(op), op)
            Rewriter().erase(op)
