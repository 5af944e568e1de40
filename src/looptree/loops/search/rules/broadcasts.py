"""Proposes that a packed register tile also pack what its jammed copies broadcast."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.arrangements import Arrangement, inside_tiles, reusable
from looptree.loops.search.facts import Facts
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps.chains import Chain
from looptree.loops.steps.pack import copying
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Loop,
    perfect_nest,
)


@search_rule(stage=Stage.ARRANGE)
def pack_broadcasts(at: Cursor, facts: Facts) -> Iterator[Chain]:
    band = perfect_nest(at.loop)
    if len(band) == 1 or band[-1].height > 1 or facts.context.is_jammed:
        return
    for chain in facts.cheapest(facts.arranged)[:2]:
        order, jam, vector = Arrangement.of(chain, band)
        if jam and vector:
            below, inside = order[order.index(vector.loop) + 1 :], inside_tiles(chain, band, facts.context)
            if exprs := reusable(band, jam.loop, [vector.loop], below, inside):
                yield (*chain, *(copying(Loop(vector.loop, band[-1].body), expr) for expr in exprs))
