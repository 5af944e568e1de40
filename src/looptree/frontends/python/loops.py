"""Translates `for` and `while`."""

from __future__ import annotations

import ast
from abc import ABC
from collections.abc import Callable, Sequence
from functools import partial

from looptree.diagnostics import CompileError
from looptree.dialects import arith, lt, scf
from looptree.frontends.python import (
    accumulators,
    iteration,
    liveness,
    merging,
)
from looptree.frontends.python.forms import UNBOUND, Fixed, Form, flatten, form_of, widened
from looptree.frontends.python.jumps import CountedLoop, with_test_in_body
from looptree.frontends.python.lists import List
from looptree.frontends.python.liveness import Names
from looptree.frontends.python.loop_names import hidden
from looptree.frontends.python.names import place_of
from looptree.frontends.python.number_form import NumberForm
from looptree.frontends.python.objects import is_object
from looptree.frontends.python.scope import described
from looptree.frontends.python.speculation import is_not_negative
from looptree.frontends.python.statements import Body, Statements
from looptree.frontends.python.values import (
    BOOL,
    DEAD,
    NONE,
    Array,
    Function,
    Items,
    Maybe,
    Range,
    Scalar,
    Symbolic,
    Unreachable,
)
from looptree.ir import Block, Op, Rewriter, UnitAttr, Value, i1

_Forms = dict[str, Form]


