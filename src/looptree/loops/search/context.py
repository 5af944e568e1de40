"""Where in a candidate the search is, and which dependences are still unordered there."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import field

from looptree.ir.records import record
from looptree.loops.legality.distances import Distances, Edge
from looptree.loops.steps import Step
from looptree.loops.tree.actions import Opaque
from looptree.loops.tree.affine import Constraints
from looptree.loops.tree.lockstep import can_widen
from looptree.loops.tree.nodes import Forest, If, Loop, Statement, statements_of


@record
class Context:
    distances: Distances
    loops: tuple[Loop, ...] = ()
    history: frozenset[object] = frozenset()  # The rules that reshaped the loops here, and the types of their steps.
    _edges: dict[tuple[Statement, ...], list[Edge]] = field(default_factory=dict, compare=False)
    _outer: Context | None = field(default=None, compare=False)

    def inside(self, *loops: Loop) -> Context:
        context = self
        for loop in loops:
            context = Context(self.distances, (*context.loops, loop), self.history, {}, context)
        return context

    def reshaped(self, rule: object, steps: Iterable[Step]) -> Context:
        history = self.history.union([rule], map(type, steps))
        return Context(self.distances, self.loops, history, self._edges, self._outer)

    def assuming(self, facts: Constraints) -> Context:
        """Within one tile of which `facts` hold."""
        tiles = [loop.index for loop in self.loops if loop.tile]
        return Context(self.distances.within(tiles, facts + self.tile_constraints), (), self.history).inside(
            *self.loops
        )

    @property
    def tile_constraints(self) -> Constraints:
        return tuple(c for loop in self.loops for c in loop.tile_constraints)

    @property
    def tile_sizes(self) -> dict[str, int]:
        return dict(loop.tile for loop in self.loops if loop.tile)

    @property
    def is_jammed(self) -> bool:
        return any(loop.marks.jam > 1 for loop in self.loops)

    @property
    def is_vector(self) -> bool:
        return any(loop.marks.lanes > 1 for loop in self.loops)

    def edges(self, statements: tuple[Statement, ...]) -> list[Edge]:
        """The dependences among the statements that the loops around them leave unordered."""
        if statements not in self._edges:
            if self._outer is None:
                self._edges[statements] = list(self.distances.among(statements))
            else:
                loop = self.loops[-1]
                index, reach = loop.tile or (loop.index, loop.marks.width)
                self._edges[statements] = [e for e in self._outer.edges(statements) if e.nearest(index) < reach]
        return self._edges[statements]

    def carried(self, loop: Loop) -> list[Edge]:
        index = loop.tile[0] if loop.tile else loop.index
        return [edge for edge in self.edges(loop.statements) if edge.along(index) != (0, 0)]

    def allows(self, loop: Loop) -> bool:
        """Whether the dependences suggest that this loop, with its marks, may come next."""
        index, marks = loop.tile[0] if loop.tile else loop.index, loop.marks
        if not self.is_permutable((general_case(loop) if loop.tile else loop).statements, [index]):
            return False
        if marks.lanes == 1:
            return True
        if self.tile_sizes.get(index, 0) % marks.lanes or not has_vector_form(loop):
            return False
        blocking = self.blocking_vectors(loop, marks.lanes)
        if loop.height == 2 and len(loop.body) == 1 and isinstance(inner := loop.body[0], Loop):
            # A lane may use what another computed in an earlier step of the inner loop.
            blocking = [edge for edge in blocking if edge.along(inner.index)[0] < 1]
        if not marks.reorders:
            return not blocking and all(index in cell.names for s in loop.statements for cell in s.action.writes)
        return all(edge.dependence.is_reduction and index not in edge.sink.action.writes[0].names for edge in blocking)

    def blocking_vectors(self, loop: Loop, lanes: int) -> list[Edge]:
        order = {statement: position for position, statement in enumerate(loop.statements)}

        def reads_ahead(edge: Edge) -> bool:
            is_plain = loop.height == 1 and not edge.source.action.is_opaque
            return (
                is_plain
                and edge.orders
                and not edge.dependence.source_writes
                and order[edge.source] <= order[edge.sink]
            )

        return [edge for edge in self.carried(loop) if edge.nearest(loop.index) < lanes and not reads_ahead(edge)]

    def is_ordered(self, forest: Forest) -> bool:
        """Whether no dependence runs from a node to an earlier one."""
        position = {statement: number for number, node in enumerate(forest) for statement in node.statements}
        return len(forest) == 1 or all(
            position[e.source] <= position[e.sink] for e in self.edges(statements_of(forest)) if e.orders
        )

    def is_permutable(self, statements: tuple[Statement, ...], indices: Sequence[str]) -> bool:
        return all(edge.along(index)[0] >= 0 for edge in self.edges(statements) if edge.orders for index in indices)


def has_vector_form(loop: Loop) -> bool:
    return all(can_widen(s.action) for s in loop.statements if isinstance(s.action, Opaque))


def general_case(loop: Loop) -> Loop:
    """Without its special versions, whose statements make sense only under their test."""

    def strip(forest: Forest) -> Forest:
        parts = (
            strip(node.otherwise) if isinstance(node, If) and node.otherwise else (node.map_forests(strip),)
            for node in forest
        )
        return tuple(node for part in parts for node in part)

    return loop.around(strip(loop.body))
