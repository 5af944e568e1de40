"""Asks the judge about steps that a reader might have expected, to say why they were not taken."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from looptree.dialects import arith
from looptree.loops.legality import Refusal
from looptree.loops.nest import LoopNest
from looptree.loops.steps import Interchange, Map, Move, Parallelize, Step, Vectorize
from looptree.loops.tree.actions import Assign
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.expressions import Apply
from looptree.loops.tree.nodes import Forest, Loop, Statement, perfect_nest

_MOST_STEPS = 16
_THREADS = 256


def refused_steps(nest: LoopNest) -> Iterator[tuple[str, Refusal, str | None]]:
    """Each tempting step that the judge refuses on the nest as written, with what would allow it."""
    for step, at in islice((_tempting_on_device if nest.target.gpu else _tempting)(nest.tree), _MOST_STEPS):
        candidate = nest.apply(Move(step, at.positions))
        if not isinstance(candidate, Refusal) and (verdict := nest.judge(candidate)):
            blamed = [statement for statement in at.loop.statements if statement.body in verdict.bodies]
            is_sum = isinstance(step, Vectorize | Map) and blamed and all(_is_ordered_sum(s, at.loop) for s in blamed)
            remedy = "it would reorder a floating-point sum, which only fastmath allows"
            yield str(step), verdict, remedy if is_sum else None


def _tempting(tree: Forest) -> Iterator[tuple[Step, Cursor]]:
    for at in cursors(tree):
        if not isinstance(loop := at.node, Loop):
            continue
        if not at.loops:
            yield Parallelize(loop.index), at
        if loop.height == 1:
            yield Vectorize(loop.index), at
        elif len(band := perfect_nest(loop)) > 1:
            yield Interchange(loop.index, band[1].index), at


def _tempting_on_device(tree: Forest) -> Iterator[tuple[Step, Cursor]]:
    return ((Map(at.node.index, _THREADS), at) for at in cursors(tree) if isinstance(at.node, Loop))


def _is_ordered_sum(statement: Statement, loop: Loop) -> bool:
    action = statement.action
    if not isinstance(action, Assign) or not isinstance(value := action.value, Apply) or action.reduction:
        return False
    is_sum = value.kind is arith.AddF and action.target in value.arguments
    return is_sum and action.target.is_affine and loop.index not in action.target.names
