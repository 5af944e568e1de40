"""Rewrites a generator as a function that goes on from one `yield` to the next, for those that need state.

The function goes through all of the body each time. `MODE` is first the number of the `yield` to go on from, and
only the branches and loops around that one are entered. From there it is `RUNNING`, and from the next `yield` on it is
`STOPPED`. The variables that are live at a `yield` wait in the fields of an object.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence
from copy import copy
from itertools import count, groupby
from typing import Any, TypeVar

from looptree.frontends.python import jumps, liveness
from looptree.frontends.python.liveness import Names

MODE, YIELDED, FORGOTTEN, RESUMED, ADVANCE = ".mode", ".yielded", ".forgotten", ".resumed", ".advance"
RUNNING, START, STOPPED = 0, 1, -1
_Node = TypeVar("_Node", bound=ast.AST)


class Save(ast.stmt):
    """Of the variables `values`, for the `yield` of this number."""

    _fields = ("values",)
    values: list[ast.Name]
    number: int


class Restore(ast.Assign):
    number: int


class Steered(ast.expr):
    """`test` while running. Otherwise, whether the `yield` to go on from is among the `numbers`."""

    _fields = ("test", "mode")
    test: ast.expr
    mode: ast.Name
    numbers: range
    is_loop: bool


class Refused(Exception):
    """A `yield` is in a `try`."""


class Machine:
    """`body` has no jumps, and gives the next item in a tuple, or else None. `at_start` are the variables it needs."""

    def __init__(self, statements: Sequence[ast.stmt], definition: ast.AST, own: Names, always_live: Names) -> None:
        self._definition, self._numbers, self._iterators = definition, count(START), count()
        start = self._at(ast.Expr(ast.Yield(None)))
        lowered = jumps.lower(self._stepping(jumps.yielding([start, *statements], False)), definition)
        assigned = frozenset().union(*map(liveness.assigned, lowered))
        self._names, self._always_live = (own | assigned) - {jumps.RESULT}, always_live
        # The first statement only sets a flag, which must come after the start.
        lowered[:2] = lowered[1], lowered[0]
        self.at_start = self._kept(liveness.live_before(lowered[1:], frozenset()))
        first, *rest = self._guarded(lowered, frozenset())[0]
        assert isinstance(first, ast.If)
        self.body = [self._forget(), self._set(YIELDED, ast.Constant(None)), *first.orelse, *rest]
        self.body.append(self._set(jumps.RESULT, _read(YIELDED)))

    def _at(self, node: _Node, model: ast.AST | None = None) -> _Node:
        return ast.fix_missing_locations(ast.copy_location(node, model or self._definition))

    def _set(self, name: str, value: ast.expr, model: ast.AST | None = None) -> ast.stmt:
        return self._at(ast.Assign([ast.Name(name, ast.Store())], value), model)

    def _forget(self) -> ast.stmt:
        return self._at(ast.Assign([ast.Name(name, ast.Store()) for name in sorted(self._names)], _read(FORGOTTEN)))

    def _kept(self, live: Names) -> list[str]:
        return sorted((live | self._always_live) & self._names)

    def _stepping(self, statements: Sequence[ast.stmt]) -> list[ast.stmt]:
        """Each `for` that yields becomes a `while` over an iterator with state."""
        made: list[ast.stmt] = []
        for node in statements:
            if isinstance(node, ast.Try) and jumps.has_yield([node]):
                raise Refused
            if isinstance(node, ast.If | ast.For | ast.While) and jumps.has_yield([node]):
                node = copy(node)
                node.body, node.orelse = self._stepping(node.body), self._stepping(node.orelse)
            made += self._as_while(node) if isinstance(node, ast.For) and jumps.has_yield(node.body) else [node]
        return made

    def _as_while(self, loop: ast.For) -> list[ast.stmt]:
        number = next(self._iterators)
        items, item = f".items{number}", f".next{number}"
        has_ended = ast.Compare(_read(item), [ast.Is()], [ast.Constant(None)])
        body = [
            self._set(item, self._at(ast.Call(_read(ADVANCE), [_read(items)], []), loop.target), loop),
            ast.If(has_ended, [ast.Break()], []),
            ast.Assign([loop.target], ast.Subscript(_read(item), ast.Constant(0), ast.Load())),
        ]
        made = [self._set(items, ast.Call(_read(RESUMED), [loop.iter], []), loop)]
        made.append(self._at(ast.While(ast.Constant(True), [*body, *loop.body], []), loop))
        return [*made, self._at(ast.If(has_ended, loop.orelse, []), loop)] if loop.orelse else made

    def _guarded(self, statements: Sequence[ast.stmt], live: Names) -> tuple[list[ast.stmt], list[int]]:
        """Also gives the numbers of their `yield`s."""
        made: list[ast.stmt] = []
        numbers: list[int] = []
        for yields, group in groupby(enumerate(statements), lambda pair: jumps.has_yield([pair[1]])):
            if not yields:
                made.append(self._at(ast.If(_is_mode(RUNNING), [node for _, node in group], [self._forget()])))
            for position, node in group if yields else ():
                guarded, inside = self._around_yields(node, liveness.live_before(statements[position + 1 :], live))
                made.append(self._at(guarded, node))
                numbers += inside
        return made, numbers

    def _around_yields(self, node: ast.stmt, live: Names) -> tuple[ast.stmt, list[int]]:
        if isinstance(node, ast.Expr):
            assert isinstance(node.value, ast.Call)
            return self._yield(node.value.args[0], number := next(self._numbers), self._kept(live)), [number]
        assert isinstance(node, ast.If | ast.While)
        body, numbers = self._guarded(
            node.body, live if isinstance(node, ast.If) else liveness.live_at_head(node, live)
        )
        orelse, others = self._guarded(node.orelse, live)
        test = Steered()
        test.test, test.mode, test.is_loop = node.test, _read(MODE), isinstance(node, ast.While)
        test.numbers = range(min(numbers, default=0), max(numbers, default=-1) + 1)
        return type(node)(test, body, orelse), numbers + others

    def _yield(self, item: ast.expr, number: int, names: Sequence[str]) -> ast.stmt:
        save = Save()
        restore: Any = Restore([ast.Name(name, ast.Store()) for name in names], ast.Constant(None))
        save.values, save.number, restore.number = [*map(_read, names)], number, number
        stop = [self._set(YIELDED, ast.Tuple([item], ast.Load()), item), save, self._set(MODE, ast.Constant(STOPPED))]
        go_on = ast.If(_is_mode(number), [restore, self._set(MODE, ast.Constant(RUNNING))], [self._forget()])
        return ast.If(_is_mode(RUNNING), [*stop, self._forget()], [go_on])


def _read(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _is_mode(mode: int) -> ast.expr:
    return ast.Compare(_read(MODE), [ast.Eq()], [ast.Constant(mode)])
