"""Where jamming a skewed loop has put a statement ahead of one that it needs, proposes to put it back."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    components,
    is_skewed,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Resequence,
    Step,
)
from looptree.loops.tree.cursor import Cursor


@search_rule(stage=Stage.SPLIT, essential=True)
def order_statements(at: Cursor, facts: Facts) -> Iterator[Step]:
    loop, context = at.loop, facts.context
    if loop.height > 1 or not context.is_jammed or not is_skewed(context):
        return
    inside = context.inside(loop)
    if not inside.is_ordered(loop.body):
        links = [(edge.source, edge.sink) for edge in inside.edges(loop.statements) if edge.orders]
        ordered = (statement for group in components(loop.statements, links) for statement in group)
        yield Resequence(loop.index, tuple(loop.statements.index(statement) + 1 for statement in ordered))
