"""Proposes how to split a loop's statements among several loops."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from looptree.loops.search.context import Context
from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    Groups,
    components,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Distribute,
    Step,
)
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.expressions import Apply, Load
from looptree.loops.tree.nodes import (
    Loop,
    Statement,
)

_MANY = 5
_BUFFER = 16  # Elements.


@search_rule(stage=Stage.SPLIT)
def distribute_statements(at: Cursor, facts: Facts) -> Iterator[Step]:
    options = _distributions(at.loop, facts.context) if at.loop.height == 1 or facts.trips(at.loop) >= 2 else []
    return (
        Distribute.into(at.loop, groups)
        for groups in options[: 1 if at.loop.height > 2 and facts.model.is_light(at.loop) else None]
    )


def _distributions(loop: Loop, context: Context) -> list[Groups]:
    """Ways to distribute, the coarsest first."""
    statements = loop.statements
    if len(statements) == 1:
        return []
    links = [(edge.source, edge.sink) for edge in context.edges(statements) if edge.orders]
    finest = components(statements, links)
    if len(finest) == 1:
        return []
    homes = {c.node: c.parent for c in cursors((loop,)) if isinstance(c.node, Statement)}
    clustered = components(statements, links + _affinities(loop, homes))
    if len(clustered) > _MANY:
        clustered = _merged(clustered, [{homes[s] for s in group} for group in clustered])
    options = [clustered]
    if loop.height > 2 and len(clustered) == 1 and len(finest) <= _MANY:
        options.append(finest)  # An initialization may be all that keeps a deep nest from being tiled.
    if loop.height == 1:
        stuck = {edge.source for edge in context.blocking_vectors(loop, 2)}
        options.append(_merged(finest, [(stuck.isdisjoint(group), group[0].domain) for group in finest]))
    else:
        # A total over the outer loop, once it is apart, leaves the inner loops' iterations independent.
        stuck = {edge.source for edge in context.carried(loop)}
        if stuck and all(statement in loop.body for statement in stuck):
            options.append(_merged(finest, [stuck.isdisjoint(group) for group in finest]))
    return [groups for position, groups in enumerate(options) if len(groups) > 1 and groups not in options[:position]]


def _merged(groups: Groups, kinds: Sequence[object]) -> Groups:
    runs = groupby(zip(groups, kinds, strict=True), lambda pair: pair[1])
    return [[statement for group, _ in run for statement in group] for _, run in runs]


def _is_field(subscript: object) -> bool:
    return isinstance(subscript, Affine) and not subscript.terms


def _is_private_buffer(cell: Load, index: str) -> bool:
    array = cell.array
    is_private = any(isinstance(s, Affine) and s.coefficient(index) for s in cell.subscripts[: array.private])
    return is_private and any(not size.terms and size.constant >= _BUFFER for size in array.sizes)


def _affinities(loop: Loop, homes: Mapping[Statement, object]) -> list[tuple[Statement, Statement]]:
    """Statements side by side that share arithmetic, a scalar or a record would only lose by parting.

    So would the users of a private buffer, wherever they are: apart, they need a whole one for each iteration.
    """
    first_user: dict[tuple[object, object], Statement] = {}
    links = []
    for statement in loop.statements:
        action = statement.action
        scalars = [cell.array for cell, _ in action.accesses if cell.array.memref is None and not cell.array.sizes]
        records = [(c.array, c.subscripts[:-1]) for c in action.writes if c.subscripts and _is_field(c.subscripts[-1])]
        arithmetic = [expr for expr in action.evaluated if isinstance(expr, Apply) and expr.reads]
        nearby = [(homes[statement], shared) for shared in (*records, *arithmetic, *scalars)]
        buffers = [(loop, cell.array) for cell, _ in action.accesses if _is_private_buffer(cell, loop.index)]
        for key in (*nearby, *buffers):
            other = first_user.setdefault(key, statement)
            links += [(other, statement), (statement, other)] if other is not statement else []
    return links
