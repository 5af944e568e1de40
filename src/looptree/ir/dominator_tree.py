"""The dominator tree of a graph whose edges come and go. It knows nothing of IR.

An edit can change the immediate dominator of only a few *loose* nodes: after an insertion, the
children of the tree path that the new edge bypasses; after a deletion, the siblings of its target.
Every other node may stand for all the ways into it by the one edge from its immediate dominator.
So a repair solves a small graph, made of the loose nodes and the tree paths to their predecessors,
with the algorithm that built the tree. Subtrees move whole, and are never visited.

Where a node has very many children, a reducible graph allows better: in topological order, only the
siblings that a moved one leads to are looked at.
"""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterable, Mapping
from functools import reduce
from typing import Generic, TypeVar

from looptree.ir import link_cut

T = TypeVar("T", bound=Hashable)

_FEW_CHILDREN = 8
_RANK_STEP = 2**-20


class RebuildIsCheaper(Exception):
    """Repairs have used up `allowance`. The tree is left unusable."""


class _Node(link_cut.Link, Generic[T]):
    """A reachable node. `sources` are its reachable predecessors."""

    __slots__ = ("children", "enter", "item", "parent", "rank", "size", "sources")

    def __init__(self, item: T) -> None:
        self.left = self.right = self.up = None
        self.item = item
        self.parent = self
        self.children: dict[_Node[T], None] = {}
        self.sources: list[_Node[T]] = []
        self.enter, self.size, self.rank = 0, 1, 0.0


