"""Proposes orders for the loops of a perfect nest. The first is the one written."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops import poly
from looptree.loops.search.arrangements import arrangements
from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    is_skewed,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps.chains import Chain
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Loop,
    perfect_nest,
)


@search_rule(stage=Stage.ARRANGE, essential=True)
def order_loops(at: Cursor, facts: Facts) -> Iterator[Chain]:
    loop, band = at.loop, perfect_nest(at.loop)
    if loop.height > 1:
        yield from (each.chain(band) for each in arrangements(band, facts) if not each.jam and not each.vector)
    elif not is_skewed(facts.context) or _has_steady_state(loop):
        yield ()


def _has_steady_state(loop: Loop) -> bool:
    """Whether the statements run together, but for those that run once. Else each would be tested throughout."""
    own = {s: [c for c in s.domain if c.coefficient(loop.index)] for s in loop.statements}
    long = [s for s, limits in own.items() if not any(-c in limits for c in limits)]
    return len({frozenset(s.domain).difference(own[s]) for s in long}) <= 1 and not poly.is_empty(
        tuple(c for s in long for c in s.domain)
    )
