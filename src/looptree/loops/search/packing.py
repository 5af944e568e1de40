"""Proposes what a register tile should read from a packed copy."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith
from looptree.loops.legality import Refusal
from looptree.loops.search.arrangements import Arrangement
from looptree.loops.search.context import Context
from looptree.loops.steps.materialize import materialize
from looptree.loops.steps.tiling import tile_loop
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.expressions import Apply, Expr, Load, postorder
from looptree.loops.tree.nodes import Forest, Loop, Marks, Statement, nested, written_in
from looptree.loops.tree.printing import show_expr
from looptree.target import Target

_WORTH_A_LOOP = 4  # Operations.
_STRIP = 128  # Iterations whose temporary stays in the first cache.


def packed(
    loops: Sequence[Loop], body: Forest, arrangement: Arrangement, context: Context
) -> tuple[Forest, list[str]] | None:
    """The point loops of a tile, preceded by the copies that they read. `context` is inside the tile."""
    statements, order = loops[0].statements, arrangement.order
    vector, jammed = arrangement.vector, arrangement.jammed
    if len({s.domain for s in statements}) > 1 or not all(
        s.action.loads_are_safe and not s.action.predicates for s in statements
    ):
        return None
    at = order.index(vector)
    outer, below = order[:at], order[at + 1 :]
    steps = []

    inner = nested(loops[at:], body)
    for expr in _reusable(statements, {jammed}, {vector}, below, context) if arrangement.packs > 1 else ():
        layout = [index for index in below if index in expr.names]
        result = materialize(
            inner, expr, layout, [Loop(index, ()) for index in layout], around=(*context.loops, *loops[:at])
        )
        if isinstance(result, Refusal):
            return None
        inner = result
        steps.append(f"pack {show_expr(expr)}")
    forest = nested(loops[:at], inner)

    exprs = _reusable(statements, {vector}, set(outer[-1:]), below, context) if outer else []
    for expr in exprs:
        if expr.names.intersection(outer):
            continue
        layout = [*(index for index in below if index in expr.names), vector]
        across = Loop(vector, (), Marks(lanes=arrangement.lanes, aligned=True))
        rest = [Loop(index, ()) for index in layout[:-1]]
        is_by_rows = all(
            x.is_contiguous(vector) for x in postorder([expr]) if isinstance(x, Load) and vector in x.names
        )
        result = materialize(
            forest, expr, layout, [*rest, across] if is_by_rows else [across, *rest], arrangement.lanes, context.loops
        )
        if isinstance(result, Refusal):
            return None
        forest = result
        steps.append(f"pack {show_expr(expr)}")
    return (forest, steps) if steps else None


def _reusable(
    statements: tuple[Statement, ...], varying: set[str], constant: set[str], below: Sequence[str], context: Context
) -> list[Expr]:
    """The largest expressions that move with `varying` and a loop below, not with `constant`, and stay valid."""
    stale = {
        edge.sink.in_place(edge.dependence.sink_cell) for edge in context.edges(statements) if edge.dependence.is_flow
    }

    def is_candidate(expr: Expr) -> bool:
        moves = varying <= expr.names and expr.names.isdisjoint(constant) and not expr.names.isdisjoint(below)
        return moves and bool(expr.reads) and not expr.unsafe and stale.isdisjoint(postorder([expr]))

    roots = [root for statement in statements for root in statement.action.computed]
    targets = {cell for statement in statements for cell in statement.action.writes}
    return [expr for expr in postorder(roots, is_candidate) if is_candidate(expr) and expr not in targets]


def gathered_once(
    forest: Forest, vector: str, around: Sequence[Loop], context: Context
) -> tuple[Forest, list[str]] | None:
    """In the body of a vector loop, copy each strided row that an inner loop would gather again and again."""
    if around[-1].index != vector:
        return None
    written, steps = written_in(forest), []
    for cursor in list(cursors(forest)):
        statement = cursor.node
        if not isinstance(statement, Statement) or statement.action.predicates or statement.action.is_opaque:
            continue
        for cell in statement.action.reads:
            layout = [loop.index for loop in cursor.loops if loop.index in cell.names]
            is_reused = len(layout) == 1 < len(cursor.loops) and cell.is_affine and cell.array not in written
            step = f"pack {show_expr(cell)}"
            if is_reused and vector in cell.names and not cell.is_contiguous(vector) and step not in steps:
                result = materialize(forest, cell, layout, [Loop(layout[0], ())], around=(*context.loops, *around))
                if not isinstance(result, Refusal):
                    forest = result
                    steps.append(step)
    return (forest, steps) if steps else None


def vector_parts(loop: Loop, context: Context, lanes: int, target: Target) -> tuple[Forest, list[str]] | None:
    """For a loop that cannot be a vector loop as a whole: compute first, in one, the parts that can."""
    actions = [statement.action for statement in loop.statements]
    if len({s.domain for s in loop.statements}) > 1 or any(a.predicates or not a.loads_are_safe for a in actions):
        return None
    roots = [root for action in actions for root in action.computed]
    scalar: set[Expr] = set()
    for expr in postorder(roots):
        lacks_vectors = isinstance(expr, Apply) and expr.kind is arith.DivF and not target.has_vector_divide
        if lacks_vectors or not expr.reads.isdisjoint(loop.written) or not scalar.isdisjoint(expr.operands):
            scalar.add(expr)
    least = _WORTH_A_LOOP if target.has_vector_divide else 2
    parts = [
        expr
        for expr in postorder(roots, lambda expr: expr not in scalar)
        if expr not in scalar
        and loop.index in expr.names
        and (expr.costly or sum(isinstance(x, Apply) for x in postorder([expr])) >= least)
    ]
    strip = tile_loop(loop.index, _STRIP)
    forest: Forest | Refusal = (loop,)
    for part in parts:
        if not isinstance(forest, Refusal):
            filling = [Loop(loop.index, (), Marks(lanes=lanes))]
            forest = materialize(forest, part, [loop.index], filling, around=(*context.loops, strip))
    if not 0 < len(parts) <= 4 or isinstance(forest, Refusal):
        return None
    return nested([strip], forest), [f"distribute {show_expr(part)} into a vector loop" for part in parts]
