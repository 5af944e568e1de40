"""Red cursors: a green node with its parent and position, made on demand."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.ir.records import record
from looptree.loops.tree.nodes import Forest, If, Loop, Node


@record(eq=False)
class Cursor:
    node: Node
    position: int  # Among the parent's children, or the roots.
    parent: Cursor | None
    roots: Forest
    outside: tuple[Loop, ...] = ()  # The loops around the roots, where those are only part of a nest.

    @property
    def loop(self) -> Loop:
        """The node, which must be a loop."""
        assert isinstance(self.node, Loop)
        return self.node

    @property
    def children(self) -> list[Cursor]:
        nodes = enumerate(self.node.children)
        return [Cursor(child, position, self, self.roots, self.outside) for position, child in nodes]

    @property
    def following(self) -> Forest:
        """The nodes after this one in the same body."""
        owner = self.parent.node if self.parent else None
        if isinstance(owner, If) and not self.in_otherwise:
            return owner.body[self.position + 1 :]
        return (owner.children if owner else self.roots)[self.position + 1 :]

    @property
    def positions(self) -> tuple[int, ...]:
        """The way from the roots, as `cursor_at` takes it."""
        return (*self.parent.positions, self.position) if self.parent else (self.position,)

    @property
    def path(self) -> list[Cursor]:
        """From a root down to this cursor."""
        path = [self]
        while path[-1].parent is not None:
            path.append(path[-1].parent)
        return path[::-1]

    @property
    def loops(self) -> list[Loop]:
        """The loops around the node, outermost first."""
        return [*self.outside, *[cursor.node for cursor in self.path[:-1] if isinstance(cursor.node, Loop)]]

    @property
    def in_otherwise(self) -> bool:
        """Whether the node is in the second branch of its parent."""
        owner = self.parent.node if self.parent else None
        return isinstance(owner, If) and self.position >= len(owner.body)

    def replaced_by(self, nodes: Forest, count: int = 1) -> Forest:
        """The whole tree with `nodes` in place of `count` siblings from here. Only the path is rebuilt."""
        if self.parent is None:
            return self.roots[: self.position] + nodes + self.roots[self.position + count :]
        owner = self.parent.node
        children = owner.children[: self.position] + nodes + owner.children[self.position + count :]
        if isinstance(owner, If):
            split = len(owner.body) + (0 if self.in_otherwise else len(nodes) - count)
            return self.parent.replaced_by((If(owner.conditions, children[:split], children[split:]),))
        return self.parent.replaced_by((owner.map_forests(lambda _: children),))


def cursors(roots: Forest, outside: tuple[Loop, ...] = ()) -> Iterator[Cursor]:
    """A cursor for every node, parents first."""
    stack = [Cursor(node, position, None, roots, outside) for position, node in enumerate(roots)][::-1]
    while stack:
        cursor = stack.pop()
        yield cursor
        stack.extend(cursor.children[::-1])


def cursor_at(roots: Forest, positions: tuple[int, ...], outside: tuple[Loop, ...] = ()) -> Cursor:
    cursor = Cursor(roots[positions[0]], positions[0], None, roots, outside)
    for position in positions[1:]:
        cursor = Cursor(cursor.node.children[position], position, cursor, roots, outside)
    return cursor
