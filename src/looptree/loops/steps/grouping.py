"""Changes which statements, and which iterations, share a loop."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from looptree.loops import poly
from looptree.loops.legality import Refusal
from looptree.loops.steps.reorder import rename, shift
from looptree.loops.tree.affine import Affine, Constraints, constant, variable
from looptree.loops.tree.nodes import Forest, Loop, Statement, map_statements, perfect_nest


def distribute(loop: Loop, groups: Sequence[Collection[Statement]]) -> Forest:
    """for i: S; T  ->  for i: S; for i: T"""
    return tuple(node for group in groups for node in only(loop, group))


def only(loop: Loop, statements: Collection[Statement]) -> Forest:
    return map_statements((loop,), lambda statement: statement if statement in statements else None)


def fuse(first: Loop, second: Loop, shifts: Sequence[int] = (0,)) -> Loop | Refusal:
    """for i: S(i); for j: T(j)  ->  for i: S(i); T(i - shift)

    There is one shift for each level of loops to fuse. From the second level on, it is the last
    loop in the first body that meets the first loop in the second.
    """
    if any(first.index in statement.domain_names for statement in second.statements) and first.index != second.index:
        return Refusal(f"`{first.index}` already names a loop inside the second one")
    second = shift(rename(second, first.index), constant(shifts[0]))
    if len(shifts) == 1:
        return first.around(first.body + second.body)
    if not isinstance(first.body[-1], Loop) or not isinstance(second.body[0], Loop):
        return Refusal(f"there are not {len(shifts)} levels of loops to fuse")
    inner = fuse(first.body[-1], second.body[0], shifts[1:])
    return inner if isinstance(inner, Refusal) else first.around((*first.body[:-1], inner, *second.body[1:]))


def restrict(forest: Forest, constraints: Constraints) -> Forest:
    """Only the iterations that satisfy the constraints."""

    def narrowed(statement: Statement) -> Statement | None:
        statement = statement.restricted(constraints)
        return None if poly.is_empty(statement.domain) else statement

    return map_statements(forest, narrowed)


def split(loop: Loop, points: Sequence[Affine]) -> Forest:
    """One loop for the iterations before each point and one for the rest. The points must ascend."""
    reached = [variable(loop.index) - point for point in points]
    sections = [(*reached[n - 1 : n][:n], *(c.negated() for c in reached[n : n + 1])) for n in range(len(points) + 1)]
    return tuple(node for section in sections for node in restrict((loop,), section))


def peel(loop: Loop, count: int) -> Forest | Refusal:
    """Split off the first `count` iterations, or for a negative count the last ones."""
    sign = 1 if count > 0 else -1
    inner = {member.index for member in perfect_nest(loop)[1:]}
    limits = [c for c in loop.statements[0].domain if c.coefficient(loop.index) == sign and not c.mentions(inner)]
    if not limits:
        return Refusal(f"`{loop.index}` has no simple bound on that side")
    return split(loop, [limits[0].without(loop.index) * -sign + (count if count > 0 else count + 1)])
