"""Store forwarding in written-out code, such as that for 5 by 5 blocks, which updates each cell again and again.

It relies on what the guard tests for any nest: that no array which is written overlaps itself or another.
"""

from __future__ import annotations

from collections.abc import Iterable

from looptree.frontends.llvm.arrays import Array
from looptree.frontends.llvm.polynomials import Polynomial
from looptree.frontends.llvm.terms import Branch, Evaluate, Repeat, Statement, Store, Term, walk

_LONG_BODY = 16  # Stores. A shorter body keeps its statements, which a schedule may name.

_Row = tuple[Polynomial, ...]  # Subscripts without their constants.
_Cell = tuple[Array, _Row, tuple[int, ...]]


class Forwarding:
    """`values` has what some loads are known to read, and `dead` the stores that are then overwritten unread."""

    def __init__(self, statements: list[Statement], arrays: Iterable[Array]) -> None:
        self.values: dict[Term, Term] = {}
        self.dead: set[Store] = set()
        self._cells: dict[Store | Term, _Cell] = {
            access.site: (array, tuple(x.where(bool) for x in own), tuple(x.coefficient() for x in own))
            for array in arrays
            for access, own in array.subscripts.items()
        }
        for body in (loop.body[loop.tested :] for loop in walk(statements) if isinstance(loop, Repeat)):
            if sum(isinstance(statement, Store) for statement in body) > _LONG_BODY:
                self._follow(body)

    def _follow(self, body: list[Statement]) -> None:
        known: dict[_Cell, Term] = {}
        unread: dict[_Cell, Store] = {}
        for statement in body:
            if isinstance(statement, Branch | Repeat):
                known, unread = {}, {}
            elif isinstance(statement, Store):
                if (cell := self._cells[statement]) in unread:
                    self.dead.add(unread[cell])
                known = {other: value for other, value in known.items() if _are_apart(cell, other)}
                known[cell], unread[cell] = statement.value, statement
            elif isinstance(statement, Evaluate) and statement.value in self._cells:
                if (cell := self._cells[statement.value]) in known:
                    self.values[statement.value] = known[cell]
                else:
                    known[cell] = statement.value
                    unread = {other: store for other, store in unread.items() if _are_apart(cell, other)}


def _are_apart(x: _Cell, y: _Cell) -> bool:
    if x[0] is not y[0]:
        return True
    return any(a != b and row == other for row, other, a, b in zip(x[1], y[1], x[2], y[2], strict=True))
