"""Checks that every instance runs exactly once, and that no dependence is reversed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from looptree.loops import poly
from looptree.loops.legality.dependences import Dependence, Dependences, distance, renamed
from looptree.loops.legality.kernels import is_combined
from looptree.loops.legality.pieces import Piece, pieces_by_body
from looptree.loops.legality.refusal import Refusal
from looptree.loops.legality.totals import has_total_for_each_thread
from looptree.loops.tree.affine import Affine, Constraints, equal, variable
from looptree.loops.tree.expressions import Load
from looptree.loops.tree.histograms import histograms_in
from looptree.loops.tree.nodes import Body, If, Loop
from looptree.loops.tree.partitions import partitions_in
from looptree.loops.tree.printing import show_expr

_FAULTS = {
    "twice": "an iteration would run twice",
    "extra": "an iteration would run that the program does not have",
    "missing": "an iteration would be dropped",
}


def check_instances(pieces: Sequence[Piece], bodies: Sequence[Body]) -> Refusal | None:
    by_body = pieces_by_body(pieces)
    for piece in pieces:
        if not _is_within_bounds(piece):
            return Refusal(_FAULTS["missing"], (piece.statement.body,))
    if strangers := tuple(body for body in by_body if body.number is not None and body not in bodies):
        return Refusal("a statement is not from this program", strangers)
    checked = set()
    for body in bodies:
        parts = tuple((p.points, p.excluded, p.indices, p.statement.instance) for p in by_body[body])
        if (body.domain, body.indices, parts) in checked:
            continue
        checked.add((body.domain, body.indices, parts))
        whole = (body.domain, (), body.indices, tuple(map(variable, body.indices)))
        fault = "twice" if any(map(_repeats, by_body[body])) else poly.partition_fault([whole], parts)
        if fault:
            return Refusal(_FAULTS[fault], (body,))
    return None


def _is_within_bounds(piece: Piece) -> bool:
    """Bounds with alternatives are not among a piece's constraints, so they must follow from them."""
    sides = [side for loop in piece.loops if loop.bounds for side in (loop.bounds.lower, loop.bounds.upper)]
    return all(any(all(poly.implies(piece.points, c) for c in option) for option in side) for side in sides)


def _repeats(piece: Piece) -> bool:
    """Whether two points of a piece are one instance."""
    instance = piece.statement.instance
    same = [c for value in instance for c in equal(value.substitute(piece.renaming), value)]
    pairs = (*piece.earlier_points, *piece.points, *same)
    return any(not poly.implies(pairs, -distance(name)) for name in piece.indices)


def check_order(pieces: Sequence[Piece], dependences: Dependences) -> Refusal | None:
    by_body = pieces_by_body(pieces)
    checked = set()
    for dependence in dependences:
        for source in by_body[dependence.source]:
            for sink in by_body[dependence.sink]:
                relation = dependence.between(source.statement, source.renaming, sink.statement)
                case = (source, sink, relation, dependence.is_reduction, dependence.source_writes)
                if case not in checked:
                    checked.add(case)
                    if refusal := _check_pair(dependence, source, sink, relation):
                        return refusal
    return None


def _check_pair(dependence: Dependence, source: Piece, sink: Piece, relation: Constraints) -> Refusal | None:
    """Follow the pairs of instances down the loops that they share, until all are ordered."""
    pairs = (*source.earlier_points, *sink.points, *relation)
    if poly.is_empty(pairs):
        return None
    common = source.common(sink)
    lanes: Affine | None = None
    copies: list[Affine] = []

    def refuse(reason: str, *where: Affine) -> Refusal | None:
        return None if poly.is_empty((*pairs, *where)) else _refusal(reason, dependence, source, sink, (*pairs, *where))

    commutes = dependence.is_reduction
    for depth, loop in enumerate(node for node in common if isinstance(node, Loop)):
        gap, marks = distance(loop.index), loop.marks
        if marks.is_on_device and is_combined(dependence.array, sink, depth):
            return None
        if not commutes and not poly.implies(pairs, gap):
            return refuse(f"along `{loop.index}`, an access would move ahead of one that it depends on", gap.negated())
        has_totals = commutes and not marks.is_on_device and has_total_for_each_thread(sink, depth)
        has_threads = marks.grain and not marks.is_on_device
        is_kept_apart = has_threads and dependence.array in (*histograms_in(loop), *partitions_in(loop))
        is_shared = marks.grain and not has_totals and not is_kept_apart
        for apart in (gap - 1, -gap - 1) if is_shared else ():
            if refusal := refuse(f"`{loop.index}` is not parallel", apart):
                return refusal
        has_partial_results = marks.reorders and commutes and loop.index not in _target(sink).names
        reach = 0 if has_partial_results else marks.width - 1
        pairs += (gap + reach * commutes, -gap + reach)
        if poly.is_empty(pairs):
            return None
        if reach and marks.lanes > 1:
            lanes = gap
        elif reach:
            copies += (gap, -gap)
    if commutes:
        # Updates may come in any order, but two lanes of one must not meet in a cell.
        clashes = (lanes - 1, -lanes - 1) if lanes is not None and source is sink else ()
        return next(filter(None, (refuse("lanes of a vector depend on each other", c, *copies) for c in clashes)), None)
    if source is sink:
        # Copies run one after another, and a vector statement reads all lanes before it writes.
        reads_first = not dependence.source_writes and not dependence.sink.action.is_opaque
        return (
            None
            if lanes is None or reads_first
            else refuse("lanes of a vector depend on each other", lanes - 1, *copies)
        )
    mine, theirs = source.path[len(common)], sink.path[len(common)]
    if mine.position < theirs.position:
        return None
    if common and isinstance(common[-1], If) and mine.in_otherwise and not theirs.in_otherwise:
        # One iteration takes one branch, but the lanes of a vector may take both.
        return None if lanes is None else refuse("lanes of a vector depend on each other", lanes - 1)
    return refuse("a statement would move ahead of one that it depends on")


def _target(piece: Piece) -> Load:
    return piece.statement.action.writes[0]


def _refusal(reason: str, dependence: Dependence, source: Piece, sink: Piece, pairs: Constraints) -> Refusal:
    point = defaultdict(int, poly.Polyhedron(pairs).sample())

    def describe(body: Body, instance: Sequence[Affine], cell: Load, writes: bool) -> str:
        iteration = ", ".join(
            f"{name} = {value.evaluate(point)}" for name, value in zip(body.indices, instance, strict=True)
        )
        return f"iteration ({iteration}) {'writes' if writes else 'reads'} `{show_expr(cell)}`"

    first = describe(
        dependence.source,
        renamed(source.statement.instance, source.renaming),
        dependence.source_cell,
        dependence.source_writes,
    )
    second = describe(dependence.sink, sink.statement.instance, dependence.sink_cell, dependence.sink_writes)
    return Refusal(reason, (dependence.source, dependence.sink), (f"{first}, and later {second}",))
