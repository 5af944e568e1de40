"""Proposes threads for the iterations before and after the one that all others read from."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    is_parallel,
    lacks_threads,
    pivot_split,
    result_of,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Move,
    Parallelize,
    Unroll,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Loop,
)


@search_rule(stage=Stage.THREADS)
def share_around_pivot(at: Cursor, facts: Facts) -> Iterator[Chain]:
    loop, context = at.loop, facts.context
    if loop.height == 1 or loop.tile or not lacks_threads(loop, facts) or not (split := pivot_split(loop, context)):
        return
    pieces = result_of((Move(split, (0,)),), at, facts) or ()
    if len(pieces) == len(at.roots) + 2 and all(isinstance(x, Loop) and is_parallel(x, context) for x in pieces[:3:2]):
        threads = Parallelize(loop.index, facts.model.grain(loop, at.loops))
        plain = (Move(Unroll(loop.index, 1), (1,)),) if loop.marks.width > 1 else ()
        yield (Move(split, (0,)), Move(threads, (0,)), *plain, Move(threads, (2,)))
