"""Why a transformation or a candidate was turned down."""

from __future__ import annotations

from looptree.ir.records import record
from looptree.loops.tree.nodes import Body, Forest, Node


@record
class Refusal:
    reason: str
    bodies: tuple[Body, ...] = ()  # The statements concerned.
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<refusal: {'; '.join((self.reason, *self.notes))}>"


def as_tree(given: object, source: str = "this") -> Forest:
    """For what users' code hands over."""
    if isinstance(given, Refusal):
        raise ValueError(f"{source} is a refusal, not a tree: {given.reason}")
    if not isinstance(given, tuple) or not all(isinstance(node, Node) for node in given):
        raise TypeError(f"{source} is of type `{type(given).__name__}`, but a tree is a tuple of nodes")
    return given
