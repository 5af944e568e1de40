"""Estimates a candidate's time in the GPU's cycles: launches, kernels, and what is left to the host."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from looptree.ir.types import byte_width
from looptree.loops.legality.guard import MEMORY_FACTOR, MEMORY_FLOOR
from looptree.loops.machines.cpu import Cost, CostModel
from looptree.loops.machines.cpu.extents import Level
from looptree.loops.machines.cuda.work import access_of, arithmetic_of, extent, halo, moves, stream_of, trips_of
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.expressions import Array, Load
from looptree.loops.tree.kernels import COUNTED_CELLS, WARP, band_of, combined_in, counted_in_blocks, has_device_marks
from looptree.loops.tree.nodes import Body, Forest, Loop, Nest, Node, Statement, written_in
from looptree.target import Target

_OVERLAP = 0.15  # The share of the other limits that the worst does not hide.
_LOADS_IN_FLIGHT = 4  # In a loop that stores nothing, and so is unrolled.
_BASE_REGISTERS = 32
_TILE_OPS = 40  # For a thread to find its cells.
_CELL_OPS = 4  # To address one more.
_GUARD_WOULD_FAIL = 1e6  # A factor, for a plan whose temporaries are too large to be allowed.


@dataclass
class _Limits:
    """Each is a time that a piece of a kernel takes at least."""

    issue: float = 0
    first_cache: float = 0
    second_cache: float = 0
    memory: float = 0
    latency: float = 0

    @property
    def cycles(self) -> float:
        *others, worst = sorted(vars(self).values())
        return float(worst + _OVERLAP * sum(others))


class _Levels:
    """The loops around a statement of a kernel, by their role."""

    def __init__(self, levels: Sequence[Level], outside: int) -> None:
        """The first `outside` of them are around the piece that the statement is in."""
        first = next((n for n, level in enumerate(levels) if level.marks.is_on_device), len(levels))
        self.host, self.device = levels[:first], levels[first:]
        around, inside = levels[first:outside], levels[max(first, outside) :]
        self.band = [level for level in inside if level.marks.threads]
        self.own = [level for level in inside if not level.marks.threads]
        self.threads = math.prod(level.marks.threads for level in self.band)
        self.cells = math.prod(level.marks.cells for level in self.band)
        tiles = math.prod(max(1, math.ceil(level.trips / extent(level))) for level in self.band)
        self.blocks = trips_of([level for level in around if level.marks.blocks]) if around else tiles
        self.steps = trips_of([level for level in around if not level.marks.blocks])  # Each ends in a barrier.
        self.rounds = self.steps * tiles if around else 1  # The tiles that one block runs in turn.
        self.shares_block = bool(around)
        self.staged = next((level for level in self.own if level.marks.staged), None)


class DeviceModel(CostModel):
    """It takes the arrays to be on the device already, and to be wanted there afterwards."""

    def __init__(self, nest: Nest, target: Target) -> None:
        super().__init__(nest, target)
        assert target.gpu is not None
        self.gpu, self._changed = target.gpu, written_in(nest.tree)
        self._users: dict[Array, set[Body]] = defaultdict(set)
        for body in nest.bodies:
            for cell, _ in body.action.accesses:
                self._users[cell.array].add(body)
        own = (array for array in self._users if array.memref or (array.sizes and not array.private))
        self._bytes = {array: math.prod(nest.shapes.get(array, ())) * byte_width(array.element) for array in own}
        self._prices: dict[tuple[Node, tuple[Loop, ...]], float] = {}

    def __call__(self, forest: Forest, around: Sequence[Loop] = ()) -> Cost:
        return Cost(sum(self._price(node, tuple(around)) for node in forest), 0)

    def elapsed(self, forest: Forest, around: Sequence[Loop], threads: int) -> float:
        return self(forest, around).cycles

    def _price(self, node: Node, around: tuple[Loop, ...]) -> float:
        if (node, around) not in self._prices:
            self.work += len(node.statements)
            self._prices[node, around] = self._fresh_price(node, around)
        return self._prices[node, around]

    def _fresh_price(self, node: Node, around: tuple[Loop, ...]) -> float:
        is_in_kernel = any(loop.marks.is_on_device for loop in around)
        is_marked = isinstance(node, Loop) and node.marks.is_on_device
        launches = self._entries(node, around) * self.gpu.launch * (is_marked and not is_in_kernel)
        if isinstance(node, Loop) and node.marks.threads:
            has_totals = bool(combined_in(node, band_of(node).indices).totals)
            return launches * (2 if has_totals else 1) + self._piece(node, around)
        if has_device_marks((node,)):
            inside = (*around, node) if isinstance(node, Loop) else around
            return launches + self(node.children, inside).cycles
        if is_in_kernel:
            return self._piece(node, around)
        if node.height or any(statement.action.is_opaque for statement in node.statements):
            return self._on_host(node, around)
        return self._entries(node, around) * self.gpu.launch / 2  # Neighbours share a kernel.

    def _entries(self, node: Node, around: tuple[Loop, ...]) -> float:
        statement, loops = _paths(node, around)[0]
        return trips_of(self._levels(statement, loops)[: len(around)])

    def _levels(self, statement: Statement, loops: Sequence[Loop]) -> Sequence[Level]:
        """In a wavefront of tiles, the tiles that have work are spread over all the diagonals."""
        at = next(
            (n for n, loop in enumerate(loops[:-1]) if loop.marks.blocks and _is_diagonal(loops[n - 1 : n + 2])), 0
        )
        if not at:
            return self.extents.levels(statement, loops)
        levels = self.extents.levels(statement, [*loops[: at - 1], *loops[at:]])
        first, second = levels[at - 1 : at + 1]
        outer = tuple(loop.index for loop in loops[: at - 1] if not loop.tile)
        diagonals = sum(
            math.ceil(self.extents.of(statement, (*outer, x.name))[x.name] / x.tile) for x in (first, second)
        )
        diagonal = Level(loops[at - 1].index, diagonals, loops[at - 1].marks, 0)
        tiles = first._replace(trips=max(1, first.trips * second.trips / diagonals)), second._replace(trips=1)
        return *levels[: at - 1], diagonal, *tiles, *levels[at + 1 :]

    def _on_host(self, node: Node, around: tuple[Loop, ...]) -> float:
        """Whole arrays are copied: each time if the device may have changed them, and back if the host does."""
        gpu, entries, cycles = self.gpu, self._entries(node, around), 0.0
        sizes: dict[Array, float] = {}
        for statement, loops in _paths(node, around):
            levels, action = self.extents.levels(statement, loops), statement.action
            ops = arithmetic_of(action, gpu).ops + len(action.accesses)
            cycles += trips_of(levels) * ops * gpu.host_op * self.extents.likelihood(statement)
            for cell, _ in action.accesses:
                if not self._is_register(cell, node):
                    sizes[cell.array] = self._bytes.get(cell.array) or _footprint(cell, levels[len(around) :])
        for array, size in sizes.items():
            copies = entries * (1 + (array in node.written)) if array in self._changed else 1
            cycles += copies * size / gpu.copy_bytes
        return cycles + entries * gpu.wait

    def _is_register(self, cell: Load, node: Node) -> bool:
        array = cell.array
        is_scalar = array.memref is None and not array.sizes
        return is_scalar and self._users.get(array, set()) <= {statement.body for statement in node.statements}

    def _piece(self, node: Node, around: tuple[Loop, ...]) -> float:
        """Of a band, or of what the first thread of a block runs alone."""
        gpu, limits, penalty = self.gpu, _Limits(), 1.0
        atomic = combined_in(node, band_of(node).indices).atomic if isinstance(node, Loop) else frozenset[Array]()
        counted = counted_in_blocks(node, atomic) if isinstance(node, Loop) else {}
        streams: dict[object, float] = {}
        footprints: dict[Array, float] = {}
        paths = [(s, _Levels(self._levels(s, loops), len(around))) for s, loops in _paths(node, around)]
        for statement, levels in paths:
            action, launches = statement.action, trips_of(levels.host) * self.extents.likelihood(statement)
            # The multiprocessor with the most blocks sets the pace.
            warps = launches * math.ceil(levels.blocks / gpu.multiprocessors) * levels.rounds
            warps *= math.ceil(levels.threads / WARP)
            instances, arithmetic = levels.cells * trips_of(levels.own), arithmetic_of(action, gpu)
            limits.issue += warps * instances * arithmetic.cycles
            cells = [cell for cell in dict(action.accesses) if not self._is_register(cell, node)]
            for cell in cells:
                access = access_of(cell, levels.band, levels.own, levels.staged, gpu)
                threads = launches * levels.blocks * levels.rounds * levels.threads
                fellows = [other for other in cells if stream_of(other) == stream_of(cell)]
                traffic = threads * access.traffic * (halo(fellows, levels.band) + (cell in action.writes))
                streams[stream_of(cell)] = max(streams.get(stream_of(cell), 0), traffic)
                limits.first_cache += warps * access.loads
                size = _footprint(cell, levels.device)
                footprints[cell.array] = max(
                    footprints.get(cell.array, 0), min(size, self._bytes.get(cell.array, size))
                )
                if cell.array in atomic and cell in action.writes:
                    is_counted = cell.array in counted and self._bytes.get(cell.array, 0) <= 8 * COUNTED_CELLS
                    limits.second_cache += threads * instances / (gpu.multiprocessors if is_counted else gpu.atomics)
            limits.latency += launches * self._waves(levels) * levels.rounds * self._chain(statement, levels, cells)
        levels = max((levels for _, levels in paths), key=lambda levels: levels.blocks * levels.rounds)
        launches = trips_of(levels.host) * max(self.extents.likelihood(statement) for statement, _ in paths)
        warps = math.ceil(levels.blocks / gpu.multiprocessors) * levels.rounds * math.ceil(levels.threads / WARP)
        limits.issue += launches * warps * (_TILE_OPS + _CELL_OPS * levels.cells) * WARP / gpu.narrow_ops
        limits.issue += launches * math.ceil(levels.blocks / gpu.multiprocessors) * gpu.block_start
        waiting = levels.rounds * gpu.load_latency + levels.steps * gpu.barrier * levels.shares_block
        limits.latency += launches * self._waves(levels) * waiting
        busy = min(1, levels.blocks / gpu.multiprocessors)
        limits.second_cache += sum(streams.values()) / (gpu.second_cache_bytes * max(busy, 1 / gpu.multiprocessors))
        total = sum(footprints.values())
        limits.memory = total * (launches if total > gpu.second_cache_size else min(1, launches)) / gpu.memory_bytes
        expanded = [a for a in footprints if a not in self._bytes and not self._is_private(a, node, around)]
        if sum(footprints[a] for a in expanded) > MEMORY_FACTOR * max([MEMORY_FLOOR, *self._bytes.values()]):
            penalty = _GUARD_WOULD_FAIL
        return limits.cycles * penalty

    def _is_private(self, array: Array, node: Node, around: tuple[Loop, ...]) -> bool:
        """Whether one thread or one block has all the uses of a temporary."""
        holder = next((loop for loop in around if loop.marks.blocks), node)
        return self._users.get(array, set()) <= {statement.body for statement in holder.statements}

    def _waves(self, levels: _Levels) -> float:
        """How many times the device is filled with blocks."""
        gpu, threads = self.gpu, max(WARP, levels.threads)
        registers = min(255, _BASE_REGISTERS + 3 * (levels.cells - 1))
        resident = min(gpu.resident_blocks, gpu.resident_threads // threads, gpu.registers // (registers * threads))
        return max(1, levels.blocks / (gpu.multiprocessors * max(1, resident)))

    def _chain(self, statement: Statement, levels: _Levels, cells: Sequence[Load]) -> float:
        """How long a thread that has the device to itself takes over its instances."""
        gpu, action = self.gpu, statement.action
        step = arithmetic_of(action, gpu).ops * max(gpu.op_latency / 2, levels.cells)
        moving = [cell for cell in cells if levels.own and moves(cell, levels.own[-1].name)]
        if levels.staged:
            step += (
                gpu.shared_latency / _LOADS_IN_FLIGHT
                + (gpu.load_latency + 2 * gpu.barrier) / levels.staged.marks.staged
            )
        elif moving:
            step += gpu.load_latency / (1 if any(cell in action.writes for cell in moving) else _LOADS_IN_FLIGHT)
        return trips_of(levels.own) * step


def _is_diagonal(loops: Sequence[Loop]) -> bool:
    """Whether they are a loop over diagonals, and the two loops over tiles that it crosses."""
    return len(loops) == 3 and all(x.tile for x in loops[1:]) and loops[0].index == f"{loops[1].index}+{loops[2].index}"


def _paths(node: Node, around: tuple[Loop, ...]) -> list[tuple[Statement, list[Loop]]]:
    return [(at.node, at.loops) for at in cursors((node,), around) if isinstance(at.node, Statement)]


def _footprint(cell: Load, levels: Sequence[Level]) -> float:
    return trips_of([level for level in levels if moves(cell, level.name)]) * byte_width(cell.type)
