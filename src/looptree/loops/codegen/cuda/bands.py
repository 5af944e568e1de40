"""Shares out the iterations of a band: tiles to blocks, and the cells of a tile to threads.

The tiles cover a box around the band's iterations, and each thread tests whether its cells are among them.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial, reduce
from itertools import product
from math import gcd
from typing import NamedTuple

from looptree.dialects import arith
from looptree.ir import Value
from looptree.loops.codegen.cuda.launches import LaunchEmitter
from looptree.loops.codegen.group import Group
from looptree.loops.codegen.innermost import Range
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.expressions import Array
from looptree.loops.tree.kernels import Band, extent_of
from looptree.loops.tree.lockstep import Copy
from looptree.loops.tree.nodes import Forest, Local, Loop, walk

EmitCells = Callable[[Group, Sequence[Value]], None]
"""Emits for some cells of a thread: one copy of the group for each, and their numbers."""


class Grid(NamedTuple):
    """For each loop of a band: its range in any iteration of the others, and how many tiles that takes."""

    ranges: list[Range]
    counts: list[Value]
    tiles: Value


class Share(NamedTuple):
    """How one loop's part of a tile is dealt out: each thread in turn gets a `run` of neighbouring iterations."""

    loop: Loop
    run: int

    def offset(self, cell: int) -> int:
        return cell // self.run * self.run * (self.loop.marks.threads or 1) + cell % self.run


def shares_of(band: Band, neighbours: int = 0) -> list[Share]:
    """Neighbouring threads touch neighbouring cells, and along the other loops a thread reuses what it has loaded."""
    if neighbours:
        return [Share(loop, gcd(neighbours, loop.marks.cells)) for loop in band.loops]
    return [Share(loop, 1 if loop is band.loops[-1] else loop.marks.cells) for loop in band.loops]


def copies_of(shares: Sequence[Share]) -> list[Copy]:
    offsets = [[(share.loop.index, share.offset(n)) for n in range(share.loop.marks.cells)] for share in shares]
    return list(product(*[options for options in offsets if len(options) > 1]))


