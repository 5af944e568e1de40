"""What one statement asks of a GPU, given the loops around it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from looptree.dialects import arith
from looptree.dialects import math as maths
from looptree.ir import Op, Type
from looptree.ir.types import byte_width
from looptree.loops.machines.cpu.extents import Level
from looptree.loops.tree.actions import Action, Opaque
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.expressions import Apply, Load
from looptree.loops.tree.kernels import WARP
from looptree.target import Gpu

_OPAQUE_TRIPS = 16  # A guess, for a loop whose length depends on the data.
_SECTOR = 32  # The bytes that memory gives at a time.
_LINE = 128


class Arithmetic(NamedTuple):
    ops: float
    cycles: float  # For which one warp keeps its multiprocessor busy.


@lru_cache(maxsize=1024)
def arithmetic_of(action: Action, gpu: Gpu) -> Arithmetic:
    ops: list[tuple[type[Op], Type, float]] = [(x.kind, x.type, 1) for x in action.evaluated if isinstance(x, Apply)]
    if isinstance(action, Opaque):
        inner = (op for op in action.op.walk() if op.results and not op.regions)
        ops += [(type(op), op.results[0].type, _OPAQUE_TRIPS) for op in inner if not isinstance(op, arith.Constant)]
    count = cycles = 0.0
    for kind, type_, repeats in ops:
        is_slow = issubclass(kind, arith.Division | arith.DivF | arith.RemF | maths.Sqrt)
        size = repeats * (gpu.function if issubclass(kind, maths.Library) else gpu.slow_op if is_slow else 1)
        count += size
        cycles += size * WARP / (gpu.wide_ops if byte_width(type_) >= 8 else gpu.narrow_ops)
    return Arithmetic(count, cycles)


def trips_of(levels: Sequence[Level]) -> float:
    return math.prod(level.trips for level in levels)


def extent(level: Level) -> int:
    return level.marks.threads * level.marks.cells


def moves(cell: Load, index: str) -> bool:
    return index in cell.names or None in cell.subscripts


class Access(NamedTuple):
    """What one cell of a statement costs each time that a thread has run all its loops for all its cells."""

    loads: float  # Cycles of the first cache, for a warp.
    traffic: float  # Bytes from the second cache, for one thread.


def access_of(cell: Load, band: Sequence[Level], own: Sequence[Level], staged: Level | None, gpu: Gpu) -> Access:
    """`own` has the loops inside a thread."""
    size = byte_width(cell.type)
    moving = [depth for depth, level in enumerate(own, 1) if moves(cell, level.name)]
    repeats = trips_of(own[: max(moving, default=0)]) * (_OPAQUE_TRIPS if None in cell.subscripts else 1)
    count = repeats * math.prod(level.marks.cells for level in band if moves(cell, level.name))
    sharers = math.prod(level.marks.threads for level in band if not moves(cell, level.name))
    if staged and moves(cell, staged.name):
        is_wide = any(level.marks.cells > 1 for level in band)
        reads = count * WARP * size / gpu.first_cache_bytes / (2 if is_wide else 1)
        return Access(reads + 2 * count / sharers * WARP * size / gpu.first_cache_bytes, count * size / sharers)
    lines, sectors = _spread(cell, band)
    # A thread that walks along a row finds the rest of a sector in the first cache, if that still has it.
    walks = bool(moving) and cell.is_contiguous(own[moving[-1] - 1].name)
    waste = min(sectors * _SECTOR / (WARP * size), 2 if walks else math.inf)
    return Access(count * lines, count * size * max(1, waste) / sharers)


def _spread(cell: Load, band: Sequence[Level]) -> tuple[float, float]:
    """How many lines and sectors the threads of one warp touch."""
    left, apart, beside = WARP, 1.0, 1.0
    for level in band[::-1]:
        threads = min(left, level.marks.threads)
        left //= threads
        is_scratch = cell.array.memref is None and bool(cell.array.sizes) and _is_private(cell, level.name)
        if cell.is_contiguous(level.name) or is_scratch:
            beside *= min(threads, level.trips)
        elif moves(cell, level.name):
            apart *= min(threads, level.trips)
    run = beside * byte_width(cell.type)
    return apart * math.ceil(run / _LINE), apart * math.ceil(run / _SECTOR)


def _is_private(cell: Load, index: str) -> bool:
    return any(isinstance(s, Affine) and s.coefficient(index) for s in cell.subscripts[: cell.array.private])


def stream_of(cell: Load) -> object:
    """Equal for cells that follow each other at a fixed distance, and so share their traffic."""
    return cell.array, tuple(s.terms if isinstance(s, Affine) else s for s in cell.subscripts)


def halo(cells: Sequence[Load], band: Sequence[Level]) -> float:
    """How much more than its own tile a block reads of one stream."""
    factor = 1.0
    for subscripts in zip(*(cell.subscripts for cell in cells), strict=True):
        affine = [s for s in subscripts if isinstance(s, Affine)]
        reach = max((s.constant for s in affine), default=0) - min((s.constant for s in affine), default=0)
        along = [extent(level) for level in band if affine and affine[0].coefficient(level.name)]
        factor *= 1 + min(reach, len({s.constant for s in affine}) - 1) / max(along, default=1) if affine else 1
    return factor
