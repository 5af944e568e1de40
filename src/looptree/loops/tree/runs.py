"""Subscripts that are not affine, but seldom break their run: shifted by data, clamped at an edge, or periodic.

These are guesses. The code tests them for each vector, and goes lane by lane where they fail.
"""

from __future__ import annotations

from functools import lru_cache

from looptree.dialects import arith, lt, memref
from looptree.ir import i1, i64
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.expressions import Apply, Const, Expr, Index, Load

_DEEPEST = 16
_LONG_PERIOD = 32
_CASTS = (arith.IndexCast, arith.ExtSI, arith.TruncI, lt.Subscript)
_PERIODIC: dict[object, int] = {arith.FloorDivSI: 0, arith.AndI: 1}
_LIMITS = (arith.MinSI, arith.MaxSI, arith.Select)


@lru_cache(maxsize=4096)
def likely_step(expr: Expr, index: str, depth: int = _DEEPEST) -> int | None:
    """What it usually grows by from one iteration of a loop to the next."""
    if index not in expr.names:
        return 0
    if isinstance(expr, Index):
        return expr.affine.coefficient(index)
    if not isinstance(expr, Apply) or not depth:
        return None
    arguments = expr.arguments[expr.kind in (lt.Require, arith.Select) :][:2]
    steps = [likely_step(argument, index, depth - 1) for argument in arguments]
    if expr.kind in (*_CASTS, lt.Require):
        return steps[0]
    if len(steps) < 2 or (first := steps[0]) is None or (second := steps[1]) is None:
        return None
    if expr.kind in (arith.AddI, arith.SubI):
        return first + second if expr.kind is arith.AddI else first - second
    if expr.kind in _LIMITS:
        return max(first, second) if first or second else None
    if expr.kind is arith.MulI:
        return None if first or second else 0
    by = arguments[1]
    is_periodic = (first, second) == (1, 0) and (not isinstance(by, Const) or by.attribute.value >= _LONG_PERIOD)
    return _PERIODIC.get(expr.kind) if is_periodic else None


def is_likely_shared_quotient(expr: Expr, index: str) -> bool:
    is_quotient = isinstance(expr, Apply) and expr.kind is arith.FloorDivSI and expr.type is i64
    is_by_variable = is_quotient and not isinstance(by := expr.operands[1], Const) and index not in by.names
    return is_by_variable and index in expr.names and likely_step(expr, index) == 0


def is_likely_contiguous(cell: Load, index: str) -> bool:
    base = cell.array.memref
    if base is None or cell.is_affine or cell.type is i1 or not memref.type_of(base).has_unit_stride:
        return False
    steps = [
        None if s is None else s.coefficient(index) if isinstance(s, Affine) else likely_step(s, index)
        for s in cell.subscripts
    ]
    return steps == [*[0] * (len(steps) - 1), 1]
