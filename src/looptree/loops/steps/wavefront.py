"""Runs a nest by its diagonals."""

from __future__ import annotations

from looptree.ir.records import replace
from looptree.loops.legality import Refusal
from looptree.loops.steps.reorder import Reorder
from looptree.loops.steps.split import restrict
from looptree.loops.steps.step import Step, register_step
from looptree.loops.tree.affine import equal, variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
    Loop,
    perfect_nest,
)
from looptree.target import Target


@register_step
class Wavefront(Step):
    """for i: for j: S  ->  for w: parallel for i: j = w - i; S

    Threads start once a diagonal holds `above` innermost iterations.
    """

    word, remedy, keywords = "wavefront", Reorder.remedy, ("above",)
    follows_pack = True
    loop: str
    above: int = 1

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        loop, band = at.loop, perfect_nest(at.loop)
        if len(band) < 2:
            return Refusal(f"the body of `{loop.index}` is not a single loop")
        name = f"{loop.index}+{band[1].index}"
        diagonal = equal(variable(name), variable(loop.index) + variable(band[1].index))
        parallel = replace(loop, marks=replace(loop.marks, grain=max(1, self.above)))
        return at.replaced_by((Loop(name, restrict((parallel,), diagonal)),))
