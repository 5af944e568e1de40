"""Changes the order of perfectly nested loops."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Self

from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, register_step
from looptree.loops.steps.words import Words, quoted
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
    Loop,
    loops_of,
    nested,
    perfect_nest,
)
from looptree.target import Target

_SKEW_FIRST = "skew the inner loop by the outer one first, or remove this step"


@register_step
class Interchange(Step):
    """for i: for j: S  ->  for j: for i: S"""

    word, remedy = "interchange", _SKEW_FIRST
    loop: str
    other: str

    @property
    def anchors(self) -> tuple[str, ...]:
        return self.loop, self.other

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        inner = self.other if at.loop.index == self.loop else self.loop
        return Reorder((inner, at.loop.index)).apply(at, target)


@register_step
class Reorder(Step):
    """Puts the named loops in this order, outermost first. Those between them keep their places."""

    word, remedy = "reorder", _SKEW_FIRST
    order: tuple[str, ...]

    @property
    def anchors(self) -> tuple[str, ...]:
        return self.order

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        if isinstance(band := band_through(at.loop, self.order), Refusal):
            return band
        by_index, wanted = {member.index: member for member in band}, iter(self.order)
        loops = [by_index[next(wanted)] if member.index in self.order else member for member in band]
        return at.replaced_by(nested(loops, band[-1].body))

    @classmethod
    def usage(cls) -> str:
        return "reorder LOOP LOOP..."

    @classmethod
    def read(cls, words: Words) -> Self:
        order = [words.name()]
        while words.accept(",") or words.is_at("a") or len(order) < 2:
            order.append(words.name())
        return cls(tuple(order))

    def operands(self) -> Iterator[str]:
        return map(quoted, self.order)


def band_through(loop: Loop, names: Sequence[str]) -> list[Loop] | Refusal:
    """The perfectly nested loops from this one to the last that is named."""
    if len(set(names)) < len(names):
        return Refusal("a loop is named twice", notes=("name each loop once",))
    band = perfect_nest(loop)
    order = [member.index for member in band]
    if all(name in order for name in names):
        return band[: max(map(order.index, names)) + 1]
    is_inside = set(names) <= {inner.index for inner in loops_of((loop,))}
    remedy = f"`distribute {order[-1]}` first" if is_inside else "name loops that lie inside one another"
    return Refusal("the loops are not perfectly nested", notes=(remedy,))