class DominatorTree(Generic[T]):
    """`visited` counts the nodes solved so far, and may not pass `allowance` during a repair."""

    def __init__(self, root: T, edges: dict[T, dict[T, None]]) -> None:
        self._edges = edges
        self._root = _Node(root)
        self._nodes = {root: self._root}
        self._discover(self._root)
        forward = {node: [self._nodes[item] for item in edges.get(node.item, ())] for node in self._nodes.values()}
        for node, parent in _solve(self._root, forward):
            node.parent = parent
            parent.children[node] = None
        self._hang(self._number())
        self.visited = self.allowance = len(self._nodes)
        self._is_ranked = False  # Whether each edge goes up in rank, or back to a dominator.
        self._next_ranking = 0

    def __contains__(self, item: T) -> bool:
        """Whether the root reaches `item`."""
        return item in self._nodes

    def __len__(self) -> int:
        return len(self._nodes)

    def parent(self, item: T) -> T:
        return self._nodes[item].parent.item

    def common(self, a: T, b: T) -> T:
        return self._common(self._nodes[a], self._nodes[b]).item

    def dominates(self, a: T, b: T) -> bool:
        """No path reaches an unreachable node, so everything dominates it."""
        upper, lower = self._nodes.get(a), self._nodes.get(b)
        if upper is None or lower is None:
            return lower is None
        if not self._is_numbered:
            self._slow_queries += 1
            if self._slow_queries > len(self._nodes):
                self._number()
        return self._covers(upper, lower)

    def insert_edge(self, source: T, target: T) -> None:
        self._edges.setdefault(source, {})[target] = None
        start = self._nodes.get(source)
        if start is None:
            return
        if target in self._nodes:
            self._connect(start, self._nodes[target])
            return
        first = self._nodes[target] = _Node(target)
        first.sources.append(start)
        found, exits = self._discover(first)
        self._repair(start, {node: node.sources for node in found})
        for position, node in enumerate(found, 1):
            node.rank = start.rank + position * _RANK_STEP
        self._check_ranks(found)
        for inside, outside in exits:
            self._connect(inside, outside)

    def delete_edge(self, source: T, target: T) -> None:
        del self._edges[source][target]
        if not self._edges[source]:
            del self._edges[source]
        start = self._nodes.get(source)
        if start is None:
            return
        end = self._nodes[target]
        if start is end.parent and all(other is start or self._covers(end, other) for other in end.sources):
            self._drop(end)
        else:
            self._disconnect(start, end)

    def _covers(self, upper: _Node[T], lower: _Node[T]) -> bool:
        if self._is_numbered:
            return 0 <= lower.enter - upper.enter < upper.size
        return self._common(upper, lower) is upper

    def _common(self, a: _Node[T], b: _Node[T]) -> _Node[T]:
        if a is b or a is b.parent:
            return a
        if b is a.parent or a.parent is b.parent:
            return a.parent
        return link_cut.common_ancestor(a, b)  # type: ignore[return-value]

    def _discover(self, first: _Node[T]) -> tuple[list[_Node[T]], list[tuple[_Node[T], _Node[T]]]]:
        """Make nodes for all that only `first` reaches. Gives them, and their edges to older nodes."""
        nodes, found, exits = self._nodes, [first], []
        is_new = {first}
        for node in found:
            for item in self._edges.get(node.item, ()):
                target = nodes.get(item)
                if target is None:
                    target = nodes[item] = _Node(item)
                    found.append(target)
                    is_new.add(target)
                if target in is_new:
                    target.sources.append(node)
                else:
                    exits.append((node, target))
        return found, exits

    def _connect(self, start: _Node[T], end: _Node[T]) -> None:
        end.sources.append(start)
        top = self._common(start, end)
        self._is_ranked &= top is end or start.rank < end.rank
        if top is end or top is end.parent:
            return
        loose: dict[_Node[T], Iterable[_Node[T]]] = {}
        bypassed = [end.parent]
        while bypassed[-1].parent is not top:
            bypassed.append(bypassed[-1].parent)
        for above in bypassed:
            for node in above.children:
                # Dominators only move up, so it does not matter where below `end` an edge starts.
                loose[node] = [end if self._covers(end, source) else source for source in node.sources]
        self._repair(top, loose)
        self._check_ranks(bypassed)

    def _disconnect(self, start: _Node[T], end: _Node[T]) -> None:
        """Remove an edge without which `end` is still reachable."""
        end.sources.remove(start)
        top = end.parent
        if self.visited > self.allowance:
            raise RebuildIsCheaper
        if top in end.sources or self._covers(end, start):
            return
        if len(top.children) > _FEW_CHILDREN and self._try_ranking() and self._sink(end):
            return
        # Deleting an edge takes no dominator away, so back edges stay back edges and can be left out.
        self._repair(top, {node: [s for s in node.sources if not self._covers(node, s)] for node in top.children})

    def _try_ranking(self) -> bool:
        """Sort the nodes topologically, leaving out back edges. That succeeds if the graph is reducible."""
        if not self._is_ranked and self.visited >= self._next_ranking:
            self._next_ranking = self.visited + 2 * len(self._nodes)
            targets: dict[_Node[T], list[_Node[T]]] = {node: [] for node in self._number()}
            waiting = dict.fromkeys(targets, 0)
            for node in targets:
                for source in node.sources:
                    if not self._covers(node, source):
                        targets[source].append(node)
                        waiting[node] += 1
            order = [self._root]
            for rank, node in enumerate(order):
                node.rank = rank
                for target in targets[node]:
                    waiting[target] -= 1
                    if not waiting[target]:
                        order.append(target)
            self._is_ranked = len(order) == len(targets)
        return self._is_ranked

    def _check_ranks(self, nodes: Iterable[_Node[T]]) -> None:
        self._is_ranked = self._is_ranked and all(
            source.rank < node.rank or self._covers(node, source) for node in nodes for source in node.sources
        )

    def _sink(self, first: _Node[T]) -> bool:
        """Repair a node that lost an edge, and the siblings after it. Gives up if solving them all is cheaper."""
        top = first.parent
        limit = self.visited + len(top.children)
        queue, queued = [(first.rank, 0, first)], {first}
        while queue:
            node = heapq.heappop(queue)[2]
            self.visited += 1
            parent = reduce(self._common, [source for source in node.sources if source.rank < node.rank])
            if parent is top:
                continue
            self._move(node, parent)
            moved = [node]
            for inner in moved:
                self.visited += 1
                if self.visited > limit:
                    return False
                moved += inner.children
                for target in map(self._nodes.__getitem__, self._edges.get(inner.item, ())):
                    if target.parent is top and target.rank > inner.rank and target not in queued:
                        heapq.heappush(queue, (target.rank, len(queued), target))
                        queued.add(target)
        return True

    def _drop(self, first: _Node[T]) -> None:
        """Forget a subtree that is no longer reachable."""
        gone = [first]
        for node in gone:
            gone += node.children
        self.visited += len(gone)
        is_gone = set(gone)
        for node in gone:
            for item in self._edges.get(node.item, ()):
                if self._nodes[item] not in is_gone:
                    self._disconnect(node, self._nodes[item])
        del first.parent.children[first]
        link_cut.move(first, None)
        for node in gone:
            del self._nodes[node.item]

    def _repair(self, top: _Node[T], loose: Mapping[_Node[T], Iterable[_Node[T]]]) -> None:
        """Find new parents below `top` for the `loose` nodes, each given with its predecessors."""
        if self.visited > self.allowance:
            raise RebuildIsCheaper
        forward: dict[_Node[T], list[_Node[T]]] = {node: [] for node in (top, *loose)}
        pending = list(loose)
        for node in pending:
            for source in loose.get(node, (node.parent,)):
                if source not in forward:
                    forward[source] = []
                    pending.append(source)
                forward[source].append(node)
        self.visited += len(pending)
        # Parents come first, so no move makes a cycle.
        for node, parent in _solve(top, forward):
            if node.parent is not parent:
                self._move(node, parent)

    def _move(self, node: _Node[T], parent: _Node[T]) -> None:
        node.parent.children.pop(node, None)
        node.parent = parent
        parent.children[node] = None
        link_cut.move(node, parent)
        self._is_numbered = False

    def _number(self) -> list[_Node[T]]:
        """Number the tree in preorder, which answers queries in O(1) until its shape next changes."""
        order: list[_Node[T]] = []
        stack = [self._root]
        while stack:
            node = stack.pop()
            node.enter, node.size = len(order), 1
            order.append(node)
            stack += node.children
        for node in order[:0:-1]:
            node.parent.size += node.size
        self._is_numbered, self._slow_queries = True, 0
        return order

    def _hang(self, preorder: list[_Node[T]]) -> None:
        """Start the link-cut tree from the heavy paths."""
        path_of = {self._root: [self._root]}
        paths = [path_of[self._root]]
        for node in preorder[1:]:
            if 2 * node.size >= node.parent.size:
                path_of[node] = path_of[node.parent]
                path_of[node].append(node)
            elif node.size > 1:
                path_of[node] = [node]
                paths.append(path_of[node])
            else:
                node.up = node.parent
        for path in paths:
            link_cut.hang_path(path, None if path[0] is self._root else path[0].parent)


