"""Proposes threads for a loop whose iterations are independent."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    is_parallel,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Move,
    Parallelize,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.partitions import partitions_in


@search_rule(stage=Stage.THREADS)
def share_iterations(at: Cursor, facts: Facts) -> Iterator[Chain]:
    if is_parallel(at.loop, facts.context, partitions_in(at.loop)):
        yield (Move(Parallelize(at.loop.index, facts.model.grain(at.loop, at.loops)), (0,)),)
