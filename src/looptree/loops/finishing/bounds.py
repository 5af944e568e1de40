"""Gives each loop its bounds, and each statement the tests that its loops do not imply."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import groupby

from looptree.loops import poly
from looptree.loops.legality.refusal import as_tree
from looptree.loops.tree import printing
from looptree.loops.tree.affine import Affine, Constraints, project, simplified
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.nodes import Bounds, Forest, If, Loop, Node, Statement, map_statements


class Unbounded(Exception):
    """A statement's domain does not limit a loop around it."""


def with_bounds(forest: Forest) -> Forest:
    return _forest(forest, (), ())


def show(forest: Forest) -> str:
    """A tree as Python-like text, with the bounds that its statements imply."""
    try:
        return printing.show(with_bounds(as_tree(forest)))
    except Unbounded:
        return printing.show(forest)


def _forest(forest: Forest, known: Constraints, tiles: Constraints) -> Forest:
    """`known` holds here. `tiles` limits indices whose loops may be yet to come."""
    nodes: Forest = ()
    for tests, run in groupby(forest, lambda node: _tests(node, known, tiles)):
        inside = tuple(_node(node, known + tests, tiles) for node in run)
        nodes += (If(tests, inside),) if tests else inside
    return nodes


def _regions(node: Node, tiles: Constraints) -> list[tuple[Constraints, tuple[str, ...]]]:
    """For each statement in the node: its points, and the indices of the loops that lead to it."""
    found: dict[tuple[Constraints, tuple[str, ...]], None] = {}
    for cursor in cursors((node,)):
        if isinstance(cursor.node, Statement):
            own = tiles + tuple(c for loop in cursor.loops for c in loop.tile_constraints)
            # A copy that is made once per tile has no loop over that tile's points.
            own = tuple(c for c in own if any(abs(f) == 1 and n in cursor.node.domain_names for n, f in c.terms))
            found[cursor.node.domain + own, tuple(loop.index for loop in cursor.loops)] = None
    return list(found)


def _tests(node: Node, known: Constraints, tiles: Constraints) -> Constraints:
    """The constraints that all of the node's statements have, and that can be tested before it."""
    (first, inner), *others = _regions(node, tiles)
    shared = [
        c for c in simplified(first) if not c.mentions(inner) and all(c in simplified(points) for points, _ in others)
    ]
    return _essential(shared, known)


def _essential(constraints: Sequence[Affine], known: Constraints) -> Constraints:
    kept = [c for c in constraints if not poly.implies(known, c)]
    # The simplest constraints are tried last, so that they survive.
    for constraint in sorted(kept, key=lambda c: -len(c.terms)) if len(kept) > 1 else ():
        if poly.implies((*known, *(c for c in kept if c != constraint)), constraint):
            kept.remove(constraint)
    return tuple(kept)


def _node(node: Node, known: Constraints, tiles: Constraints) -> Node:
    if isinstance(node, If):
        return If(
            node.conditions, _forest(node.body, known + node.conditions, tiles), _forest(node.otherwise, known, tiles)
        )
    if not isinstance(node, Loop):
        return node.map_forests(lambda body: _forest(body, known, tiles))
    regions = _regions(node, tiles)
    ranges = [tuple(c for c in project(points, inner[:0:-1]) if c.coefficient(node.index)) for points, inner in regions]
    bounds = Bounds(*(_side(node.index, sign, ranges, [points for points, _ in regions], known) for sign in (1, -1)))
    known, tiles = known + bounds.known, tiles + node.tile_constraints
    body = _forest(node.body, known, tiles)
    if node.height == 1 and (steady := _steady_part(node, known, tiles)):
        body = (If(steady[0], _forest(steady[1], known + steady[0], tiles), body),)
    return Loop(node.index, body, node.marks, node.tile, bounds, ())


def _side(
    index: str, sign: int, ranges: Sequence[Constraints], regions: Sequence[Constraints], known: Constraints
) -> tuple[Constraints, ...]:
    """The lower or upper bounds that cover every statement."""
    options = list(dict.fromkeys(tuple(c for c in own if c.coefficient(index) * sign > 0) for own in ranges))
    if () in options:
        raise Unbounded(index)
    if len(options) > 1:
        common = []
        for candidate in simplified(c for option in options for c in option):
            lowest = min(poly.Polyhedron(known + points).minimum(candidate) for points in regions)
            if -8 <= lowest < math.inf:
                common.append(candidate - min(int(lowest), 0))
        options = [tuple(common)] if common else options
    return tuple(dict.fromkeys(_one_sided(option, known) for option in options))


def _one_sided(limits: Constraints, known: Constraints) -> Constraints:
    return limits if len(limits) == 1 else _essential(limits, known) or limits[:1]


def _steady_part(loop: Loop, known: Constraints, tiles: Constraints) -> tuple[Constraints, Forest] | None:
    """Where statements have different ranges: the part in which all the long ones run, and its body."""
    index, statements = loop.index, loop.statements
    if len({statement.domain for statement in statements}) == 1:
        return None
    limits = {s: [c for c in s.domain if c.coefficient(index)] for s in statements}
    long = [s for s in statements if not any(-c in limits[s] for c in limits[s])]
    conditions = _essential(simplified(c for s in long for c in limits[s]), known)
    for statement in statements:
        # One that runs once, at an end of the range, belongs to the edge.
        tests = () if statement in long else _essential(limits[statement], known + conditions)
        conditions += (tests[0].negated(),) if len(tests) == 1 else ()
    if not conditions or poly.is_empty(known + conditions):
        return None
    body = map_statements(loop.body, lambda s: None if poly.is_empty(known + conditions + s.domain) else s)
    return (conditions, body) if body else None
