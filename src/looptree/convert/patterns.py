"""Conversion patterns, indexed by the ops that they apply to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from looptree.ir import Op, Value

Operands = Sequence[tuple[Value, ...]]
"""For each operand of the op, the values that it was converted to."""

Pattern = Callable[[Any, Any, Operands], None]
"""Called with the rewriter, the op and its operands. It replaces the op, or raises `Declined` before any edit."""

Kind = type[Op] | str
"""An op class with its subclasses, the name of an op, or the name of a dialect."""

PatternT = TypeVar("PatternT", bound=Pattern)


class Declined(Exception):
    """The pattern does not apply to this op. The reason is shown if no other pattern does."""


def kinds_of(op: Op) -> tuple[object, ...]:
    """All that an op can be selected by, the most specific first."""
    *classes, _, _ = type(op).__mro__
    return (op.name, *classes, op.name.partition(".")[0], Op)


def flat(operands: Operands) -> list[Value]:
    return [value for group in operands for value in group]


class Patterns:
    """A set of patterns. The most specific are tried first, and among equals the first added."""

    def __init__(self) -> None:
        self._entries: list[tuple[Kind, Pattern]] = []
        self._matching: dict[str, list[Pattern]] = {}

    def on(self, *kinds: Kind) -> Callable[[PatternT], PatternT]:
        def register(pattern: PatternT) -> PatternT:
            self._entries += [(kind, pattern) for kind in kinds]
            self._matching.clear()
            return pattern

        return register

    def __or__(self, other: Patterns) -> Patterns:
        both = Patterns()
        both._entries = self._entries + other._entries
        return both

    def matching(self, op: Op) -> Sequence[Pattern]:
        if op.name not in self._matching:
            ranks = {kind: rank for rank, kind in enumerate(kinds_of(op))} | {type(op): 0}
            entries = sorted((entry for entry in self._entries if entry[0] in ranks), key=lambda e: ranks[e[0]])
            self._matching[op.name] = list(dict.fromkeys(pattern for _, pattern in entries))
        return self._matching[op.name]
