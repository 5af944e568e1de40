"""Proposes fusing neighbouring loops that use the same data."""

from __future__ import annotations

import math
from collections.abc import Iterator

from looptree.ir.records import replace
from looptree.loops.legality import Refusal
from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    result_of,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Fuse,
    Interchange,
    Move,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Array
from looptree.loops.tree.nodes import (
    Loop,
    loops_of,
    perfect_nest,
)

_LARGEST_SHIFT = 4
_SIMILAR = 1.25  # The greatest ratio of their lengths.


@search_rule(stage=Stage.JOIN)
def fuse_neighbours(at: Cursor, facts: Facts) -> Iterator[Chain]:
    context, first, (second,) = facts.context, at.loop, at.following
    assert isinstance(second, Loop) and facts.apart
    if context.is_jammed or context.is_vector or _arrays(first).isdisjoint(_arrays(second)):
        return
    if any(statement.action.is_opaque for statement in (*first.statements, *second.statements)):
        return  # Such a loop's time is not in its streams.
    if first.height > 1 and not facts.apart.cost.is_memory_bound:
        return
    starts: list[Chain] = [()]
    indices = [loop.index for loop in perfect_nest(second)]
    if second.height == len(indices) == 2 and context.is_permutable(second.statements, indices):
        starts.append((Move(Interchange(*indices), (1,)),))
    for start in starts:
        partner = (result_of(start, at, facts) or at.roots)[1]
        assert isinstance(partner, Loop)
        is_similar = 1 / _SIMILAR < facts.trips(partner) / facts.trips(first) < _SIMILAR
        if is_similar and (fusions := _deepest(first, partner, facts)):
            yield start + fusions


def _arrays(loop: Loop) -> set[Array]:
    """Those that it walks through in full, which are what fusion saves."""
    cells = [cell for statement in loop.statements for cell, _ in statement.action.accesses]
    return {cell.array for cell in cells if loop.index in cell.names and len(cell.subscripts) >= min(loop.height, 2)}


def _deepest(first: Loop, second: Loop, facts: Facts) -> Chain:
    """Fuse level by level. Only the outermost may shift, and then the inner loops stay apart."""
    theirs, inside = {statement.body for statement in second.statements}, facts.context
    chain: Chain = ()
    positions: tuple[int, ...] = (0,)
    while True:
        step = Fuse(first.index, second.index)
        fused = step.apply(Cursor(first, 0, None, (first, second), inside.loops), facts.target)
        if isinstance(fused, Refusal) or not isinstance(loop := fused[0], Loop):
            return chain
        inner = {member.index for member in loops_of((loop,))}
        if chain and len({frozenset(c for c in s.domain if not c.mentions(inner)) for s in loop.statements}) > 1:
            return chain  # They would test their outer ranges inside the loop.
        edges = (e for e in inside.edges(loop.statements) if (e.source.body in theirs) != (e.sink.body in theirs))
        ranges = [edge.along(loop.index) for edge in edges]
        lag = -min((low for low, _ in ranges), default=0)
        if lag > 0 or any(high > 0 for _, high in ranges):
            may_shift = not chain and loop.height > 1 and math.isfinite(lag) and lag <= _LARGEST_SHIFT
            return (Move(replace(step, shift=max(0, int(lag))), positions),) if may_shift else chain
        chain += (Move(step, positions),)
        seam = len(first.body) - 1
        last, following = loop.body[seam : seam + 2]
        if not isinstance(last, Loop) or not isinstance(following, Loop):
            return chain
        first, second, inside, positions = last, following, inside.inside(loop), (*positions, seam)
