"""Proposes other sizes for the steps of the leading chains, one size at a time."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Step,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.steps.marks import register_lanes
from looptree.loops.tree.cursor import Cursor

_CLOSE = 1.25  # A runner-up within this factor of the leader may overtake it at other sizes.


@search_rule(stage=Stage.ARRANGE)
def vary_sizes(at: Cursor, facts: Facts) -> Iterator[Chain]:
    if at.loop.height == 1 or facts.model.is_light(at.loop):
        return
    lanes = register_lanes(at.loop.statements, facts.target.vector_bytes)
    leaders = facts.cheapest(facts.arranged)[:2]
    for chain in leaders:
        if facts.arranged[chain].cycles >= _CLOSE * facts.arranged[leaders[0]].cycles:
            break
        sizes = [
            (n, axis)
            for n, step in enumerate(chain)
            if isinstance(step, Step)
            for axis in range(len(step.resized(lanes)))
        ]
        for position, axis in sizes:
            step = chain[position]
            assert isinstance(step, Step)
            variants = [(*chain[:position], other, *chain[position + 1 :]) for other in step.resized(lanes)[axis]]
            yield from variants
            chain = facts.cheapest([chain, *variants])[0]
