"""Proposes to screen a loop that does something only under a test: a search, a filter, a running extreme."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import innermost_lanes
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import Screen, Step
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.screening import screen

_WIDEST = 64  # Bits in a word.


@search_rule(stage=Stage.ARRANGE, essential=True)
def screen_for_hits(at: Cursor, facts: Facts) -> Iterator[Step]:
    loop, context = at.loop, facts.context
    if loop.height > 1 or () not in facts.arranged or context.is_vector or context.is_jammed:
        return
    loops, cells = (*context.loops, loop), [cell for s in loop.statements for cell in s.action.writes]
    scalars = (cell for cell in cells if not cell.array.sizes)
    private = (c.array for c in scalars if facts.model.extents.private_depth(c.array, c.names, loops) == len(loops))
    found = screen(tuple(statement.action for statement in loop.statements), frozenset(private))
    if found is None or len({statement.domain for statement in loop.statements}) > 1:
        return
    lanes, has_vectors = innermost_lanes(loop, facts), len(facts.arranged) > 1
    if found.latch:
        yield Screen(loop.index, min(2 * lanes, _WIDEST))
    elif found.is_stable and not has_vectors:
        yield from (Screen(loop.index, width) for width in (16, _WIDEST))
    elif not has_vectors and all(loop.index not in cell.names for cell in cells if cell.array in found.hit.reads):
        yield Screen(loop.index, 4 * lanes)
