"""Changes how a loop counts its iterations."""

from __future__ import annotations

from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, out_of_range, over_tiles, register_step
from looptree.loops.tree.affine import Affine, variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
    substitute_indices,
)
from looptree.target import Target


@register_step
class Shift(Step):
    """for i: S(i)  ->  for i: S(i - amount)"""

    word = "shift"
    loop: str
    amount: int

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        return out_of_range(self.amount) or _reindexed(at, variable(self.loop) - self.amount)


@register_step
class Skew(Step):
    """for i: for j: S(i, j)  ->  for i: for j: S(i, j - factor * i)"""

    word = "skew"
    loop: str
    outer_loop: str
    factor: int = 1

    @property
    def loops(self) -> tuple[str, ...]:
        return self.loop, self.outer_loop

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        if all(outer.index != self.outer_loop for outer in at.loops):
            return Refusal(f"`{self.outer_loop}` is not around `{self.loop}`", notes=("name the inner loop first",))
        old = variable(self.loop) - variable(self.outer_loop) * self.factor
        return out_of_range(self.factor) or _reindexed(at, old)


@register_step
class Reverse(Step):
    """for i: S(i)  ->  for i: S(-i)"""

    word = "reverse"
    loop: str

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        return _reindexed(at, -variable(self.loop))


def _reindexed(at: Cursor, old: Affine) -> Forest | Refusal:
    loop = at.loop
    return over_tiles(at) or at.replaced_by((loop.around(substitute_indices(loop.body, {loop.index: old})),))
