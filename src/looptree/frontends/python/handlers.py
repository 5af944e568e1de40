"""Translates `try`. By now a `finally` has become a handler and an `else`."""

from __future__ import annotations

import ast
from abc import ABC
from collections.abc import Sequence
from functools import partial

from looptree.dialects import scf
from looptree.frontends.python import liveness
from looptree.frontends.python.attempts import FAILURE, Attempt, Kinds, Matches, Try, reraise
from looptree.frontends.python.forms import NEVER, Form, flatten, form_of, join
from looptree.frontends.python.jumps import has_yield
from looptree.frontends.python.liveness import Names
from looptree.frontends.python.loops import Loops
from looptree.frontends.python.scope import described
from looptree.frontends.python.values import DEAD, Items, Known, Symbolic
from looptree.ir import Block, Op, Region, Rewriter, Value, i1

_NEVER_CAUGHT = (KeyboardInterrupt, MemoryError, RecursionError)


class _Caught(Symbolic):
    def __str__(self) -> str:
        return "a caught exception"


def _may_raise_again(handler: ast.ExceptHandler) -> bool:
    is_bare = any(isinstance(node, ast.Raise) and node.exc is None for node in ast.walk(handler))
    return is_bare or handler.name in liveness.read(handler)


class Handlers(Loops, ABC):
    _caught: Sequence[tuple[Symbolic, Sequence[Value], Kinds]] = ()  # For each open handler, the innermost last.

    def _statement(self, node: ast.stmt, live: Names) -> None:
        self.note_variables()
        match node:
            case ast.Try():
                self._try(node, live)
            case ast.If(test, [ast.Raise() as only], []) if self._reraised(only):
                self._branch(self.condition(test), partial(self.run, [only], live), lambda: None, frozenset())
            case ast.Raise() if caught := self._reraised(node):
                reraise(self.b, *caught)
                self.has_raised = True
            case _:
                super()._statement(node, live)

    def _reraised(self, node: ast.Raise) -> tuple[Sequence[Value], Kinds] | None:
        for exception, failure, kinds in reversed(self._caught):
            if node.exc is None or (isinstance(node.exc, ast.Name) and self.load(node.exc.id) is exception):
                return failure, kinds
        return None

    def _kinds(self, handler: ast.ExceptHandler) -> Kinds:
        if handler.type is None:
            return (BaseException,)
        named, kinds = self.evaluate(handler.type), []
        for each in named.items if isinstance(named, Items) else [named]:
            kind = each.object if isinstance(each, Known) else None
            if not isinstance(kind, type) or not issubclass(kind, BaseException):
                raise self.b.error(f"{each} is not a class of exceptions", "name the class, or a tuple of them")
            if kind in _NEVER_CAUGHT:
                raise self.b.error(f"compiled code cannot catch {each}", "catch it in the caller")
            kinds.append(kind)
        return tuple(kinds)

    def _try(self, node: ast.Try, live: Names) -> None:
        b, kinds = self.b, [*map(self._kinds, node.handlers)]
        if has_yield(node.body):
            raise b.error("`yield` cannot be compiled inside `try`", "yield after the `try`, or in its `else`")
        if node.finalbody:
            raise b.error("`return`, `break` or `continue` cannot leave a `finally`", "move it after the `try`")
        changed = frozenset().union(*map(self._changed_by, node.body))
        for_handlers = self.always_live.union(*(liveness.live_before(each.body, live) for each in node.handlers))
        for_else = liveness.live_before(node.orelse, live) | self.always_live
        # No jump has been made when an exception arrives, so the flags are as they were.
        kept = sorted(name for name in changed & for_handlers if not name.startswith(".") or name in self.shared_cells)

        handlers = [*zip(kinds, map(_may_raise_again, node.handlers), strict=True)]
        attempt = Attempt(Block(), lambda: [*map(self._current, kept)], len(self.context.frames), handlers)
        before, outer = self.variables, (self.always_live, b.catches)
        self.variables, self.always_live, b.catches = dict(before), for_handlers, True
        self.context.attempts.append(attempt)
        try:
            with b.at(attempt.body):
                self.run(node.body, for_else)
                ends = {
                    name: DEAD if self.has_raised else self.variables.get(name) for name in sorted(changed & for_else)
                }
                on_success = {name: form_of(value) for name, value in ends.items()}
                successes = b.create(scf.Yield, self._flatten(on_success)).operands
        finally:
            self.context.attempts.pop()
            self.variables, (self.always_live, b.catches) = before, outer
        always_fails, self.has_raised = self.has_raised, False

        snapshots = [op for top in attempt.body.ops for op in top.walk() if op in attempt.states]
        on_failure = self._filled({op: attempt.states[op] for op in snapshots}, kept)
        types = [*(x.type for x in successes), *FAILURE, *(x for form in on_failure.values() for x in form.types)]
        op = b.create(Try, (), types, regions=[Region([attempt.body])])
        op.kinds, op.snapshots = sum(kinds, ()), snapshots
        b.facts.mark("try")
        failure, names = op.results[len(successes) :][: len(FAILURE)], self._changed_by(node) & live

        def succeed() -> None:
            self._adopt(on_success, op.results)
            self.has_raised = always_fails
            self.run(node.orelse, live)

        def fail() -> None:
            self._adopt(on_failure, op.results[len(successes) + len(FAILURE) :])
            self.note_variables()
            ask(0)

        def ask(position: int) -> None:
            if position == len(kinds):
                reraise(b, failure, handled=op.kinds)
                self.has_raised = True
                return
            matches = b.create(Matches, failure[:1], [i1])
            matches.kinds = kinds[position]
            handle = partial(self._handle, node.handlers[position], failure, kinds[position], live)
            self._branch(matches.result, handle, partial(ask, position + 1), names)

        self._branch(b.compare("eq", failure[0], 0), succeed, fail, names)

    def _current(self, name: str) -> Symbolic | None:
        """A cell is with the function that is running."""
        key = self.cells.get(name, name)
        holder: Handlers = self.context.frames[-1] if key in self.shared_cells else self
        return holder.variables.get(key)

    def _filled(self, states: dict[Op, list[Symbolic | None]], names: Sequence[str]) -> dict[str, Form]:
        """Give each snapshot its operands, in forms that suit them all."""
        b, forms = self.b, {}
        for position, name in enumerate(names):
            values = [state[position] for state in states.values()]
            form: Form = NEVER
            for value in values:
                form = join(b, form, form_of(value), described(name))
            forms[name] = form.admitting(b, values)
        for snapshot, state in states.items():
            with b.apart() as block:
                parts = [x for value, form in zip(state, forms.values(), strict=True) for x in flatten(b, value, form)]
            for op in block.ops:
                Rewriter().insert(op, before=snapshot)
            Rewriter().set_operands(snapshot, parts)
        return forms

    def _handle(self, handler: ast.ExceptHandler, failure: Sequence[Value], kinds: Kinds, live: Names) -> None:
        exception, outer = _Caught(), self._caught
        self._caught = (*outer, (exception, failure, kinds))
        if handler.name:
            self.bind(handler.name, exception)
        try:
            self.run(handler.body, live)
        finally:
            self._caught = outer
        if handler.name:
            self.bind(handler.name, None)
