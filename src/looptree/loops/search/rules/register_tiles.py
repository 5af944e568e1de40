"""Proposes outer loops to run in lockstep, as jammed copies or as lanes."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.arrangements import arrangements
from looptree.loops.search.facts import Facts
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps.chains import Chain
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    perfect_nest,
)


@search_rule(stage=Stage.ARRANGE)
def tile_for_registers(at: Cursor, facts: Facts) -> Iterator[Chain]:
    if at.loop.height > 1 and not facts.model.is_light(at.loop):
        band = perfect_nest(at.loop)
        yield from (each.chain(band) for each in arrangements(band, facts) if each.jam or each.vector)
