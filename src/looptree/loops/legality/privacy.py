"""When normalization may change where a value is stored."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.loops import poly
from looptree.loops.legality.dependences import Dependences, distance, earlier, renamed, same_cell
from looptree.loops.tree.affine import Constraints, variable
from looptree.loops.tree.expressions import Array
from looptree.loops.tree.nodes import Body


def may_share(scalar: Array, users: Sequence[Body], bodies: Sequence[Body]) -> bool:
    """Whether a scalar can live in the cell that its last user assigns.

    Then nothing else may touch that cell while the scalar is alive, except to initialize it.
    """
    first, last = users[0], users[-1]
    if (
        first is last
        or any(body.action.is_opaque for body in users)
        or first.action.predicates
        or last.action.predicates
    ):
        return False
    (home,) = last.action.writes
    if len(last.indices) != scalar.private or (first.indices, first.domain) != (last.indices, last.domain):
        return False
    if not home.is_affine or home.type is not scalar.element or not (home.array.memref or home.array.sizes):
        return False
    alive = bodies[bodies.index(first) + 1 : bodies.index(last) + 1]
    rivals = [
        (b, cell)
        for b in alive
        for cell, writes in b.action.accesses
        if cell.array is home.array and not (b is last and writes)
    ]
    return all(poly.is_empty((*body.domain, *same_cell(home, {}, cell))) for body, cell in rivals) and all(
        poly.implies(body.domain, constraint) for body in users for constraint in last.domain
    )


def may_privatize(array: Array, scope: Sequence[str], users: Sequence[Body]) -> bool:
    """Whether every read of the array is sure to follow a write in the same iteration of `scope`."""
    if any(cell.array is array for cell in users[0].action.reads):
        return False
    sure = [
        d
        for d in Dependences(users, array)
        if d.is_flow and not d.source.action.is_opaque and d.source_cell.is_affine
        # A predicate is computed once in an iteration, so a read under it follows the writes under it.
        if d.sink.action.predicates[: len(d.source.action.predicates)] == d.source.action.predicates
    ]
    for body in users:
        point = tuple(map(variable, body.indices))
        for cell in (cell for cell in body.action.reads if cell.array is array):
            covers = []
            for d in (d for d in sure if d.sink is body and d.sink_cell is cell):
                source = earlier(d.source.indices)
                tested = [name for name in source if any(name in test.names for test in d.source.action.predicates)]
                together = tuple(c for name in (*scope, *tested) for c in (distance(name), -distance(name)))
                names = (*body.indices, *(name for value in source.values() for name in value.names))
                covers.append(
                    ((*body.domain, *renamed(d.source.domain, source), *d.relation, *together), (), names, point)
                )
            if not cell.is_affine or poly.partition_fault(
                [(body.domain, (), body.indices, point)], covers, overlap=True
            ):
                return False
    return True


def last_iteration(array: Array, scope: Sequence[str], writers: Sequence[Body]) -> Constraints | None:
    """The test for the last iteration of `scope`, if that one writes every cell that any does."""
    ranges = set()
    for body in writers:
        own = tuple(c for c in body.domain if c.mentions(scope))
        is_separable = all(sum(name in body.indices for name in c.names) == 1 for c in own)
        if body.action.predicates or body.action.is_opaque or not body.action.writes[0].is_affine or not is_separable:
            return None
        ranges.add(own)
    own, *others = ranges
    tops = [[c for c in own if c.coefficient(name) < 0] for name in scope]
    if others or any(len(top) != 1 or top[0].coefficient(name) != -1 for name, top in zip(scope, tops, strict=True)):
        return None
    return tuple(-top for (top,) in tops)
