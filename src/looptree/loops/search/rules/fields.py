"""Proposes to copy the fields of records, such as `position[j, 0]`, into rows of their own, for an all-pairs loop."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.facts import Facts
from looptree.loops.search.plan import Proposal
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import Move
from looptree.loops.steps.pack import copying
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.expressions import Load
from looptree.loops.tree.nodes import Loop, Statement

_MOST_FIELDS = 6


@search_rule(stage=Stage.ARRANGE)
def separate_fields(at: Cursor, facts: Facts) -> Iterator[Proposal]:
    plan = facts.plan_of(())
    if at.loop.height != 2 or plan is None or facts.context.loops:
        return
    (loop,) = plan.forest
    if isinstance(loop, Loop) and not any(statement.storage for statement in loop.statements):
        packs = [Move(copying(loop, cell), -1) for cell in _strided(loop)]
        if 0 < len(packs) <= _MOST_FIELDS:
            yield Proposal((*plan.moves, *packs), is_final=True)


def _strided(outer: Loop) -> list[Load]:
    """The cells that an inner vector loop reads with gaps, and anew in each iteration of the outer one."""
    cells: list[Load] = []
    unsafe: set[Load] = set()
    for cursor in cursors(outer.body):
        if not isinstance(cursor.node, Statement):
            continue
        action = cursor.node.action
        unsafe.update(() if action.loads_are_safe else action.reads)
        for inner in (loop for loop in cursor.loops[-1:] if loop.marks.lanes > 1 or loop.marks.screens):
            cells += [
                cell for cell in action.reads if inner.index in cell.names and not cell.is_contiguous(inner.index)
            ]
    fixed = (cell for cell in dict.fromkeys(cells) if outer.index not in cell.names and cell.array not in outer.written)
    return [cell for cell in fixed if cell.is_affine and cell not in unsafe]
