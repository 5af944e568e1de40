"""Where both inner loops carry a dependence, proposes their diagonals, which may carry none."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    may_restructure,
    memory_order,
    ordered_loop,
    short_loops,
    wavefront_skew,
)
from looptree.loops.search.rule import search_rule
from looptree.loops.steps.chains import Chain
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    perfect_nest,
)


@search_rule
def skew_wavefronts(at: Cursor, facts: Facts) -> Iterator[Chain]:
    if not may_restructure(at.loop, facts):
        return
    turns = tuple(memory_order(at, facts.context))
    band = perfect_nest(ordered_loop(turns, at, facts))
    if (skew := wavefront_skew(band, facts.context)) and band[-1].index not in short_loops(band, facts):
        yield (*turns, skew)
