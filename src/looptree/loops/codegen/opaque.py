"""Emits opaque statements: a copy of the op, or in a vector loop its masked equivalent."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.dialects import arith, math, memref, scf
from looptree.dialects.vector import lanes_of
from looptree.ir import Block, Op, Rewriter, Value, i1
from looptree.ir.records import replace
from looptree.loops.codegen.buffers import Subscript
from looptree.loops.codegen.group import Group
from looptree.loops.codegen.memory import Memory
from looptree.loops.codegen.uniformity import uniform_state
from looptree.loops.tree.actions import Opaque
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.lockstep import Copy, shifted


def _is_cheap(op: Op) -> bool:
    """Whether to run it for all lanes, and not first test that some lane needs it."""
    is_slow = isinstance(op, arith.Division | arith.DivF | arith.RemF | math.Library | math.Sqrt)
    return isinstance(op, arith.Constant | arith.Elementwise) and not is_slow


class OpaqueEmitter:
    """Emits one unrolled copy of one opaque statement. `known` maps its SSA values to ours."""

    def __init__(self, memory: Memory, action: Opaque, known: dict[Value, Value], copy: Copy) -> None:
        self._memory, self._values, self._b = memory, memory.values, memory.values.b
        self._action, self._known, self._copy = action, known, copy
        self._given = set(known)
        self._cells = dict(action.touched)

    def _subscripts(self, op: Op, indices: Sequence[Value]) -> list[Subscript]:
        described = self._cells[op].subscripts
        given = [None] * (len(described) - len(indices)) + list(indices)
        found = [
            shifted(s, self._copy) if isinstance(s, Affine) else value
            for s, value in zip(described, given, strict=True)
        ]
        return [subscript for subscript in found if subscript is not None]

    def clone(self, group: Group) -> Op:
        rewriter, b, original = Rewriter(), self._b, self._action.op
        mapping = dict(self._known)
        clone = b.add(original.clone(mapping))
        for old, new in list(zip(original.walk(), clone.walk(), strict=True)):
            if old.results and old.results[0] in self._given:
                rewriter.replace(new, [self._known[old.result]])
            elif old in self._cells and self._cells[old].array.memref is None:
                assert isinstance(new, memref.Load | memref.Store)
                with b.at(new), self._values.scope():
                    base, placed = self._memory.buffers.locate(
                        self._cells[old].array, self._subscripts(old, new.indices), group, self._copy
                    )
                    indices = [self._values.affine(s, group) if isinstance(s, Affine) else s for s in placed]
                rewriter.set_operands(new, [*new.operands[: isinstance(new, memref.Store)], base, *indices])
        return clone

    def widened(self, group: Group) -> list[Value]:
        self._op(self._action.op, group)
        return [self._known[result] for result in self._action.op.results]

    def _block(self, block: Block, arguments: Sequence[Value], group: Group) -> list[Value]:
        self._known.update(zip(block.arguments, arguments, strict=True))
        for op in block.ops[:-1]:
            if not (op.results and op.results[0] in self._given):
                self._op(op, group)
        return [self._known[value] for value in block.terminator.operands]

    def _op(self, op: Op, group: Group) -> None:
        known, buffers = self._known, self._memory.buffers
        results: Sequence[Value] = ()
        if isinstance(op, memref.Load | memref.Store):
            subscripts = self._subscripts(op, [known[value] for value in op.indices])
            place = buffers.locate(self._cells[op].array, subscripts, group, self._copy)
            if isinstance(op, memref.Load):
                results = [buffers.load(*place, group, group.mask)]
            else:
                buffers.store(known[op.value], *place, group)
        elif isinstance(op, scf.If):
            results = self._branch(op, group)
        elif isinstance(op, scf.For):
            results = self._count(op, group)
        elif isinstance(op, scf.While):
            before, after = (region.entry for region in op.regions)
            results = self._repeat(
                [known[value] for value in op.operands],
                uniform_state(op, self._is_uniform),
                op.results,
                lambda state, active: self._block(before, state, active),
                lambda state, active: self._block(after, state, active),
                group,
            )
        else:
            attributes = tuple(sorted(op.attributes.items()))
            results = [self._values.apply(type(op), [known[v] for v in op.operands], op.result.type, attributes, group)]
        known.update(zip(op.results, results, strict=True))

    def _is_uniform(self, value: Value) -> bool:
        return value in self._known and not lanes_of(self._known[value])

    def _zero(self, like: Value, group: Group) -> Value:
        return self._values.widen(self._values.constant(0, like.type), group.lanes)

    def _narrowed(self, group: Group, condition: Value) -> tuple[Group, Value]:
        mask = self._values.widen(self._values.all_of([group.mask, condition]), group.lanes)
        return replace(group, mask=mask, load_mask=mask), mask

    def _branch(self, op: scf.If, group: Group) -> list[Value]:
        values, condition = self._values, self._known[op.condition]
        zeros = [self._zero(result, group) for result in op.results]
        tests = (condition, values.lanewise(arith.XOrI, (condition, values.constant(1, i1))))

        def side(block: Block, test: Value) -> Sequence[Value]:
            if all(map(_is_cheap, block.ops[:-1])):
                return self._block(block, (), group)
            inner, mask = self._narrowed(group, test)

            def run() -> list[Value]:
                with values.scope():
                    return [values.widen(value, group.lanes) for value in self._block(block, (), inner)]

            return scf.if_(self._b, values.any_lane(mask), run, lambda: zeros).results

        sides = [side(region.entry, test) for region, test in zip(op.regions, tests, strict=True) if region.blocks]
        return [values.select(condition, x, y) for x, y in zip(sides[0], sides[-1], strict=True)]

    def _count(self, op: scf.For, group: Group) -> Sequence[Value]:
        values = self._values
        lower, upper, step, *inits = (self._known[value] for value in op.operands)
        return self._repeat(
            [lower, *inits],
            [not lanes_of(lower) and not lanes_of(step), *[False] * len(inits)],
            [None, *op.results],
            lambda state, _: [values.compare("slt", state[0], upper), *state],
            lambda state, active: [values.lanewise(arith.AddI, (state[0], step)), *self._block(op.body, state, active)],
            group,
        )[1:]

    def _repeat(
        self,
        inits: Sequence[Value],
        uniform: Sequence[bool],
        results: Sequence[Value | None],
        test: Callable[[Sequence[Value], Group], Sequence[Value]],
        body: Callable[[Sequence[Value], Group], Sequence[Value]],
        group: Group,
    ) -> Sequence[Value]:
        """A `while` that runs until its last lane is done. Each lane keeps what it left with.

        The `uniform` parts of its state are the same in all lanes that still run, and so stay scalars.
        """
        values = self._values
        outputs = {n: self._zero(result, group) for n, result in enumerate(results) if result and result.users}
        count = len(outputs)

        def in_lanes(state: Sequence[Value]) -> list[Value]:
            return [x if is_one else values.widen(x, group.lanes) for x, is_one in zip(state, uniform, strict=True)]

        def before(state: Sequence[Value]) -> tuple[Value, Sequence[Value]]:
            active, kept, current = state[0], state[1 : 1 + count], state[1 + count :]
            with values.scope():
                inner = replace(group, mask=active, load_mask=active)
                condition, *forwarded = test(current, inner)
                going = self._narrowed(inner, condition)[1]
                kept = [values.select(active, forwarded[n], old) for n, old in zip(outputs, kept, strict=True)]
                return values.any_lane(going), [going, *kept, *forwarded]

        def after(state: Sequence[Value]) -> Sequence[Value]:
            with values.scope():
                inner = replace(group, mask=state[0], load_mask=state[0])
                return [*state[: 1 + count], *in_lanes(body(state[1 + count :], inner))]

        everyone = self._narrowed(group, values.constant(1, i1))[1]
        loop = scf.while_(self._b, [everyone, *outputs.values(), *in_lanes(inits)], before, after)
        kept = dict(zip(outputs, loop.results[1:], strict=False))
        return [kept.get(n, last) for n, last in enumerate(loop.results[1 + count :])]
