"""Proposes threads along the diagonals of tiles."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.context import general_case
from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    lacks_threads,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Move,
    Tile,
    Wavefront,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.steps.tile import tile_loop
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    loops_of,
    perfect_nest,
)

_TILE = (96, 256)  # Rows are a multiple of every jam and vector.


@search_rule(stage=Stage.THREADS)
def share_diagonals(at: Cursor, facts: Facts) -> Iterator[Chain]:
    loop, context, band = at.loop, facts.context, perfect_nest(at.loop)
    if len(band) < 2 or not lacks_threads(loop, facts):
        return
    indices = [member.tile[0] if member.tile else member.index for member in band[:2]]
    is_tiled = all(member.tile for member in band[:2])
    # New tiles would move the seams of a reordered sum.
    may_tile = not any(x.tile for x in (*context.loops, *band)) and not any(x.marks.reorders for x in loops_of((loop,)))
    if not (is_tiled or may_tile) or not context.is_permutable(general_case(loop).statements, indices):
        return
    grain = facts.model.grain(loop, at.loops)
    if is_tiled:
        yield (Move(Wavefront(loop.index, grain), (0,)),)
    else:
        sizes = tuple(zip(indices, _TILE, strict=True))
        yield Move(Tile(sizes), (0,)), Move(Wavefront(tile_loop(*sizes[0]).index, grain), (0,))
