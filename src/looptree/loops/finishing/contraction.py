"""Gives each expanded temporary as little storage as the schedule allows, often one register."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from looptree.loops import poly
from looptree.loops.finishing.bounds import Unbounded
from looptree.loops.finishing.folding import proposed_fold
from looptree.loops.legality import Dependences
from looptree.loops.legality.pieces import Piece, pieces_of
from looptree.loops.legality.storage import is_same_iteration, temporary_flows
from looptree.loops.tree.affine import Affine, Constraints, constant, equal, project, variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Array, Load
from looptree.loops.tree.nodes import Box, Forest, If, Local, Loop, Nest

Use = tuple[Piece, Load]
_POSITION = "#position"


def contract(tree: Forest, nest: Nest, dependences: Dependences) -> Forest:
    """Add a `Local` for each temporary of a tree with bounds, as far inside as its values allow."""
    pieces = pieces_of(tree)
    uses: dict[Array, list[Use]] = defaultdict(list)
    for piece in pieces:
        for cell in dict.fromkeys(cell for cell, _ in piece.statement.action.accesses):
            if cell.array.memref is None and cell not in nest.results:
                uses[cell.array].append((piece, cell))
    if not uses:
        return tree
    flows: dict[Array, dict[Constraints, Piece]] = defaultdict(dict)
    for dependence, source, _, pairs in temporary_flows(pieces, dependences):
        flows[dependence.array][pairs] = source

    boxes: dict[tuple[Cursor | None, bool], list[Box]] = defaultdict(list)

    def place(array: Array, group: list[Use], depth: int, side: tuple[Cursor | None, bool]) -> None:
        inside, *others = dict.fromkeys(piece.path[depth] for piece, _ in group)
        node = inside.node
        if not others and isinstance(node, If):
            for is_otherwise in (False, True):
                if branch := [use for use in group if use[0].path[depth + 1].in_otherwise == is_otherwise]:
                    place(array, branch, depth + 1, (inside, is_otherwise))
            return
        if (
            not others
            and isinstance(node, Loop)
            and all(is_same_iteration(p, node) for p, s in flows[array].items() if inside in s.path)
        ):
            place(array, group, depth + 1, (inside, False))
            return
        box = _box(array, group, [loop.index for loop in inside.loops], nest.sizes)
        boxes[side].append(box if others else proposed_fold(box, group, len(inside.loops)))

    for array, group in uses.items():
        place(array, group, 0, (None, False))
    kept = {(cursor.parent, cursor.position): cursor for piece in pieces for cursor in piece.path}

    def rebuild(forest: Forest, parent: Cursor | None, start: int = 0) -> Forest:
        nodes = []
        for position, node in enumerate(forest, start):
            cursor = kept[parent, position]
            if isinstance(node, If):
                nodes.append(
                    If(node.conditions, rebuild(node.body, cursor), rebuild(node.otherwise, cursor, len(node.body)))
                )
            else:
                nodes.append(node.map_forests(lambda body: rebuild(body, cursor)))  # type: ignore[arg-type]  # noqa: B023
        here = boxes.get((parent, start > 0))
        return (Local(tuple(here), tuple(nodes)),) if here else tuple(nodes)

    return rebuild(tree, None)


def _box(array: Array, uses: Sequence[Use], outside: Sequence[str], sizes: Mapping[str, int]) -> Box:
    spans = [_span([(piece, cell.subscripts[d]) for piece, cell in uses], outside, sizes) for d in range(array.private)]  # type: ignore[misc]
    for axis, size in enumerate(array.sizes, array.private):
        first, *others = {cell.subscripts[axis] for _, cell in uses}
        inner = {name for piece, _ in uses for name in piece.indices[len(outside) :]}
        is_one_cell = not others and not any(piece.statement.action.is_opaque for piece, _ in uses)
        if is_one_cell and isinstance(first, Affine) and first.mentions(outside) and not first.mentions(inner):
            spans.append((first, (constant(1),)))
        else:
            spans.append((constant(0), (size,)))
    return Box(array, tuple(origin for origin, _ in spans), tuple(extent for _, extent in spans))


def _span(
    uses: Sequence[tuple[Piece, Affine]], outside: Sequence[str], sizes: Mapping[str, int]
) -> tuple[Affine, tuple[Affine, ...]]:
    """The origin and extent of one dimension, within one iteration of the loops `outside`."""
    piece, subscript = uses[0]
    if all(other == subscript for _, other in uses) and not subscript.mentions(piece.indices[len(outside) :]):
        return subscript, (constant(1),)
    position = variable(_POSITION)
    systems = {p.points + equal(position, s): p.indices for p, s in uses}
    lows, highs = _limits(piece.points + equal(position, subscript), piece.indices[len(outside) :])
    windows = sorted(((high - low).constant, low) for low in lows for high in highs if high.terms == low.terms)
    for width, low in windows:
        if all(poly.implies(s, position - low) and poly.implies(s, low + width - position) for s in systems):
            return low, (constant(width + 1),)

    ranges = [_limits(system, indices) for system, indices in systems.items()]
    lowest = min(poly.Polyhedron(system).minimum(position) for system in systems)
    likely = defaultdict(lambda: 1 << 20, sizes)
    lows = [low for own, _ in ranges for low in own]
    lows += [constant(int(lowest))] if math.isfinite(lowest) else []
    # The latest start that is likely makes the smallest box.
    origins = sorted(lows, key=lambda low: -low.evaluate(sizes) if sizes.keys() >= set(low.names) else math.inf)
    origin = next((low for low in origins if all(poly.implies(system, position - low) for system in systems)), None)
    if origin is None or not all(highs for _, highs in ranges):
        raise Unbounded(_POSITION)
    tops = (min(highs, key=lambda high: high.evaluate(likely)) for _, highs in ranges)
    return origin, tuple(dict.fromkeys(top - origin + 1 for top in tops))


def _limits(system: Constraints, hidden: Sequence[str]) -> tuple[list[Affine], list[Affine]]:
    """The least and greatest position. A bound with a divisor is relaxed, which the judge then checks."""
    weighted = [(c.without(_POSITION), c.coefficient(_POSITION)) for c in project(system, hidden[::-1])]
    return [-rest for rest, factor in weighted if factor == 1], [rest for rest, factor in weighted if factor < 0]
