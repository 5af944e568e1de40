"""Turns a candidate into a tree that can be judged and lowered."""

from __future__ import annotations

from contextlib import suppress

from looptree.ir.records import replace
from looptree.loops import poly
from looptree.loops.finishing.bounds import Unbounded, with_bounds
from looptree.loops.finishing.contraction import contract
from looptree.loops.finishing.folding import with_accepted_folds
from looptree.loops.finishing.promotion import promote_cells
from looptree.loops.legality import Dependences, Refusal, judge
from looptree.loops.legality.order import check_order
from looptree.loops.legality.pieces import pieces_of
from looptree.loops.legality.scopes import judge_scopes
from looptree.loops.tree.nodes import Forest, Nest

_OPERATIONS = 4_000_000


def finish(candidate: Forest, nest: Nest, dependences: Dependences) -> Forest | Refusal:
    """The candidate with bounds and storage if the judge accepts it, and otherwise why not."""
    if refusal := judge_scopes(candidate, nest.parameters):
        return refusal
    try:
        with poly.budget(_OPERATIONS):
            tree = promote_cells(with_accepted_folds(contract(with_bounds(candidate), nest, dependences)))
    except Unbounded:
        return Refusal("a loop or a temporary would have no bounds")
    except poly.OverBudget:
        return Refusal("finding its bounds would take too long")
    return judge(tree, dependences, nest.results) or tree


def try_out(candidate: Forest, nest: Nest, dependences: Dependences) -> Forest | Refusal:
    """The judge's verdict. If it stopped at the candidate's shape, two conflicting iterations are sought too."""
    verdict = finish(candidate, nest, dependences)
    if isinstance(verdict, Refusal) and verdict.bodies and not verdict.notes:
        with suppress(Unbounded, poly.OverBudget), poly.budget(_OPERATIONS):
            if conflict := check_order(pieces_of(with_bounds(candidate)), dependences):
                return replace(conflict, reason=verdict.reason)
    return verdict
