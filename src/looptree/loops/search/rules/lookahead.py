"""For a loop that a scatter, a filter or a recurrence keeps serial, proposes to take the rest out, strip by strip.

The statements that those need come first, and those that only need them last. Both parts can then be vector loops.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from looptree.loops.search.facts import Facts
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import Distribute, Tile
from looptree.loops.steps.chains import Chain
from looptree.loops.tree.actions import Opaque
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Apply
from looptree.loops.tree.lockstep import can_widen
from looptree.loops.tree.nodes import Loop, Statement

_STRIP = 128  # Iterations whose temporaries stay in the first cache.
_LEAST_TRIPS = 24
_LEAST_OPERATIONS = 3


@search_rule(stage=Stage.SPLIT)
def take_out_what_is_independent(at: Cursor, facts: Facts) -> Iterator[Chain]:
    loop, context = at.loop, facts.context
    if context.is_vector or context.is_jammed or context.tile_sizes or len(loop.statements) == 1:
        return
    blocking = [edge for edge in context.blocking_vectors(loop, 2) if edge.orders or loop.height > 1]
    if not blocking or facts.model.is_light(loop) or facts.trips(loop) < _LEAST_TRIPS:
        return
    serial = {end for edge in blocking for end in (edge.source, edge.sink)}
    if not serial.issubset(loop.body):
        return  # The loop around such a statement is the one to split.
    serial.update(s for s in loop.statements if isinstance(s.action, Opaque) and not can_widen(s.action))
    links = [(edge.source, edge.sink) for edge in context.edges(loop.statements) if edge.orders]
    # What runs under a test is cheapest in vectors if that mostly holds, and for the hits alone if not.
    tested = [statement for statement in loop.body if isinstance(statement, Statement) and statement.action.predicates]
    stores = [statement for statement in tested if any(cell.array.memref for cell in statement.action.writes)]
    for kept in (stores, tested):
        if len(parts := _parts(loop, serial.union(kept), links)) > 1:
            yield Tile(((loop.index, _STRIP),)), Distribute.into(loop, parts)


def _parts(loop: Loop, serial: set[Statement], links: Sequence[tuple[Statement, Statement]]) -> list[list[Statement]]:
    late, early = _reached(serial, links), _reached(serial, [(sink, source) for source, sink in links])
    first = [statement for statement in loop.statements if statement not in late]
    last = [statement for statement in loop.statements if statement in late and statement not in early]
    first, last = (group if _is_worth_a_loop(group) else [] for group in (first, last))
    middle = [statement for statement in loop.statements if statement not in (*first, *last)]
    return [group for group in (first, middle, last) if group]


def _reached(start: Collection[Statement], links: Sequence[tuple[Statement, Statement]]) -> set[Statement]:
    reached = set(start)
    while more := {sink for source, sink in links if source in reached} - reached:
        reached |= more
    return reached


def _is_worth_a_loop(statements: Sequence[Statement]) -> bool:
    operations = {expr for statement in statements for expr in statement.action.evaluated if isinstance(expr, Apply)}
    is_costly = any(expr.costly for expr in operations) or any(s.action.is_opaque for s in statements)
    return is_costly or len(operations) >= _LEAST_OPERATIONS
