"""Translates statements. Jumps have become flags by now."""

from __future__ import annotations

import ast
from abc import ABC
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from looptree.diagnostics import CompileError
from looptree.dialects import arith
from looptree.frontends.python import (
    liveness,
    merging,
    wide,
)
from looptree.frontends.python.failures import Failures
from looptree.frontends.python.jumps import RESULT, Halt
from looptree.frontends.python.liveness import Names
from looptree.frontends.python.names import place_of, reduced_next
from looptree.frontends.python.scope import described
from looptree.frontends.python.values import (
    DEAD,
    Unreachable,
    holds_closure,
)
from looptree.ir import Block, Value, i1

Body = Callable[[], None]


class Statements(Failures, ABC):
    always_live: Names = frozenset()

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

    def _until_it_raises(self, translate: Body) -> None:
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
            case ast.If(test, [ast.Raise() as only], []) if self._is_plain_exception(only.exc):
                self._raise(only, self.b.negation(self.condition(test)))
            case ast.If(test, body, orelse):
                sides = partial(self.run, body, live), partial(self.run, orelse, live)
                self._branch(self.condition(test), *sides, self._changed_by(node) & live)
            case ast.Expr(expression):
                self.evaluate_or_none(expression)
            case ast.Assert() if not __debug__:
                pass
            case ast.Assert(test, message):
                holds = self.condition(test)
                if self._is_at_hand(message):
                    self._fail(holds, AssertionError, [message] if message else [])
                else:
                    fail = partial(self._fail, self.b.constant(0, i1), AssertionError, [message] if message else [])
                    self._branch(holds, lambda: None, fail, frozenset())
            case ast.Raise():
                self._raise(node, self.b.constant(0, i1))
            case ast.FunctionDef(name):
                self.bind(name, self.define(node))
            case ast.Delete(targets):
                for target in targets:
                    self._delete(target)
            case Halt():
                kept = self.usage.captured if holds_closure(self.variables.get(RESULT)) else frozenset()
                dropped = (name for name in (*self.variables, *self.usage.locals) if not name.startswith("."))
                self.variables = self.variables | {name: DEAD for name in dropped if name not in kept}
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

    # Branches

    def _branch(self, condition: Value, then: Body, otherwise: Body, names: Names) -> None:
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

    def _tentatively(self, side: Body) -> None:
        """A branch may read what only a later pass over the loop gives a type, such as the previous item."""
        span = self.b.span
        try:
            self._until_it_raises(side)
        except CompileError as problem:
            if self.b.postponed is None:
                raise
            self.b.postponed.append(problem)
            self.b.span, self.has_raised = span, True
