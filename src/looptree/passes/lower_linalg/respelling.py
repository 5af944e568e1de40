"""Says some ops in terms of others, so that fewer need buffers and loops of their own."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith, linalg, scf, tensor
from looptree.dialects.shapes import mixed_values
from looptree.ir import Builder, Op, Region, Rewriter, Value, i1
from looptree.passes.expanding import inline, nest
from looptree.passes.lower_linalg.ownership import is_tensor

_rewriter = Rewriter()


def is_respelled(op: Op) -> bool:
    """Whether the op is `linalg.generic`, or `respell` takes care of it."""
    if isinstance(op, tensor.ParallelInsertSlice):
        loop = op.parent_op.parent_op if op.parent_op else None
        return isinstance(loop, scf.Forall) and op.target.owner is loop.body
    if isinstance(op, scf.Forall):
        return all(isinstance(write, tensor.ParallelInsertSlice) for write in op.body.terminator.regions[0].entry.ops)
    return isinstance(op, linalg.Structured)


def respell(op: Op) -> None:
    if isinstance(op, scf.Forall) and op.results:
        _rewriter.replace(op, _in_sequence(Builder(op), op))
    elif isinstance(op, arith.Select) and op.condition.type is i1 and is_tensor(op.result):
        # The two may differ in size, so this is no elementwise op.
        _rewriter.replace(
            op, scf.if_(Builder(op), op.condition, lambda: [op.true_value], lambda: [op.false_value]).results
        )
    elif isinstance(op, linalg.Structured) and not isinstance(op, linalg.Generic):
        maps, iterators, count = op.maps, op.iterators, op.input_count
        body = _rewriter.move_blocks(op.regions[0], Region())
        generic = linalg.generic(Builder(op), op.operands[:count], op.operands[count:], maps, iterators, body)
        _rewriter.replace(op, generic.results)


def _in_sequence(b: Builder, op: scf.Forall) -> Sequence[Value]:
    """Plain loops that carry the shared tensors."""

    def body(counters: Sequence[Value], shared: Sequence[Value]) -> Sequence[Value]:
        latest = dict(zip(shared, shared, strict=True))
        for write in inline(b, op.body, (*counters, *shared)).regions[0].entry.ops:
            source, target, *window = write.operands
            latest[target] = b.value(
                tensor.InsertSlice, (source, latest[target], *window), target.type, write.attributes
            )
        return list(latest.values())

    return nest(b, list(zip(*(mixed_values(b, *pair) for pair in op.lists), strict=True)), op.inits, body)
