"""A forest in which moving a subtree and finding a common ancestor take amortized O(log n).

This is Sleator and Tarjan's link-cut tree. The forest is cut into paths, and each path is a splay
tree ordered by depth. Depths are never stored, so moving a subtree does not touch its members.
"""

from __future__ import annotations

from collections.abc import Sequence


class Link:
    """`up` is the parent in the splay tree or, at its root, the node from which the path hangs."""

    __slots__ = ("left", "right", "up")

    def __init__(self) -> None:
        self.left: Link | None = None
        self.right: Link | None = None
        self.up: Link | None = None


def hang_path(path: Sequence[Link], parent: Link | None) -> None:
    """Make new nodes a chain of descendants of `parent`, balanced so that the first query is quick too."""

    def balance(low: int, high: int, up: Link | None) -> Link:
        middle = (low + high) // 2
        node = path[middle]
        node.up = up
        if low < middle:
            node.left = balance(low, middle, node)
        if middle + 1 < high:
            node.right = balance(middle + 1, high, node)
        return node

    balance(0, len(path), parent)


def move(node: Link, parent: Link | None) -> None:
    """Put `node` and its descendants under `parent`."""
    _expose(node)
    if node.left is not None:
        node.left.up = None
        node.left = None
    node.up = parent


def common_ancestor(a: Link, b: Link) -> Link:
    _expose(a)
    return _expose(b)


def _expose(node: Link) -> Link:
    """Make the way from the root to `node` one path. Gives the node at which it left the root's old path."""
    _splay(node)
    node.right = None
    joint = node
    while (above := joint.up) is not None:
        _splay(above)
        above.right = joint
        joint = above
    _splay(node)
    return joint


def _splay(node: Link) -> None:
    while (parent := node.up) is not None and (parent.left is node or parent.right is node):
        above = parent.up
        if above is not None and (above.left is parent or above.right is parent):
            if (above.left is parent) == (parent.left is node):
                _rotate(parent, above)
                _rotate(node, parent)
            else:
                _rotate(node, parent)
                _rotate(node, above)
        else:
            _rotate(node, parent)


def _rotate(node: Link, parent: Link) -> None:
    above = parent.up
    if parent.left is node:
        inner = parent.left = node.right
        node.right = parent
    else:
        inner = parent.right = node.left
        node.left = parent
    if inner is not None:
        inner.up = parent
    parent.up, node.up = node, above
    if above is not None:
        if above.left is parent:
            above.left = node
        elif above.right is parent:
            above.right = node
