"""Fuses each structured linalg op on tensors with the elementwise ones that produce its inputs.

A consumer absorbs its producers latest first, and the fused op is built once, when none is left. So
each body moves once and each map is composed once, however long the chain. A producer with other
users is absorbed too, if the fused op can dominate them: its result becomes one more output.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeGuard

from looptree.dialects import arith, linalg
from looptree.ir import (
    Block,
    Builder,
    Effects,
    IntegerAttr,
    MemRefType,
    Op,
    Region,
    Rewriter,
    TensorType,
    Value,
    effects_of,
    i64,
    index,
)
from looptree.ir.affine_maps import AffineConstant, AffineDim, AffineMap
from looptree.ir.dominance import dominates, is_reachable, properly_dominates
from looptree.ir.types import element_of, shape_of

_rewriter = Rewriter()


def fuse(root: Op, recompute: bool) -> None:
    generics = [op for op in root.walk() if _is_on_tensors(op)]
    for op in generics:
        _bypass_unread_outputs(op)
    for op in reversed(generics):
        if op.parent is not None and is_reachable(op.parent):
            _Fusion(op, recompute).run()


def _outputs(op: linalg.Structured) -> Sequence[Value]:
    return op.operands[op.input_count :]


def _is_on_tensors(op: object) -> TypeGuard[linalg.Structured]:
    return (
        isinstance(op, linalg.Structured)
        and bool(op.results)
        and not any(isinstance(value.type, MemRefType) for value in op.operands)
        and not any(isinstance(value.type, TensorType) and value.type.encoding for value in op.operands)
        and not any(map_.symbols for map_ in op.maps)
    )


def _is_elementwise(op: object) -> TypeGuard[linalg.Structured]:
    return (
        _is_on_tensors(op)
        and "reduction" not in op.iterators
        and all(map_.is_permutation for map_ in op.maps[op.input_count :])
        and all(effects_of(inner) is Effects.NONE for inner in op.body.ops)
    )


def _bypass_unread_outputs(op: linalg.Structured) -> None:
    """An output that is only overwritten gives just a shape, which its producer's output gives too."""
    operands = list(op.operands)
    for position in range(op.input_count, len(operands)):
        value = operands[position]
        is_unread = not op.body.arguments[position].is_used and op.maps[position].is_permutation
        if is_unread and value in op.operands[: op.input_count] and _is_elementwise(value.owner):
            operands[position] = _outputs(value.owner)[value.owner.results.index(value)]
    _rewriter.set_operands(op, operands)


@dataclass(frozen=True)
class _LatestFirst:
    """The producers all dominate the consumer, so dominance puts them in a line."""

    op: linalg.Structured

    def __lt__(self, other: _LatestFirst) -> bool:
        return dominates(other.op, self.op)


@dataclass(frozen=True)
class _Output:
    result: Value
    init: Value
    map: AffineMap
    argument: Value | None
    yielded: Value


