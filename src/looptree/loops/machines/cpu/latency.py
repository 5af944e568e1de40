"""The longest chain of dependent ops that an innermost loop carries from one iteration to the next."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from looptree.dialects import arith, lt, math
from looptree.ir import Op
from looptree.loops.machines.cpu.work import is_repair
from looptree.loops.tree.actions import Action
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.expressions import Apply, Expr, Load
from looptree.loops.tree.lockstep import shifted
from looptree.target import Target

_ITERATIONS = 4


def latency_of(kind: type[Op], target: Target) -> float:
    if kind is arith.RemF and target.has_fma:
        return target.divide_latency + 4 * target.multiply_latency
    if issubclass(kind, math.Library | arith.RemF):
        return 2 * target.call_cycles
    if issubclass(kind, arith.DivF | math.Sqrt | arith.Division):
        return target.divide_latency
    if kind in (arith.AddF, arith.SubF, arith.CmpF):
        return target.add_latency
    if kind in (arith.MulF, arith.MulI, math.Fma, arith.SIToFP, arith.FPToSI, arith.ExtF, arith.TruncF):
        return target.multiply_latency
    return 0 if kind in (lt.Require, arith.IndexCast) else 1


@lru_cache(maxsize=4096)
def cell_at(cell: Load, index: str, offset: int) -> tuple[object, ...]:
    """Names the cell that is accessed `offset` iterations of a loop later."""
    step = ((index, offset),)
    return (
        cell.array,
        *[shifted(s, step) if isinstance(s, Affine) else (s, offset * (index in cell.names)) for s in cell.subscripts],
    )


def carried_chain(actions: Sequence[Action], index: str, target: Target) -> float:
    written = {cell.array for action in actions for cell in action.writes}
    if not any(cell.array in written for action in actions for cell in action.reads):
        return 0
    ready: dict[tuple[object, ...], tuple[float, int]] = {}
    finished = []
    # What is surely written goes to the next iteration in a register.
    forwarding = target.forwarding_latency * any(action.predicates or action.is_opaque for action in actions)
    for iteration in range(_ITERATIONS):
        latest = 0.0
        for action in actions:
            times: dict[Expr, float] = {}
            for expr in action.evaluated:
                if isinstance(expr, Apply):
                    inputs = expr.arguments[1:2] if expr.kind is lt.Require else expr.arguments
                    inputs = expr.arguments[2:] if is_repair(expr) else inputs
                    times[expr] = max([times[x] for x in inputs], default=-1e9) + latency_of(expr.kind, target)
                elif isinstance(expr, Load) and expr.array in written:
                    time, when = ready.get(cell_at(expr, index, iteration), (0, iteration))
                    times[expr] = time + forwarding * (when != iteration and index in expr.names)
                else:
                    times[expr] = -1e9  # Independent of earlier iterations, so ready long before.
            done = max([0.0, *[times[x] for x in action.inputs]])
            ready.update({cell_at(cell, index, iteration): (done, iteration) for cell in action.writes})
            latest = max(latest, done)
        finished.append(latest)
    return (finished[-1] - finished[-3]) / 2
