"""Which statement instances must keep their order. Computed once, on the normalized program."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache

from looptree.ir.records import record
from looptree.loops import poly
from looptree.loops.tree.affine import Affine, Constraints, equal, simplified, variable
from looptree.loops.tree.expressions import Array, Load
from looptree.loops.tree.nodes import Body, Nest, Statement

_MOST_PAIRS = 6000


@cache
def _earlier(name: str) -> Affine:
    return variable(f"{name}<")


def earlier(names: Iterable[str]) -> dict[str, Affine]:
    """Renames the indices of a dependence's source, to tell them from its sink's."""
    return {name: _earlier(name) for name in names}


def renamed(constraints: Iterable[Affine], values: dict[str, Affine]) -> Constraints:
    return tuple([c.substitute(values) for c in constraints])


@lru_cache(maxsize=1024)
def distance(name: str) -> Affine:
    """How much later the sink is than the source along one loop."""
    return variable(name) - _earlier(name)


def same_cell(a: Load, renaming: dict[str, Affine], b: Load) -> Constraints:
    """Where `a`, with its indices renamed, may be `b`. A subscript that is not affine may be anything."""
    pairs = zip(a.subscripts, b.subscripts, strict=True)
    return simplified(
        c for x, y in pairs if isinstance(x, Affine) and isinstance(y, Affine) for c in equal(x.substitute(renaming), y)
    )


@record(eq=False)
class Dependence:
    """Pairs of instances that touch one cell, the source first. `relation` leaves out their domains."""

    source: Body
    source_cell: Load
    source_writes: bool
    sink: Body
    sink_cell: Load
    sink_writes: bool
    relation: Constraints

    @property
    def array(self) -> Array:
        return self.sink_cell.array

    @property
    def is_flow(self) -> bool:
        return self.source_writes and not self.sink_writes

    @cached_property
    def is_reduction(self) -> bool:
        """Whether both ends only accumulate into the cell, by one operation that may be reordered."""
        kind = self.source.action.reduction
        ends = ((self.source, self.source_cell), (self.sink, self.sink_cell))
        return kind is not None and all(
            body.action.reduction is kind and body.action.writes == (cell,) for body, cell in ends
        )

    def between(self, source: Statement, renaming: dict[str, Affine], sink: Statement) -> Constraints:
        """The relation in terms of the loops now around each end, the source's being renamed."""
        values = dict(zip(self.sink.indices, sink.instance, strict=True))
        for name, value in zip(self.source.indices, source.instance, strict=True):
            values[_earlier(name).names[0]] = value.substitute(renaming)
        return renamed(self.relation, values)


def _can_occur(pairs: Constraints, excluded: Sequence[Constraints]) -> bool:
    return not poly.is_empty(pairs) and not any(all(poly.implies(pairs, c) for c in case) for case in excluded)


class Dependences:
    """`excluded` has the values of the parameters for which the guard keeps the tree from running."""

    def __init__(self, bodies: Sequence[Body], only: Array | None = None, excluded: Sequence[Constraints] = ()) -> None:
        self.bodies, self._excluded = bodies, excluded
        self._between: dict[tuple[Body, Body], list[Dependence]] = defaultdict(list)
        accesses: dict[Array, list[tuple[Body, Load, bool]]] = defaultdict(list)
        for body in bodies:
            for cell, writes in body.action.accesses:
                if only in (None, cell.array):
                    accesses[cell.array].append((body, cell, writes))
        self._pairs = 0
        for group in accesses.values():
            writers = [access for access in group if access[2]]
            for source in group:
                for sink in group if source[2] else writers:
                    for relation in self._relations(source[0], source[1], sink[0], sink[1]):
                        self._between[source[0], sink[0]].append(Dependence(*source, *sink, relation))

    @classmethod
    def of(cls, nest: Nest) -> Dependences:
        return cls(nest.bodies, excluded=nest.assumptions.excluded)

    def between(self, source: Body, sink: Body) -> Sequence[Dependence]:
        return self._between.get((source, sink), ())

    def __iter__(self) -> Iterator[Dependence]:
        return (dependence for group in self._between.values() for dependence in group)

    def _relations(self, source: Body, source_cell: Load, sink: Body, sink_cell: Load) -> Iterator[Constraints]:
        """One relation for each loop that carries a dependence, and one if the text orders them."""
        for x, y in zip(source_cell.subscripts, sink_cell.subscripts, strict=True):
            if isinstance(x, Affine) and isinstance(y, Affine) and not x.terms and not y.terms and x != y:
                return
        self._pairs += 1
        if self._pairs > _MOST_PAIRS:
            raise poly.OverBudget("too many pairs of accesses")
        renaming = earlier(source.indices)
        relation = same_cell(source_cell, renaming, sink_cell)
        domains = renamed(source.domain, renaming) + sink.domain
        # In `a[i] = a[i - k]`, the guard may have settled the sign of `k`.
        offsets = {name for c in relation for name in c.names}
        excluded = [case for case in self._excluded if any(c.mentions(offsets) for c in case)]
        for name, other in zip(source.indices, sink.indices, strict=False):
            if name != other:
                break
            carried = (*relation, distance(name) - 1)
            if -distance(name) not in relation and _can_occur(domains + carried, excluded):
                yield carried
            relation = simplified((*relation, distance(name), -distance(name)))
        assert source.number is not None and sink.number is not None
        if source.number < sink.number and not poly.is_empty(domains + relation):
            yield relation
