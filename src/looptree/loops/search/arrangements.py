"""Proposes orders and marks for the loops of a perfect nest, and sizes near a good one."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from looptree.ir import i1
from looptree.ir.records import record, replace
from looptree.ir.types import byte_width
from looptree.loops.machines.cpu import CostModel
from looptree.loops.search.context import Context
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.expressions import Apply, Load, postorder
from looptree.loops.tree.nodes import Loop, Marks, Statement

_SHORT = 9
_WAVEFRONT_ROWS = 16  # Each lane of a skewed loop walks its own row, and prefetchers follow only so many.
_JAM_FACTORS = (2, 3, 4, 6, 8)
_TILE_SIZES = (16, 32, 64, 128, 256, 512, 1024, 2048)
_HIGHEST_LOCKSTEP = 4  # Lockstep further out than this gains nothing that lockstep further in would not.


@record
class Arrangement:
    """The innermost loop of a nest chooses its own marks, so `vector` is an outer loop."""

    order: tuple[str, ...]
    jammed: str = ""
    copies: int = 1
    vector: str = ""
    lanes: int = 1
    tiles: tuple[tuple[str, int], ...] = ()
    packs: int = 0  # 1 packs what the vectors read, and 2 also what the jammed copies broadcast.

    def marks(self, index: str) -> Marks:
        if index == self.vector:
            return Marks(lanes=self.lanes, aligned=self.packs > 0)
        return Marks(jam=self.copies if index == self.jammed else 1)

    def steps(self, original: Sequence[str]) -> list[str]:
        steps = [f"interchange to {', '.join(self.order)}"] if tuple(original) != self.order else []
        steps += [f"tile {index} by {size}" for index, size in self.tiles]
        steps += [f"unroll and jam {self.jammed} by {self.copies}"] if self.jammed else []
        return steps + ([f"vectorize {self.vector} by {self.lanes}"] if self.vector else [])


def register_lanes(statements: Sequence[Statement], vector_bytes: int, *, is_innermost: bool = False) -> int:
    """How many lanes fill one register. With mixed widths, the narrow elements fill it."""
    terms = [s.action.narrow_term for s in statements] if is_innermost else [None] * len(statements)
    exprs = [
        x
        for s, term in zip(statements, terms, strict=True)
        for x in (postorder(term.arguments) if term else (*s.action.evaluated, *s.action.writes))
    ]
    stored = [byte_width(x.type) for x in exprs if isinstance(x, Load) and x.type is not i1]
    computed = [byte_width(x.type) for x in exprs if isinstance(x, Apply)]
    return max(2, vector_bytes // max(min(stored, default=8), max(computed, default=0) // 2))


def first_arrangements(band: Sequence[Loop], context: Context, model: CostModel) -> list[Arrangement]:
    """One of each structure, at middling sizes. The first changes nothing."""
    original, statements = tuple(loop.index for loop in band), band[0].statements
    lanes = register_lanes(statements, model.target.vector_bytes)
    may_jam, may_vectorize = not context.is_jammed, not context.is_vector
    found = [Arrangement(original)]
    if band[-1].height > 1:
        for index in (
            original[::-1][:2] if _busy_height(band[-1], context.inside(*band[:-1]), model) <= _HIGHEST_LOCKSTEP else ()
        ):
            order = _sunk(original, [index])
            found += [Arrangement(order, index, 4)] * may_jam
            # In its own place, a vector loop keeps the temporaries inside it small.
            found += [Arrangement(own, vector=index, lanes=lanes) for own in (order, original)] * may_vectorize
            for other in _sunk(original, [index])[-2:-1] if may_jam and may_vectorize else ():
                found.append(Arrangement(order, other, 4, index, lanes))
        return list(dict.fromkeys(found))

    base = tuple(sorted(original, key=lambda index: -stride_rank(index, statements)))
    reducing = [i for i in original if any(i not in cell.names for s in statements for cell in s.action.writes)]
    # The loops of a reduction keep their order, or the sum would change.
    in_order = iter(reducing)
    base = tuple(next(in_order) if index in reducing else index for index in base)
    if not context.is_permutable(statements, [i for i in original if i not in reducing[1:]]):
        base = original
    brief = short_loops(band, context, model)
    short = [index for index in original if index in brief or index in reducing]
    serial = [loop.index for loop in band if context.carried(loop)]
    for index in base[::-1]:
        tails = dict.fromkeys(((), tuple(reducing), tuple(short), tuple(serial[-1:])) if may_vectorize else ((),))
        for tail in (tail for tail in tails if index not in tail):
            order = _sunk(base, [index, *tail])
            width = min(2 * lanes, _WAVEFRONT_ROWS) if context.is_restructured and index in serial else 2 * lanes
            start = Arrangement(order, vector=index, lanes=width) if tail else Arrangement(order)
            found.append(start)
            for other in order[: -len(tail) - 1][::-1][:3] if may_jam else ():
                found.append(replace(start, order=_sunk(order, [other, index, *tail]), jammed=other, copies=4))
                found += [replace(start, jammed=other, copies=4)] * (context.is_restructured and not tail)
    return list(dict.fromkeys(found))


def _busy_height(loop: Loop, context: Context, model: CostModel) -> int:
    """Without the loops that run only once."""
    if loop.height <= _HIGHEST_LOCKSTEP:
        return loop.height
    paths = ((c.node, (*context.loops, *c.loops)) for c in cursors((loop,)) if isinstance(c.node, Statement))
    levels = (model.extents.levels(statement, loops)[len(context.loops) :] for statement, loops in paths)
    return max(sum(level.trips >= 2 for level in own) for own in levels)


def short_loops(band: Sequence[Loop], context: Context, model: CostModel) -> set[str]:
    order = tuple(loop.index for loop in (*context.loops, *band) if not loop.tile)
    trips = model.extents.of(band[0].statements[-1], order)
    return {loop.index for loop in band if trips[loop.index] <= _SHORT}


def _sunk(order: Sequence[str], inner: Sequence[str]) -> tuple[str, ...]:
    return (*(index for index in order if index not in inner), *inner)


def stride_rank(index: str, statements: Sequence[Statement]) -> float:
    """Greater for an index that moves through memory in longer steps."""
    cells = [
        (cell, writes)
        for s in statements
        for cell, writes in s.action.accesses
        if cell.array.memref or cell.array.sizes
    ]
    return sum(
        (0.1 if cell.is_contiguous(index) else len(cell.subscripts) - axis) * (1 + writes)
        for cell, writes in cells
        for axis, subscript in enumerate(cell.subscripts)
        if isinstance(subscript, Affine) and subscript.coefficient(index)
    )


def blocked(plain: Arrangement, context: Context, short: Collection[str]) -> Iterator[Arrangement]:
    """The same kernel inside cache tiles."""
    order, tiled = plain.order, context.tile_sizes
    if plain.vector:
        below = order[order.index(plain.vector) + 1]
        tiles = tuple(
            (index, size) for index, size in ((plain.vector, 128), (below, 256)) if index not in (*tiled, *short)
        )
        if not context.is_jammed:
            yield replace(plain, tiles=tiles, packs=1)
        if tiles:
            yield replace(plain, tiles=tiles)
    elif len(order) > 1 and not tiled:
        yield replace(plain, tiles=((order[-1], 512),))
        yield replace(plain, tiles=((order[-2], 64), (order[-1], 64)))


def neighbours(start: Arrangement, lanes: int) -> Iterator[list[Arrangement]]:
    """Each list varies one size."""
    if start.jammed:
        yield [replace(start, copies=copies) for copies in _JAM_FACTORS]
    if start.vector:
        yield [replace(start, lanes=lanes * registers) for registers in (1, 2, 4)]
    if start.packs and start.jammed:
        yield [replace(start, packs=packs) for packs in (1, 2)]
    for position, (index, size) in enumerate(start.tiles):
        near = [other for other in _TILE_SIZES if size // 4 <= other <= size * 2]
        yield [
            replace(start, tiles=(*start.tiles[:position], (index, other), *start.tiles[position + 1 :]))
            for other in near
        ]
