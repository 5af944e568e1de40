"""Proposes to split an innermost loop around the one iteration that all others read from."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    pivot_split,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Step,
)
from looptree.loops.tree.cursor import Cursor


@search_rule(stage=Stage.SPLIT)
def split_at_pivot(at: Cursor, facts: Facts) -> Iterator[Step]:
    if at.loop.height == 1 and not facts.context.is_vector and (split := pivot_split(at.loop, facts.context)):
        yield split
