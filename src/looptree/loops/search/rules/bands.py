"""Proposes tiles for a nest that is not permutable as written: a time loop around sweeps, or a factorization."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, islice, product

from looptree.loops import poly
from looptree.loops.legality.dependences import distance, earlier
from looptree.loops.search.context import Context
from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    may_restructure,
    memory_order,
    ordered_loop,
    result_of,
    wavefront_skew,
)
from looptree.loops.search.plan import Plan, Proposal
from looptree.loops.search.rule import search_rule
from looptree.loops.steps import (
    Distribute,
    Isolate,
    Move,
    Reschedule,
    Step,
    Tile,
    Version,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.steps.isolate import full_tile
from looptree.loops.steps.tile import tile_loop
from looptree.loops.tree.affine import Affine, Constraints
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.nodes import (
    Loop,
    Statement,
    perfect_nest,
)

_Rows = list[tuple[str, dict[Statement, Affine]]]

_MOST_STATEMENTS = 10
_MOST_ORDERS = 120
_DEEP = 4
_BLOCK = 96  # A multiple of every register tile.
_TIME_STEPS = (4, 8, 16, 32)
_ROWS, _ELEMENTS = (4, 8, 16), (256, 1024)  # Across a tile in time, of a grid and of a line.


@search_rule
def tile_bands(at: Cursor, facts: Facts) -> Iterator[Chain | Proposal]:
    context, leader = facts.context, facts.leader
    if leader is None or not may_restructure(at.loop, facts) or not _is_stuck(at.loop, leader, facts):
        return
    turns = tuple(memory_order(at, context))
    loop = ordered_loop(turns, at, facts)
    is_ragged = len({len(statement.instance) for statement in loop.statements}) > 1
    if wavefront_skew(perfect_nest(loop), context) or not (is_ragged or leader.cost.is_memory_bound):
        return
    rows = permutable_band(loop, facts)
    if len(rows) == loop.height and (whole := _as_band(loop, rows, facts)):
        start: Chain = (*turns, rescheduling(loop, rows))
        if loop.height >= 3 and (blocks := _full_tiles(whole, context)):
            yield start + blocks
            if facts.plan_of(start + blocks):
                return
        if loop.height == 2 and (is_ragged or not context.carried(whole)):
            yield start
    if len(rows) >= 2 and leader.cost.is_memory_bound and (outer := _as_band(loop, rows[:2], facts)):
        yield from _time_tiles((*turns, rescheduling(loop, rows[:2])), outer, facts)


def _is_stuck(loop: Loop, leader: Plan, facts: Facts) -> bool:
    """Whether it carries a dependence, and can be neither distributed nor tiled as written."""
    band, context = perfect_nest(loop), facts.context
    is_tileable = band[-1].height == 1 and context.is_permutable(loop.statements, [member.index for member in band])
    is_distributable = any(isinstance(p.chain[0], Distribute) for p in facts.tried if p.chain)
    is_waiting = leader.cost.memory > leader.cost.core and loop.height > 2
    return not is_distributable and not is_tileable and any(map(context.carried, band[: 1 + is_waiting]))


def _time_tiles(start: Chain, loop: Loop, facts: Facts) -> Iterator[Chain | Proposal]:
    """The inside of one tile is searched, and then serves for every size."""
    indices, widths = [member.index for member in perfect_nest(loop)[:2]], _ELEMENTS if loop.height == 2 else _ROWS

    def tile(*sizes: int) -> Tile:
        return Tile(tuple(zip(indices, sizes, strict=True)))

    yield (first := (*start, tile(_TIME_STEPS[1], widths[1])))
    if plan := facts.plan_of(first):
        inside = plan.moves[len(first) :]
        yield from (Proposal((*start, tile(*sizes), *inside), is_final=True) for sizes in product(_TIME_STEPS, widths))


def _full_tiles(loop: Loop, context: Context) -> Chain:
    """Blocks that lie wholly inside one statement's triangle are rectangular nests of their own."""
    band = perfect_nest(loop)
    tiles = [tile_loop(member.index, _BLOCK).around(loop.body) for member in band]
    tests = {place: found for place, s in enumerate(loop.statements, 1) if (found := full_tile(s, loop, tiles))}
    if not tests:
        return ()
    # Each of these steps leaves the general case as the last loop of its name.
    chain: list[Step | Move] = [Tile(tuple((member.index, _BLOCK) for member in band))]
    chain += [Move(Isolate(loop.index, place), -1) for place in tests]
    # In most of the other tiles, one of those tests still makes the rows independent.
    inside = context.inside(*tiles)
    freeing = (test for test in next(iter(tests.values())) if not inside.assuming((test,)).carried(loop))
    return (*chain, *(Move(Version(loop.index, (test,)), -1) for test in islice(freeing, 1)))


