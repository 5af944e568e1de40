"""Emits a tile whose inner loop reads through shared memory, as a product does.

Between two barriers the threads copy what the next few iterations read, each thread a part, along the rows of the
arrays. Those loads are issued a round early, so they arrive while the round before is computed. The loop itself touches
only registers and shared memory. So it runs for every cell of the tile, and only what comes before and after is tested.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from math import prod

from looptree.dialects import arith, memref, scf
from looptree.ir import Value
from looptree.ir.types import byte_width
from looptree.loops.codegen.buffers import is_flag
from looptree.loops.codegen.cuda.bands import BandEmitter, Share, copies_of, shares_of
from looptree.loops.codegen.cuda.buffers import stored_type
from looptree.loops.codegen.group import Group
from looptree.loops.codegen.innermost import Range
from looptree.loops.codegen.memory import Register
from looptree.loops.tree.actions import Assign
from looptree.loops.tree.affine import Affine, variable
from looptree.loops.tree.expressions import Load
from looptree.loops.tree.kernels import WARP, Band, Staging, extent_of
from looptree.loops.tree.lockstep import Copy

_LIGHT_BYTES, _RESIDENT_THREADS = 336, 512  # With so many threads, each has 512 bytes of registers.
_Held = dict[tuple[Load, Copy], Value]  # What each of a thread's cells keeps in registers.


class StagingEmitter(BandEmitter):
    def _staged_tile(self, band: Band, staging: Staging, group: Group, origins: Sequence[Value]) -> None:
        values, written = self.values, band.loops[0].written
        shares, limits = shares_of(band, staging.neighbours), self._range(staging.loop, group, ())
        first = self._at_offsets(band, group, origins, self._first_cells(shares))
        tile = {loop.index: (at, values.add(at, extent_of(loop))) for loop, at in zip(band.loops, origins, strict=True)}
        # All threads of a block agree on both tests. A triangle leaves half of its tiles empty.
        known = [*band.conditions, *(c for loop in band.loops if loop.bounds for c in loop.bounds.known)]
        has_cells = values.all_of(values.holds((c,), self._loosest(c, tile, group)) for c in known)
        staged = partial(self._phases, band, staging, shares, first, limits, origins)
        unstaged = partial(self._cells, band, shares, first, lambda one, _: self.forest(band.body, one), False)
        either = partial(self.memory.branch, values.compare("slt", *limits), written, staged, unstaged)
        self.memory.branch(has_cells, written, either)

    def _phases(
        self, band: Band, staging: Staging, shares: list[Share], first: Group, limits: Range, origins: Sequence[Value]
    ) -> None:
        """Each cell's registers wait on the thread's stack between the three phases."""
        b, memory, values, copies = self.b, self.memory, self.values, copies_of(shares)
        scalars = {box.array: Load(box.array, box.origin) for box in staging.boxes}
        written = [scalars.get(c.array, c) for s in staging.loop.statements for c in s.action.writes]
        kept = dict.fromkeys([*scalars.values(), *(scalars.get(cell.array, cell) for cell in staging.fixed)])
        stack = {cell: self._buffers.make(cell.type, [len(copies)], memref.Alloca) for cell in kept}
        for cell, slots in stack.items():  # Cells outside the band start from something too.
            for number in range(len(copies)):
                b.create(memref.Store, (values.constant(0, cell.type), slots, values.constant(number)))

        def before(group: Group, numbers: Sequence[Value]) -> None:
            with self._registers(staging, group):
                self.forest(staging.before, group)
                for copy, number in zip(group.copies, numbers, strict=True):
                    for cell, slots in stack.items():
                        b.create(memref.Store, (self.evaluate([cell], group, copy)[cell], slots, number))

        def after(group: Group, numbers: Sequence[Value]) -> None:
            with self._registers(staging, group):
                for copy, number in zip(group.copies, numbers, strict=True):
                    for cell in (cell for cell in stack if cell in written or cell.array in scalars):
                        memory.write(memory.key(cell, copy, {}), memref.load(b, stack[cell], [number]), group, copy)
                self.forest(staging.after, group)

        self._cells(band, shares, first, before, True)
        self._barrier()  # Another thread may copy what this one has just stored.
        slot = {(cell, copy): (stack[cell], values.constant(n)) for cell in stack for n, copy in enumerate(copies)}
        held = {key: memref.load(b, slots, [number]) for key, (slots, number) in slot.items()}
        carried = [key for key in held if key[0] in written]
        if sum(byte_width(cell.type) for cell, _ in held) + staging.shared_bytes // band.threads <= _LIGHT_BYTES:
            # The driver would spend all registers on the edges, and one block alone stalls at its barriers.
            self._kernel.resident = max(1, _RESIDENT_THREADS // max(WARP, band.threads))
        rounds = _Rounds(self, band, staging, shares, first, origins)
        for key, value in zip(carried, rounds.run(limits, held, carried), strict=True):
            b.create(memref.Store, (value, *slot[key]))
        self._cells(band, shares, first, after, True)

    @contextmanager
    def _registers(self, staging: Staging, group: Group) -> Iterator[None]:
        memory, keys = self.memory, []
        for box in staging.boxes:
            memory.owners[box.array] = tuple(variable(name) for name, _, _ in self.marked)
            memory.origins[box.array] = box.origin
            for key in dict.fromkeys(memory.key(Load(box.array, box.origin), copy, {}) for copy in group.copies):
                memory.registers[key] = Register(self.values.constant(0, box.array.element), 0, None)
                keys.append(key)
        yield
        for key in keys:
            del memory.registers[key]
            memory.origins.pop(key[0], None)


class _Rounds:
    """The staged loop of one tile."""

    def __init__(
        self,
        emitter: StagingEmitter,
        band: Band,
        staging: Staging,
        shares: Sequence[Share],
        first: Group,
        origins: Sequence[Value],
    ) -> None:
        self._emitter, self._values, self._b = emitter, emitter.values, emitter.b
        self._staging, self._first, self._copies = staging, first, copies_of(shares)
        self._index, self._depth = staging.loop.index, staging.loop.marks.staged
        self._origins = dict(zip(band.indices, origins, strict=True))
        self._own = dict(zip(band.indices, emitter._first_cells(shares), strict=True))
        self._scalars = {box.array: Load(box.array, box.origin) for box in staging.boxes}
        self._shared = {
            cell: emitter._kernel.shared([self._depth, staging.row_length(cell)], stored_type(cell.array))
            for cell in staging.tiles
        }

    def run(self, limits: Range, held: _Held, carried: Sequence[tuple[Load, Copy]]) -> Sequence[Value]:
        """Gives the last values of the `carried` registers."""
        b, values, (start, stop) = self._b, self._values, limits
        parts = [(cell, place) for cell in self._staging.tiles for place in self._parts(cell)]

        def fetch(position: Value) -> list[Value]:
            return [self._fetch(cell, place, position) for cell, place in parts]

        def one_round(position: Value, state: Sequence[Value]) -> Sequence[Value]:
            with values.scope():
                for (cell, place), value in zip(parts, state[len(carried) :], strict=True):
                    self._put(cell, place, value)
                self._emitter._barrier()
                early = fetch(values.add(position, self._depth))
                count = values.least([values.subtract(stop, position), values.constant(self._depth)])
                steps = (values.constant(0), count, values.constant(1))
                inner = scf.for_(b, steps, state[: len(carried)], partial(iteration, position))
                self._emitter._barrier()
            return [*inner.results, *early]

        def iteration(position: Value, step: Value, state: Sequence[Value]) -> Sequence[Value]:
            with values.scope():
                now = held | dict(zip(carried, state, strict=True))
                self._iterate(now, self._first.at(self._index, values.add(position, step)), step)
            return [now[key] for key in carried]

        inits = [*(held[key] for key in carried), *fetch(start)]
        return scf.for_(b, (start, stop, values.constant(self._depth)), inits, one_round).results[: len(carried)]

    def _extents(self, cell: Load) -> dict[str, int]:
        """Of its tile. The index that walks along the rows of the array comes last."""
        extents = {self._index: self._depth} | {loop.index: extent_of(loop) for loop in self._staging.tiles[cell]}
        return dict(sorted(extents.items(), key=lambda pair: cell.is_contiguous(pair[0])))

    def _parts(self, cell: Load) -> Iterator[dict[str, Value]]:
        """The places in a tile that this thread copies."""
        values, kernel, extents = self._values, self._emitter._kernel, self._extents(cell)
        size = prod(extents.values())
        for first in range(0, size, kernel.threads):
            number = values.add(kernel.thread, first)
            yield dict(zip(extents, self._emitter._digits(number, list(extents.values())), strict=True))

    def _fetch(self, cell: Load, place: Mapping[str, Value], position: Value) -> Value:
        """Any cell of the array is safe to read. One that no iteration reads changes nothing that is stored."""
        b, values, group = self._b, self._values, self._first
        for name, offset in place.items():
            group = group.at(name, values.add(position if name == self._index else self._origins[name], offset))
        base, subscripts = self._emitter._buffers.locate(*self._emitter.memory.key(cell, (), {}), group, ())
        indices = [values.affine(s, group) if isinstance(s, Affine) else s for s in subscripts]
        sizes = [values.op(memref.Dim, (base, values.constant(axis)), x.type) for axis, x in enumerate(indices)]
        tests = [values.compare("ult", *pair) for pair in zip(indices, sizes, strict=True)]
        is_inside = reduce(lambda *pair: values.op(arith.AndI, pair), tests)
        zero = values.constant(0, stored_type(cell.array))
        return scf.if_(b, is_inside, lambda: [memref.load(b, base, indices)], lambda: [zero]).result

    def _column(self, cell: Load, place: Mapping[str, Value], copy: Copy = ()) -> Value:
        values, column, offset = self._values, self._values.constant(0), 0
        for loop in self._staging.tiles[cell]:
            column = values.add(values.times(column, extent_of(loop)), place[loop.index])
            offset = offset * extent_of(loop) + dict(copy).get(loop.index, 0)
        return values.add(column, offset)

    def _put(self, cell: Load, place: Mapping[str, Value], value: Value) -> None:
        """A thread whose place lies beyond the tile has nothing to put there."""
        b, values, (first, extent) = self._b, self._values, next(iter(self._extents(cell).items()))
        operands = value, self._shared[cell], place[self._index], self._column(cell, place)
        if prod(self._extents(cell).values()) % self._emitter._kernel.threads:
            is_inside = values.compare("slt", place[first], values.constant(extent))
            scf.if_(b, is_inside, lambda: b.create(memref.Store, operands).results)
        else:
            b.create(memref.Store, operands)

    def _iterate(self, now: _Held, group: Group, step: Value) -> None:
        loaded: dict[tuple[Load, Value], Value] = {}

        def read(copy: Copy, cell: Load, *_: object) -> Value:
            if cell not in self._shared:
                return now[self._scalars.get(cell.array, cell), copy]
            key = cell, self._column(cell, self._own, copy)
            if key not in loaded:
                value = memref.load(self._b, self._shared[cell], [step, key[1]])
                loaded[key] = arith.resize(self._b, value, cell.type) if is_flag(cell.array) else value
            return loaded[key]

        for statement in self._staging.loop.statements:
            action = statement.action
            assert isinstance(action, Assign)
            self._b.span = statement.body.span
            for copy in self._copies:
                value = self._values.evaluate([action.value], group, copy, partial(read, copy))[action.value]
                now[self._scalars.get(action.target.array, action.target), copy] = value
