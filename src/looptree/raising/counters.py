"""Finds the Python ints that only count, and so cannot overflow within a loop of bounded length."""

from __future__ import annotations

from collections.abc import Collection

from looptree.dialects import arith, lt, scf
from looptree.ir import Block, Op, Value, i1

COUNT_LIMIT = 2**52  # Iterations. With few and small increments, a count then stays far below 2**63.
_SMALL = 16
_MOST_INCREMENTS = 16


def counting_checks(ops: Collection[Op]) -> set[Op]:
    """The overflow tests among `ops` on a value that starts small and only grows by small steps."""
    checks = [op for op in ops if isinstance(op, lt.SumFits | lt.DifferenceFits) and _is_small(op.rhs)]
    return {check for check in checks if _counts(check.lhs, ops)}


def _is_small(value: Value) -> bool:
    known, op = arith.constant_of(value), value.owner
    return abs(known) <= _SMALL if known is not None else isinstance(op, arith.ExtUI) and op.source.type is i1


def _counts(start: Value, ops: Collection[Op]) -> bool:
    seen, pending, increments = {start}, [start], 0
    while pending:
        value = pending.pop()
        if _is_small(value):
            continue
        sources = _sources(value, ops)
        increments += isinstance(value.owner, arith.AddI | arith.SubI)
        if not sources or increments > _MOST_INCREMENTS:
            return False
        pending += [source for source in sources if source not in seen]
        seen.update(sources)
    return True


def _sources(value: Value, ops: Collection[Op]) -> list[Value]:
    """The values that this one is equal or close to. None if it may be anything."""
    op = value.owner.parent_op if isinstance(value.owner, Block) else value.owner
    if op not in ops:
        return []
    match op:
        case scf.For() if value is not op.counter:
            position = (op.results if value in op.results else op.carried).index(value)
            return [op.inits[position], op.body.terminator.operands[position]]
        case scf.If():
            return [region.entry.terminator.operands[op.results.index(value)] for region in op.regions]
        case arith.Select():
            return [op.true_value, op.false_value]
        case lt.Require():
            return [op.value]
        case arith.AddI() | arith.SubI() if _is_small(op.rhs):
            return [op.lhs]
    return []
