"""Proposes new shapes for nests whose dependences stand in the way: skews, bands and splits."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from itertools import combinations

from looptree.loops import poly
from looptree.loops.legality import Refusal
from looptree.loops.legality.dependences import distance, earlier
from looptree.loops.search.arrangements import stride_rank
from looptree.loops.search.context import Context
from looptree.loops.steps.grouping import split
from looptree.loops.steps.reorder import reschedule, skew
from looptree.loops.tree.affine import Affine, Constraints
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.nodes import Forest, Loop, Statement, nested, perfect_nest

Rows = list[tuple[str, dict[Statement, Affine]]]

_MOST_STATEMENTS = 10
_MOST_ORDERS = 120
_LARGEST_SKEW = 4
_DEEP = 4


def in_memory_order(loop: Loop, context: Context) -> tuple[Loop, list[str]]:
    """With each innermost nest's free loops in the order of their strides, as skews and tiles expect them."""
    band = perfect_nest(loop)
    if band[-1].height > 1:
        inside = context.inside(*band)
        parts = [in_memory_order(node, inside) if isinstance(node, Loop) else (node, []) for node in band[-1].body]
        (rebuilt,) = nested(band, tuple(node for node, _ in parts))
        assert isinstance(rebuilt, Loop)
        return rebuilt, [step for _, steps in parts for step in steps]
    writes = [cell for statement in loop.statements for cell in statement.action.writes]
    fixed = max([0, *(n for n, own in enumerate(band, 1) if any(own.index not in cell.names for cell in writes))])
    free = [own.index for own in band[fixed:]]
    order = sorted(free, key=lambda index: -stride_rank(index, loop.statements))
    if order == free or not context.inside(*band[:fixed]).is_permutable(loop.statements, free):
        return loop, []
    (rebuilt,) = nested([*band[:fixed], *(Loop(index, ()) for index in order)], band[-1].body)
    assert isinstance(rebuilt, Loop)
    return rebuilt, [f"interchange to {', '.join(order)}"]


def wavefront_skew(band: Sequence[Loop], context: Context) -> tuple[Loop, str] | None:
    """Skew the innermost loop until iterations of the next one are independent, side by side."""
    if len(band) < 2 or band[-1].height > 1:
        return None
    *around, outer, inner = band
    context = context.inside(*around)
    edges = [edge for edge in context.carried(outer) if edge.orders]
    if not edges or not context.inside(outer).blocking_vectors(inner, 2):
        return None
    if any(not math.isfinite(edge.along(inner.index)[0]) for edge in edges):
        return None
    factor = max(math.ceil((1 - e.along(inner.index)[0]) / max(1, e.along(outer.index)[0])) for e in edges)
    if not 0 < factor <= _LARGEST_SKEW:
        return None
    (skewed,) = nested(band[:-1], (skew(inner, outer.index, factor),))
    assert isinstance(skewed, Loop)
    return skewed, f"skew {inner.index} by {factor} * {outer.index}"


def split_at_pivot(loop: Loop, context: Context) -> tuple[Forest, str] | None:
    """Split off the one iteration that writes a cell which all iterations read."""
    for edge in context.blocking_vectors(loop, 2):
        read = edge.sink.in_place(edge.dependence.sink_cell)
        written = edge.source.in_place(edge.dependence.source_cell)
        if not edge.dependence.is_flow or loop.index in read.names:
            continue
        for moving, fixed in zip(written.subscripts, read.subscripts, strict=True):
            if isinstance(moving, Affine) and isinstance(fixed, Affine) and moving.coefficient(loop.index) == 1:
                point = fixed - moving.without(loop.index)
                pieces = split(loop, [point, point + 1])
                if len(pieces) > 1:
                    return pieces, f"split {loop.index} at {point}"
    return None


def permutable_band(loop: Loop, context: Context, parameters: Collection[str]) -> Rows:
    """Rows for `reschedule` whose loops enclose all statements and may be tiled."""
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
    symbols = [name for name in (*parameters, *fixed) if name in used]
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
    return _unskewed(loop, rows, deepest, context)


def _unskewed(loop: Loop, rows: Rows, deepest: Statement, context: Context) -> Rows:
    """The scheduler skews where it need not. Undo each skew that the band can do without."""
    for earlier_row, later_row in combinations(range(len(rows)), 2):
        (name, row), base = rows[later_row], rows[earlier_row][1]
        factor = row[deepest].coefficient(base[deepest].names[0]) if len(base[deepest].terms) == 1 else 0
        if factor:
            plainer = [*rows[:later_row], (name, {s: row[s] - base[s] * factor for s in row}), *rows[later_row + 1 :]]
            band = as_band(loop, plainer)
            rows = plainer if band and context.is_permutable(band[0].statements, [name]) else rows
    return rows


def as_band(loop: Loop, rows: Rows) -> tuple[Loop, str] | None:
    forest = reschedule(loop, rows)
    if isinstance(forest, Refusal) or not isinstance(forest[0], Loop):
        return None
    deepest = max(rows[0][1], key=lambda statement: len(statement.instance))
    return forest[0], "reschedule as " + ", ".join(f"{name} = {row[deepest]}" for name, row in rows)
