"""Proposes to take the totals out of a nest a few iterations at a time, so that their terms stay in cache."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    may_restructure,
    totals_apart,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Distribute,
    Tile,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.tree.cursor import Cursor

_STRIP = 16


@search_rule(stage=Stage.SPLIT)
def distribute_in_strips(at: Cursor, facts: Facts) -> Iterator[Chain]:
    loop, context = at.loop, facts.context
    if may_restructure(loop, facts) and not context.tile_sizes and (groups := totals_apart(loop, context)):
        yield Tile(((loop.index, _STRIP),)), Distribute.into(loop, groups)
