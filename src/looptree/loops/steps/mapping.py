"""Marks how a loop runs on a GPU. tree/kernels.py says what the marks mean."""

from __future__ import annotations

from looptree.ir.records import replace
from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, out_of_range, register_step
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import Forest, Marks
from looptree.target import Target

_INDEPENDENT = "choose a loop whose iterations are independent, or remove this step"


@register_step
class Map(Step):
    """Gives the iterations to threads: `threads` of them in a block, each of which takes `cells`."""

    word, remedy, keywords = "map", _INDEPENDENT, ("cells",)
    loop: str
    threads: int
    cells: int = 1

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        marks = Marks(grain=1, threads=self.threads, cells=self.cells)
        return out_of_range(self.threads, 1) or out_of_range(self.cells, 1) or _marked(at, marks, target)


@register_step
class Blocks(Step):
    """Gives each iteration a block, whose threads share the mapped loops inside."""

    word, remedy = "blocks", _INDEPENDENT
    loop: str

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        return _marked(at, Marks(grain=1, blocks=True), target)


@register_step
class Offload(Step):
    """Runs the whole loop in one block, whose threads share the mapped loops inside."""

    word = "offload"
    loop: str

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        return _marked(at, Marks(offloaded=True), target)


@register_step
class StageReads(Step):
    """Has a block copy what `depth` iterations read to shared memory, before its threads run them."""

    word = "stage"
    loop: str
    depth: int

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        return out_of_range(self.depth, 1) or _marked(at, Marks(staged=self.depth), target)


def _marked(at: Cursor, marks: Marks, target: Target) -> Forest | Refusal:
    if target.gpu is None:
        return Refusal("that is a step for a GPU", notes=('give `device="cuda"`, or remove this step',))
    return at.replaced_by((replace(at.loop, marks=marks),))
