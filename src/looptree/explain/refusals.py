"""Asks the judge about steps that a reader might have expected, to say why they were not taken."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from looptree.dialects import arith
from looptree.loops import poly
from looptree.loops.legality import Dependences, Refusal
from looptree.loops.steps.finishing import try_out
from looptree.loops.steps.marks import has_reductions, parallelize, vectorize
from looptree.loops.steps.reorder import interchange
from looptree.loops.tree.actions import Assign
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.expressions import Apply
from looptree.loops.tree.nodes import Forest, Loop, Nest, Statement, perfect_nest

_OPERATIONS = 20_000_000
_MOST_STEPS = 16
_LANES = 4


def refused_steps(nest: Nest) -> Iterator[tuple[str, Refusal, str | None]]:
    """Each tempting step that the judge refuses on the nest as written, with what would allow it."""
    try:
        with poly.budget(_OPERATIONS):
            dependences = Dependences.of(nest)
    except poly.OverBudget:
        return
    for step, loop, candidate in islice(_tempting(nest.tree), _MOST_STEPS):
        if isinstance(verdict := try_out(candidate, nest, dependences), Refusal):
            is_sum = step.startswith("vectorize") and all(
                _is_ordered_sum(statement, loop) for statement in loop.statements if statement.body in verdict.bodies
            )
            remedy = "it would reorder a floating-point sum, which only fastmath allows"
            yield step, verdict, remedy if is_sum and verdict.bodies else None


def _tempting(tree: Forest) -> Iterator[tuple[str, Loop, Forest]]:
    for cursor in cursors(tree):
        if not isinstance(loop := cursor.node, Loop):
            continue
        if not cursor.loops:
            yield f"parallelize {loop.index}", loop, cursor.replaced_by((parallelize(loop),))
        if loop.height == 1:
            vector = vectorize(loop, _LANES, reorders=has_reductions(loop))
            yield f"vectorize {loop.index}", loop, cursor.replaced_by((vector,))
        elif not isinstance(swapped := interchange(loop), Refusal):
            yield f"interchange {loop.index} {perfect_nest(loop)[1].index}", loop, cursor.replaced_by(swapped)


def _is_ordered_sum(statement: Statement, loop: Loop) -> bool:
    action = statement.action
    if not isinstance(action, Assign) or not isinstance(value := action.value, Apply) or action.reduction:
        return False
    is_sum = value.kind is arith.AddF and action.target in value.arguments
    return is_sum and action.target.is_affine and loop.index not in action.target.names
