"""Proposes to give each thread a strip of some inner loops, through all of the loops outside them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice, takewhile

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    is_parallel,
    lacks_threads,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Move,
    Parallelize,
    Tile,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.steps.tile import is_under, tile_loop
from looptree.loops.steps.words import LARGEST_NUMBER
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.nodes import (
    Forest,
    Loop,
    loops_of,
    perfect_nest,
)

_VECTORS = 16  # A strip's length is a multiple of this many steps, so that threads seldom share a cache line.


@search_rule(stage=Stage.THREADS)
def share_strips(at: Cursor, facts: Facts) -> Iterator[Chain]:
    if lacks_threads(at.loop, facts):
        inner = (_strip((at.loop,), loop.index, facts) for loop in perfect_nest(at.loop)[1:] if not loop.tile)
        yield from islice(filter(None, inner), 1)
    # Neighbours that run again and again keep their data in one core if they share their strips.
    for index in dict.fromkeys(loop.index for loop in loops_of((at.loop,)) if at.loops and not loop.tile):
        run = (at.loop, *takewhile(lambda node: is_under(index, (node,)), at.following))  # noqa: B023
        if len(run) > 1 and is_under(index, run) and (chain := _strip(run, index, facts)):
            yield chain


def _strip(forest: Forest, index: str, facts: Facts) -> Chain | None:
    context, model = facts.context, facts.model
    found = [cursor for cursor in cursors(forest, context.loops) if isinstance(cursor.node, Loop)]
    # Splitting a loop with a reordered sum would move its seams.
    if index in context.tile_sizes or any(c.loop.marks.reorders or (c.loop.tile or "")[:1] == (index,) for c in found):
        return None
    if not is_parallel(tile_loop(index, 1).around(forest), context):
        return None
    own = [cursor for cursor in found if cursor.loop.index == index]
    extent = model.trips(own[-1].loop, own[-1].loops)[1] * own[-1].loop.marks.width
    unit = _VECTORS * max(cursor.loop.marks.width for cursor in own)
    size = min(max(1, math.ceil(int(extent) / (facts.threads * unit))) * unit, LARGEST_NUMBER)
    strips = tile_loop(index, size).around(forest)
    tile = Tile(((index, size),), found[0].loop.index, len(forest))
    return Move(tile, (0,)), Move(Parallelize(strips.index, model.grain(strips, context.loops)), (0,))
