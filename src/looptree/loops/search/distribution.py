"""Proposes how to split a loop's statements among several loops."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from looptree.loops.search.context import Context
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.expressions import Apply, Load
from looptree.loops.tree.nodes import Loop, Statement, walk

Groups = list[list[Statement]]
_MANY = 5
_BUFFER = 16  # Elements.


def components(statements: Sequence[Statement], links: Iterable[tuple[Statement, Statement]]) -> Groups:
    """The cycles of a graph, in an order that respects its links and otherwise the text."""
    number = {statement: position for position, statement in enumerate(statements)}
    ancestors = [1 << position for position in range(len(statements))]
    for source, sink in links:
        ancestors[number[sink]] |= 1 << number[source]
    for middle in range(len(ancestors)):
        through = ancestors[middle]
        for position, own in enumerate(ancestors):
            if own >> middle & 1:
                ancestors[position] = own | through
    cycles: dict[int, list[Statement]] = {}
    for statement, own in zip(statements, ancestors, strict=True):
        cycles.setdefault(own, []).append(statement)
    # As numbers, the sets of ancestors put a cycle after those that reach it, and keep the text's order.
    return [cycles[own] for own in sorted(cycles)]


def distributions(loop: Loop, context: Context) -> list[Groups]:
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


def totals_apart(loop: Loop, context: Context) -> Groups | None:
    """The other statements, and then those that only add to a scalar, in order, and so tie all iterations together."""
    inner = {node.index for node in walk((loop,)) if isinstance(node, Loop)}
    totals = [s for s in loop.statements if all(cell.names.isdisjoint(inner) for cell in s.action.writes)]
    edges = context.edges(loop.statements)
    is_last = not any(edge.source in totals and edge.sink not in totals for edge in edges)
    others = [statement for statement in loop.statements if statement not in totals]
    return [others, totals] if totals and others and is_last else None


def in_dependence_order(loop: Loop, inside: Context) -> Loop:
    """An innermost loop with each statement after those that it needs in the same iteration, as far as that goes."""
    links = [(edge.source, edge.sink) for edge in inside.edges(loop.statements) if edge.orders]
    return loop.around(tuple(statement for group in components(loop.statements, links) for statement in group))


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
