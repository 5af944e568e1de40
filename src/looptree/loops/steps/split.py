"""Index-set splitting: gives parts of a loop's range loops of their own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Self

from looptree.loops import poly
from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, out_of_range, register_step
from looptree.loops.steps.words import Words, affine_text, quoted
from looptree.loops.tree.affine import Affine, Constraints, variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
    Statement,
    loops_of,
    map_statements,
)
from looptree.target import Target


@register_step
class Split(Step):
    """One loop for the iterations before each point, and one for the rest. The points must ascend."""

    word, follows_pack = "split", True
    loop: str
    points: tuple[Affine, ...]

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        if refusal := unknown_names(at, self.points):
            return refusal
        reached = [variable(self.loop) - point for point in self.points]
        starts: list[Constraints] = [(), *[(test,) for test in reached]]
        stops: list[Constraints] = [*[(test.negated(),) for test in reached], ()]
        sections = (restrict((at.loop,), start + stop) for start, stop in zip(starts, stops, strict=True))
        return at.replaced_by(tuple(node for section in sections for node in section))

    @classmethod
    def usage(cls) -> str:
        return "split LOOP at POINT[, POINT]..."

    @classmethod
    def read(cls, words: Words) -> Self:
        loop = words.name()
        words.expect("at")
        return cls(loop, words.affines())

    def operands(self) -> Iterator[str]:
        yield f"{quoted(self.loop)} at {', '.join(map(affine_text, self.points))}"


@register_step
class Peel(Step):
    """Splits off the first `count` iterations, or for a negative count the last ones."""

    word = "peel"
    loop: str
    count: int

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        if refusal := out_of_range(abs(self.count), 1):
            return refusal
        sign = 1 if self.count > 0 else -1
        inner = {member.index for member in loops_of(at.loop.body)}
        limits = [c for c in at.loop.statements[0].domain if c.coefficient(self.loop) == sign and not c.mentions(inner)]
        if not limits:
            return Refusal(f"`{self.loop}` has no simple bound on that side")
        point = limits[0].without(self.loop) * -sign + (self.count if self.count > 0 else self.count + 1)
        return Split(self.loop, (point,)).apply(at, target)


def restrict(forest: Forest, constraints: Constraints) -> Forest:
    """Only the iterations that satisfy the constraints."""

    def narrowed(statement: Statement) -> Statement | None:
        statement = statement.restricted(constraints)
        return None if poly.is_empty(statement.domain) else statement

    return map_statements(forest, narrowed)


def unknown_names(at: Cursor, values: Sequence[Affine]) -> Refusal | None:
    """Ahead of a loop, only the indices around it and the sizes that its statements use have values."""
    known = {loop.index for loop in at.loops}
    for statement in at.loop.statements:
        known.update(statement.domain_names, *(expr.names for expr in statement.action.roots))
    known -= {loop.index for loop in loops_of((at.loop,))}
    for name in (name for value in values for name in value.names if name not in known):
        listing = ", ".join(f"`{other}`" for other in sorted(known)) or "numbers"
        return Refusal(f"`{name}` has no value ahead of `{at.loop.index}`", notes=(f"use {listing}",))
    return None
