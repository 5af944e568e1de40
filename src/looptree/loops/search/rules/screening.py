"""Proposes to screen a loop that tracks an extreme, and so seldom changes anything."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    innermost_lanes,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Screen,
    Step,
)
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Loop,
)
from looptree.loops.tree.screening import screen


@search_rule(stage=Stage.ARRANGE, essential=True)
def screen_extremes(at: Cursor, facts: Facts) -> Iterator[Step]:
    loop, context = at.loop, facts.context
    is_scalar = loop.height == 1 and list(facts.arranged) == [()]
    if is_scalar and not context.is_vector and not context.is_jammed and _tracks_extremes(loop):
        yield Screen(loop.index, 4 * innermost_lanes(loop, facts))


def _tracks_extremes(loop: Loop) -> bool:
    """Whether it only updates cells after comparing with them, which soon becomes rare."""
    cells = [cell for statement in loop.statements for cell in statement.action.writes]
    own = {cell.array for cell in cells if loop.index in cell.names and not cell.array.memref and not cell.array.sizes}
    kept = {cell.array for cell in cells if loop.index not in cell.names}
    conditions = screen(loop.statements, own) if len({s.domain for s in loop.statements}) == 1 else None
    return conditions is not None and all(x.reads & kept for x in conditions) and loop.written <= own | kept
