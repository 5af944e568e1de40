"""Finds all that stops a function from compiling, by translating it again without each statement that has failed."""

from __future__ import annotations

import ast
from abc import ABC
from collections.abc import Callable, Hashable

from looptree.diagnostics import CompileError, Diagnostic
from looptree.frontends.python import liveness
from looptree.frontends.python.facts import Facts
from looptree.frontends.python.handlers import Handlers
from looptree.frontends.python.liveness import Names
from looptree.frontends.python.names import place_of
from looptree.frontends.python.signature import Parameter
from looptree.frontends.python.values import BOOL, NONE, Scalar, Symbolic
from looptree.ir import Block, i1

_MOST_BLOCKERS = 12
_UNKNOWN = ".unknown"


class Blocked(Exception):
    """This needs the value of something that was left out."""


def further_blockers(facts: Facts, first: CompileError, translate: Callable[[], object]) -> tuple[Diagnostic, ...]:
    found = {_key(first): first.diagnostic}
    culprit = facts.culprits.get(_key(first))
    while culprit is not None and facts.skipped.total() < _MOST_BLOCKERS:
        facts.skipped[culprit] += 1
        try:
            translate()
            break
        except CompileError as problem:
            if (culprit := facts.culprits.get(_key(problem))) is not None:
                found.setdefault(_key(problem), problem.diagnostic)
        except Exception:  # With statements missing, nothing may be left to go on with. The errors so far stand.
            break
    return tuple(found.values())[1:]


def _key(problem: CompileError) -> Hashable:
    return problem.diagnostic.message, problem.diagnostic.span


class Blockers(Handlers, ABC):
    blocked: Names = frozenset()  # The variables that a statement which was left out assigns.

    def parameter(self, parameter: Parameter, name: str) -> Symbolic:
        if name in self.b.facts.skipped:
            self.blocked |= {name}
            return NONE
        try:
            return self.context.parameter(parameter, name)
        except CompileError as problem:
            self.b.facts.culprits[_key(problem)] = name
            raise

    def load(self, name: str) -> Symbolic:
        if self.b.facts.skipped and any(
            name in frame.blocked for frame in self.context.frames if frame.source is self.source
        ):
            raise Blocked
        return super().load(name)

    def _statement(self, node: ast.stmt, live: Names) -> None:
        if self.source.is_ours:
            return super()._statement(node, live)
        facts, variables, doubts = self.b.facts, self.variables, len(self.context.doubts)
        place = self.source.function, place_of(node)
        try:
            if place in facts.skipped:
                return self._skip(node, live, wholly=facts.skipped[place] > 1)
            try:
                return super()._statement(node, live)
            except Blocked:
                self.variables = variables
                return self._skip(node, live, wholly=False)
        except CompileError as problem:
            facts.culprits.setdefault(_key(problem), place)
            raise
        finally:
            for doubt in self.context.doubts[doubts:]:
                facts.culprits.setdefault(_key(doubt), place)

    def _skip(self, node: ast.stmt, live: Names, *, wholly: bool) -> None:
        """Of a branch or a loop, only the head is left out at first."""
        if wholly or not isinstance(node, ast.If | ast.For | ast.While):
            self.blocked |= liveness.assigned(node)
            return
        self.blocked |= liveness.assigned(node.target if isinstance(node, ast.For) else node.test)
        self.variables[_UNKNOWN] = Scalar(Block([i1]).arguments[0], BOOL)
        test = ast.copy_location(ast.Name(_UNKNOWN, ast.Load()), node)
        headless = (ast.If if isinstance(node, ast.If) else ast.While)(test, node.body, node.orelse)
        super()._statement(ast.copy_location(headless, node), live)
