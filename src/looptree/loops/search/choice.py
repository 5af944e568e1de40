"""Picks the cheapest candidate that the judge accepts. The original is always one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from looptree.ir.records import record
from looptree.loops import poly
from looptree.loops.finishing import finish
from looptree.loops.legality import Dependences, Refusal
from looptree.loops.legality.distances import Distances
from looptree.loops.legality.guard import oversized_boxes
from looptree.loops.legality.races import may_round_differently
from looptree.loops.machines import CostModel
from looptree.loops.search.context import Context
from looptree.loops.search.driver import Search
from looptree.loops.search.plan import Plan, side_by_side
from looptree.loops.search.threads import with_threads
from looptree.loops.steps import Move
from looptree.loops.steps.chains import by_name
from looptree.loops.tree.nodes import Forest, Nest, loops_of, statements_of
from looptree.target import Target

_OPERATIONS = 4_000_000


@record
class Choice:
    tree: Forest  # Finished and judged.
    chosen: tuple[Plan, ...]  # One for each part of the nest.
    runners_up: tuple[Plan, ...]
    refused: tuple[tuple[Plan, Refusal], ...]
    original_cycles: float
    original: Forest
    target: Target

    @property
    def cycles(self) -> float:
        return sum(plan.cycles for plan in self.chosen)

    @property
    def chain(self) -> tuple[Move, ...]:
        """The steps that make the tree of the original, as a schedule would give them."""
        return self.chain_with(())

    def chain_with(self, others: Sequence[Plan]) -> tuple[Move, ...]:
        """With other plans in the place of the chosen ones for their parts."""
        plans = [next((other for other in others if other.bodies == plan.bodies), plan) for plan in self.chosen]
        return by_name(self.original, side_by_side(plans)[1], self.target)


def root_context(nest: Nest, dependences: Dependences) -> Context:
    return Context(Distances(dependences, nest.parameters))


def candidates(
    nest: Nest, dependences: Dependences, model: CostModel, threads: int, *, may_hedge: bool = True
) -> list[list[Plan]]:
    """For each part of the nest: its plans, the most promising first and the original last."""
    context = root_context(nest, dependences)
    search = Search(model, context, nest.effort)
    try:
        with poly.budget(_OPERATIONS):
            parts = search.parts(nest.tree, context)
    except poly.OverBudget:
        parts = []
    if not parts or not all(parts):
        return [[Plan(model(nest.tree), nest.tree)]]
    parts = [list(plans) for plans in parts]
    for plans in parts:
        bodies = {statement.body for statement in statements_of(plans[0].forest)}
        original = tuple(node for node in nest.tree if node.statements[0].body in bodies)
        plans.append(Plan(model(original), original))
        plans[:0] = _best_on_threads(plans, context, model, threads, search if may_hedge else None)
    return parts


def _best_on_threads(
    plans: Sequence[Plan], context: Context, model: CostModel, threads: int, hedger: Search | None
) -> list[Plan]:
    """`_finished`, from a runner-up if the leader leaves threads idle. Then all plans must give the same bits."""

    def elapsed(finished: Sequence[Plan]) -> float:
        return model.elapsed((finished or plans)[0].forest, (), threads)

    best = _finished(plans, context, model, threads, hedger)
    if threads == 1 or any(may_round_differently(s.action) for s in statements_of(plans[0].forest)):
        return best
    for rank in range(1, len(plans)):
        if not model.may_win_on_threads(plans[rank].cost, elapsed(best), threads):
            break
        if (other := _finished(plans[rank:], context, model, threads, hedger)) and elapsed(other) < elapsed(best):
            best = [*other, *best]
    return best


def _finished(
    plans: Sequence[Plan], context: Context, model: CostModel, threads: int, hedger: Search | None
) -> list[Plan]:
    """The best plan with a hedge and with threads, and then without, as far as those are better than it alone."""
    # The serial choice never depends on the threads, so neither does a reordered sum.
    threaded = partial(with_threads, context=context, model=model, threads=threads)
    best = threaded(plans[0]) if threads > 1 else plans[0]
    finished = [] if best == plans[0] else [best]
    contenders = [plan for plan in plans if plan.moves and model.may_win(plan.cost, plans[0].cost)]
    for plan in contenders if hedger else ():
        alone = model.elapsed(best.forest, (), threads) * plan.cycles / max(1, plans[0].cycles)
        for hedged in hedger.hedged(plan, context) if hedger else ():
            hedged = threaded(hedged) if threads > 1 else hedged
            if model.repays_race(model.elapsed(hedged.forest, (), threads), alone):
                return [hedged, *finished]
        if not model.rests_on_guess(plan.forest):
            # With no race to correct a guess, a plan that is about as good without one comes first.
            return finished if plan is plans[0] else [threaded(plan) if threads > 1 else plan, *finished]
    return finished


def choose(
    parts: Sequence[Sequence[Plan]], nest: Nest, dependences: Dependences, model: CostModel, threads: int = 1
) -> Choice | Refusal:
    """The first plan of each part, unless the judge refuses it. The next then gets its `threads`."""
    waiting = [list(plans) for plans in parts]
    refused: list[tuple[Plan, Refusal]] = []
    while True:
        chosen = tuple(plans[0] for plans in waiting)
        outcome = finish(tuple(node for plan in chosen for node in plan.forest), nest, dependences)
        movable = [plans for plans in waiting if len(plans) > 1]
        if movable and not isinstance(outcome, Refusal) and (boxes := oversized_boxes(outcome, nest)):
            arrays = {box.array for box in boxes}
            bodies = tuple(s.body for s in statements_of(outcome) if not arrays.isdisjoint(s.written))
            outcome = Refusal("its temporaries would take too much memory", bodies)
        if not isinstance(outcome, Refusal):
            others = tuple(plan for plans in waiting for plan in plans[1:])
            return Choice(outcome, chosen, others, tuple(refused), model(nest.tree).cycles, nest.tree, model.target)
        blamed = [p for p in movable if any(s.body in outcome.bodies for s in statements_of(p[0].forest))] or movable
        if not blamed:
            return outcome
        refused += [(plans.pop(0), outcome) for plans in blamed]
        for plans, (last, _) in zip(blamed, refused[-len(blamed) :], strict=True):
            is_bare = not any(loop.marks.grain for plan in (last, plans[0]) for loop in loops_of(plan.forest))
            if threads > 1 and is_bare:
                plans[:0] = _finished(plans, root_context(nest, dependences), model, threads, None)
