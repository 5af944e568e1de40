"""Translates statements. Jumps have become flags by now."""

from __future__ import annotations

import ast
from abc import ABC
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from looptree.diagnostics import CompileError
from looptree.dialects import arith, lt, scf
from looptree.frontends.python import (
    accumulators,
    arrays,
    delegation,
    indexing,
    iteration,
    lists,
    liveness,
    merging,
    shapes,
    ufuncs,
    wide,
)
from looptree.frontends.python.arrays import Delayed, View
from looptree.frontends.python.broadcasting import assign, same_size
from looptree.frontends.python.calls import Calls
from looptree.frontends.python.conversions import cast
from looptree.frontends.python.either import Either
from looptree.frontends.python.emitter import Int
from looptree.frontends.python.expressions import place_of
from looptree.frontends.python.forms import UNBOUND, Fixed, Form, flatten, form_of, widened
from looptree.frontends.python.heap.schemas import Instance
from looptree.frontends.python.jumps import CountedLoop, Halt, with_test_in_body
from looptree.frontends.python.lists import List
from looptree.frontends.python.liveness import Names
from looptree.frontends.python.loop_names import hidden
from looptree.frontends.python.names import reduced_next
from looptree.frontends.python.number_form import NumberForm
from looptree.frontends.python.scope import described
from looptree.frontends.python.speculation import is_not_negative
from looptree.frontends.python.values import (
    BOOL,
    DEAD,
    INT,
    NONE,
    Array,
    Function,
    Items,
    Iteration,
    Known,
    Range,
    Scalar,
    Symbolic,
    Unreachable,
)
from looptree.ir import Block, Op, Rewriter, StringAttr, Value, i1

_Forms = dict[str, Form]
_Body = Callable[[], None]


def _is_one_message(call: ast.Call) -> bool:
    match call:
        case ast.Call(_, [] | [ast.Constant(str()) | ast.JoinedStr()], []):
            return True
    return False


