"""Gives the tiles that lie wholly inside a statement's triangle a rectangular nest of their own."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir.records import replace
from looptree.loops import poly
from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, register_step
from looptree.loops.steps.version import bounding_box
from looptree.loops.tree.affine import Constraints, simplified, variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
    If,
    Loop,
    Statement,
    loops_of,
    map_statements,
)
from looptree.target import Target


@register_step
class Isolate(Step):
    """Inside tiles: for i: ...  ->  if the tile is full: for i: the statement alone; else: for i: ...

    In a full tile no constraint between two tiled indices cuts in, so the statement does without them.
    """

    word = "isolate"
    loop: str
    statement: int  # Its place in the loop, from 1.

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        loop, tiles = at.loop, [outer for outer in at.loops if outer.tile]
        if not 0 < self.statement <= len(loop.statements):
            return Refusal(f"the loop has {len(loop.statements)} statements")
        statement = loop.statements[self.statement - 1]
        tests = full_tile(statement, loop, tiles)
        if tests is None:
            return Refusal("no tile holds only that statement, all through", notes=("`tile` a triangular nest first",))
        box = replace(statement, domain=bounding_box(statement, tiles))
        return at.replaced_by((If(tests, map_statements((loop,), lambda s: box if s is statement else None), (loop,)),))


def full_tile(statement: Statement, loop: Loop, tiles: Sequence[Loop]) -> Constraints | None:
    """A test on the tile indices that holds where the statement's part is rectangular and alone."""
    blocks = {tile.tile[0]: (variable(tile.index) * tile.tile[1], tile.tile[1]) for tile in tiles if tile.tile}
    coupling = [c for c in statement.domain if sum(name in blocks for name in c.names) > 1]
    corners = [
        c.substitute({name: start + (size - 1) * (c.coefficient(name) < 0) for name, (start, size) in blocks.items()})
        for c in coupling
    ]
    inner = {member.index for member in loops_of((loop,))}
    if any(corner.mentions(inner) for corner in corners):
        return None
    within = tuple(c for tile in tiles for c in tile.tile_constraints)
    # A statement on the diagonal may touch a tile's very corner.
    for tests in (simplified(corners), simplified(corner - 1 for corner in corners)):
        is_alone = all(other is statement or poly.is_empty(other.domain + within + tests) for other in loop.statements)
        if tests and is_alone and not poly.is_empty(statement.domain + within + tests):
            return tests
    return None
