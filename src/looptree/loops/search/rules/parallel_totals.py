"""Proposes threads for the terms of a total, which one thread then adds up in order."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    is_parallel,
    lacks_threads,
    result_of,
    totals_apart,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Distribute,
    Move,
    Parallelize,
    Tile,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Loop,
)

_STRIP = 12288  # Iterations. It bounds the memory for the terms, and every jam divides it.


@search_rule(stage=Stage.THREADS)
def share_terms(at: Cursor, facts: Facts) -> Iterator[Chain]:
    loop, context = at.loop, facts.context
    if loop.height == 1 or loop.marks.lanes > 1 or loop.tile or not lacks_threads(loop, facts):
        return
    if not (groups := totals_apart(loop, context)):
        return
    distribution = Distribute.into(loop, groups)
    terms = (result_of((Move(distribution, (0,)),), at, facts) or at.roots)[0]
    if isinstance(terms, Loop) and is_parallel(terms, context):
        strips = () if loop.index in context.tile_sizes else (Move(Tile(((loop.index, _STRIP),)), (0,)),)
        where, threads = (0,) * (len(strips) + 1), Parallelize(loop.index, facts.model.grain(loop, at.loops))
        yield (*strips, Move(distribution, where), Move(threads, where))
