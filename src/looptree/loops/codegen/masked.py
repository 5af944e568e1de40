"""Emits an opaque statement for all lanes of a vector loop. Lanes that go another way are masked off.

A value with a known step from lane to lane stays a scalar: that of the first lane, whether it is active or not.
Only harmless arithmetic ever runs with no lane active.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from looptree.dialects import arith, lt, memref, scf
from looptree.dialects.vector import lanes_of
from looptree.ir import Block, Op, Value, i1, index
from looptree.ir.records import replace
from looptree.loops.codegen.buffers import Subscript
from looptree.loops.codegen.group import Group
from looptree.loops.codegen.memory import Memory
from looptree.loops.codegen.opaque import subscripts_of
from looptree.loops.tree.actions import Opaque
from looptree.loops.tree.affine import Affine, variable
from looptree.loops.tree.expressions import Index
from looptree.loops.tree.lockstep import Copy, is_speculated
from looptree.loops.tree.neighbours import likely_neighbours_in
from looptree.loops.tree.uniformity import Step, lane_steps
from looptree.passes.forms.control_flow import negated

_Trip = tuple[Sequence[Value], Callable[[Group], Sequence[Value]]]
"""The conditions for going on, and what emits the body and gives the next state."""


def emit_masked(memory: Memory, action: Opaque, known: Mapping[Value, Value], group: Group, copy: Copy) -> list[Value]:
    """`known` has our values for those that the statement is handed. Gives the results."""
    emitter = _Emitter(memory, action, known, group, copy)
    emitter.op(action.op, group)
    return [emitter.in_lanes(result) for result in action.op.results]


class _Emitter:
    def __init__(self, memory: Memory, action: Opaque, known: Mapping[Value, Value], group: Group, copy: Copy) -> None:
        self._buffers, self._values, self._b = memory.buffers, memory.values, memory.values.b
        self._action, self._copy, self._lanes = action, copy, group.lanes
        self._cells, self._known = dict(action.touched), dict(known)
        # Affine subscripts that the guard has tested are in range in all lanes that are iterations at all.
        self._is_whole = action.speculatable and group.load_mask is None
        self._given: dict[Value, Step] = {value: None if lanes_of(ours) else 0 for value, ours in known.items()}
        for value, expr in action.bound:
            if isinstance(expr, Index) and (step := expr.affine.coefficient(group.vector)):
                first = self._values.affine(expr.affine, replace(group, vector=""), copy)
                self._known[value], self._given[value] = arith.resize(self._b, first, expr.type), step

        def varies(load: Op) -> bool:
            return group.vector in self._cells[load].names or self._buffers.has_lanes(self._cells[load].array)

        self._steps = lane_steps(action, self._given, varies)

    def _spread(self, first: Value, step: Step) -> Value:
        if not step:
            return first
        offsets = self._values.lane_numbers((step * lane for lane in range(self._lanes)), first.type)
        return self._values.lanewise(arith.AddI, (first, offsets))

    def in_lanes(self, value: Value) -> Value:
        """A vector, unless the value is uniform."""
        return self._spread(self._known[value], self._steps[value])

    def _passed(self, sources: Sequence[Value], targets: Sequence[Value]) -> list[Value]:
        """Our values for `sources`, in the forms that `targets` have."""
        return [
            self._values.widen(self.in_lanes(source), self._lanes)
            if self._steps[target] is None
            else self._known[source]
            for source, target in zip(sources, targets, strict=True)
        ]

    def _zero(self, like: Value) -> Value:
        return self._values.widen(self._values.constant(0, like.type), self._lanes if self._steps[like] is None else 0)

    def _block(self, block: Block, arguments: Sequence[Value], group: Group) -> None:
        self._known.update(zip(block.arguments, arguments, strict=True))
        pairs, done = likely_neighbours_in(block), set[Op]()
        for op in block.ops[:-1]:
            if op in pairs and op not in done and (needed := self._needed_for(pairs[op], op)) is not None:
                self._emit_new(needed, done, group)
                done.update(self._load_pair(op, pairs[op], group))
            self._emit_new([op], done, group)

    def _emit_new(self, ops: Sequence[Op], done: set[Op], group: Group) -> None:
        for op in ops:
            if op not in done and not (op.results and op.results[0] in self._given):
                self.op(op, group)
            done.add(op)

    def _needed_for(self, second: Op, first: Op) -> list[Op] | None:
        """The arithmetic and checks between two loads that the second waits for. None if there is more to it."""
        between, op = [], first
        while op is not second:
            between.append(op)
            if op.next is None:
                return None  # The second comes first.
            op = op.next
        wanted, needed = set(second.operands), []
        for op in between[::-1]:
            if not wanted.isdisjoint(op.results):
                wanted.update(op.operands)
                needed.append(op)
        is_plain = not any(isinstance(op, memref.Load) for op in needed)
        return needed[::-1] if is_plain and not {first.result, second.result} & self._given.keys() else None

    def _load_pair(self, first: Op, second: Op, group: Group) -> Sequence[Op]:
        """Gives those that it has loaded."""
        if any(self._steps[value] for load in (first, second) for value in load.operands[1:]):
            return ()
        (base, low, inner), (_, high, _) = (self._place(load, group) for load in (first, second))
        if self._cells[first].array.memref is None or low[:-1] != high[:-1]:
            return ()
        if not self._buffers.can_pair(base, low, high, inner):
            return ()
        self._known[first.result], self._known[second.result] = self._buffers.load_pair(base, low, high, inner)
        return first, second

    def _region(self, block: Block, arguments: Sequence[Value], targets: Sequence[Value], group: Group) -> list[Value]:
        with self._values.scope():
            self._block(block, arguments, group)
            return self._passed(block.terminator.operands, targets)

    def op(self, op: Op, group: Group) -> None:
        results: Sequence[Value]
        if isinstance(op, memref.Load | memref.Store):
            results = self._access(op, group)
        elif isinstance(op, scf.If):
            results = self._branch(op, group)
        elif isinstance(op, scf.For):
            results = self._count(op, group)
        elif isinstance(op, scf.While):
            results = self._while(op, group)
        else:
            results = [self._operation(op, group)]
        for result, ours in zip(op.results, results, strict=True):
            self._known[result] = self._values.widen(ours, self._lanes) if self._steps[result] is None else ours

    def _operation(self, op: Op, group: Group) -> Value:
        values, known, attributes = self._values, self._known, tuple(sorted(op.attributes.items()))
        if op in self._action.proved:
            return known[op.operands[0]]
        if isinstance(op, lt.Require):
            if arith.constant_of(known[op.condition]) not in (None, 0):
                return known[op.value]
            operands = [known[op.condition], known[op.value], *map(self.in_lanes, op.details)]
            return values.apply(lt.Require, operands, op.result.type, attributes, group)
        if self._steps[op.result] is not None and any(self._steps[value] for value in op.operands):
            # The first lane may be inactive, so its arithmetic must be free to wrap.
            return values.op(type(op), [known[value] for value in op.operands], op.result.type)
        return values.apply(type(op), [*map(self.in_lanes, op.operands)], op.result.type, attributes, group)

    def _access(self, op: memref.Load | memref.Store, group: Group) -> list[Value]:
        base, subscripts, inner = self._place(op, group)
        if isinstance(op, memref.Load):
            return [self._buffers.load(base, subscripts, inner)]
        self._buffers.store(self.in_lanes(op.value), base, subscripts, inner, may_blend=False)
        return []

    def _place(self, op: Op, group: Group) -> tuple[Value, list[Subscript], Group]:
        assert isinstance(op, memref.Load | memref.Store)
        cell, values = self._cells[op], self._values
        indices: list[Subscript] = []
        mask = None if self._is_whole else group.mask
        for axis, (value, described) in enumerate(zip(op.indices[::-1], cell.subscripts[::-1], strict=False)):
            if isinstance(described, Affine) or not (step := self._steps[value]):
                indices.insert(0, self._known[value])
                continue
            # Under a name, the subscript is affine in the vector's index.
            name, start = f"#{axis}", values.op(arith.MulI, (group.indices[group.vector], values.constant(step, index)))
            group = replace(group, indices={**group.indices, name: values.op(arith.SubI, (self._known[value], start))})
            indices.insert(0, variable(name) + variable(group.vector) * step)
            mask = group.mask
        place = self._buffers.locate(cell.array, subscripts_of(cell, indices, self._copy), group, self._copy)
        return *place, replace(group, load_mask=mask) if isinstance(op, memref.Load) else group

    def _under(self, group: Group, condition: Value) -> Group:
        mask = self._values.narrowed(group.mask, self._values.widen(condition, self._lanes))
        return replace(group, mask=mask, load_mask=mask)

    def _branch(self, op: scf.If, group: Group) -> Sequence[Value]:
        values, condition = self._values, self._known[op.condition]
        blocks = [region.entry for region in op.regions if region.blocks]
        are_speculated = [is_speculated(block, self._action) for block in blocks]
        if not lanes_of(condition) and not all(are_speculated):
            builds = [partial(self._region, block, (), op.results, group) for block in blocks]
            return scf.if_(self._b, condition, *builds).results
        sides: list[Sequence[Value]] = []
        for block, is_cheap in zip(blocks, are_speculated, strict=True):
            if is_cheap:
                self._block(block, (), group)
                sides.append(self._passed(block.terminator.operands, op.results))
                continue
            inner = self._under(group, values.negation(condition) if sides else condition)
            assert inner.mask is not None
            run, zeros = partial(self._region, block, (), op.results, inner), [*map(self._zero, op.results)]
            sides.append(scf.if_(self._b, values.any_lane(inner.mask), run, partial(list, zeros)).results)
        yielded = zip(blocks[0].terminator.operands, blocks[-1].terminator.operands, sides[0], sides[-1], strict=True)
        return [self._known[a] if a is b else values.select(condition, x, y) for a, b, x, y in yielded]

    def _count(self, op: scf.For, group: Group) -> Sequence[Value]:
        values, inits = self._values, self._passed(op.inits, op.carried)
        if all(self._steps[bound] == 0 for bound in op.operands[:3]):
            bounds = (self._known[op.lower], self._known[op.upper], self._known[op.step])
            return scf.for_(
                self._b, bounds, inits, lambda first, rest: self._region(op.body, (first, *rest), op.carried, group)
            ).results
        upper, stride = self.in_lanes(op.upper), self.in_lanes(op.step)

        def trip(state: Sequence[Value], _: Group) -> _Trip:
            def body(going: Group) -> list[Value]:
                following = values.lanewise(arith.AddI, (state[0], stride))
                return [following, *self._region(op.body, state, op.carried, going)]

            self._known.update(zip(op.body.arguments, state, strict=True))
            return [values.compare("slt", self.in_lanes(op.counter), upper)], body

        return self._repeat(op, op.body.arguments, [*self._passed([op.lower], [op.counter]), *inits], trip, group)

    def _while(self, op: scf.While, group: Group) -> Sequence[Value]:
        variables, (condition, *forwarded) = op.before.arguments, op.before.terminator.operands

        def trip(state: Sequence[Value], active: Group) -> _Trip:
            self._block(op.before, state, active)
            parts, arguments = self._parts(condition), self._passed(forwarded, op.after.arguments)
            for position, value in enumerate(forwarded):
                if value in map(negated, parts):  # Such as the flag that a `break` sets.
                    arguments[position] = self._zero(op.after.arguments[position])
            return [self._known[part] for part in parts], partial(self._region, op.after, arguments, variables)

        inits = self._passed(op.inits, variables)
        if self._steps[condition] is None:
            return self._repeat(op, variables, inits, trip, group)

        def test(state: Sequence[Value]) -> tuple[Value, Sequence[Value]]:
            with self._values.scope():
                self._block(op.before, state, group)
                return self._known[condition], self._passed(forwarded, op.after.arguments)

        return scf.while_(self._b, inits, test, lambda state: self._region(op.after, state, variables, group)).results

    def _parts(self, condition: Value) -> list[Value]:
        """Conditions that together are this one."""
        op = condition.owner
        if condition not in self._given and isinstance(op, arith.AndI):
            return [*self._parts(op.lhs), *self._parts(op.rhs)]
        if condition in self._given or not isinstance(op, scf.If):
            return [condition]
        blocks = [region.entry for region in op.regions]
        then, otherwise = (block.terminator.operands[op.results.index(condition)] for block in blocks)
        if otherwise is op.condition and all(is_speculated(block, self._action) for block in blocks):
            return [*self._parts(op.condition), *self._parts(then)]
        return [condition]

    def _repeat(
        self,
        op: Op,
        variables: Sequence[Value],
        inits: Sequence[Value],
        trip: Callable[[Sequence[Value], Group], _Trip],
        group: Group,
    ) -> Sequence[Value]:
        """A loop that runs until its last lane is done. Each lane keeps what it left with."""
        values, b = self._values, self._b
        outputs = op.carried if isinstance(op, scf.For) else op.regions[0].entry.terminator.operands[1:]
        used = dict.fromkeys(output for output, result in zip(outputs, op.results, strict=True) if result.is_used)
        # A variable that is a vector anyway just stops changing. Any other output gets a vector of its own.
        frozen = [output for output in used if output in variables and self._steps[output] is None]
        copied = [output for output in used if output not in frozen]

        def before(arguments: Sequence[Value]) -> tuple[Value, Sequence[Value]]:
            active, kept, state = arguments[0], arguments[1 : 1 + len(copied)], arguments[1 + len(copied) :]
            with values.scope():
                values.note_narrower(active, group.mask)
                running = replace(group, mask=active, load_mask=active)
                conditions, body = trip(state, running)
                kept = [values.select(active, self.in_lanes(x), old) for x, old in zip(copied, kept, strict=True)]
                going = self._under(running, values.all_of(x for x in conditions if lanes_of(x)))
                assert going.mask is not None

                def advance() -> list[Value]:
                    with values.scope():
                        changes = zip(variables, body(going), state, strict=True)
                        return [values.select(going.mask if x in frozen else None, *both) for x, *both in changes]

                # The body is in this region too, so that it shares the test's loads and checks.
                goes_on = values.all_of([*(x for x in conditions if not lanes_of(x)), values.any_lane(going.mask)])
                return goes_on, [going.mask, *kept, *scf.if_(b, goes_on, advance, lambda: state).results]

        def zero(like: Value) -> Value:
            return values.widen(values.constant(0, like.type), self._lanes)

        everyone = group.mask or values.widen(values.constant(1, i1), self._lanes)
        loop = scf.while_(b, [everyone, *map(zero, copied), *inits], before, list)
        ends = dict(zip(variables, loop.results[1 + len(copied) :], strict=True))
        ends.update(zip(copied, loop.results[1:], strict=False))
        return [ends[output] if output in used else zero(output) for output in outputs]
