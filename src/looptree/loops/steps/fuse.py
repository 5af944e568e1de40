"""Joins two neighbouring loops."""

from __future__ import annotations

from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, out_of_range, register_step
from looptree.loops.tree.affine import variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
    Loop,
    substitute_indices,
)
from looptree.target import Target


@register_step
class Fuse(Step):
    """for i: S(i); for j: T(j)  ->  for i: S(i); T(i - shift)"""

    word, remedy = "fuse", "give the second loop a larger shift, or remove this step"
    applies_once = True
    loop: str
    next_loop: str
    shift: int = 0

    @property
    def loops(self) -> tuple[str, ...]:
        return self.loop, self.next_loop

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        first, second = at.loop, next(iter(at.following), None)
        if not isinstance(second, Loop) or second.index != self.next_loop:
            reason = f"`{self.next_loop}` does not come right after `{self.loop}`"
            return Refusal(reason, notes=("fuse the loops around them first",))
        if first.tile or second.tile or any(statement.storage for statement in second.statements):
            return Refusal("one of the loops is over tiles, or packed", notes=("do this before `tile` and `pack`",))
        if first.index != second.index and any(first.index in s.domain_names for s in second.statements):
            return Refusal(f"`{first.index}` already names a loop inside the second one")
        late = substitute_indices(second.body, {second.index: variable(first.index) - self.shift})
        return out_of_range(self.shift) or at.replaced_by((first.around(first.body + late),), 2)