class _Fusion:
    """The op that a consumer is becoming. Until the end, old block arguments stand in for the new ones."""

    def __init__(self, consumer: linalg.Structured, recompute: bool) -> None:
        self._consumer, self._recompute = consumer, recompute
        self._inputs: dict[Value, dict[AffineMap, Value]] = {}
        self._loop_uses: Counter[object] = Counter()  # A loop needs an operand to take its size from.
        self._outputs: list[_Output] = []
        self._absorbed: list[linalg.Structured] = []
        self._meanings: dict[Value, Value] = {}  # What old block arguments have turned out to be.
        self._candidates: list[_LatestFirst] = []
        self._seen: set[Op] = set()
        self._fixed: set[Value] = set()  # What the fused op will use, whatever else is absorbed.
        self._latest_fixed: Value | None = None
        self._hoistable: dict[Op, None] = {}
        self._may_move = True

    def run(self) -> None:
        consumer = self._consumer
        if not any(isinstance(value.owner, linalg.Structured) for value in consumer.operands[: consumer.input_count]):
            return
        self._take(consumer, consumer.maps, range(len(consumer.results)))
        while self._candidates:
            producer = heapq.heappop(self._candidates).op
            if not self._absorb(producer):
                self._fix(result for result in producer.results if result in self._inputs)
        if len(self._absorbed) > 1:
            self._build()

    def _fix(self, values: Iterable[Value]) -> None:
        for value in values:
            self._fixed.add(value)
            owner = value.owner
            if isinstance(owner, Op) and not owner.operands and not owner.regions and owner.speculatable():
                self._hoistable[owner] = None
            elif self._latest_fixed is None or dominates(self._latest_fixed, value):
                self._latest_fixed = value

    def _add_input(self, value: Value, map_: AffineMap, argument: Value) -> None:
        accesses = self._inputs.setdefault(value, {})
        if map_ not in accesses:
            accesses[map_] = argument
            self._loop_uses.update(map_.results)
        else:
            self._meanings[argument] = accesses[map_]
        producer = value.owner
        if producer in self._seen:
            return
        if _is_elementwise(producer) and self._may_sink(producer):
            self._seen.add(producer)
            heapq.heappush(self._candidates, _LatestFirst(producer))
        else:
            self._fix([value])

    def _may_sink(self, producer: Op) -> bool:
        """Sinking into a loop would repeat the producer's work."""
        assert producer.parent is not None
        op: Op = self._consumer
        while op.parent is not None and op.parent.parent is not producer.parent.parent:
            if (outer := op.parent_op) is None or outer.name not in ("scf.if", "affine.if", "scf.index_switch"):
                return False
            op = outer
        return properly_dominates(producer, op)

    def _take(self, op: linalg.Structured, maps: Sequence[AffineMap], kept: Iterable[int]) -> None:
        """Add an op's operands, read through `maps`, and the results at the positions `kept`."""
        arguments, first = op.body.arguments, op.input_count
        self._absorbed.append(op)
        self._may_move &= all(inner.speculatable() or isinstance(inner, linalg.Index) for inner in op.body.ops)
        self._fix(value for inner in op.body.ops for value in inner.captures() if value.block is not op.body)
        for position in range(first):
            self._add_input(op.operands[position], maps[position], arguments[position])
        for position in kept:
            init, map_ = _outputs(op)[position], maps[first + position]
            argument = arguments[first + position] if op is self._consumer else None
            self._outputs.append(
                _Output(op.results[position], init, map_, argument, op.body.terminator.operands[position])
            )
            self._loop_uses.update(map_.results)
            self._fix([init])

    def _absorb(self, producer: linalg.Structured) -> bool:
        first = producer.input_count
        views = {
            _loops_of_producer(map_, producer.maps[first + position])
            for position, result in enumerate(producer.results)
            for map_ in self._inputs.get(result, ())
        }
        loops = views.pop()
        if views or loops is None or not self._fixed.isdisjoint(producer.results):
            return False
        if not self._recompute and self._would_repeat(producer, loops):
            return False
        others = [[user for user in result.users if user is not self._consumer] for result in producer.results]
        kept = [position for position, users in enumerate(others) if users]
        if kept and not (loops.is_permutation and self._dominate([user for users in others for user in users])):
            return False

        block, maps = producer.body, [map_.compose(loops) for map_ in producer.maps]
        _renumber_indices(block, loops)
        for position, result in enumerate(producer.results):
            for map_, argument in self._inputs.pop(result, {}).items():
                self._loop_uses.subtract(map_.results)
                self._meanings[argument] = block.terminator.operands[position]
        self._take(producer, maps, kept)
        for init, map_, argument in zip(_outputs(producer), maps[first:], block.arguments[first:], strict=True):
            if argument.is_used or any(isinstance(r, AffineDim) and not self._loop_uses[r] for r in map_.results):
                self._add_input(init, map_, argument)
        _rewriter.set_operands(producer, ())
        return True

    def _would_repeat(self, producer: linalg.Structured, loops: AffineMap) -> bool:
        """Whether the producer computes something, and the consumer reads each element of that several times."""
        consumer = self._consumer
        if all(isinstance(op, arith.Constant) for op in producer.body.ops[:-1]):
            return False
        single = {
            subscript
            for value, map_ in zip(consumer.operands, consumer.maps, strict=True)
            for subscript, size in zip(map_.results, shape_of(value.type) or (), strict=False)
            if size == 1
        }
        return not {*single, *loops.results}.issuperset(map(AffineDim, range(loops.dims)))

    def _dominate(self, users: list[Op]) -> bool:
        """Move the consumer up, if need be and if its operands allow, until it dominates `users`."""
        consumer, block = self._consumer, self._consumer.parent
        assert block is not None
        place: Op = consumer
        for user in users:
            if not dominates(place, user):
                holder = user.ancestor_in(block)
                if holder is None:
                    return False
                place = holder
        if place is consumer:
            return True
        if not self._may_move or (self._latest_fixed and not dominates(self._latest_fixed, place)):
            return False
        _rewriter.insert(consumer, before=place)
        return True

    def _build(self) -> None:
        consumer, outputs = self._consumer, self._outputs
        inputs = [(value, map_, old) for value, maps in self._inputs.items() for map_, old in maps.items()]
        accesses = [*inputs, *((output.init, output.map, output.argument) for output in outputs)]
        block = Block(old.type if old else element_of(value.type) for value, _, old in accesses)
        self._meanings |= {old: new for new, (_, _, old) in zip(block.arguments, accesses, strict=True) if old}
        for op in reversed(self._absorbed):
            for inner in op.body.ops[:-1]:
                _rewriter.insert(inner, at_end=block)
        Builder(block, consumer.span).create(linalg.Yield, [output.yielded for output in outputs])
        _substitute(self._meanings)

        for source in self._hoistable:
            if not dominates(source, consumer):
                _rewriter.insert(source, before=consumer)
        maps, sources = [map_ for _, map_, _ in accesses], [value for value, _, _ in inputs]
        inits = [output.init for output in outputs]
        fused = linalg.generic(Builder(consumer), sources, inits, maps, consumer.iterators, Region([block]))
        if isinstance(consumer, linalg.Generic):
            fused.attributes = consumer.attributes | fused.attributes
            fused.attributes.pop("library_call", None)  # It names what the consumer alone did.
        _rewriter.set_operands(consumer, ())
        for output, result in zip(outputs, fused.results, strict=True):
            result.hint = output.result.hint
        _substitute({output.result: result for output, result in zip(outputs, fused.results, strict=True)})
        for op in self._absorbed:
            _rewriter.erase(op)


def _loops_of_producer(read: AffineMap, written: AffineMap) -> AffineMap | None:
    """From the consumer's loops to the iteration of the producer that makes the element read."""
    if not all(isinstance(result, AffineDim | AffineConstant) for result in read.results):
        return None
    subscripts = dict(zip(written.results, read.results, strict=True))
    return AffineMap(read.dims, 0, tuple(subscripts[AffineDim(loop)] for loop in range(written.dims)))


def _renumber_indices(block: Block, loops: AffineMap) -> None:
    for op in block.ops:
        if isinstance(op, linalg.Index):
            match loops.results[op.dim.value]:
                case AffineDim(position):
                    _rewriter.set_attribute(op, "dim", IntegerAttr(position, i64))
                case AffineConstant(value):
                    _rewriter.replace(op, [arith.constant(Builder(op), value, index)])


def _substitute(meanings: dict[Value, Value]) -> None:
    """Replace many values, which may stand for one another."""
    # A value stands only for ones that were entered after it, or are final.
    for old, new in reversed(meanings.items()):
        meanings[old] = meanings.get(new, new)
    _rewriter.substitute(meanings)
