"""Regions that only hold some ops together for a while."""

from __future__ import annotations

from looptree.ir import Op, Rewriter


def unwrap(root: Op, mark: str) -> None:
    """Put the ops of each region with this attribute in its place. It has no results."""
    rewriter = Rewriter()
    for wrapper in [op for op in root.walk() if mark in op.attributes]:
        for op in wrapper.regions[0].entry.ops[:-1]:
            rewriter.insert(op, before=wrapper)
        rewriter.erase(wrapper)
