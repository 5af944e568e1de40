"""Emits each part of a tree where it runs: on the host, in the blocks of a kernel, or in one thread."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial, reduce
from itertools import groupby

from looptree.dialects import arith, lt, memref
from looptree.ir import Builder, UnitAttr, Value, i1
from looptree.ir.types import byte_width
from looptree.loops.codegen.buffers import is_small
from looptree.loops.codegen.cuda.bands import Grid
from looptree.loops.codegen.cuda.buffers import Place, stored_type
from looptree.loops.codegen.cuda.launches import Totals, bytes_of
from looptree.loops.codegen.cuda.staging import StagingEmitter
from looptree.loops.codegen.group import Group
from looptree.loops.codegen.memory import Register
from looptree.loops.codegen.totals import combine
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.expressions import Array, Load
from looptree.loops.tree.kernels import (
    Band,
    band_of,
    block_threads,
    combined_in,
    counted_in_blocks,
    has_device_marks,
    is_mapped,
    runs_on_device,
    staging_of,
)
from looptree.loops.tree.nodes import Box, Forest, Local, Loop, Node, walk, written_in

_MOST_BLOCKS = 2**31 - 1
_BLOCKS_WITH_TOTALS = 1024  # It is the same for every GPU, so that a reordered sum is too.
_JOINING_THREADS = 256
_SCRATCH_BYTES = 1 << 28  # Fewer blocks are started if their own temporaries would take more.
_MOST_SHARED_BYTES = 16 << 10  # For a block's own temporaries.


class _Level(Enum):
    HOST = auto()  # Around kernels.
    BLOCK = auto()  # All threads of a block run this in step, around bands.
    ALONE = auto()  # One thread, of the device or of the host, runs all that is inside.


def _runs(forest: Forest) -> Iterator[Node]:
    """The outermost nodes that hold no marked loop, and are outside all kernels."""
    for node in forest:
        if not has_device_marks((node,)):
            yield node
        elif not (isinstance(node, Loop) and node.marks.is_on_device):
            yield from _runs(node.children)


def _boxes_in(forest: Forest) -> Iterator[tuple[Box, list[Loop], bool]]:
    """Each box, the marked loops around it, and whether any are inside it."""
    for at in cursors(forest):
        for box in at.node.boxes if isinstance(at.node, Local) else ():
            yield box, [loop for loop in at.loops if loop.marks.is_on_device], has_device_marks(at.node.children)


class DeviceEmitter(StagingEmitter):
    def __init__(self, b: Builder, tree: Forest, parameters: Mapping[str, Value], results: Sequence[Load]) -> None:
        super().__init__(b, tree, parameters)
        self._level, self._results = _Level.HOST, [Box(cell.array, (), ()) for cell in results]
        boxes = [*_boxes_in(tree), *((box, [], True) for box in self._results)]
        scalars = {box.array for box, _, _ in boxes} - {box.array for box, _, _ in boxes if not box.is_register}
        self._on_device, changed = self._statements_on_device(scalars)
        for box, around, holds_kernels in boxes:
            is_private = any(loop.marks.threads for loop in around) or not holds_kernels
            if box.is_register and not is_private and (around or box.array in changed):
                self._in_memory.add(box.array)
        self._outermost = [
            box
            for box, around, holds_kernels in boxes
            if not around and (box.array in self._in_memory or not box.is_register)
            if holds_kernels or not is_small(box, ())
        ]

    def _statements_on_device(self, scalars: set[Array]) -> tuple[set[Node], frozenset[Array]]:
        """The code between kernels that runs where the data is, and all that the device writes.

        That is any without a loop, unless it works only on scalars which the host has.
        """
        marked = [node for node in walk(self._tree) if isinstance(node, Loop) and node.marks.is_on_device]
        changed, found = written_in(tuple(marked)), set[Node]()
        able = [
            node
            for node in _runs(self._tree)
            if not node.height and all(runs_on_device(s.action) and not s.action.is_opaque for s in node.statements)
            if all(is_small(box, ()) for box, _, _ in _boxes_in((node,)))
        ]

        def needs_device(node: Node) -> bool:
            arrays = {cell.array for s in node.statements for cell, _ in s.action.accesses}
            return node not in found and not arrays <= scalars - changed

        while more := tuple(filter(needs_device, able)):
            found.update(more)
            changed |= written_in(more)
        return found, changed

    def reserve(self, guard: Value) -> Value:
        values, zero = self.values, self.values.constant(0)
        for box in dict.fromkeys(self._outermost):
            extents = self._buffers.extents(box, self._group)
            sizes = [values.select(guard, x, zero) if isinstance(x, Value) else x for x in extents]
            buffer = self._buffers.make(stored_type(box.array), sizes, memref.Alloc)
            assert isinstance(buffer.owner, memref.Alloc)
            buffer.owner.attributes[lt.OPTIONAL] = UnitAttr()
            self._places[box] = Place(buffer)
            self._reserved.append(buffer)
        return values.all_of([guard, *(self.b.value(lt.Allocated, (buffer,), i1) for buffer in self._reserved)])

    def run(self, results: Sequence[Load]) -> list[Value]:
        memory = self.memory
        for box in self._results:
            if box.array in self._in_memory:
                self._buffers.bind(box, self._places[box])
            else:
                memory.origins[box.array] = ()
                memory.registers[box.array, ()] = Register(self.values.constant(0, box.array.element), 0, None)
        self.forest(self._tree, self._group)
        memory.forget()
        return [memory.read((cell.array, ()), self._group, ()) for cell in results]

    @contextmanager
    def _at_level(self, level: _Level) -> Iterator[None]:
        outer, self._level = self._level, level
        yield
        self._level = outer

    def forest(self, forest: Forest, group: Group) -> None:
        if self._level is _Level.ALONE:
            super().forest(forest, group)
            return
        is_host = self._level is _Level.HOST
        kinds = groupby(forest, lambda node: (has_device_marks((node,)), is_host and node in self._on_device))
        for (is_marked, is_small_kernel), run in kinds:
            nodes = tuple(run)
            self.b.span = nodes[0].statements[0].body.span
            if is_marked:
                for node in nodes:
                    self._node(node, group)
            elif is_small_kernel:
                with self._launch(self.values.constant(1), 1):
                    self._alone(nodes, group)
            elif is_host:
                self._alone(nodes, group)
            else:
                self._in_first_thread(written_in(nodes), partial(self._alone, nodes, group))
                self._barrier()

    def _alone(self, forest: Forest, group: Group) -> None:
        clones = len(self.clones)
        with self._at_level(_Level.ALONE):
            self.forest(forest, group)
        if self._open:
            del self.clones[clones:]  # The loops in them stay as they are.

    def loop(self, loop: Loop, group: Group) -> None:
        if self._level is _Level.ALONE:
            super().loop(loop, group)
        elif self._level is _Level.HOST and loop.marks.is_on_device:
            self._whole_kernel(loop, group)
        elif is_mapped(loop):
            self._band_in_block(band_of(loop), group)
        else:
            self._plain(loop, group)

    def _plain(self, loop: Loop, group: Group) -> None:
        """One that all threads run in step, or the host around its kernels."""

        def iteration(counter: Value) -> None:
            self.memory.forget()
            self.forest(loop.body, group.at(loop.index, counter))
            self.memory.forget()

        self.memory.repeat(*self._range(loop, group, ()), 1, loop.written, iteration)

    def _band_in_block(self, band: Band, group: Group) -> None:
        values, kernel, root, clones = self.values, self._kernel, band.loops[0], len(self.clones)
        combined, outer = combined_in(root, band.indices), self._atomic
        totals = {cell: kind for cell, kind in combined.totals.items() if not self._is_held(cell)}
        self._atomic |= combined.atomic
        self._start_totals(totals)
        grid = self._grid(band, group)

        def one_tile(tile: Value) -> None:
            self._tile(band, group, self._origins(band, grid, tile))

        is_needed = values.compare("slt", kernel.thread, values.constant(band.threads))
        with self._at_level(_Level.ALONE):
            tiles = partial(self.memory.repeat, values.constant(0), grid.tiles, 1, root.written, one_tile)
            self.memory.branch(is_needed, root.written, tiles)
        self._join_totals(totals, lambda cell, part: self._add_part(cell, totals[cell], part, group))
        self._barrier()
        self._atomic = outer
        del self.clones[clones:]

    def _whole_kernel(self, root: Loop, group: Group) -> None:
        values, threads, clones = self.values, block_threads(root), len(self.clones)
        band = band_of(root) if is_mapped(root) else None
        totals, self._atomic = combined_in(root, band.indices) if band else ({}, frozenset())
        grid = self._grid(band, group) if band else None
        scratch, shared = self._temporaries(root)
        counted = counted_in_blocks(root, self._atomic)
        limits = [values.constant(_BLOCKS_WITH_TOTALS if totals or counted else _MOST_BLOCKS)]
        limits += [self._affordable_blocks(scratch, threads, group)] if scratch else []
        blocks = values.least([grid.tiles, *limits]) if grid else values.constant(1)
        buffers = {box: self._scratch(box, is_own, blocks, threads, group) for box, is_own in scratch.items()}
        parts = {cell: self._buffers.make(cell.type, [blocks], memref.Alloc) for cell in totals}
        with self._launch(blocks, threads) as kernel:
            worker = values.add(values.times(kernel.block, threads), kernel.thread)
            for box, buffer in buffers.items():
                kernel.places[box] = Place(buffer, (), (worker,)) if scratch[box] else Place(buffer, (kernel.block,))
            for box in shared:
                shape = [x for x in self._buffers.extents(box, group) if isinstance(x, int)]
                kernel.places[box] = Place(kernel.shared(shape, stored_type(box.array)))
            self._start_totals(totals)
            with self._at_level(_Level.ALONE if root.marks.threads else _Level.BLOCK), self._counting(counted, group):
                if band and grid:
                    one_tile = partial(self._tile_of_kernel, band, grid, group)
                    self._strided((kernel.block, grid.tiles), kernel.blocks, root.written, one_tile)
                else:
                    self._plain(root, group)
            self._join_totals(totals, lambda cell, part: self._put(part, parts[cell], kernel.block))
        self._atomic = frozenset()
        if totals:
            self._join_blocks(totals, parts, blocks, group)
        for buffer in (*buffers.values(), *parts.values()):
            self.b.create(memref.Dealloc, (buffer,))
        del self.clones[clones:]

    def _put(self, value: Value, buffer: Value, position: Value) -> None:
        self.b.create(memref.Store, (value, buffer, position))

    def _tile_of_kernel(self, band: Band, grid: Grid, group: Group, tile: Value) -> None:
        origins = self._origins(band, grid, tile)
        if band.loops[0].marks.blocks:
            group = self._at_offsets(band, group, origins, [self.values.constant(0)] * len(origins))
            body = partial(self.forest, band.body, group)
            self.memory.branch(self._is_inside(band, group, [()]), band.loops[0].written, body)
        elif staging := staging_of(band):
            self._staged_tile(band, staging, group, origins)
        else:
            self._tile(band, group, origins)

    def _temporaries(self, root: Loop) -> tuple[dict[Box, bool], list[Box]]:
        """The boxes in global memory, with whether each thread has its own; and those in shared memory."""
        scratch, shared, room = {}, [], _MOST_SHARED_BYTES
        for box, around, holds_bands in _boxes_in((root,)):
            is_own = any(loop.marks.threads for loop in around)
            if box.is_register and box.array not in self._in_memory:
                continue
            if not is_small(box, ()) or (holds_bands and not is_own and bytes_of(box) > room):
                scratch[box] = is_own
            elif holds_bands and not is_own and box not in shared:
                shared.append(box)
                room -= bytes_of(box)
        return scratch, shared

    def _affordable_blocks(self, scratch: Mapping[Box, bool], threads: int, group: Group) -> Value:
        """Dividing by one extent after another cannot overflow."""
        values, one, limits = self.values, self.values.constant(1), []
        for box, is_own in scratch.items():
            room = _SCRATCH_BYTES // (len(scratch) * byte_width(box.array.element) * (threads if is_own else 1))
            sizes = (x if isinstance(x, Value) else values.constant(x) for x in self._buffers.extents(box, group))
            divisors = (values.greatest([size, one]) for size in sizes)
            limits.append(reduce(lambda *pair: values.op(arith.DivUI, pair), divisors, values.constant(room)))
        return values.greatest([values.least(limits), one])

    def _scratch(self, box: Box, is_own: bool, blocks: Value, threads: int, group: Group) -> Value:
        extents = self._buffers.extents(box, group)
        shape = [*extents, self.values.times(blocks, threads)] if is_own else [blocks, *extents]
        return self._buffers.make(stored_type(box.array), shape, memref.Alloc)

    def _join_blocks(self, totals: Totals, parts: Mapping[Load, Value], count: Value, group: Group) -> None:
        """A second kernel joins the blocks' parts in a fixed order, which atomic updates would not."""
        memory, values = self.memory, self.values

        def add(position: Value) -> None:
            for cell, kind in totals.items():
                key, part = memory.key(cell, (), {}), memref.load(self.b, parts[cell], [position])
                memory.write(key, combine(values, kind, memory.read(key, group, ()), part), group, ())

        with self._launch(values.constant(1), _JOINING_THREADS) as kernel:
            self._start_totals(totals)
            memory.repeat(kernel.thread, count, _JOINING_THREADS, {cell.array for cell in totals}, add)
            self._join_totals(totals, lambda cell, part: self._add_part(cell, totals[cell], part, group))
