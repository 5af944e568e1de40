"""Checks what a candidate changed about storage: locals and materialized copies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from looptree.loops import poly
from looptree.loops.legality.dependences import Dependence, Dependences, distance
from looptree.loops.legality.pieces import Piece, pieces_by_body
from looptree.loops.legality.refusal import Refusal
from looptree.loops.tree.actions import Action, Assign
from looptree.loops.tree.affine import Affine, Constraints, variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Array, Load, postorder
from looptree.loops.tree.nodes import If, Local, Loop
from looptree.loops.tree.printing import show_expr


def _local_of(piece: Piece, array: Array) -> Cursor | None:
    return next((c for c in piece.path[::-1] if isinstance(c.node, Local) and c.node.box_of(array)), None)


def check_locals(pieces: Sequence[Piece], dependences: Dependences, results: Sequence[Load]) -> Refusal | None:
    """Each access of a temporary is inside its box, and each read is in the same local as its write."""
    for piece in pieces:
        for cell, _ in piece.statement.action.accesses:
            if cell.array.memref is None and cell not in results and not _is_in_box(cell, piece):
                return Refusal(f"`{show_expr(cell)}` is outside the storage of its temporary", (piece.statement.body,))
    for dependence, source, sink, pairs in temporary_flows(pieces, dependences):
        local = _local_of(source, dependence.array)
        if local is not None and local is _local_of(sink, dependence.array):
            is_kept = all(is_same_iteration(pairs, loop) for loop in local.loops)
        else:
            is_kept = dependence.sink_cell in results or poly.is_empty(pairs)
        if not is_kept:
            reason = f"a value of `{dependence.array.name}` would be lost before it is read"
            return Refusal(reason, (dependence.source, dependence.sink))
    return None


def temporary_flows(
    pieces: Sequence[Piece], dependences: Dependences
) -> Iterator[tuple[Dependence, Piece, Piece, Constraints]]:
    """Each way in which a value may pass through a temporary, with the pairs of points."""
    by_body = pieces_by_body(pieces)
    for dependence in dependences:
        if dependence.array.memref is None and dependence.is_flow:
            for source, sink in product(by_body[dependence.source], by_body[dependence.sink]):
                relation = dependence.between(source.statement, source.renaming, sink.statement)
                pairs = (*source.earlier_points, *sink.points, *relation)
                if not _are_exclusive(source, sink, pairs):
                    yield dependence, source, sink, pairs


def _are_exclusive(source: Piece, sink: Piece, pairs: Constraints) -> bool:
    """Whether the pairs need both branches of one test in one iteration."""
    common = source.common(sink)
    depth = len(common)
    if not common or not isinstance(common[-1], If) or source.path[depth].in_otherwise == sink.path[depth].in_otherwise:
        return False
    return all(is_same_iteration(pairs, loop) for loop in common if isinstance(loop, Loop))


def is_same_iteration(pairs: Constraints, loop: Loop) -> bool:
    return all(poly.implies(pairs, gap) for gap in (distance(loop.index), -distance(loop.index)))


def _is_in_box(cell: Load, piece: Piece) -> bool:
    cursor = _local_of(piece, cell.array)
    if cursor is None or not isinstance(cursor.node, Local) or (local := cursor.node.box_of(cell.array)) is None:
        return False
    declared = (*[None] * cell.array.private, *cell.array.sizes)
    dimensions = zip(cell.subscripts, local.origin, local.extents, declared, strict=True)
    for axis, (subscript, origin, extent, size) in enumerate(dimensions):
        # The program's own subscripts are checked against the declared size, by the guard or at run time.
        if (origin, extent) == (Affine(), (size,)) or (local.fold and axis == cell.array.private):
            continue
        if not isinstance(subscript, Affine):
            return False
        offset = subscript - origin
        if offset == Affine() and extent == (Affine((), 1),):
            continue
        if not poly.implies(piece.points, offset) or not any(
            poly.implies(piece.points, limit - offset - 1) for limit in extent
        ):
            return False
    return True


def check_copies(pieces: Sequence[Piece], dependences: Dependences) -> Refusal | None:
    """A materialized expression is computed for exactly the cells that are read, from unchanged inputs."""
    groups: dict[tuple[Cursor | None, Array], tuple[list[Piece], list[Piece]]] = defaultdict(lambda: ([], []))
    for piece in pieces:
        statement = piece.statement
        if statement.body.number is None:
            array = statement.action.writes[0].array
            groups[_local_of(piece, array), array][0].append(piece)
        for _, cell in statement.storage:
            groups[_local_of(piece, cell.array), cell.array][1].append(piece)
    for (local, _), (fills, uses) in groups.items():
        bodies = tuple(piece.statement.body for piece in uses)
        if local is None or len(fills) != 1 or not uses or not _is_faithful(local, fills[0], uses):
            return Refusal("a materialized copy does not hold what its readers need", bodies)
        inputs = fills[0].statement.action.reads
        for use in uses:
            for writer in (piece for piece in pieces if local in piece.path):
                if total := _accumulated_by_both(use, writer, inputs, dependences):
                    return Refusal(f"the copy of `{show_expr(total)}` would miss updates that come early", bodies)
                for dependence in dependences.between(writer.statement.body, use.statement.body):
                    if not dependence.is_flow or use.statement.in_place(dependence.sink_cell) not in inputs:
                        continue
                    relation = dependence.between(writer.statement, writer.renaming, use.statement)
                    pairs = (*writer.earlier_points, *use.points, *relation, *same_lockstep(local.loops))
                    if not poly.is_empty(pairs) and not _feeds(writer, fills[0], dependence.array, pairs):
                        return Refusal(f"the copy of `{show_expr(dependence.sink_cell)}` would be stale", bodies)
    return None


def _accumulated_by_both(use: Piece, writer: Piece, inputs: Sequence[Load], dependences: Dependences) -> Load | None:
    """Updates of a total may change places, so one that came later in the program may make a copy stale too."""
    for dependence in dependences.between(use.statement.body, writer.statement.body):
        if dependence.is_reduction and use.statement.in_place(dependence.source_cell) in inputs:
            return dependence.source_cell
    return None


def _feeds(writer: Piece, fill: Piece, array: Array, pairs: Constraints) -> bool:
    """Whether what the writer leaves for a reader of the copy is there just before that cell is filled."""
    common = writer.common(fill)
    mine, its = writer.path[len(common)], fill.path[len(common)]
    is_beside = len(writer.loops) == len(fill.loops) == sum(isinstance(node, Loop) for node in common)
    is_before = mine.position < its.position and mine.in_otherwise == its.in_otherwise
    shares_storage = _local_of(writer, array) is _local_of(fill, array)
    return is_beside and is_before and shares_storage and all(is_same_iteration(pairs, loop) for loop in fill.loops)


def same_lockstep(loops: Iterable[Loop]) -> Constraints:
    """Two points are in one iteration of the loops, or in iterations that run together."""
    return tuple(
        gap + (loop.marks.width - 1) for loop in loops for gap in (distance(loop.index), -distance(loop.index))
    )


def _is_faithful(local: Cursor, fill: Piece, uses: Sequence[Piece]) -> bool:
    action = fill.statement.action
    if not isinstance(action, Assign) or not action.target.is_affine:
        return False
    outside = [loop.index for loop in local.loops]
    own = [name for name in fill.indices if name not in outside]
    depth = len(local.path)
    if not set(map(variable, own)) <= set(action.target.subscripts):
        return False
    for use in uses:
        inner = set(use.indices) - set(outside) - set(own)
        if (action.value, action.target) not in use.statement.storage or action.value.names & inner:
            return False
        if not _may_compute_for(action, use.statement.unstored) or (action.predicates and inner):
            return False
        if use.path[depth].position <= fill.path[depth].position:
            return False
    point = tuple(map(variable, (*outside, *own)))
    needed = [(use.points, use.excluded, use.indices, point) for use in uses]
    return poly.partition_fault(needed, [(fill.points, fill.excluded, fill.indices, point)]) is None


def _may_compute_for(fill: Assign, reader: Action) -> bool:
    """The copy is filled wherever it is read. What may fail or fault is filled only where the reader evaluated it."""
    is_sure = fill.value in postorder(reader.computed) and fill.value not in postorder(fill.predicates)
    if fill.predicates == reader.predicates and is_sure and (reader.loads_are_safe or not fill.speculatable):
        return True
    return not fill.predicates and reader.loads_are_safe and not (reader.predicates and fill.value.unsafe)
