"""Emits a screened loop: a vector tests many iterations, and scalar code runs the hits in order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from looptree.dialects import arith, llvm, math, scf, vector
from looptree.ir import IntegerType, Value, VectorType, index
from looptree.ir.records import replace
from looptree.loops.codegen.group import Group
from looptree.loops.codegen.innermost import InnermostEmitter, Range
from looptree.loops.tree.nodes import Loop
from looptree.loops.tree.screening import Screen, screen_of

_MOST_LANES = 16  # In one test. More would not fit the registers.


class ScreenEmitter(InnermostEmitter):
    def _screened(self, loop: Loop, limits: Range, group: Group) -> None:
        screen, width = screen_of(loop.body), loop.marks.screens
        assert screen is not None
        end = self._whole_steps(limits, width)
        self._until_latched(loop, screen, (limits[0], end), width, group, partial(self._strip, loop, screen, group))
        self._one_at_a_time(loop, screen, (end, limits[1]), group)

    def _iteration(self, loop: Loop, group: Group, counter: Value) -> None:
        self.forest(loop.body, group.at(loop.index, counter))

    def _one_at_a_time(self, loop: Loop, screen: Screen, limits: Range, group: Group) -> None:
        self._until_latched(loop, screen, limits, 1, group, partial(self._iteration, loop, group))

    def _until_latched(
        self, loop: Loop, screen: Screen, limits: Range, step: int, group: Group, body: Callable[[Value], None]
    ) -> None:
        values, latch = self.values, screen.latch
        if latch is None:
            self.memory.repeat(*limits, step, loop.written, body)
            return

        def goes_on(counter: Value) -> Value:
            is_set = self.evaluate([latch], group, ())[latch]
            return values.all_of([values.compare("slt", counter, limits[1]), values.negation(is_set)])

        def advance(counter: Value) -> Value:
            body(counter)
            return values.add(counter, step)

        self.memory.repeat_while(limits[0], loop.written, goes_on, advance)

    def _strip(self, loop: Loop, screen: Screen, group: Group, first: Value) -> None:
        values, memory, width = self.values, self.memory, loop.marks.screens
        word, hits = IntegerType(width), self._hits(loop, screen, group, first)

        def first_of(left: Value) -> Sequence[Value]:
            """The first of those hits, and the others."""
            below = values.op(arith.SubI, (left, values.constant(1, word)))
            others = values.op(arith.AndI, (left, below))
            count = values.op(math.CtPop, (values.op(arith.XOrI, (below, others)),))
            return values.add(first, values.op(arith.IndexCastUI, (count,), index)), others

        def visit(left: Value) -> Value:
            counter, others = first_of(left)
            self._iteration(loop, group, counter)
            return others

        def has_any(left: Value) -> Value:
            return values.compare("ne", left, values.constant(0, word))

        def run_the_rest() -> None:
            self._one_at_a_time(loop, screen, (first_of(hits)[0], values.add(first, width)), group)

        if screen.is_stable:
            memory.repeat_while(hits, loop.written, has_any, visit)
        else:
            memory.branch(has_any(hits), loop.written, run_the_rest)

    def _hits(self, loop: Loop, screen: Screen, group: Group, first: Value) -> Value:
        """A word with a bit for each iteration of the strip."""
        values, word = self.values, IntegerType(loop.marks.screens)
        lanes = min(word.width, _MOST_LANES)

        def add_hits(offset: Value, so_far: Sequence[Value]) -> list[Value]:
            with self.memory.region(()):
                part = replace(group, vector=loop.index, lanes=lanes).at(loop.index, values.add(first, offset))
                mask = values.widen(self.evaluate([screen.hit], part, ())[screen.hit], lanes)
                # The lanes after a hit may have computed with stale values, which can leave them undefined.
                bits = values.op(
                    vector.Bitcast, (values.op(llvm.Freeze, (mask,)),), VectorType((1,), IntegerType(lanes))
                )
                shift = values.op(arith.IndexCastUI, (offset,), word)
                placed = values.op(arith.ShLI, (arith.resize(self.b, values.lane(bits, 0), word, signed=False), shift))
                return [values.op(arith.OrI, (so_far[0], placed))]

        self.memory.forget()  # It reads vectors where the body reads scalars.
        bounds = (values.constant(0), values.constant(word.width), values.constant(lanes))
        hits = scf.for_(self.b, bounds, [values.constant(0, word)], add_hits).result
        self.memory.forget()
        return hits