class Statements(Calls, ABC):
    always_live: Names = frozenset()
    has_raised = False  # Whether the path being translated has surely ended.

    def run(self, statements: Sequence[ast.stmt], live: Names) -> None:
        """Translate statements after which the variables `live` may be read."""
        live_after = [live]
        for statement in reversed(statements[1:]):
            live_after.append(liveness.live_before([statement], live_after[-1]))
        for statement, following in zip_longest(statements, statements[1:]):
            if self.has_raised:
                return
            outer, self.b.span, self.b.node = self.b.span, self.source.span(statement), place_of(statement)
            live = live_after.pop() | self.always_live
            if (name := reduced_next(statement, following)) and self.exact_ints:
                self._until_it_raises(partial(self._assign_pending, name, statement))
            else:
                self._until_it_raises(partial(self._statement, statement, live))
            self.b.span = outer

    def _until_it_raises(self, translate: _Body) -> None:
        try:
            translate()
        except Unreachable:
            self.has_raised = True

    def _assign_pending(self, name: str, node: ast.stmt) -> None:
        """The next statement masks or reduces the variable, so until then it may hold an int of any width."""
        assert isinstance(node, ast.Assign | ast.AugAssign)
        if isinstance(node, ast.Assign):
            self.bind(name, self.pending(node.value))
        elif wide.is_int(old := self.evaluate(node.target)):
            self.bind(name, self.postponed(type(node.op), old, self.pending(node.value)))
        else:
            self._update(node)

    def _statement(self, node: ast.stmt, live: Names) -> None:
        match node:
            case ast.Assign(targets):
                value = self.evaluate_or_none(node.value)
                for target in targets:
                    self._assign(target, value)
            case ast.AnnAssign(target, _, expression):
                if expression is not None:
                    self._assign(target, self.evaluate_or_none(expression))
            case ast.AugAssign():
                self._update(node)
            case ast.If(test, [ast.Raise() as only], []) if self._has_plain_message(only.exc):
                self._raise(only, self.b.negation(self.condition(test)))
            case ast.If(test, body, orelse):
                sides = partial(self.run, body, live), partial(self.run, orelse, live)
                self._branch(self.condition(test), *sides, self._changed_by(node) & live)
            case CountedLoop():
                self._for(node, live)
            case ast.While(test) if self.may_assign(test):
                self.run(with_test_in_body(node), live)
            case ast.While():
                self._while(node, live)
            case ast.Expr(expression):
                self.evaluate_or_none(expression)
            case ast.Assert() if not __debug__:
                pass
            case ast.Assert(test, message):
                holds = self.condition(test)
                if self._has_plain_message(message):
                    self._fail(holds, AssertionError, message)
                else:
                    fail = partial(self._fail, self.b.constant(0, i1), AssertionError, message)
                    self._branch(holds, lambda: None, fail, frozenset())
            case ast.Raise():
                self._raise(node, self.b.constant(0, i1))
            case ast.FunctionDef(name):
                self.bind(name, self.define(node))
            case ast.Delete(targets):
                for target in targets:
                    self._delete(target)
            case Halt():
                self.variables = {name: x if name.startswith(".") else DEAD for name, x in self.variables.items()}
                self.variables.update(dict.fromkeys(self.usage.locals, DEAD))
            case ast.Global(names) if any(map(self._place, names)):
                raise self.b.error("this global has the name of a variable of the function around it", "rename one")
            case ast.Pass() | ast.Global() | ast.Nonlocal():
                pass
            case _:
                raise self.unsupported(node)

    def _changed_by(self, node: ast.stmt) -> Names:
        """The variables that may differ after it."""
        own = (name for name in liveness.assigned(node) if self._place(name) == (self, name))
        return frozenset([*own, *self.shared_cells])

    # Assignment

    def bind(self, name: str, value: Symbolic | None) -> None:
        if isinstance(value, Delayed) and self.usage.reads[name] > 1:
            if self.usage.is_read_in_one_formula(name):
                value.is_shared = True
            else:
                value.in_memory().memref.hint = name
        self.store(name, value)
        if isinstance(value, Scalar | View) and not isinstance(value, Either) and not name.startswith("."):
            named = value.value if isinstance(value, Scalar) else value.memref
            named.hint = named.hint or name

    def _assign(self, target: ast.expr, value: Symbolic) -> None:
        self.note_variables()
        match target:
            case ast.Name(name):
                self.bind(name, value)
            case ast.Subscript(owner, key):
                self._set_item(owner, *self.subscripted(owner, key), value)
            case ast.Attribute(owner, name):
                self._set_attribute(self.with_attributes(self.evaluate_or_none(owner)), name, value)
            case ast.Tuple(targets) | ast.List(targets):
                for inner, part in zip(targets, self._unpacked(self.present(value), targets), strict=True):
                    self._assign(inner.value if isinstance(inner, ast.Starred) else inner, part)
            case _:
                raise self.unsupported(target)

    def _set_attribute(self, owner: Symbolic, name: str, value: Symbolic) -> None:
        if not isinstance(owner, Array) or name not in ("real", "imag"):
            return self.set_attribute(owner, name, value)
        part = shapes.half(name == "imag", self.b, owner)
        assert isinstance(part, View)
        return assign(self.b, part, self.present(value))

    def _set_item(self, node: ast.expr, owner: Symbolic, key: Symbolic, value: Symbolic) -> None:
        if not self.set_item(owner, key, value):
            b, value = self.b, self.present(value)
            indexing.set_item(
                b, self._array(owner), key, lists.as_array(b, value) if isinstance(value, List) else value
            )

    def _delete(self, target: ast.expr) -> None:
        if isinstance(target, ast.Name):
            return self.bind(target.id, None)
        if isinstance(target, ast.Subscript):
            owner, key = self.subscripted(target.value, target.slice)
            if self.special(owner, "delitem", key):
                return None
        raise self.b.error("`del` takes a variable, or an item of a list or a dict", "assign None")

    def _array(self, owner: Symbolic) -> Array:
        if not isinstance(owner, Array):
            raise self.b.error(f"cannot assign into {owner}", "use a NumPy array")
        return owner

    def _unpacked(self, value: Symbolic, targets: Sequence[ast.expr]) -> Sequence[Symbolic]:
        b, count, value = self.b, len(targets), iteration.spelled_out(self.b, value)
        star = next((n for n, target in enumerate(targets) if isinstance(target, ast.Starred)), None)
        if isinstance(value, Instance | Iteration):
            value = self._apply(Known(list), [value], {})
        if isinstance(value, List):
            size: Int = lists.length(b, value)
            text = "cannot unpack a list of {0} into that many names"
            fits = b.test("eq", size, count) if star is None else b.test("sge", size, count - 1)
            size = b.checked(fits, size, ValueError, text, [size])
            start, after = b.least(size, 0), b.minus(size, count)
            parts = [
                lists.at(b, value, b.plus(start if star is None or n < star else after, n))
                for n in range(count)
                if n != star
            ]
            if star is not None:
                parts.insert(star, lists.filled(b, b.plus(after, 1), lambda n: lists.at(b, value, b.plus(n, star))))
            return parts
        if isinstance(value, Array) and value.ndim and star is None:
            view = arrays.in_memory(value)
            text = "cannot unpack an array of length {1} into {0} names"
            first = b.minus(same_size(b, count, view.shape[0], text), count)
            return [view.row(b, b.plus(first, n)) for n in range(count)]
        if isinstance(value, Items) and star is not None and len(value.items) >= count - 1:
            end = len(value.items) - (count - 1 - star)
            return [*value.items[:star], self.sited(Items(value.items[star:end], list)), *value.items[end:]]
        if not isinstance(value, Items) or len(value.items) != count:
            raise b.error(f"cannot unpack {value} into {count} names", "give one name for each item")
        return value.items

    def _update(self, node: ast.AugAssign) -> None:
        b, target = self.b, node.target
        if isinstance(target, ast.Name):
            self.bind(target.id, self._updated(self.evaluate(target), node))
        elif isinstance(target, ast.Attribute):
            owner = self.with_attributes(self.evaluate_or_none(target.value))
            old = self.present(self.attribute(owner, target.attr))
            if (new := self._updated(old, node)) is not old or not isinstance(old, Array):
                self._set_attribute(owner, target.attr, new)
        elif isinstance(target, ast.Subscript):
            owner, key = self.subscripted(target.value, target.slice)
            if not isinstance(owner, Array):
                self._set_item(target.value, owner, key, self._updated(self.present(self.item(owner, key)), node))
                return
            if picked := indexing.masked(b, owner, key):
                new = self.binary(type(node.op), picked, self.evaluate(node.value))
                ufuncs.check_fits(b, new, picked)
                indexing.set_masked(b, self._array(owner), picked.mask, new)
                return
            place = indexing.locate_to_write(b, self._array(owner), key)
            old = indexing.read(b, place, key)
            new = self._updated(old, node)
            if old is not place:
                indexing.write(b, place, new)
        else:
            raise self.unsupported(target)

    def _updated(self, old: Symbolic, node: ast.AugAssign) -> Symbolic:
        old, right = arrays.in_memory(old) if isinstance(old, Array) else old, self.evaluate(node.value)
        new = self.sited(self.in_place(type(node.op), old, right) or self.operated(type(node.op), old, right))
        return ufuncs.into(self.b, old, new) if isinstance(old, Array) and isinstance(new, Scalar | Array) else new

    # Errors

    @staticmethod
    def _has_plain_message(node: ast.expr | None) -> bool:
        parts = [*node.args, *node.keywords] if isinstance(node, ast.Call) else [node]
        return all(part is None or isinstance(part, ast.Constant | ast.Name) for part in parts)

    def _raise(self, node: ast.Raise, unless: Value) -> None:
        made = node.exc
        named = self.evaluate(made.func if isinstance(made, ast.Call) else made) if made else None
        exception = named.object if isinstance(named, Known) else None
        given = made.args if isinstance(made, ast.Call) else []
        if not isinstance(exception, type) or not issubclass(exception, BaseException):
            raise self.b.error("this `raise` cannot be compiled", 'write it as `raise SomeError("message")`')
        if isinstance(made, ast.Call) and not _is_one_message(made) and not delegation.takes_a_message(exception):
            arguments, keywords = self.spread(given), {str(x.arg): self.evaluate(x.value) for x in made.keywords}
            stand_in = delegation.prepare_exception(self.b, unless, exception, arguments, {**keywords})
            self._fail(unless, stand_in, None)
            return
        # Several arguments become one message.
        parts: list[ast.expr] = [
            x for argument in given for x in (ast.Constant(", "), ast.FormattedValue(argument, -1, None))
        ]
        joined = (
            ast.fix_missing_locations(ast.copy_location(ast.JoinedStr(parts[1:]), node)) if len(given) > 1 else None
        )
        self._fail(unless, exception, joined or next(iter(given), None))

    def _fail(self, unless: Value, exception: type[BaseException], message: ast.expr | None) -> None:
        """A message may show two integers. Other run-time values appear as they are written."""
        known = arith.constant_of(unless)
        if known:
            return
        text = ""
        details: list[Value] = []
        for part in message.values if isinstance(message, ast.JoinedStr) else [message] if message else []:
            shown = part.value if isinstance(part, ast.FormattedValue) else part
            value = self.evaluate(shown) if isinstance(part, ast.FormattedValue | ast.Constant | ast.Name) else None
            if type(value) is Scalar and value.kind.is_integer and len(details) < 2:
                text += f"{{{len(details)}}}"
                details.append(cast(self.b, value, INT).value)
            else:
                words = str(value.object) if isinstance(value, Known) else f"{{{ast.unparse(shown)}}}"
                words = words.encode(errors="backslashreplace").decode()
                text += words.replace("{", "{{").replace("}", "}}")
        attributes = {"message": StringAttr(f"{self.context.exception_name(exception)}:{text}")}
        self.b.value(lt.Require, (unless, unless, *details), i1, attributes)
        if known is not None:
            self.has_raised = True

    # Branches

    def _branch(self, condition: Value, then: _Body, otherwise: _Body, names: Names) -> None:
        b, known = self.b, arith.constant_of(condition)
        if known is not None:
            return then() if known else otherwise()
        before, blocks, scopes, raised = self.variables, (Block(), Block()), [], []
        for block, side in zip(blocks, (then, otherwise), strict=True):
            self.variables, self.has_raised = dict(before), False
            with b.at(block):
                self._tentatively(side)
            scopes.append(dict.fromkeys(names, DEAD) if self.has_raised else self.variables)
            raised.append(self.has_raised)
        self.variables, self.has_raised = before, all(raised)
        pairs = {name: (scopes[0].get(name), scopes[1].get(name)) for name in sorted(names)}
        changed = {
            name: pair for name, pair in pairs.items() if any(x is not before.get(name) and x is not DEAD for x in pair)
        }
        merged = merging.merge(b, condition, blocks, [(described(name), *pair) for name, pair in changed.items()])
        for name, value in zip(changed, merged, strict=True):
            self.bind(name, value)
        return None

    def _tentatively(self, side: _Body) -> None:
        """A branch may read what only a later pass over the loop gives a type, such as the previous item."""
        span = self.b.span
        try:
            self._until_it_raises(side)
        except CompileError as problem:
            if self.b.postponed is None:
                raise
            self.b.postponed.append(problem)
            self.b.span, self.has_raised = span, True

    # Loops

    def _flatten(self, forms: _Forms) -> list[Value]:
        found = {name: DEAD if self.has_raised else self.variables.get(name) for name in forms}
        return [part for name, form in forms.items() for part in flatten(self.b, found[name], form)]

    def _adopt(self, forms: _Forms, values: Sequence[Value]) -> None:
        remaining = iter(values)
        for name, form in forms.items():
            self.bind(name, None if form == UNBOUND else form.rebuild(self.b, remaining))

    def _loop(self, node: ast.stmt, head: Names, build: Callable[[_Forms, Callable[[_Body], list[Value]]], Op]) -> None:
        """Translate a loop again and again, until the types of its carried variables stop widening."""
        b, before = self.b, self.variables
        names = sorted(self._changed_by(node) & head)
        forms = seen = {name: form_of(before.get(name)) for name in names}

        def iterate(body: _Body) -> list[Value]:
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

        def build(forms: _Forms, iterate: Callable[[_Body], list[Value]]) -> Op:
            def test(values: Sequence[Value]) -> tuple[Value, Sequence[Value]]:
                self._adopt(forms, values)
                holds = merging.value_or_dead(lambda: Scalar(self.condition(node.test), BOOL))
                return holds.value if isinstance(holds, Scalar) else self.b.any(), values

            def step(values: Sequence[Value]) -> list[Value]:
                self._adopt(forms, values)
                return iterate(partial(self.run, node.body, head))

            return scf.while_(self.b, self._flatten(forms), test, step)

        self._loop(node, head, build)

    def _for(self, node: CountedLoop, live: Names) -> None:
        head, iterable = liveness.live_at_head(node, live), self.iterable(self.evaluate(node.iter))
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

        def build(forms: _Forms, iterate: Callable[[_Body], list[Value]]) -> Op:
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
