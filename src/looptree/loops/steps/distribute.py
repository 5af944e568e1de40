"""Gives the statements of a loop separate loops."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import Self

from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, register_step
from looptree.loops.steps.words import Words, quoted
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
    Loop,
    Statement,
    map_statements,
)
from looptree.target import Target


@register_step
class Distribute(Step):
    """for i: S; T  ->  for i: S; for i: T

    Each group lists statements by their places in the loop, from 1. With none, each node of the body is a group.
    """

    word, follows_pack = "distribute", True
    loop: str
    groups: tuple[tuple[int, ...], ...] = ()

    @staticmethod
    def into(loop: Loop, groups: Sequence[Collection[Statement]]) -> Distribute:
        if [set(group) for group in groups] == [set(child.statements) for child in loop.body]:
            return Distribute(loop.index)
        places = {statement: place for place, statement in enumerate(loop.statements, 1)}
        return Distribute(loop.index, tuple(tuple(sorted(places[s] for s in group)) for group in groups))

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        loop, statements = at.loop, at.loop.statements
        if not self.groups:
            return at.replaced_by(tuple(loop.around((child,)) for child in loop.body))
        if sorted(place for group in self.groups for place in group) != list(range(1, len(statements) + 1)):
            return Refusal(f"the loop has {len(statements)} statements", notes=("put each in exactly one group",))
        parts = (only(loop, {statements[place - 1] for place in group}) for group in self.groups)
        return at.replaced_by(tuple(node for part in parts for node in part))

    @classmethod
    def usage(cls) -> str:
        return "distribute LOOP [STATEMENT... | STATEMENT...]"

    @classmethod
    def read(cls, words: Words) -> Self:
        loop, groups = words.name(), []
        while words.is_at("1"):
            group = []
            while words.is_at("1"):
                group.append(words.integer())
            groups.append(tuple(group))
            words.accept("|")
        return cls(loop, tuple(groups))

    def operands(self) -> Iterator[str]:
        yield quoted(self.loop)
        if self.groups:
            yield " | ".join(" ".join(map(str, group)) for group in self.groups)


def only(loop: Loop, statements: Collection[Statement]) -> Forest:
    return map_statements((loop,), lambda statement: statement if statement in statements else None)
