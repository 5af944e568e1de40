"""Dominance among blocks, ops and values. Each region builds its tree when first asked."""

from __future__ import annotations

from looptree.ir.core import Block, Op, Region, Value


def reverse_postorder(region: Region) -> list[Block]:
    """The reachable blocks, each after all of its dominators."""
    seen = {region.entry}
    finished = []
    stack = [(region.entry, reversed(region.entry.successors))]
    while stack:
        block, successors = stack[-1]
        following = next((other for other in successors if other not in seen), None)
        if following is None:
            finished.append(block)
            stack.pop()
        else:
            seen.add(following)
            stack.append((following, reversed(following.successors)))
    return finished[::-1]


class DominatorTree:
    """Immediate dominators, by iteration over the reverse postorder."""

    def __init__(self, region: Region) -> None:
        blocks = reverse_postorder(region)
        self._number = {block: number for number, block in enumerate(blocks)}
        edges = [(self._number[b], self._number[after]) for b in blocks for after in b.successors]
        self._parent = {0: 0}
        changed = True
        while changed:
            changed = False
            for source, target in edges:
                known = self._parent.get(target)
                common = source if known is None else self._common(source, known)
                if common != known:
                    self._parent[target] = common
                    changed = True

    def _common(self, a: int, b: int) -> int:
        while a != b:
            a, b = (self._parent[a], b) if a > b else (a, self._parent[b])
        return a

    def dominates(self, a: Block, b: Block) -> bool:
        if b not in self._number:
            return True
        return a in self._number and self._common(self._number[a], self._number[b]) == self._number[a]


def dominates(a: Op | Value, b: Op) -> bool:
    """Whether every path to `b` passes `a`. A value dominates the ops that may use it."""
    definition = a.owner if isinstance(a, Value) else a
    block = definition if isinstance(definition, Block) else definition.parent
    if block is None or block.parent is None:
        return a is b
    user: Op | None = b
    while user is not None and (user.parent is None or user.parent.parent is not block.parent):
        user = user.parent_op
    if user is None or user.parent is None:
        return False
    if user.parent is block:
        if isinstance(definition, Block):
            return True
        return definition.is_before(user) or (definition is user and isinstance(a, Op))
    region = block.parent
    if region._dominators is None:
        region._dominators = DominatorTree(region)
    return region._dominators.dominates(block, user.parent)
