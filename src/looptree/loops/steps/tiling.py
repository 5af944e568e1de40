"""Cuts a nest into blocks."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from looptree.ir.records import replace
from looptree.loops import poly
from looptree.loops.legality import Refusal
from looptree.loops.steps.grouping import restrict
from looptree.loops.tree.affine import Constraints, equal, project, simplified, variable
from looptree.loops.tree.nodes import Forest, Loop, Statement, nested, perfect_nest


def tile_loop(index: str, size: int) -> Loop:
    """A loop, as yet empty, over blocks of `size` iterations of an inner loop."""
    return Loop(f"{index}:{size}", (), tile=(index, size))


def tile(forest: Forest, sizes: Sequence[tuple[str, int]]) -> Forest:
    """for i: for j: S  ->  for blocks of i: for blocks of j: for i in block: for j in block: S

    The loops inside stay as they are. Tiling the result again gives another level.
    """
    return nested([tile_loop(index, size) for index, size in sizes], forest)


def full_tile(
    statement: Statement, others: Sequence[Statement], tiles: Sequence[Loop]
) -> tuple[Constraints, Statement] | None:
    """A test on the tile indices that holds where the statement's part is rectangular and alone.

    In such a tile no constraint between two tiled indices cuts in, so the statement comes back
    without them. None if there is no such test.
    """
    blocks = {loop.tile[0]: (variable(loop.index) * loop.tile[1], loop.tile[1]) for loop in tiles if loop.tile}
    coupling = [c for c in statement.domain if sum(name in blocks for name in c.names) > 1]
    corners = [
        c.substitute({name: start + (size - 1) * (c.coefficient(name) < 0) for name, (start, size) in blocks.items()})
        for c in coupling
    ]
    within = tuple(c for loop in tiles for c in loop.tile_constraints)
    # A statement on the diagonal may touch a tile's very corner.
    for tests in (simplified(corners), simplified(corner - 1 for corner in corners)):
        is_alone = all(poly.is_empty(other.domain + within + tests) for other in others)
        if tests and is_alone and not poly.is_empty(statement.domain + within + tests):
            return tests, replace(statement, domain=_box(statement, blocks))
    return None


def in_tiles(tests: Constraints, tiles: Sequence[Loop], statement: Statement) -> Statement | None:
    """The statement in the tiles that pass the tests, less the constraints between indices that hold there anyway."""
    known = tests + tuple(c for loop in tiles for c in loop.tile_constraints)
    if poly.is_empty(statement.domain + known):
        return None
    kept = [c for c in statement.domain if not poly.implies(known, c)]
    return replace(
        statement, domain=simplified((*kept, *_box(statement, [loop.tile[0] for loop in tiles if loop.tile])))
    )


def _box(statement: Statement, indices: Collection[str]) -> Constraints:
    return simplified(c for name in indices for c in project(statement.domain, [n for n in indices if n != name]))


def wavefront(loop: Loop, grain: int) -> Forest | Refusal:
    """for i: for j: S  ->  for w: parallel for i: j = w - i; S"""
    band = perfect_nest(loop)
    if len(band) < 2:
        return Refusal(f"the body of `{loop.index}` is not a single loop")
    name = f"{loop.index}+{band[1].index}"
    diagonal = equal(variable(name), variable(loop.index) + variable(band[1].index))
    return (Loop(name, restrict((replace(loop, marks=replace(loop.marks, grain=grain)),), diagonal)),)
