"""Turns affine ops into scf, memref and arith, in the forms that raising reads back as affine."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import islice
from typing import TypeVar

from looptree.diagnostics import error
from looptree.dialects import arith, memref, scf, vector
from looptree.ir import (
    ArrayAttr,
    Attribute,
    Builder,
    DenseArrayAttr,
    DenseElementsAttr,
    IntegerAttr,
    Op,
    Region,
    Rewriter,
    Type,
    Value,
    i1,
    index,
)
from looptree.ir.affine_maps import AffineExpr, AffineMap, IntegerSet
from looptree.ir.attributes import DYNAMIC
from looptree.ir.fields import SEGMENTS
from looptree.ir.types import bit_width, element_of

A = TypeVar("A", bound=Attribute)

_rewriter = Rewriter()
_ARITHMETIC: dict[str, type[Op]] = {
    "+": arith.AddI,
    "*": arith.MulI,
    "floordiv": arith.FloorDivSI,
    "ceildiv": arith.CeilDivSI,
}
# By the number of MLIR's `AtomicRMWKind`.
_COMBINERS: dict[int, type[Op]] = {
    0: arith.AddF,
    1: arith.AddI,
    2: arith.AndI,
    4: arith.MaximumF,
    5: arith.MaxNumF,
    6: arith.MaxSI,
    7: arith.MaxUI,
    8: arith.MinimumF,
    9: arith.MinNumF,
    10: arith.MinSI,
    11: arith.MinUI,
    12: arith.MulF,
    13: arith.MulI,
    14: arith.OrI,
    15: arith.XOrI,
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


def _attribute(op: Op, name: str, kind: type[A]) -> A:
    value = op.attributes[name]
    assert isinstance(value, kind)
    return value


def _results(b: Builder, op: Op, name: str, operands: Sequence[Value]) -> list[Value]:
    """The values of the map called `name`, which takes the first of the operands."""
    map_ = _attribute(op, name, AffineMap)
    return [expand(b, result, operands, operands[map_.dims :]) for result in map_.results]


def _joined(b: Builder, kind: type[Op], values: Sequence[Value]) -> Value:
    return reduce(lambda x, y: b.value(kind, (x, y)), values)


def _taken(region: Region) -> Region:
    """The region's contents, ending in `scf.yield`."""
    for block in region.blocks:
        Builder(block.terminator).create(scf.Yield, block.terminator.operands)
        _rewriter.erase(block.terminator)
    return _rewriter.move_blocks(region, Region())


def _for(b: Builder, op: Op) -> Sequence[Value]:
    split = _attribute(op, "lowerBoundMap", AffineMap).inputs
    lower = _joined(b, arith.MaxSI, _results(b, op, "lowerBoundMap", op.operands))
    upper = _joined(b, arith.MinSI, _results(b, op, "upperBoundMap", op.operands[split:]))
    step = arith.constant(b, _attribute(op, "step", IntegerAttr).value, index)
    inits = op.operands[len(op.operands) - len(op.results) :]
    types = [result.type for result in op.results]
    return b.create(scf.For, (lower, upper, step, *inits), types, regions=[_taken(op.regions[0])]).results


def _if(b: Builder, op: Op) -> Sequence[Value]:
    condition = _attribute(op, "condition", IntegerSet)
    tests = [
        arith.compare(b, "eq" if is_equality else "sge", expand(b, side, op.operands, op.operands[condition.dims :]), 0)
        for side, is_equality in condition.constraints
    ]
    holds = _joined(b, arith.AndI, tests) if tests else arith.constant(b, 1, i1)
    return b.create(scf.If, (holds,), [r.type for r in op.results], regions=map(_taken, op.regions)).results


def _numbers(op: Op, name: str) -> list[int]:
    return [int(n.value) for n in _attribute(op, name, ArrayAttr).elements if isinstance(n, IntegerAttr)]


def _bounds(b: Builder, op: Op, side: str, combiner: type[Op], operands: Sequence[Value]) -> list[Value]:
    values = iter(_results(b, op, f"{side}BoundsMap", operands))
    sizes = [int(size.value) for size in _attribute(op, f"{side}BoundsGroups", DenseElementsAttr).elements]
    sizes *= len(op.regions[0].entry.arguments) // max(1, len(sizes))  # One size stands for all.
    return [_joined(b, combiner, list(islice(values, size))) for size in sizes]


