"""The pass `optimize-loops`: brings every spelling of a loop to scf, then optimizes the nests."""

from __future__ import annotations

from dataclasses import replace

from looptree.diagnostics import error
from looptree.dialects import builtin, scf
from looptree.ir import ComplexType, FloatType, IndexType, IntegerType, Op
from looptree.ir.types import element_of
from looptree.legality import Refusal
from looptree.passes.plain_loops import to_plain_loops
from looptree.passes.undo_unswitch import undo_unswitch
from looptree.pipeline.nests import NestReport, optimize_loops
from looptree.pipeline.stages import Compilation

_NUMBERS = (IntegerType, IndexType, FloatType)


def optimize(root: Op, compilation: Compilation, threads: int | None = None) -> None:
    if threads is not None and threads < 1:
        raise error(f"`optimize-loops` needs at least one thread, not {threads}")
    if "scf.if" in to_plain_loops(root):
        undo_unswitch(root)
    options = replace(compilation.options, threads=threads) if threads else compilation.options
    for scope in root.body.ops if isinstance(root, builtin.Module) and _obstacle(root) else [root]:
        if scope is not root and (found := _obstacle(scope)):
            compilation.reports.append(found)
        else:
            compilation.reports += optimize_loops(scope, options, compilation.steer)


def _obstacle(root: Op) -> NestReport | None:
    """The loop tree counts with signed integers, and computes only with integers and floats."""
    ops = list(root.walk())
    for op in ops if any(isinstance(op, scf.For) for op in ops) else ():
        reason = "a loop counts without sign" if isinstance(op, scf.For) and op.is_unsigned else None
        for value in (*op.operands, *op.results):
            if isinstance(element_of(value.type), ComplexType) or (
                isinstance(op, scf.For | scf.If) and not isinstance(element_of(value.type), _NUMBERS)
            ):
                reason = f"it computes with `{value.type}`"
        if reason:
            return NestReport(op.span, Refusal(f"the function's loops are left as they are: {reason}"))
    return None
