"""Finds gathers of cells that lie side by side, as in an interpolation, so that each lane can load both at once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from looptree.dialects import arith, lt, memref
from looptree.ir import Block, Op, Value
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.expressions import Apply, Const, Expr, Load

_T = TypeVar("_T")


def likely_neighbours(exprs: Sequence[Expr], index: str) -> dict[Load, Load]:
    """Each cell with the one that probably follows it in memory. `index` runs across the lanes."""
    places: dict[tuple[object, ...], dict[int, Load]] = {}
    for cell in exprs:
        if isinstance(cell, Load) and cell.array.memref and any(index in x.names for x in cell.operands):
            start, offset = _split(cell.subscripts[-1])
            places.setdefault((cell.array, cell.subscripts[:-1], start), {}).setdefault(offset, cell)
    return _paired(places.values())


def likely_neighbours_in(block: Block) -> dict[Op, Op]:
    """The same for the loads of an opaque statement, between which nothing is stored and nothing branches."""
    places: dict[tuple[object, ...], dict[int, Op]] = {}
    stretch = 0
    for op in block.ops:
        stretch += bool(op.regions) or isinstance(op, memref.Store)
        if isinstance(op, memref.Load) and op.indices:
            *rows, (start, offset) = map(_split_value, op.indices)
            places.setdefault((stretch, op.memref, *rows, start), {}).setdefault(offset, op)
    return _paired(places.values())


def _paired(rows: Iterable[dict[int, _T]]) -> dict[_T, _T]:
    pairs = {}
    for row in rows:
        for offset in sorted(row):
            if offset in row and offset + 1 in row:
                pairs[row[offset]] = row.pop(offset + 1)
    return pairs


def _split_value(subscript: Value) -> tuple[Value, int]:
    op = subscript.owner
    if isinstance(op, arith.IndexCast | lt.Subscript | lt.Require):
        return _split_value(op.operands[isinstance(op, lt.Require)])
    if isinstance(op, arith.AddI | arith.SubI) and isinstance(step := arith.constant_of(op.rhs), int):
        start, offset = _split_value(op.lhs)
        return start, offset + step * (1 if isinstance(op, arith.AddI) else -1)
    return subscript, 0


def _split(subscript: Affine | Expr | None) -> tuple[object, int]:
    """Into a start and a constant, if no check, clamp or negative subscript comes into it."""
    match subscript:
        case Affine(terms, offset):
            return terms, offset
        case Apply(arith.IndexCast | lt.Subscript, (inner, *_)) | Apply(lt.Require, (_, inner, *_)):
            return _split(inner)
        case Apply(arith.AddI | arith.SubI as kind, (inner, Const(step))):
            start, offset = _split(inner)
            return start, offset + int(step.value) * (1 if kind is arith.AddI else -1)
    return subscript, 0
