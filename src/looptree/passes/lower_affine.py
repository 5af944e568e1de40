"""Turns affine ops into scf, memref and arith, in the forms that raising reads back as affine."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from looptree.diagnostics import error
from looptree.dialects import affine, arith, memref, scf, vector
from looptree.dialects.shapes import mixed_values
from looptree.ir import Builder, Op, Region, Rewriter, Value, i1, index
from looptree.ir.affine_maps import AffineExpr, AffineMap
from looptree.passes.combiners import COMBINERS, neutral
from looptree.passes.expanding import inline, nest

_rewriter = Rewriter()
_ARITHMETIC: dict[str, type[Op]] = {
    "+": arith.AddI,
    "*": arith.MulI,
    "floordiv": arith.FloorDivSI,
    "ceildiv": arith.CeilDivSI,
}


def lower_affine(root: Op) -> None:
    """Lower every affine op under `root` but those for DMA."""
    for op in list(root.walk()):
        if lower := _LOWERINGS.get(op.name):
            values = lower(Builder(op), op)
            for old, new in zip(op.results, values, strict=True):
                new.hint = new.hint or old.hint
            _rewriter.replace(op, values)


def expand(b: Builder, expression: AffineExpr, dims: Sequence[Value], symbols: Sequence[Value] = ()) -> Value:
    """Build the arithmetic of an affine expression."""
    return expression.fold(
        dims, symbols, lambda number: arith.constant(b, number, index), lambda kind, x, y: _binary(b, kind, x, y)
    )


def _binary(b: Builder, kind: str, lhs: Value, rhs: Value) -> Value:
    if kind == "mod":  # Never negative, unlike `arith.remsi`.
        return b.value(arith.SubI, (lhs, _binary(b, "*", _binary(b, "floordiv", lhs, rhs), rhs)))
    return b.value(_ARITHMETIC[kind], (lhs, rhs))


def _results(b: Builder, map_: AffineMap, operands: Sequence[Value]) -> list[Value]:
    return [expand(b, result, operands, operands[map_.dims :]) for result in map_.results]


def _joined(b: Builder, kind: type[Op], values: Sequence[Value]) -> Value:
    return reduce(lambda x, y: b.value(kind, (x, y)), values)


def _taken(region: Region) -> Region:
    """The region's contents, ending in `scf.yield`."""
    for block in region.blocks:
        Builder(block.terminator).create(scf.Yield, block.terminator.operands)
        _rewriter.erase(block.terminator)
    return _rewriter.move_blocks(region, Region())


def _for(b: Builder, op: affine.For) -> Sequence[Value]:
    lower = _joined(b, arith.MaxSI, _results(b, op.lower_map, op.lower_operands))
    upper = _joined(b, arith.MinSI, _results(b, op.upper_map, op.upper_operands))
    step, types = arith.constant(b, op.step.value, index), [result.type for result in op.results]
    return b.create(scf.For, (lower, upper, step, *op.inits), types, regions=[_taken(op.regions[0])]).results


def _if(b: Builder, op: affine.If) -> Sequence[Value]:
    condition = op.condition
    tests = [
        arith.compare(b, "eq" if is_equality else "sge", expand(b, side, op.operands, op.operands[condition.dims :]), 0)
        for side, is_equality in condition.constraints
    ]
    holds = _joined(b, arith.AndI, tests) if tests else arith.constant(b, 1, i1)
    return b.create(scf.If, (holds,), [r.type for r in op.results], regions=map(_taken, op.regions)).results


def _parallel(b: Builder, op: affine.Parallel) -> Sequence[Value]:
    """Plain loops. The optimizer finds out for itself which of them may run on threads."""
    if "assign" in op.reduction_kinds:
        raise error("an `assign` reduction has no defined result", op.span, help="use an associative reduction")
    lower = [_joined(b, arith.MaxSI, _results(b, map_, op.lower_operands)) for map_ in op.lower_maps]
    upper = [_joined(b, arith.MinSI, _results(b, map_, op.upper_operands)) for map_ in op.upper_maps]
    steps = [arith.constant(b, step, index) for step in op.step_values]
    combiners = [COMBINERS[kind] for kind in op.reduction_kinds]

    def body(counters: Sequence[Value], partial: Sequence[Value]) -> Sequence[Value]:
        for counter, argument in zip(counters, op.body.arguments, strict=True):
            counter.hint = argument.hint
        parts = inline(b, op.body, counters).operands
        return [b.value(kind, (x, y)) for kind, x, y in zip(combiners, partial, parts, strict=True)]

    starts = [neutral(b, kind, result.type) for kind, result in zip(combiners, op.results, strict=True)]
    return nest(b, list(zip(lower, upper, steps, strict=True)), starts, body)


def _access(kind: type[Op], leading: int) -> Callable[[Builder, affine.Access], Sequence[Value]]:
    def lower(b: Builder, op: affine.Access) -> Sequence[Value]:
        subscripts = _results(b, op.map, op.operands[leading:])
        return b.create(kind, (*op.operands[:leading], *subscripts), [result.type for result in op.results]).results

    return lower


def _inner_sizes(b: Builder, op: affine.LinearizeIndex | affine.DelinearizeIndex) -> list[Value]:
    """The sizes of all dimensions but the outermost, whose size is only a promise."""
    sizes = mixed_values(b, op.static_basis, op.dynamic_basis)
    return sizes[len(sizes) - (len(op.digits) - 1) :]


def _linearize(b: Builder, op: affine.LinearizeIndex) -> Sequence[Value]:
    total, *positions = op.digits
    for size, position in zip(_inner_sizes(b, op), positions, strict=True):
        total = _binary(b, "+", _binary(b, "*", total, size), position)
    return [total]


def _delinearize(b: Builder, op: affine.DelinearizeIndex) -> Sequence[Value]:
    rest, positions = op.linear, []
    for size in reversed(_inner_sizes(b, op)):
        positions.append(_binary(b, "mod", rest, size))
        rest = _binary(b, "floordiv", rest, size)
    return [rest, *reversed(positions)]


_LOWERINGS: dict[str, Callable[[Builder, Any], Sequence[Value]]] = {
    "affine.for": _for,
    "affine.if": _if,
    "affine.parallel": _parallel,
    "affine.apply": lambda b, op: _results(b, op.map, op.inputs),
    "affine.min": lambda b, op: [_joined(b, arith.MinSI, _results(b, op.map, op.inputs))],
    "affine.max": lambda b, op: [_joined(b, arith.MaxSI, _results(b, op.map, op.inputs))],
    "affine.load": _access(memref.Load, 1),
    "affine.store": _access(memref.Store, 2),
    "affine.vector_load": _access(vector.Load, 1),
    "affine.vector_store": _access(vector.Store, 2),
    "affine.prefetch": lambda b, op: (),  # Only a hint.
    "affine.linearize_index": _linearize,
    "affine.delinearize_index": _delinearize,
}
