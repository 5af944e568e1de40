"""The cycles of an opaque statement, for one iteration or for several in lanes. Its trips can only be guessed."""

from __future__ import annotations

from collections.abc import Mapping
from math import log2

from looptree.dialects import arith, func, lt, memref, scf
from looptree.ir import Block, FloatAttr, IntegerAttr, Op, Value
from looptree.ir.types import byte_width
from looptree.loops.machines.cpu.latency import latency_of
from looptree.loops.machines.cpu.ports import Demand
from looptree.loops.machines.cpu.work import instructions
from looptree.loops.raising.own_arrays import WHOLE_BODY
from looptree.loops.tree.actions import Opaque
from looptree.loops.tree.affine import Affine, variable
from looptree.loops.tree.expressions import Apply, Const, Expr, Index, Load, Outer
from looptree.loops.tree.lockstep import is_speculated
from looptree.loops.tree.uniformity import Step, lane_steps
from looptree.passes.maths.forms import cycles_of
from looptree.target import Target

_WORKING_VALUES = 3  # Vectors that are alive beside a loop's variables.
_OFFSETS = (arith.AddI, arith.SubI, arith.IndexCast, lt.Require, lt.Subscript)
_LONGEST_GUESS = 100  # Trips. A higher limit is usually a safeguard.


def opaque_cycles(action: Opaque, across: str, lanes: int, target: Target, sizes: Mapping[Expr, int]) -> float:
    """`across` is the index that runs across the lanes, if there are any. `sizes` has the parameters' likely values."""
    demand = Demand(target)
    _Pricer(action, across, lanes, target, sizes).add(action.op, demand, 1)
    return demand.cycles()


class _Pricer:
    def __init__(self, action: Opaque, across: str, lanes: int, target: Target, sizes: Mapping[Expr, int]) -> None:
        self._sizes = {value: size for value, expr in action.bound if (size := _likely(expr, sizes)) is not None}
        self._action, self._across, self._lanes, self._target = action, across, lanes, target
        self._costs, self._cells = target.costs, dict(action.touched)
        self._active = 1.0  # The share of the lanes that take part in the op being priced.

        def step(expr: Expr) -> Step:
            return expr.affine.coefficient(across) if isinstance(expr, Index) else None if across in expr.names else 0

        given = {value: step(expr) for value, expr in action.bound}
        self._steps = lane_steps(action, given, lambda op: across in self._cells[op].names) if lanes > 1 else {}

    def _width(self, *values: Value) -> int:
        return self._lanes if any(self._steps.get(value, 0) is None for value in values) else 1

    def _block(self, block: Block, demand: Demand, times: float, share: float = 1) -> None:
        before, self._active = self._active, self._active * share
        for op in block.ops[:-1]:
            self.add(op, demand, times)
        self._active = before

    def add(self, op: Op, demand: Demand, times: float) -> None:
        if op in self._action.settled or isinstance(op, arith.Constant):
            return
        if isinstance(op, scf.If):
            self._branch(op, demand, times)
        elif isinstance(op, scf.For | scf.While):
            demand.serial += times * self._loop(op)
        elif lt.SEALED in op.attributes:
            demand.serial += times * self._costs.append
        elif WHOLE_BODY in op.attributes:
            self._block(op.regions[0].entry, demand, times)
        elif isinstance(op, memref.Alloc | func.Call):
            demand.serial += times * self._costs.runtime_call
        elif op in self._cells and self._lanes == 1:
            demand.transfer(times, isinstance(op, memref.Store))
        elif op in self._cells:
            self._access(op, demand, times)
        elif isinstance(op, arith.Elementwise | lt.Require | lt.Subscript):
            expr = Apply(type(op), tuple(map(_as_expr, op.operands)), op.result.type, tuple(op.attributes.items()))
            (kind, size, _, call), count = instructions(expr, False, self._target)
            lanes = self._width(op.condition if isinstance(op, lt.Require) else op.result)
            if call:
                demand.serial += times * count * cycles_of(call, lanes, self._target, self._active)
            else:
                demand.operation(kind, size, lanes, times * count)
        else:
            demand.others += times

    def _access(self, op: Op, demand: Demand, times: float) -> None:
        assert isinstance(op, memref.Load | memref.Store)
        cell, lane = self._cells[op], variable(self._across)
        steps = [self._steps.get(value, 0) for value in op.indices]
        subscripts = [
            known if isinstance(known, Affine) else lane * (step or 0)
            for known, step in zip(cell.subscripts[cell.array.private :], steps, strict=True)
        ]
        seen, writes = Load(cell.array, tuple(subscripts)), isinstance(op, memref.Store)
        if self._lanes > 1 and None in steps:
            # Loads share the lanes that were taken out of their subscripts.
            demand.others += times * self._lanes * (self._costs.gathered_lane + steps.count(None) / 2)
            demand.transfer(times * self._lanes, writes)
        elif self._lanes > 1 and self._across in seen.names:
            demand.access(seen, writes, self._across, self._lanes, times, writes)
        else:  # A private temporary has its lanes side by side.
            lanes = self._lanes if self._across in cell.names else 1
            demand.transfer(times * demand.registers(lanes, byte_width(cell.type)), writes)

    def _branch(self, op: scf.If, demand: Demand, times: float) -> None:
        blocks, lanes = [region.entry for region in op.regions if region.blocks], self._width(op.condition)
        tested = [block for block in blocks if not is_speculated(block, self._action)]
        for block in blocks:
            self._block(block, demand, times / 2 if lanes == 1 and tested else times, 0.5 if lanes > 1 else 1)
        demand.operation(arith.Select, 8, lanes, times * len(op.results))
        if lanes > 1:
            demand.operation(lt.Require, 8, lanes, times * len(tested))
        elif tested:
            demand.operation(scf.If, 8, 1, times)

    def _loop(self, op: scf.For | scf.While) -> float:
        costs, body, blocks = self._costs, Demand(self._target), [region.entry for region in op.regions]
        limits = op.operands[:3] if isinstance(op, scf.For) else op.before.terminator.operands[:1]
        diverges = any(self._steps.get(limit, 0) != 0 for limit in limits)
        slowest_lane = 1 + costs.divergence * log2(self._lanes) if diverges else 1
        for block in blocks:
            self._block(block, body, 1, 1 / slowest_lane)
        vectors = sum(self._width(value) > 1 for value in blocks[0].arguments)
        registers = body.registers(self._lanes, 8)
        body.others += costs.loop_step + (costs.dynamic_masks * registers if diverges else 0)
        if (excess := (vectors + _WORKING_VALUES) * registers - self._target.vector_registers) > 0:
            body.loads += costs.spill * excess
            body.stores += excess
        trip = (body.cycles() ** 3 + self._chain(op) ** 3) ** (1 / 3)  # A smooth maximum.
        lower, upper = (arith.constant_of(x) for x in limits[:2]) if isinstance(op, scf.For) else (None, None)
        if isinstance(lower, int) and isinstance(upper, int):
            return float(trip * max(0, min(upper - lower, _LONGEST_GUESS)))
        trips = costs.dynamic_trips
        if isinstance(op, scf.For) and isinstance(lower, int) and op.upper in self._sizes:
            trips = max(0, self._sizes[op.upper] - lower) / max(1, arith.constant_of(op.step) or 1)
        if self._lanes == 1 and trips >= costs.guarded_trips and _is_elementwise(op):
            trip *= 8 / self._target.vector_bytes  # It becomes a nest of its own, in vectors.
        return float(trip * trips * slowest_lane + costs.mispredict)

    def _chain(self, loop: scf.For | scf.While) -> float:
        """How long one trip waits for the one before. A counter waits for nothing."""
        first, last = loop.regions[0].entry, loop.regions[-1].entry
        following = last.terminator.operands[::-1]
        pairs = zip(first.arguments[::-1], following, strict=False)
        ready = {variable_: 0.0 for variable_, new in pairs if not _is_counted(new)}
        stores = [op for op in loop.walk() if isinstance(op, memref.Store) and op in self._cells]
        kept = {cell for op in stores if (cell := self._cells[op]).is_affine}
        ready.update((op.result, 0) for op, cell in self._cells.items() if op.results and cell in kept)
        following += tuple(op.value for op in stores if self._cells[op] in kept)
        for block in dict.fromkeys((first, last)):
            if block is not first:
                forwarded = zip(block.arguments, first.terminator.operands[1:], strict=True)
                ready.update((argument, ready[value]) for argument, value in forwarded if value in ready)
            self._follow(block, ready)
        return max((ready.get(value, 0) for value in following), default=0)

    def _follow(self, block: Block, ready: dict[Value, float]) -> None:
        for op in block.ops[:-1]:
            inputs = list(op.operands[1:2] if isinstance(op, lt.Require) else op.operands)
            for inner in (region.entry for region in op.regions if region.blocks and isinstance(op, scf.If)):
                self._follow(inner, ready)
                inputs += inner.terminator.operands
            if times := [ready[value] for value in inputs if value in ready]:
                ready.update(dict.fromkeys(op.results, max(times) + self._latency(op)))

    def _latency(self, op: Op) -> float:
        if not isinstance(op, memref.Load):
            return latency_of(type(op), self._target)
        return self._costs.gather_latency if self._width(*op.indices) > 1 else self._costs.load_latency


