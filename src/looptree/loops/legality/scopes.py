"""Refuses a tree that uses a name where it has no value."""

from __future__ import annotations

from collections.abc import Collection

from looptree.loops.legality.refusal import Refusal
from looptree.loops.tree.nodes import FASTER, Forest, If, Loop, Statement


def judge_scopes(tree: Forest, known: Collection[str]) -> Refusal | None:
    """`known` has the sizes, and the indices of the loops around the tree."""
    for node in tree:
        used = node.conditions if isinstance(node, If) else ()
        if isinstance(node, Statement):
            used = node.domain + node.instance
        for name in (name for value in used if value != FASTER for name in value.names if name not in known):
            return Refusal(f"`{name}` is neither a size nor the index of a loop around its use")
        if refusal := judge_scopes(node.children, {*known, node.index} if isinstance(node, Loop) else known):
            return refusal
    return None