def _solve(root: T, forward: Mapping[T, Iterable[T]]) -> list[tuple[T, T]]:
    """Each node but the root, with its immediate dominator, in preorder. Lengauer and Tarjan's O(m log n) way."""
    number = {root: 0}
    order, parent = [root], [0]
    sources: list[list[int]] = [[]]
    stack = [(0, target) for target in forward[root]]
    while stack:
        source, node = stack.pop()
        if node in number:
            sources[number[node]].append(source)
            continue
        position = number[node] = len(order)
        order.append(node)
        parent.append(source)
        sources.append([])
        for target in forward[node]:
            stack.append((position, target))

    semi, best, ancestor = list(range(len(order))), list(range(len(order))), parent[:]
    dominator = parent[:]
    waiting: dict[int, list[int]] = {}

    def lowest(start: int, done: int) -> int:
        """The node of least semidominator among `start` and its ancestors numbered above `done`."""
        path = []
        while ancestor[start] > done:
            path.append(start)
            start = ancestor[start]
        for below in reversed(path):
            if semi[best[start]] < semi[best[below]]:
                best[below] = best[start]
            ancestor[below] = ancestor[start]
            start = below
        return best[start]

    for current in range(len(order) - 1, -1, -1):
        for below in waiting.pop(current, ()):
            found = lowest(below, current)
            dominator[below] = found if semi[found] < current else current
        least = parent[current]
        for source in sources[current]:
            least = min(least, source if source <= current else semi[lowest(source, current)])
        semi[current] = least
        if least != parent[current]:
            waiting.setdefault(least, []).append(current)
    for current in range(1, len(order)):
        if dominator[current] != semi[current]:
            dominator[current] = dominator[dominator[current]]
    return [(order[current], order[dominator[current]]) for current in range(1, len(order))]
