"""Checks a step of normalization that only gives names to parts of statements."""

from __future__ import annotations

from collections.abc import Mapping

from looptree.loops.legality.refusal import Refusal
from looptree.loops.tree.actions import Action, Assign
from looptree.loops.tree.affine import variable
from looptree.loops.tree.expressions import Expr, rewrite
from looptree.loops.tree.nodes import Body, Nest


def judge_names(before: Nest, after: Nest) -> Refusal | None:
    """None if putting each name's value in its place gives the old statements. The added ones have no number."""
    old, used = iter(before.bodies), {cell.array for body in before.bodies for cell, _ in body.action.accesses}
    names: dict[Expr, Body] = {}
    pending: list[Body] = []
    names_made = {cell.array for body in after.bodies if body.number is None for cell in body.action.writes}
    for body in after.bodies:
        if body.number is None:
            if not _is_name(body) or body.action.writes[0].array in used:
                return Refusal("it does more than name a value", (body,))
            used.add(body.action.writes[0].array)
            names[body.action.writes[0]] = body
            pending.append(body)
            continue
        original, action = next(old, None), body.action
        values = {cell: name.action.inputs[0] for cell, name in names.items() if _is_within(body, name)}
        found = body.indices, body.domain, _inlined(action, values)
        if original is None or (original.indices, original.domain, original.action) != found:
            return Refusal("a name does not hold what its reader needs", (body,))
        if not names_made.isdisjoint(cell.array for cell in action.writes):
            return Refusal("a statement would write a name in place of its own cell", (body,))
        # What may fail can be computed earlier only if its first reader was sure to compute it.
        if not all(_is_within(name, body) and name.action.writes[0] in action.reads for name in pending):
            return Refusal("a value would be computed that the program does not need", tuple(pending))
        written, pending = {cell.array for cell in action.writes}, []
        names = {cell: name for cell, name in names.items() if name.action.inputs[0].reads.isdisjoint(written)}
    return Refusal("a statement would be dropped") if pending or list(old) else None


def _inlined(action: Action, values: Mapping[Expr, Expr]) -> Action:
    return action.mapped(rewrite(action.roots, lambda expr: values.get(expr, expr)))


def _is_name(body: Body) -> bool:
    action = body.action
    if not isinstance(action, Assign) or action.target.array.memref or action.target.array.sizes:
        return False
    return action.target.subscripts == tuple(map(variable, body.indices))


def _is_within(body: Body, other: Body) -> bool:
    """Whether the other one runs in each iteration in which this one does."""
    is_under = body.action.predicates[: len(other.action.predicates)] == other.action.predicates
    return is_under and (body.indices, body.domain) == (other.indices, other.domain)
