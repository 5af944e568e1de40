"""Each statement of a finished tree, with the points at which its loops and branches run it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from looptree.ir.records import record
from looptree.loops.legality.dependences import earlier, renamed
from looptree.loops.tree.affine import Affine, Constraints, simplified
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.nodes import Body, Forest, If, Loop, Node, Statement


@record(eq=False)
class Piece:
    statement: Statement
    path: tuple[Cursor, ...]  # From a root to the statement. Pieces share the cursors of common ancestors.
    points: Constraints
    excluded: tuple[Constraints, ...]  # The conditions of the branches that it is in the `otherwise` of.

    @cached_property
    def loops(self) -> tuple[Loop, ...]:
        return tuple(cursor.node for cursor in self.path if isinstance(cursor.node, Loop))

    @cached_property
    def indices(self) -> tuple[str, ...]:
        return tuple(loop.index for loop in self.loops)

    @cached_property
    def renaming(self) -> dict[str, Affine]:
        return earlier(self.indices)

    @cached_property
    def earlier_points(self) -> Constraints:
        return renamed(self.points, self.renaming)

    def common(self, other: Piece) -> list[Node]:
        """The nodes around both."""
        pairs = zip(self.path[:-1], other.path[:-1], strict=False)
        return [mine.node for mine, theirs in pairs if mine is theirs]


def pieces_of(tree: Forest) -> list[Piece]:
    pieces = []
    for cursor in cursors(tree):
        if isinstance(cursor.node, Statement):
            path, excluded = cursor.path, []
            points: list[Affine] = []
            for outer, inner in pairwise(path):
                if isinstance(outer.node, Loop) and outer.node.bounds is not None:
                    points += outer.node.bounds.known
                elif isinstance(outer.node, If) and inner.in_otherwise:
                    excluded.append(outer.node.conditions)
                elif isinstance(outer.node, If):
                    points += outer.node.conditions
            pieces.append(Piece(cursor.node, tuple(path), simplified(points), tuple(excluded)))
    return pieces


def pieces_by_body(pieces: Iterable[Piece]) -> dict[Body, list[Piece]]:
    grouped: dict[Body, list[Piece]] = defaultdict(list)
    for piece in pieces:
        grouped[piece.statement.body].append(piece)
    return grouped