class Loops(Statements, ABC):
    _read_around: Names = frozenset()  # What the innermost open loop reads.

    def _statement(self, node: ast.stmt, live: Names) -> None:
        match node:
            case CountedLoop():
                self._afresh(node, live, partial(self._for, node, live))
            case ast.While(test) if self.may_assign(test):
                self.run(with_test_in_body(node), live)
            case ast.While():
                self._afresh(node, live, partial(self._while, node, live))
            case _:
                super()._statement(node, live)

    def _afresh(self, node: CountedLoop | ast.While, live: Names, translate: Callable[[], None]) -> None:
        """A number that the loop only sets, such as the index of the best item, enters it unbound.

        What an earlier iteration of the loop around it left there is used only afterwards, and only if none was set.
        So the loop itself waits for no such iteration.
        """
        only_set = (liveness.assigned(node) & live & self._read_around) - liveness.live_at_head(node, frozenset())
        only_set -= liveness.unbound(node) if only_set else frozenset()
        names = (
            ()
            if self.context.attempts
            else sorted(filter(str.isidentifier, only_set - self.always_live - self.cells.keys()))
        )
        stale = {name: value for name in names if (value := self.variables.get(name)) and _is_left_over(value)}
        if isinstance(node, CountedLoop):
            stale = {name: value for name, value in stale.items() if name not in liveness.read(node.iter)}
        self.variables.update(dict.fromkeys(stale))
        around, self._read_around = self._read_around, liveness.read(node)
        try:
            translate()
        except BaseException:
            self.variables.update(stale)
            raise
        finally:
            self._read_around = around
        for name, old in () if self.has_raised else stale.items():
            self.bind(name, self._or_else(self.variables.get(name), old))

    def _or_else(self, new: Symbolic | None, old: Symbolic) -> Symbolic:
        if isinstance(new, Maybe) and not new.or_none:
            return merging.choose(self.b, new.is_present, lambda: new.value, lambda: old)
        return old if new is None else new

    def _flatten(self, forms: _Forms) -> list[Value]:
        found = {name: DEAD if self.has_raised else self.variables.get(name) for name in forms}
        return [part for name, form in forms.items() for part in flatten(self.b, found[name], form)]

    def _adopt(self, forms: _Forms, values: Sequence[Value]) -> None:
        remaining = iter(values)
        for name, form in forms.items():
            self.bind(name, None if form == UNBOUND else form.rebuild(self.b, remaining))

    def _loop(self, node: ast.stmt, head: Names, build: Callable[[_Forms, Callable[[Body], list[Value]]], Op]) -> None:
        """Translate a loop again and again, until the types of its carried variables stop widening."""
        b, before = self.b, self.variables
        names = sorted(self._changed_by(node) & head)
        forms = seen = {name: form_of(before.get(name)) for name in names}

        def iterate(body: Body) -> list[Value]:
            nonlocal seen
            self._until_it_raises(body)
            seen = {}
            for name, form in forms.items():
                value = DEAD if self.has_raised else self.variables.get(name)
                seen[name] = widened(b, form, (before.get(name), value), described(name))
            if any(seen[name].promoted != form.promoted for name, form in forms.items()):
                seen = {name: form.promoted.admitting(b, [before.get(name)]) for name, form in seen.items()}
            return self._flatten(forms) if seen == forms else []

        while True:
            self.variables, self.has_raised = dict(before), False
            outer = self.b.postponed
            problems: list[CompileError] = []
            self.b.postponed = problems if any(form in (UNBOUND, Fixed(NONE)) for form in forms.values()) else outer
            b.loop_depth += 1
            checkpoint, doubts = b.facts.checkpoint(), len(self.context.doubts)
            try:
                loop = build(forms, iterate)
            finally:
                self.b.postponed = outer
                b.loop_depth -= 1
            if seen == forms:
                if problems:
                    raise problems[0]
                break
            Rewriter().erase(loop)
            b.facts.roll_back(checkpoint)
            del self.context.doubts[doubts:]
            forms = seen
        self.variables, self.has_raised = before, False
        kinds = {name: x.kind for name in liveness.read(node) if isinstance(x := before.get(name), Array)}
        kinds |= {name: form.kinds[0] for name, form in forms.items() if isinstance(form, NumberForm)}
        self.context.warnings.update((found.span, found) for found in accumulators.warnings(node, kinds, self.source))
        self._adopt(forms, loop.results[len(loop.results) - sum(len(f.types) for f in forms.values()) :])

    def _while(self, node: ast.While, live: Names) -> None:
        head = liveness.live_at_head(node, live)

        def build(forms: _Forms, iterate: Callable[[Body], list[Value]]) -> Op:
            def test(values: Sequence[Value]) -> tuple[Value, Sequence[Value]]:
                self._adopt(forms, values)
                holds = merging.value_or_dead(lambda: Scalar(self.condition(node.test), BOOL))
                return holds.value if isinstance(holds, Scalar) else self.b.any(), values

            def step(values: Sequence[Value]) -> list[Value]:
                self._adopt(forms, values)
                return iterate(partial(self.run, node.body, head))

            loop = scf.while_(self.b, self._flatten(forms), test, step)
            if self.source.is_brief:
                loop.attributes[lt.BRIEF] = UnitAttr()
            return loop

        self._loop(node, head, build)

    def _for(self, node: CountedLoop, live: Names) -> None:
        head, iterable = liveness.live_at_head(node, live), self.iterable(self.evaluate_elements(node.iter))
        if is_object(iterable) and self.has_member(iterable, "_resumed_by_"):
            with self.b.within("loop"):
                iterable = self.iterable(iterable)
        if isinstance(iterable, iteration.Generator):
            head |= liveness.read(node.iter)

        def body(item: Symbolic) -> None:
            self._assign(node.target, item)
            self.run(node.body, head)

        if isinstance(iterable, iteration.Generator):
            return self._consume(node, head, iterable, body)
        if isinstance(iterable, iteration.Grid):
            iterable.use_up(self.b)
            return self._grid(node, head, iterable, (), body)
        return self._over(node, head, iterable, body)

    def _consume(
        self, node: CountedLoop, head: Names, generator: iteration.Generator, body: Callable[[Symbolic], None]
    ) -> None:
        """The body goes where the generator yields. Its variables travel through the generator's loops as cells."""
        context, saved = self.context, (self.cells, self.always_live)
        generator.use_up(self.b)
        moved = {name: self.cell_key(name) for name in sorted(self._changed_by(node) & head - set(self.shared_cells))}
        self.variables.update({key: self.variables.get(name) for name, key in moved.items()})
        self.cells, self.always_live = self.cells | moved, self.always_live.union(moved.values())
        own_frames, keys, span = list(context.frames), self.shared_cells, self.b.span

        def on_yield(given: list[Symbolic], _: object) -> Symbolic:
            frames, variables, place = context.frames, self.variables, self.b.span
            carried = frames[-1].variables
            context.frames, self.variables = list(own_frames), variables | {key: carried.get(key) for key in keys}
            self.b.span = span
            try:
                with self.b.within("consumer"):
                    body(given[0])
                if self.has_raised:
                    raise Unreachable
                carried.update((key, self.variables.get(key)) for key in keys)
                return Scalar(self.b.negation(self._goes_on(node)), BOOL)
            finally:
                context.frames, self.variables, self.has_raised, self.b.span = frames, variables, False, place

        try:
            generator.drive(Function("yield", on_yield), node.test is not None)
        finally:
            self.cells, self.always_live = saved
        self.variables.update({name: self.variables.pop(key) for name, key in moved.items()})

    def _goes_on(self, node: CountedLoop) -> Value:
        return self.condition(node.test) if node.test else self.b.constant(1, i1)

    def _grid(
        self,
        node: CountedLoop,
        head: Names,
        grid: iteration.Grid,
        point: tuple[Symbolic, ...],
        body: Callable[[Symbolic], None],
    ) -> None:
        if len(point) == len(grid.axes):
            return body(grid.item(Items(point)))
        return self._over(
            node, head, grid.axes[len(point)], lambda at: self._grid(node, head, grid, (*point, at), body)
        )

    def _over(self, node: CountedLoop, head: Names, iterable: Symbolic, body: Callable[[Symbolic], None]) -> None:
        b = self.b
        goes_on = partial(self._goes_on, node)
        iterable = iteration.sequence(b, iterable) if isinstance(iterable, Items | List) else iterable
        site = b.callers, place_of(node)
        changing = iterable if isinstance(iterable, iteration.Sequence) and b.facts.knows("resizes", site) else None
        if changing and changing.at_end:
            raise b.error("a list may be resized while a strict `zip` runs over it", "compare the lengths yourself")
        bounds, item_at, at_end = iteration.counted(b, iterable)

        def finish() -> None:
            if at_end and not self.has_raised:
                self.note_variables()
                with b.checking_only_if(goes_on()):
                    at_end()

        if isinstance(iterable, iteration.Sequence) and iterable.is_written_out and isinstance(bounds[1], int):
            for position in range(bounds[1]):
                if not self.has_raised:
                    with b.within(position):
                        self._branch(
                            goes_on(), partial(body, item_at(position)), lambda: None, self._changed_by(node) & head
                        )
            return finish()
        lower, upper, stride = map(b.integer, bounds)

        def build(forms: _Forms, iterate: Callable[[Body], list[Value]]) -> Op:
            def step(counter: Value, values: Sequence[Value]) -> list[Value]:
                self._adopt(forms, values)
                if not changing:
                    b.counters[counter] = lower, upper
                if is_not_negative(b, lower):
                    b.sizes.add(counter)
                name = node.target.id if isinstance(node.target, ast.Name) and isinstance(iterable, Range) else None
                is_own = name is not None and not str(self.source.function.__module__).startswith(__package__)
                counter.hint = name if is_own else hidden(name)
                return iterate(lambda: body(item_at(counter)))

            def test(values: Sequence[Value]) -> tuple[Value, Sequence[Value]]:
                self._adopt(forms, values[1:])
                return b.all(
                    changing.has(values[0]) if changing else b.compare("slt", values[0], upper), goes_on()
                ), values

            if node.test is None and not changing:
                return scf.for_(b, (lower, upper, stride), self._flatten(forms), step)
            inits = [lower, *self._flatten(forms)]
            return scf.while_(
                b, inits, test, lambda values: [b.op(arith.AddI, values[0], stride), *step(values[0], values[1:])]
            )

        self._loop(node, head, build)
        if isinstance(iterable, iteration.Sequence) and not changing:
            iteration.check_unresized(b, iterable, site)
        return finish()


def _is_left_over(value: Symbolic) -> bool:
    """Whether it is a number that may come from an earlier iteration."""
    if isinstance(value, Maybe):
        return not value.or_none and isinstance(value.value, Scalar)
    owner = value.value.owner if isinstance(value, Scalar) else None
    return isinstance(owner, Block) and isinstance(owner.parent_op, scf.For | scf.While)