def _neutral(b: Builder, combiner: type[Op], type_: Type) -> Value:
    half = 1 << (bit_width(element_of(type_)) - 1)
    neutral: dict[type[Op], float] = {arith.MulF: 1, arith.MulI: 1, arith.AndI: -1, arith.MinUI: -1}
    neutral |= {arith.MaxSI: -half, arith.MinSI: half - 1, arith.MaximumF: -math.inf, arith.MinimumF: math.inf}
    neutral |= {arith.MaxNumF: math.nan, arith.MinNumF: math.nan}
    return arith.constant(b, neutral.get(combiner, 0), type_)


def _parallel(b: Builder, op: Op) -> Sequence[Value]:
    """Plain loops. The optimizer finds out for itself which of them may run on threads."""
    split = _attribute(op, "lowerBoundsMap", AffineMap).inputs
    lower = _bounds(b, op, "lower", arith.MaxSI, op.operands)
    upper = _bounds(b, op, "upper", arith.MinSI, op.operands[split:])
    steps = [arith.constant(b, step, index) for step in _numbers(op, "steps")]
    kinds, body = _numbers(op, "reductions"), op.regions[0].entry
    if not set(kinds) <= set(_COMBINERS):
        raise error("an `assign` reduction has no defined result", op.span, help="use an associative reduction")
    combiners = [_COMBINERS[kind] for kind in kinds]

    def nest(counters: Sequence[Value], partial: Sequence[Value]) -> Sequence[Value]:
        if (depth := len(counters)) < len(steps):
            bounds = (lower[depth], upper[depth], steps[depth])
            return scf.for_(b, bounds, partial, lambda counter, carried: nest((*counters, counter), carried)).results
        for counter, argument in zip(counters, body.arguments, strict=True):
            counter.hint = argument.hint
            _rewriter.replace_uses(argument, counter)
        for inner in body.ops[:-1]:
            b.move(inner)
        return [b.value(kind, (x, y)) for kind, x, y in zip(combiners, partial, body.terminator.operands, strict=True)]

    return nest((), [_neutral(b, kind, result.type) for kind, result in zip(combiners, op.results, strict=True)])


def _access(kind: type[Op], leading: int) -> Callable[[Builder, Op], Sequence[Value]]:
    def lower(b: Builder, op: Op) -> Sequence[Value]:
        subscripts = _results(b, op, "map", op.operands[leading:])
        return b.create(kind, (*op.operands[:leading], *subscripts), [result.type for result in op.results]).results

    return lower


def _basis(b: Builder, op: Op, dynamic: Sequence[Value], rank: int) -> list[Value]:
    """The sizes of all dimensions but the outermost, whose size is only a promise."""
    given = iter(dynamic)
    static = _attribute(op, "static_basis", DenseArrayAttr).values
    sizes = [next(given) if size == DYNAMIC else arith.constant(b, size, index) for size in static]
    return sizes[len(sizes) - (rank - 1) :]


def _linearize(b: Builder, op: Op) -> Sequence[Value]:
    rank = _attribute(op, SEGMENTS, DenseArrayAttr).values[0]
    total = op.operands[0]
    for size, position in zip(_basis(b, op, op.operands[rank:], rank), op.operands[1:rank], strict=True):
        total = _binary(b, "+", _binary(b, "*", total, size), position)
    return [total]


def _delinearize(b: Builder, op: Op) -> Sequence[Value]:
    rest, positions = op.operands[0], []
    for size in reversed(_basis(b, op, op.operands[1:], len(op.results))):
        positions.append(_binary(b, "mod", rest, size))
        rest = _binary(b, "floordiv", rest, size)
    return [rest, *reversed(positions)]


_LOWERINGS: dict[str, Callable[[Builder, Op], Sequence[Value]]] = {
    "affine.for": _for,
    "affine.if": _if,
    "affine.parallel": _parallel,
    "affine.apply": lambda b, op: _results(b, op, "map", op.operands),
    "affine.min": lambda b, op: [_joined(b, arith.MinSI, _results(b, op, "map", op.operands))],
    "affine.max": lambda b, op: [_joined(b, arith.MaxSI, _results(b, op, "map", op.operands))],
    "affine.load": _access(memref.Load, 1),
    "affine.store": _access(memref.Store, 2),
    "affine.vector_load": _access(vector.Load, 1),
    "affine.vector_store": _access(vector.Store, 2),
    "affine.prefetch": lambda b, op: (),  # Only a hint.
    "affine.linearize_index": _linearize,
    "affine.delinearize_index": _delinearize,
}
