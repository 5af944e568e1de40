"""Checks that IR is well formed."""

from __future__ import annotations

from looptree.diagnostics import error
from looptree.ir.core import Op
from looptree.ir.dominance import dominates


def verify(root: Op) -> None:
    """Raise `CompileError` for the first malformed op under `root`."""
    for op in root.walk():
        if problem := _problem(op):
            raise error(f"`{op.name}` {problem}", op.span)


def _problem(op: Op) -> str | None:
    if op.is_terminator and op.next is not None:
        return "must be the last op of its block"
    for position, operand in enumerate(op.operands):
        if not dominates(operand, op):
            return f"uses operand #{position} where its definition does not dominate"
    return op.verify()
