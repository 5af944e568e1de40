"""Emits the test that no two iterations of a loop have a place of a partition in common."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.dialects import arith, lt, memref, scf
from looptree.ir import MemRefType, UnitAttr, Value, i1, i8, index
from looptree.loops.codegen.group import Group
from looptree.loops.codegen.values import Values
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.expressions import Expr, Load
from looptree.loops.tree.partitions import Partition

_CELLS_FOR_ITERATION = 64  # An axis that is longer still takes too long to clear its marks.
_Step = Callable[[Sequence[Value], Sequence[Value]], Sequence[Value]]


class Inspection:
    """`limits` are a start and a stop that the index `name` keeps to, if the domain does not say so itself."""

    def __init__(self, values: Values, partition: Partition, name: str, group: Group, limits: Sequence[Value]) -> None:
        self._values, self._partition, self._name, self._group = values, partition, name, group
        starts, stops = list(limits[:1]), list(limits[1:])
        for c in (c for c in partition.domain if c.coefficient(name)):
            rest, is_lower = c.without(name), c.coefficient(name) > 0
            (starts if is_lower else stops).append(values.affine(-rest if is_lower else rest + 1, group))
        self._start, stop = values.greatest(starts), values.least(stops)
        runs = values.holds(tuple(c for c in partition.domain if not c.coefficient(name)), group)
        self._stop = values.select(runs, values.greatest([self._start, stop]), self._start)

    def passes(self, is_wanted: Value) -> Value:
        def inspect() -> list[Value]:
            with self._values.scope():
                return [self._are_distinct() if self._partition.upper is None else self._are_in_order()]

        return scf.if_(self._values.b, is_wanted, inspect, lambda: [is_wanted]).result

    def _scan(self, ends: Sequence[Expr], state: Sequence[Value], step: _Step) -> Value:
        """Gives the first of the state after all iterations."""
        values = self._values

        def iteration(counter: Value, before: Sequence[Value]) -> Sequence[Value]:
            group = self._group.at(self._name, counter)

            def read(cell: Load, *_: object) -> Value:
                assert cell.array.memref is not None
                subscripts = [values.affine(s, group) for s in cell.subscripts if isinstance(s, Affine)]
                return memref.load(values.b, cell.array.memref, subscripts)

            with values.scope():
                found = values.evaluate(ends, group, (), read)
                return step([arith.resize(values.b, found[end], index) for end in ends], before)

        return scf.for_(values.b, (self._start, self._stop, values.constant(1)), state, iteration).results[0]

    def _are_in_order(self) -> Value:
        values, (_, _, lower, upper, _) = self._values, self._partition
        assert upper is not None

        def step(ends: Sequence[Value], state: Sequence[Value]) -> Sequence[Value]:
            follows = [values.compare("sle", state[1], ends[0]), values.compare("sle", ends[0], ends[1])]
            return [values.all_of([state[0], *follows]), ends[1]]

        return self._scan([lower, upper], [values.constant(1, i1), values.constant(0)], step)

    def _are_distinct(self) -> Value:
        values, b, (array, axis, lower, _, _) = self._values, self._values.b, self._partition
        assert array.memref is not None
        size, zero, one = memref.dim(b, array.memref, axis), values.constant(0), values.constant(1)
        most = values.times(values.subtract(self._stop, self._start), _CELLS_FOR_ITERATION)
        is_dense = values.compare("ule", size, most)
        # The last mark stands for every position out of range, and starts as taken.
        marks = memref.allocate(b, MemRefType((None,), i8), [values.add(values.select(is_dense, size, zero), 1)])
        assert isinstance(marks.owner, memref.Alloc)
        marks.owner.attributes[lt.OPTIONAL] = UnitAttr()

        def mark(position: Value, value: int) -> list[Value]:
            b.create(memref.Store, (arith.constant(b, value, i8), marks, position))
            return []

        def step(ends: Sequence[Value], state: Sequence[Value]) -> Sequence[Value]:
            position = values.op(arith.MinUI, (ends[0], size))
            is_free = arith.compare(b, "eq", memref.load(b, marks, [position]), 0)
            mark(position, 1)
            return [values.all_of([state[0], is_free])]

        def scan() -> list[Value]:
            scf.for_(b, (zero, size, one), [], lambda position, _: mark(position, 0))
            mark(size, 1)
            return [self._scan([lower], [arith.constant(b, 1, i1)], step)]

        has_marks = values.all_of([is_dense, b.value(lt.Allocated, (marks,), i1)])
        result = scf.if_(b, has_marks, scan, lambda: [has_marks]).result
        b.create(memref.Dealloc, (marks,))
        return result
