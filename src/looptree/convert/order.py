"""Walks in which a definition comes before its uses."""

from __future__ import annotations

from collections.abc import Callable

from looptree.ir import Block, Op, Region
from looptree.ir.dominance import immediate_dominator, reverse_postorder


def definitions_first(root: Op) -> list[Op]:
    """The ops within `root`. This needs no dominator tree."""
    return _walk(root, reverse_postorder)


def dominators_first(root: Op) -> list[Op]:
    """The ops within `root`, each followed at once by all that it dominates."""
    return _walk(root, _down_the_tree)


def _down_the_tree(region: Region) -> list[Block]:
    children: dict[Block | None, list[Block]] = {}
    for block in reversed(region.blocks):
        children.setdefault(immediate_dominator(block), []).append(block)
    blocks, stack = [], [region.entry]
    while stack:
        blocks.append(stack.pop())
        stack += children.get(blocks[-1], ())
    return blocks


def _walk(root: Op, reachable: Callable[[Region], list[Block]]) -> list[Op]:
    ops, stack = [], [root]
    while stack:
        op = stack.pop()
        ops.append(op)
        for region in op.regions[::-1]:
            blocks = region.blocks
            if len(blocks) > 1:
                blocks = list(dict.fromkeys([*reachable(region), *blocks]))
            for block in reversed(blocks):
                stack += block.ops[::-1]
    return ops[1:]
