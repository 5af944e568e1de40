"""Changes the order of the nodes in a loop's body."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, register_step
from looptree.loops.steps.words import Words, quoted
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
)
from looptree.target import Target


@register_step
class Resequence(Step):
    """for i: S; T  ->  for i: T; S

    `order` lists the nodes of the body by their places, from 1.
    """

    word = "resequence"
    loop: str
    order: tuple[int, ...]

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        body = at.loop.body
        if sorted(self.order) != list(range(1, len(body) + 1)):
            return Refusal(f"the body has {len(body)} statements and loops", notes=("list each exactly once",))
        return at.replaced_by((at.loop.around(tuple(body[place - 1] for place in self.order)),))

    @classmethod
    def usage(cls) -> str:
        return "resequence LOOP PLACE..."

    @classmethod
    def read(cls, words: Words) -> Self:
        loop, order = words.name(), [words.integer()]
        while words.is_at("1"):
            order.append(words.integer())
        return cls(loop, tuple(order))

    def operands(self) -> Iterator[str]:
        yield quoted(self.loop)
        yield from map(str, self.order)
