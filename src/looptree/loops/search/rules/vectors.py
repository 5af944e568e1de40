"""Proposes vectors for an innermost loop, and wider ones for as long as that pays."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    innermost_lanes,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Vectorize,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.tree.cursor import Cursor

_WIDER = 0.93  # What the last doubling must have saved for another to be tried.


@search_rule(stage=Stage.ARRANGE, essential=True)
def vectorize_innermost(at: Cursor, facts: Facts) -> Iterator[Chain]:
    loop, before = at.loop, facts.plan_of(())
    if loop.height > 1 or facts.context.is_vector or before is None:
        return
    lanes = innermost_lanes(loop, facts)
    for registers in (1, 2, 4):
        yield (chain := (Vectorize(loop.index, lanes * registers),))
        plan = facts.plan_of(chain)
        if plan is None or plan.cycles > (_WIDER if registers > 1 else 1) * before.cycles:
            return
        before = plan
