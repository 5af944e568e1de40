"""Composes what the rules propose, loop by loop from the outside, under a budget of work."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from looptree.loops import poly
from looptree.loops.legality import Refusal
from looptree.loops.machines import CostModel
from looptree.loops.search.context import Context
from looptree.loops.search.facts import Facts
from looptree.loops.search.plan import Plan, side_by_side
from looptree.loops.steps import Move
from looptree.loops.steps.chains import Chain, apply_chain, moved
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import Forest, Loop, Node

Rule = Callable[[Cursor, Facts], Iterable[Chain]]

_WORK = 4000  # In the cost model's units. Past it, loops are no longer reshaped or joined.
_OPERATIONS = 4_000_000
_LEADERS = 6
_STEP_GAIN = 1.002  # A longer chain has to earn its place.


class Rules(NamedTuple):
    final: Sequence[Rule]  # Nothing in the result is searched.
    placing: Sequence[Rule]  # The bodies of the loops that it marks are searched.
    splitting: Sequence[Rule]  # Each loop of the result is searched.
    reshaping: Sequence[Rule]  # The same, but without asking that rule again.
    joining: Sequence[Rule]  # At a loop and the next. Only the final rules are asked about the result.


def planned(tree: Forest, context: Context, model: CostModel, rules: Rules, effort: float) -> list[list[Plan]]:
    """For each part of a nest: its plans, the cheapest first, and at last the part as it was written."""
    search = _Search(model, rules, effort)
    try:
        with poly.budget(_OPERATIONS):
            return [[*plans, Plan(model(nodes), nodes)] for nodes, plans in search.parts(tree, context)]
    except poly.OverBudget:
        return [[Plan(model(tree), tree)]]


class _Search:
    def __init__(self, model: CostModel, rules: Rules, effort: float) -> None:
        self._model, self._rules = model, rules
        self._allowance = self._limit = _WORK * effort
        self._plans: dict[tuple[Loop, Context], list[Plan]] = {}

    @property
    def _may_explore(self) -> bool:
        return self._model.work < self._limit

    def parts(self, forest: Forest, context: Context, is_root: bool = True) -> list[tuple[Forest, list[Plan]]]:
        """Each run of nodes that is best planned as one, and its plans."""
        parts: list[tuple[Forest, list[Plan]]] = []
        last: Plan | None = None  # The loop that the last part was planned from, with the moves that joined it.
        for node in forest:
            if is_root:
                self._limit = max(self._limit, self._model.work + self._allowance / 2)
            plans = self._node(node, context)
            if last and isinstance(node, Loop) and (joined := self._joined(last, node, context)):
                apart = self._priced(*side_by_side([parts[-1][1][0], plans[0]]), context)
                if joined[1][0].cycles < apart.cycles:
                    last, parts[-1] = joined[0], ((*parts[-1][0], node), [*joined[1], apart])
                    continue
            last = Plan(plans[0].cost, (node,)) if isinstance(node, Loop) and not node.marks.is_on_device else None
            parts.append(((node,), plans))
        return parts

    def _priced(self, forest: Forest, moves: tuple[Move, ...], context: Context) -> Plan:
        return Plan(self._model(forest, context.loops), forest, moves)

    def _leaders(self, plans: Iterable[Plan]) -> list[Plan]:
        distinct: dict[Forest, Plan] = {}
        for plan in sorted(plans, key=lambda plan: plan.cycles * _STEP_GAIN ** len(plan.moves)):
            distinct.setdefault(plan.forest, plan)
        return list(distinct.values())[:_LEADERS]

    def _forest(self, forest: Forest, context: Context) -> list[Plan]:
        parts = [plans for _, plans in self.parts(forest, context, is_root=False)]
        if len(parts) == 1:
            return parts[0]
        # The second choice of each is there for when the judge refuses a first.
        picks = [[plans[0] for plans in parts], [plans[min(1, len(plans) - 1)] for plans in parts]]
        return [self._priced(*side_by_side(plans), context) for plans in picks]

    def _node(self, node: Node, context: Context) -> list[Plan]:
        if not isinstance(node, Loop):
            return [self._priced((node,), (), context)]
        if node.marks.is_on_device:
            return self._inside(node, context)
        if (node, context) not in self._plans:
            self._plans[node, context] = self._leaders(self._options(node, context))
        return self._plans[node, context]

    def _inside(self, loop: Loop, context: Context) -> list[Plan]:
        """The loop stays as it is."""
        plans = self._forest(loop.body, context.inside(loop))
        return [self._priced((loop.around(p.forest),), moved(p.moves, into=(0,)), context) for p in plans]

    def _options(self, loop: Loop, context: Context) -> Iterator[Plan]:
        yield self._priced((loop,), (), context)
        yield from self._final((loop,), context)
        for rule in (*self._rules.splitting, *self._rules.placing):
            for forest, moves in self._proposed(rule, (loop,), context):
                yield from (plan.after(moves) for plan in self._forest(forest, context))
        if loop.height > 1:
            yield from self._inside(loop, context)
        for rule in self._rules.reshaping:
            for forest, moves in self._proposed(rule, (loop,), context) if self._is_open(rule, context) else ():
                after = context.reshaped(rule, [move.step for move in moves])
                yield from (plan.after(moves) for plan in self._forest(forest, after))

    def _is_open(self, rule: Rule, context: Context) -> bool:
        return self._may_explore and rule not in context.history

    def _final(self, forest: Forest, context: Context) -> Iterator[Plan]:
        for rule in self._rules.final:
            yield from (self._priced(*result, context) for result in self._proposed(rule, forest, context))

    def _proposed(self, rule: Rule, forest: Forest, context: Context) -> Iterator[tuple[Forest, tuple[Move, ...]]]:
        for chain in rule(Cursor(forest[0], 0, None, forest, context.loops), Facts(context, self._model)):
            result = apply_chain(forest, chain, self._model.target, context.loops)
            if not isinstance(result, Refusal):
                yield result

    def _joined(self, first: Plan, second: Loop, context: Context) -> tuple[Plan, list[Plan]] | None:
        for rule in self._rules.joining if self._may_explore else ():
            for forest, moves in self._proposed(rule, (*first.forest, second), context):
                if plans := self._leaders(plan.after(first.moves + moves) for plan in self._final(forest, context)):
                    return Plan(plans[0].cost, forest, first.moves + moves), plans
        return None
