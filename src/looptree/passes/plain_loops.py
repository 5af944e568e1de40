"""Brings every spelling of a loop or a choice to `scf.for` and `scf.if`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import accumulate, pairwise

from looptree.dialects import arith, memref, scf
from looptree.ir import Block, Builder, DenseArrayAttr, MemRefType, Op, Region, Rewriter, Value, index
from looptree.ir.attributes import DYNAMIC
from looptree.ir.fields import SEGMENTS

_rewriter = Rewriter()
Bounds = tuple[Value, Value, Value]


def to_plain_loops(root: Op, *, keep_dense_copies: bool = False) -> set[str]:
    """Gives the names of the ops that are, or were, within `root`."""
    ops = list(root.walk())
    names = {op.name for op in ops[1:]}
    for dialect, prefixes in (("linalg", ("linalg.", "tensor.", "bufferization.")), ("affine", ("affine.",))):
        if any(name.startswith(prefixes) for name in names):
            # These dialects are large, and most programs have neither.
            getattr(import_module(f"looptree.passes.lower_{dialect}"), f"lower_{dialect}")(root)
            ops = list(root.walk())
            names |= {op.name for op in ops[1:]}
    for op in reversed(ops[1:] if names & _EXPANSIONS.keys() else ()):
        if op.name == "memref.copy" and keep_dense_copies and all(map(_is_dense, op.operands)):
            continue
        if op.name in _EXPANSIONS:
            _EXPANSIONS[op.name](Builder(op), op)
    return names


def _is_dense(array: Value) -> bool:
    return isinstance(array.type, MemRefType) and array.type.layout is None


def _nest(
    b: Builder,
    bounds: Sequence[Bounds],
    inits: Sequence[Value],
    body: Callable[[Sequence[Value], Sequence[Value]], Sequence[Value]],
    counters: Sequence[Value] = (),
) -> Sequence[Value]:
    if not bounds:
        return body(counters, inits)
    return scf.for_(b, bounds[0], inits, lambda i, carried: _nest(b, bounds[1:], carried, body, (*counters, i))).results


def _inline(b: Builder, block: Block, arguments: Sequence[Value]) -> Op:
    """Move all but the terminator to the builder's place, and give the terminator."""
    assert isinstance(b.place, Block)
    for old, new in zip(block.arguments, arguments, strict=True):
        _rewriter.replace_uses(old, new)
    for op in block.ops[:-1]:
        _rewriter.insert(op, at_end=b.place)
    return block.terminator


def _copy(b: Builder, op: Op) -> None:
    source, destination = op.operands
    if not isinstance(source.type, MemRefType) or not isinstance(destination.type, MemRefType):
        return

    def body(counters: Sequence[Value], carried: Sequence[Value]) -> Sequence[Value]:
        b.create(memref.Store, (memref.load(b, source, counters), destination, *counters))
        return ()

    zero, one = arith.constant(b, 0, index), arith.constant(b, 1, index)
    _nest(b, [(zero, memref.dim(b, source, axis), one) for axis in range(source.type.rank)], (), body)
    _rewriter.erase(op)


def _parallel(b: Builder, op: Op) -> None:
    block = op.regions[0].entry

    def body(counters: Sequence[Value], totals: Sequence[Value]) -> Sequence[Value]:
        reduce = _inline(b, block, counters)
        steps = zip(reduce.regions, totals, reduce.operands, strict=True)
        return [_inline(b, region.entry, (total, part)).operands[0] for region, total, part in steps]

    segments = op.attributes[SEGMENTS]
    assert isinstance(segments, DenseArrayAttr)
    lower, upper, step, inits = (
        op.operands[start:end] for start, end in pairwise(accumulate(segments.values, initial=0))
    )
    _rewriter.replace(op, _nest(b, list(zip(lower, upper, step, strict=False)), inits, body))


def _forall(b: Builder, op: Op) -> None:
    if op.results:
        return
    dynamic, limits = iter(op.operands), []
    for name in ("staticLowerBound", "staticUpperBound", "staticStep"):
        static = op.attributes[name]
        assert isinstance(static, DenseArrayAttr)
        limits.append([next(dynamic) if n == DYNAMIC else arith.constant(b, n, index) for n in static.values])
    _nest(
        b, list(zip(*limits, strict=True)), (), lambda counters, _: _inline(b, op.regions[0].entry, counters).operands
    )
    _rewriter.erase(op)


def _index_switch(b: Builder, op: Op) -> None:
    cases, types = op.attributes["cases"], [result.type for result in op.results]
    assert isinstance(cases, DenseArrayAttr)
    otherwise = _rewriter.move_blocks(op.regions[0], Region())
    for case, region in reversed(list(zip(cases.values, op.regions[1:], strict=True))):
        with b.at(block := Block()):
            is_chosen = arith.compare(b, "eq", op.operands[0], case)
            sides = [_rewriter.move_blocks(region, Region()), otherwise]
            b.create(scf.Yield, b.create(scf.If, (is_chosen,), types, regions=sides).results)
        otherwise = Region([block])
    for inner in otherwise.entry.ops[:-1]:
        _rewriter.insert(inner, before=op)
    _rewriter.replace(op, otherwise.entry.terminator.operands)
    _rewriter.erase(otherwise.entry.terminator)


_EXPANSIONS = {
    "memref.copy": _copy,
    "scf.parallel": _parallel,
    "scf.forall": _forall,
    "scf.index_switch": _index_switch,
}