def permutable_band(loop: Loop, facts: Facts) -> _Rows:
    """New loops that enclose all statements and may be tiled."""
    context = facts.context
    own = {c.node: [outer.index for outer in c.loops] for c in cursors((loop,)) if isinstance(c.node, Statement)}
    if len(own) > _MOST_STATEMENTS or any(statement.action.is_opaque for statement in own):
        return []
    fixed = [outer.index for outer in context.loops if not outer.tile]
    together = tuple(c for index in fixed for c in (distance(index), -distance(index)))
    number = {statement: position for position, statement in enumerate(own)}
    orders = {
        (
            number[e.source],
            tuple(v.names[0] for v in earlier(own[e.source]).values()),
            number[e.sink],
            tuple(own[e.sink]),
            e.pairs + together,
        ): None
        for e in context.edges(loop.statements)
        if e.orders
    }
    if len(orders) > _MOST_ORDERS:
        return []
    used = {name for statement in own for name in statement.domain_names}
    symbols = [name for name in (*sorted(context.distances.shared), *fixed) if name in used]
    spaces, band = [(names, statement.domain) for statement, names in own.items()], []
    if loop.height >= _DEEP:
        # The scheduler's time explodes with the inner loops' bounds, which sweeps over a grid can do without.
        def outermost(constraints: Constraints, *indices: str) -> Constraints:
            return tuple(c for c in constraints if not c.mentions(symbols) or c.mentions(indices))

        loose = [(*order[:4], outermost(order[4], order[1][0], order[3][0])) for order in orders]
        band = poly.outer_band([(names, outermost(domain, names[0])) for names, domain in spaces], loose, symbols)
    if len(band) < loop.height:
        band = poly.outer_band(spaces, list(orders), symbols)
    deepest = max(own, key=lambda statement: len(own[statement]))
    rows, taken = [], set(used)
    for functions in band:
        row = dict(zip(own, functions, strict=True))
        name = next((index for index in own[deepest][::-1] if row[deepest].coefficient(index)), loop.index)
        while name in taken:
            name += "'"
        taken.add(name)
        rows.append((name, row))
    return _unskewed(loop, rows, deepest, facts)


def _unskewed(loop: Loop, rows: _Rows, deepest: Statement, facts: Facts) -> _Rows:
    """The scheduler skews where it need not. Undo each skew that the band can do without."""
    for earlier_row, later_row in combinations(range(len(rows)), 2):
        (name, row), base = rows[later_row], rows[earlier_row][1]
        factor = row[deepest].coefficient(base[deepest].names[0]) if len(base[deepest].terms) == 1 else 0
        if factor:
            plainer = [*rows[:later_row], (name, {s: row[s] - base[s] * factor for s in row}), *rows[later_row + 1 :]]
            band = _as_band(loop, plainer, facts)
            rows = plainer if band and facts.context.is_permutable(band.statements, [name]) else rows
    return rows


def rescheduling(loop: Loop, rows: _Rows) -> Reschedule:
    functions = ((name, tuple(row[statement] for statement in loop.statements)) for name, row in rows)
    return Reschedule(loop.index, tuple((name, own if len(set(own)) > 1 else own[:1]) for name, own in functions))


def _as_band(loop: Loop, rows: _Rows, facts: Facts) -> Loop | None:
    forest = result_of((rescheduling(loop, rows),), Cursor(loop, 0, None, (loop,), facts.context.loops), facts)
    return forest[0] if forest and isinstance(forest[0], Loop) else None
