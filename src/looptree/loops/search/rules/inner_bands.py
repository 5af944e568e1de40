"""Proposes to fix an outer loop, as the ones inside may then have freedom that they lack together."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    may_restructure,
)
from looptree.loops.search.plan import Proposal
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    perfect_nest,
)


@search_rule(stage=Stage.SPLIT)
def fix_outer_loop(at: Cursor, facts: Facts) -> Iterator[Proposal]:
    loop, band = at.loop, perfect_nest(at.loop)
    is_imperfect = len(band) > 1 and band[-1].height > 1
    if (
        is_imperfect
        and may_restructure(loop, facts)
        and facts.carries(loop)
        and facts.context.inside(loop).carried(band[1])
    ):
        yield Proposal((), keeps=(loop.index,))