class BandEmitter(LaunchEmitter):
    def _grid(self, band: Band, group: Group) -> Grid:
        values, ranges, counts = self.values, dict[str, Range](), []
        for loop in band.loops:
            assert loop.bounds is not None

            def limit(constraint: Affine, name: str = loop.index) -> Value:
                return values.limit(constraint, name, self._loosest(constraint, ranges, group), ())

            start = values.least(values.greatest(map(limit, option)) for option in loop.bounds.lower)
            stop = values.greatest(values.least(map(limit, option)) for option in loop.bounds.upper)
            ranges[loop.index], extent = (start, stop), extent_of(loop)
            length = values.greatest([values.subtract(stop, start), values.constant(0)])
            counts.append(self._divided(values.add(length, extent - 1), extent)[0])
        return Grid(list(ranges.values()), counts, reduce(lambda *pair: values.op(arith.MulI, pair), counts))

    def _loosest(self, constraint: Affine, ranges: Mapping[str, Range], group: Group) -> Group:
        """At the corner of a box where the constraint is greatest."""
        for name, (start, stop) in ranges.items():
            if factor := constraint.coefficient(name):
                group = group.at(name, self.values.add(stop, -1) if factor > 0 else start)
        return group

    def _divided(self, number: Value, by: Value | int) -> tuple[Value, Value]:
        """The quotient and the remainder, of numbers that are not negative."""
        values = self.values
        if by == 1:
            return number, values.constant(0)
        divisor = values.constant(by) if isinstance(by, int) else by
        quotient = values.op(arith.DivUI, (number, divisor))
        return quotient, values.subtract(number, values.op(arith.MulI, (quotient, divisor)))

    def _digits(self, number: Value, bases: Sequence[Value | int]) -> list[Value]:
        """The last changes fastest."""
        digits = []
        for base in bases[:0:-1]:
            number, digit = self._divided(number, base)
            digits.append(digit)
        return [number, *digits[::-1]]

    def _strided(self, limits: Range, step: Value, written: Collection[Array], emit: Callable[[Value], None]) -> None:
        def advance(counter: Value) -> Value:
            emit(counter)
            return self.values.add(counter, step)

        self.memory.repeat_while(limits[0], written, lambda at: self.values.compare("slt", at, limits[1]), advance)

    def _origins(self, band: Band, grid: Grid, tile: Value) -> list[Value]:
        parts = zip(band.loops, grid.ranges, self._digits(tile, grid.counts), strict=True)
        return [self.values.add(start, self.values.times(n, extent_of(loop))) for loop, (start, _), n in parts]

    def _first_cells(self, shares: Sequence[Share]) -> list[Value]:
        """For each loop, where in a tile this thread's first cell is."""
        numbers = self._digits(self._kernel.thread, [share.loop.marks.threads for share in shares])
        return [self.values.times(number, share.run) for share, number in zip(shares, numbers, strict=True)]

    def _at_offsets(self, band: Band, group: Group, origins: Sequence[Value], offsets: Sequence[Value]) -> Group:
        for name, origin, offset in zip(band.indices, origins, offsets, strict=True):
            group = group.at(name, self.values.add(origin, offset))
        return group

    def _is_inside(self, band: Band, group: Group, copies: Sequence[Copy]) -> Value:
        """Whether all those copies are iterations of the band."""
        values, tests = self.values, []
        for copy in copies:
            for loop in band.loops:
                own = tuple(pair for pair in copy if loop.bounds and pair[0] in loop.bounds.names - {loop.index})
                start, stop = self._range(loop, group, own)
                position = values.add(group.indices[loop.index], dict(copy).get(loop.index, 0))
                tests += [values.compare("sle", start, position), values.compare("slt", position, stop)]
            tests += [values.holds(band.conditions, group, copy)] if band.conditions else []
        # The guard keeps these far from overflow, so each may be evaluated whatever the others give.
        return reduce(lambda *pair: values.op(arith.AndI, pair), dict.fromkeys(tests))

    def _tile(self, band: Band, group: Group, origins: Sequence[Value]) -> None:
        """This thread's cells of one tile."""
        shares = shares_of(band)
        group = self._at_offsets(band, group, origins, self._first_cells(shares))
        self._cells(band, shares, group, lambda some, _: self.forest(band.body, some), is_plain(band.body))

    def _cells(self, band: Band, shares: Sequence[Share], first: Group, emit: EmitCells, together: bool) -> None:
        """With `together`, a thread that has all its cells runs them side by side, so that their loads overlap."""
        values, written, copies = self.values, band.loops[0].written, copies_of(shares)

        def one(number: Value) -> None:
            offsets = []
            for share, cell in zip(shares, self._digits(number, [s.loop.marks.cells for s in shares]), strict=True):
                turn, rest = self._divided(cell, share.run)
                offsets.append(values.add(values.times(turn, share.offset(share.run)), rest))
            group = self._at_offsets(band, first, [first.indices[name] for name in band.indices], offsets)
            self.memory.forget()
            self.memory.branch(self._is_inside(band, group, [()]), written, partial(emit, group, [number]))
            self.memory.forget()

        def side_by_side() -> None:
            outer = self.marked
            self.marked += tuple((s.loop.index, s.loop.marks.cells, False) for s in shares if s.loop.marks.cells > 1)
            emit(first.only(*copies), [values.constant(number) for number in range(len(copies))])
            self.marked = outer

        def in_turn() -> None:
            # Later rows lie beyond the band. Besides, the driver would write out a loop of a known length.
            loop = next(loop for loop in band.loops if loop.marks.cells > 1)
            left = values.subtract(self._range(loop, first, ())[1], first.indices[loop.index])
            count = values.times(
                values.least([left, values.constant(loop.marks.cells)]), band.cells // loop.marks.cells
            )
            self.memory.repeat(values.constant(0), count, 1, written, one)

        self.memory.forget()
        if len(copies) == 1:
            self.memory.branch(self._is_inside(band, first, copies), written, side_by_side)
        elif together:
            self.memory.branch(self._is_inside(band, first, copies), written, side_by_side, in_turn)
        else:
            in_turn()
        self.memory.forget()

    def _each_copy(self, group: Group, written: Collection[Array], emit: Callable[[Group], None]) -> None:
        for copy in group.copies:  # They are not consecutive iterations, so no loop can count them.
            emit(group.only(copy))


def is_plain(body: Forest) -> bool:
    """Whether its temporaries are all registers, of which each cell can have its own."""
    return all(box.is_register for node in walk(body) if isinstance(node, Local) for box in node.boxes)
