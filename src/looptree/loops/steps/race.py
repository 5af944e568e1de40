"""Keeps the loops as written beside their optimized form, and lets the clock choose."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, out_of_range, register_step
from looptree.loops.steps.tile import is_under, tile_loop
from looptree.loops.tree.affine import variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import FASTER, Body, Forest, If, Loop, Statement, loops_of, statements_of
from looptree.target import Target


@register_step
class Race(Step):
    """P  ->  for each strip of a loop: if P has been the faster: P; else: the same iterations as written

    P is `nodes` siblings from the loop on. A strip has `size` iterations of their outermost loop as written.
    """

    word, follows_pack, keywords = "race", True, ("nodes",)
    loop: str
    size: int
    nodes: int = 1

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        if refusal := out_of_range(self.size, 1) or out_of_range(self.nodes, 1):
            return refusal
        nodes = (at.loop, *at.following[: self.nodes - 1])
        plain = as_written(nodes, at.loops)
        if plain is None or len(nodes) < self.nodes:
            return Refusal("these loops do not go through the iterations of one loop as it was written")
        strips = tile_loop(plain.index, self.size)
        if any(loop.tile == strips.tile for loop in loops_of(nodes)):
            return Refusal("it already has tiles of that size", notes=("give the strips a larger size",))
        return at.replaced_by((strips.around((If((FASTER,), nodes, (plain,)),)),), self.nodes)


def as_written(forest: Forest, around: Sequence[Loop]) -> Loop | None:
    """The statements of the forest in the loops that they came in, if they share the outermost, unshifted."""
    statements = [s for s in statements_of(forest) if s.body.number is not None]
    depth, heads = len(around), {s.instance[: len(around) + 1] for s in statements}
    head = heads.pop() if len(heads) == 1 else ()
    if len(head) <= depth or not head[-1].terms:
        return None
    indices = [*(loop.index for loop in around), head[-1].names[0]]
    if head != tuple(map(variable, indices)) or not is_under(indices[-1], forest):
        return None
    bodies = sorted({s.body for s in statements}, key=lambda body: body.number or 0)
    return Loop(indices[-1], _nested(bodies, depth + 1, indices))


def _nested(bodies: Sequence[Body], depth: int, shared: Sequence[str]) -> Forest:
    forest: Forest = ()
    for inner, run in groupby(bodies, lambda body: body.indices[depth : depth + 1]):
        if inner:
            forest += (Loop(inner[0], _nested(list(run), depth + 1, shared)),)
        else:
            forest += tuple(
                Statement.of(body).substitute(dict(zip(body.indices, map(variable, shared), strict=False)))
                for body in run
            )
    return forest
