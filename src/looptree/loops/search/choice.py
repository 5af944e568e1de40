"""Picks the cheapest candidate that the judge accepts. The original is always one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from looptree.ir.records import record
from looptree.loops import poly
from looptree.loops.legality import Dependences, Refusal
from looptree.loops.legality.distances import Distances
from looptree.loops.machines.cpu import CostModel
from looptree.loops.search.context import Context, Plan
from looptree.loops.search.planner import Planner
from looptree.loops.search.threads import with_threads
from looptree.loops.steps.finishing import finish
from looptree.loops.tree.nodes import Forest, Nest, statements_of
from looptree.target import Target

_OPERATIONS = 4_000_000

Steer = Callable[[Nest, Dependences, Callable[[], list[list[Plan]]]], list[list[Plan]]]
"""Supplies a nest's candidates, in place of the search that it is handed. They are judged all the same."""


@record
class Choice:
    tree: Forest  # Finished and judged.
    chosen: tuple[Plan, ...]  # One for each part of the nest.
    runners_up: tuple[Plan, ...]
    refused: tuple[tuple[Plan, Refusal], ...]
    original_cycles: float


def candidates(nest: Nest, dependences: Dependences, model: CostModel, threads: int) -> list[list[Plan]]:
    """For each part of the nest: its plans, the most promising first and the original last."""
    context = Context(Distances(dependences, nest.parameters))
    try:
        with poly.budget(_OPERATIONS):
            parts = Planner(nest, model, context.distances).parts(nest.tree, context)
    except poly.OverBudget:
        parts = []
    if not parts or not all(parts):
        return [[Plan(model(nest.tree), nest.tree)]]
    for plans in parts:
        bodies = {statement.body for statement in statements_of(plans[0].forest)}
        original = tuple(node for node in nest.tree if node.statements[0].body in bodies)
        plans.append(Plan(model(original), original))
        if threads > 1:
            # The serial choice never depends on the threads, so neither does a reordered sum.
            threaded = with_threads(plans[0].forest, context, model, threads)
            plans[:0] = (
                [Plan(plans[0].cost, threaded.forest, plans[0].steps + threaded.steps)] if threaded.steps else []
            )
    return parts


def choose(
    nest: Nest, dependences: Dependences, target: Target, threads: int, steer: Steer | None = None
) -> Choice | Refusal:
    model = CostModel(nest, target)
    search = partial(candidates, nest, dependences, model, threads)
    parts = steer(nest, dependences, search) if steer else search()
    refused: list[tuple[Plan, Refusal]] = []
    while True:
        outcome = finish(tuple(node for plans in parts for node in plans[0].forest), nest, dependences)
        if not isinstance(outcome, Refusal):
            others = tuple(plan for plans in parts for plan in plans[1:])
            return Choice(outcome, tuple(plans[0] for plans in parts), others, tuple(refused), model(nest.tree).cycles)
        movable = [plans for plans in parts if len(plans) > 1]
        blamed = [p for p in movable if any(s.body in outcome.bodies for s in statements_of(p[0].forest))] or movable
        if not blamed:
            return outcome
        refused += [(plans.pop(0), outcome) for plans in blamed]
