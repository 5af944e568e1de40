"""Loops for `linalg.pack`, `unpack` and `softmax`, whose operands are memrefs by now."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from math import inf

from looptree.dialects import arith, linalg, math, memref, scf
from looptree.dialects.shapes import mixed_values
from looptree.ir import Builder, Value, index
from looptree.ir.types import element_of
from looptree.passes.lower_linalg.loops import allocate_like, fill, for_each, sizes_of


def _plain_cell(
    b: Builder, op: linalg.Pack | linalg.UnPack, plain: Value, at: Sequence[Value]
) -> tuple[list[Value], Value | None]:
    """Where a packed element belongs, and whether that is inside the plain array, unless it is sure to be."""
    outer, shape, sizes = op.outer_axes, memref.type_of(plain).shape, sizes_of(b, plain)
    cell, tests = [at[outer.index(axis)] for axis in range(len(outer))], []
    tiles = mixed_values(b, op.static_inner_tiles, op.inner_tiles)
    for axis, tile, offset in zip(op.inner_dims_pos.values, tiles, at[len(outer) :], strict=True):
        cell[axis] = b.value(arith.AddI, (b.value(arith.MulI, (cell[axis], tile)), offset))
        size, step = shape[axis], arith.constant_of(tile)
        if size is None or not step or size % step:
            tests.append(arith.compare(b, "slt", cell[axis], sizes[axis]))
    return cell, reduce(lambda x, y: b.value(arith.AndI, (x, y)), tests) if tests else None


def pack(b: Builder, op: linalg.Pack) -> Value:
    def element(at: Sequence[Value]) -> Value:
        cell, is_inside = _plain_cell(b, op, op.source, at)
        if is_inside is None:
            return memref.load(b, op.source, cell)
        padding = op.padding_value or arith.constant(b, 0, element_of(op.source.type))
        return scf.if_(b, is_inside, lambda: [memref.load(b, op.source, cell)], lambda: [padding]).result

    return fill(b, allocate_like(b, op.dest.type, sizes_of(b, op.dest)), element)


def unpack(b: Builder, op: linalg.UnPack) -> Value:
    plain = allocate_like(b, op.dest.type, sizes_of(b, op.dest))

    def move(at: Sequence[Value]) -> None:
        cell, is_inside = _plain_cell(b, op, plain, at)

        def store() -> Sequence[Value]:
            return b.create(memref.Store, (memref.load(b, op.source, at), plain, *cell)).results

        if is_inside is None:
            store()
        else:
            scf.if_(b, is_inside, store)

    for_each(b, sizes_of(b, op.source), move)
    return plain


def softmax(b: Builder, op: linalg.Softmax) -> Value:
    """exp(x - max) / sum, as MLIR decomposes it."""
    axis, source, type_ = op.dimension.value, op.input, element_of(op.input.type)
    sizes = sizes_of(b, source)
    target = allocate_like(b, op.output.type, sizes) if op.results else op.output
    bounds = arith.constant(b, 0, index), sizes.pop(axis), arith.constant(b, 1, index)

    def row(outer: Sequence[Value]) -> None:
        def along(starts: Sequence[float], step: Callable[..., Sequence[Value]]) -> Sequence[Value]:
            inits = [arith.constant(b, start, type_) for start in starts]
            return scf.for_(b, bounds, inits, lambda i, state: step([*outer[:axis], i, *outer[axis:]], *state)).results

        def exponentiate(at: Sequence[Value], total: Value) -> Sequence[Value]:
            power = b.value(math.Exp, [b.value(arith.SubF, (memref.load(b, source, at), greatest))])
            b.create(memref.Store, (power, target, *at))
            return [b.value(arith.AddF, (total, power))]

        def divide(at: Sequence[Value]) -> Sequence[Value]:
            share = b.value(arith.DivF, (memref.load(b, target, at), total))
            return b.create(memref.Store, (share, target, *at)).results

        (greatest,) = along([-inf], lambda at, best: [b.value(arith.MaxNumF, (best, memref.load(b, source, at)))])
        (total,) = along([0.0], exponentiate)
        along([], divide)

    for_each(b, sizes, row)
    return target
