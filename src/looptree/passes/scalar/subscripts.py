"""Checks of subscripts whose sign is known. One can stand for several that are a constant apart."""

from __future__ import annotations

from looptree.dialects import arith, lt
from looptree.ir import Builder, Rewriter


class Forward:
    """The check of a subscript that is not negative. It tests the furthest of those that it stands for."""

    def __init__(self, check: lt.Subscript, offset: int) -> None:
        self._check, self._offset = check, offset
        self._furthest, self._message = offset, check.message

    def absorb(self, later: lt.Subscript, offset: int) -> None:
        if offset > self._furthest:
            self._furthest, self._message = offset, later.message

    def expand(self) -> None:
        b, (position, size) = Builder(self._check), self._check.operands
        tested = position
        if distance := self._furthest - self._offset:
            tested = b.value(arith.AddI, (position, arith.constant(b, distance, position.type)))
        operands = arith.compare(b, "ult", tested, size), position, tested, size
        Rewriter().replace(self._check, [b.value(lt.Require, operands, position.type, {"message": self._message})])


def expand_from_end(check: lt.Subscript, *, is_safe: bool) -> None:
    b = Builder(check)
    offset = b.value(arith.AddI, (check.position, check.size))
    if not is_safe:
        is_inside = arith.compare(b, "ult", offset, check.size)
        offset = b.value(lt.Require, (is_inside, offset, *check.operands), offset.type, {"message": check.message})
    Rewriter().replace(check, [offset])