def _likely(expr: Expr, sizes: Mapping[Expr, int], depth: int = 6) -> int | None:
    match expr:
        case Const(IntegerAttr(number)):
            return number
        case Apply(arith.IndexCast, (source,)) if expr not in sizes:
            return _likely(source, sizes, depth)
        case Apply(arith.AddI | arith.SubI as kind, (x, y)) if depth and expr not in sizes:
            first, second = _likely(x, sizes, depth - 1), _likely(y, sizes, depth - 1)
            if kind is arith.SubI:  # What is taken from a length is usually a margin.
                return None if first is None or (second is None and (y.names or y.reads)) else first - (second or 0)
            return None if first is None or second is None else first + second
    return sizes.get(expr)


def _is_elementwise(loop: scf.For | scf.While) -> bool:
    """Whether it carries nothing, and goes along rows."""
    if not isinstance(loop, scf.For) or loop.inits:
        return False
    moving, varying = {loop.counter}, {loop.counter}
    for op in (op for top in loop.body.ops for op in top.walk()):
        if isinstance(op, scf.For | scf.While):
            return False
        if isinstance(op, memref.Load | memref.Store):
            last = op.indices[-1:]
            is_along = moving.issuperset(last) and varying.isdisjoint(op.indices[:-1])
            if not is_along and (isinstance(op, memref.Store) or not varying.isdisjoint(op.indices)):
                return False
        used = (op.value,) if isinstance(op, lt.Require) else op.operands
        if varied := [value for value in used if value in varying]:
            varying.update(op.results)
            if isinstance(op, _OFFSETS) and len(varied) == 1 and varied[0] in moving:
                moving.add(op.result)
    return True


def _is_counted(value: Value) -> bool:
    op = value.owner
    if isinstance(op, lt.Require):
        return _is_counted(op.value)
    return isinstance(op, arith.AddI | arith.SubI) and arith.constant_of(op.rhs) is not None


def _as_expr(value: Value) -> Expr:
    number = value.owner.value if isinstance(value.owner, arith.Constant) else None
    return Const(number) if isinstance(number, IntegerAttr | FloatAttr) else Outer(value)
