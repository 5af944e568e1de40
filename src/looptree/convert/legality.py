"""Which ops may remain after a conversion."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Self

from looptree.convert.patterns import Kind, kinds_of
from looptree.ir import Op

_Verdict = bool | Callable[[Any], bool] | None


class Legality:
    """Marks ops legal, illegal or dynamically legal. The most specific mark counts; `Op` marks all the rest."""

    def __init__(self) -> None:
        self._marks: dict[object, _Verdict] = {}
        self._by_name: dict[str, _Verdict] = {}

    def legal(self, *kinds: Kind) -> Self:
        return self._mark(kinds, True)

    def illegal(self, *kinds: Kind) -> Self:
        return self._mark(kinds, False)

    def legal_when(self, test: Callable[[Any], bool], *kinds: Kind) -> Self:
        """These ops, or all unmarked ops if none are given, are legal when they pass the test and otherwise illegal."""
        return self._mark(kinds or (Op,), test)

    def _mark(self, kinds: tuple[Kind, ...], verdict: _Verdict) -> Self:
        self._marks.update(dict.fromkeys(kinds, verdict))
        self._by_name.clear()
        return self

    def of(self, op: Op) -> bool | None:
        """`None` if nothing was said about the op."""
        try:
            verdict = self._by_name[op.name]
        except KeyError:
            marks = (self._marks[kind] for kind in kinds_of(op) if kind in self._marks)
            verdict = self._by_name[op.name] = next(marks, None)
        return bool(verdict(op)) if callable(verdict) else verdict
