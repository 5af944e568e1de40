"""Proposes that a vector loop copy each strided row that an inner loop would gather again and again."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.search.arrangements import Arrangement
from looptree.loops.search.facts import Facts
from looptree.loops.search.plan import Proposal
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Move,
)
from looptree.loops.steps.pack import copying
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.expressions import Load
from looptree.loops.tree.nodes import (
    Loop,
    Statement,
)


@search_rule(stage=Stage.ARRANGE)
def gather_once(at: Cursor, facts: Facts) -> Iterator[Proposal]:
    if at.loop.height < 3:
        return
    for chain in facts.cheapest(facts.arranged):
        plan, vector = facts.arranged[chain], Arrangement.of(chain, ()).vector
        for cursor in cursors(plan.forest) if vector else ():
            if isinstance(loop := cursor.node, Loop) and vector and loop.index == vector.loop and loop.height > 2:
                packs = [Move(copying(loop, cell, inside=True), cursor.positions) for cell in _regathered(loop)]
                if packs:
                    yield Proposal((*plan.moves, *packs), is_final=True)


def _regathered(vector: Loop) -> list[Load]:
    cells = []
    for cursor in cursors(vector.body):
        statement = cursor.node
        if not isinstance(statement, Statement) or statement.action.predicates or statement.action.is_opaque:
            continue
        for cell in statement.action.reads:
            is_reused = sum(loop.index in cell.names for loop in cursor.loops) == 1 < len(cursor.loops)
            is_gathered = vector.index in cell.names and not cell.is_contiguous(vector.index)
            if (
                is_reused
                and is_gathered
                and cell.is_affine
                and cell.array not in vector.written
                and not statement.storage
            ):
                cells.append(cell)
    return list(dict.fromkeys(cells))
