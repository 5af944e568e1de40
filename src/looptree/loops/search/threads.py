"""Proposes where a finished plan should use threads. The arithmetic stays as it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from looptree.ir.records import replace
from looptree.loops.legality import Refusal
from looptree.loops.machines.cpu import CostModel
from looptree.loops.search.context import Context
from looptree.loops.search.distribution import totals_apart
from looptree.loops.search.restructuring import split_at_pivot
from looptree.loops.steps.grouping import distribute
from looptree.loops.steps.marks import parallelize
from looptree.loops.steps.tiling import tile, tile_loop, wavefront
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.nodes import PLAIN, Forest, If, Loop, Node, perfect_nest, statements_of, walk

_WAVEFRONT_TILE = (96, 256)  # Rows are a multiple of every jam and vector.
_NEGLIGIBLE = 0.01
_MOVING = 1.25  # Parts that are shared out separately also move their data between the cores, in every round.


class Threaded(NamedTuple):
    cycles: float
    forest: Forest
    steps: tuple[str, ...] = ()


def with_threads(forest: Forest, context: Context, model: CostModel, threads: int) -> Threaded:
    serial = [Threaded(model((node,), context.loops).cycles, (node,)) for node in forest]
    least = _NEGLIGIBLE * sum(part.cycles for part in serial) / threads
    parts = [
        min(_options(part.forest[0], context, model, threads), key=lambda x: x.cycles) if part.cycles > least else part
        for part in serial
    ]
    repeated = forest if context.loops and len(forest) > 1 else ()
    for index in dict.fromkeys(node.index for node in walk(repeated) if isinstance(node, Loop)):
        run = [n for n, part in enumerate(parts) if all(index in s.domain_names for s in statements_of(part.forest))]
        if len(run) > 1 and run[-1] - run[0] < len(run) and index not in (loop.index for loop in context.loops):
            places = slice(run[0], run[-1] + 1)
            nodes = tuple(node for part in serial[places] for node in part.forest)
            joint = _strip(nodes, index, context, model, threads)
            if joint and joint.cycles < _MOVING * _joined(parts[places]).cycles:
                parts[places], serial[places] = [joint], [_joined(serial[places])]
    return _joined(parts)


def _joined(parts: Sequence[Threaded]) -> Threaded:
    return Threaded(
        sum(part.cycles for part in parts),
        tuple(node for part in parts for node in part.forest),
        tuple(step for part in parts for step in part.steps),
    )


def _options(node: Node, context: Context, model: CostModel, threads: int) -> Iterator[Threaded]:
    cycles = model((node,), context.loops).cycles
    if not isinstance(node, Loop) or all(statement.body.number is None for statement in node.statements):
        yield Threaded(cycles, (node,))
        return
    entries, steps, iterations = model.trips(node, context.loops)
    grain = model.grain(cycles, iterations)
    if _is_parallel(node, context):
        # Whether threads pay is tested at run time, so the mark is kept even for a small loop.
        shared = model.in_parallel(cycles, entries, steps, threads)
        is_promising = entries == 1 or shared < 2 * cycles
        yield (
            Threaded(min(shared, cycles), (parallelize(node, grain),), (f"parallelize {node.index}",))
            if is_promising
            else Threaded(cycles, (node,))
        )
        if steps >= threads:
            return
    yield Threaded(cycles, (node,))
    if node.height > 1 and node.marks.lanes == 1 and not node.tile and (groups := totals_apart(node, context)):
        terms, totals = distribute(node, groups)
        if isinstance(terms, Loop) and _is_parallel(terms, context):
            apart = with_threads((terms, totals), context, model, threads)
            yield apart._replace(steps=(f"distribute {node.index}", *apart.steps))
    band = perfect_nest(node)
    if node.marks.width == 1 and node.height > 1:
        inner = with_threads(node.body, context.inside(node), model, threads)
        serial = sum(model((child,), (*context.loops, node)).cycles for child in node.body)
        yield Threaded(cycles * inner.cycles / max(serial, 1), (node.around(inner.forest),), inner.steps)
    is_plain = not any(isinstance(inner, Loop) and inner.marks.reorders for inner in walk((node,)))
    if node.height > 1 and not node.tile and (pivot := split_at_pivot(node, context)):
        yield from _around_pivot(*pivot, context, model, threads, cycles, grain)
    if is_plain and len(band) > 1 and not any(loop.tile for loop in (*context.loops, *band)):
        sizes = zip(band, _WAVEFRONT_TILE, strict=False)
        (whole,) = tile((node,), [(loop.index, size) for loop, size in sizes])
        yield from _wavefront(whole, context, model, threads, cycles, grain)
    yield from _wavefront(node, context, model, threads, cycles, grain)
    strips = (_strip((node,), loop.index, context, model, threads) for loop in band[1:] if not loop.tile)
    yield from islice(filter(None, strips), 1)


def _around_pivot(
    pieces: Forest, step: str, context: Context, model: CostModel, threads: int, cycles: float, grain: int
) -> Iterator[Threaded]:
    """The iterations before and after the one that all others read from."""
    loops = [piece for piece in pieces if isinstance(piece, Loop)]
    if len(loops) == 3 and _is_parallel(loops[0], context) and _is_parallel(loops[2], context):
        entries, steps, _ = model.trips(loops[0], context.loops)
        forest = parallelize(loops[0], grain), replace(loops[1], marks=PLAIN), parallelize(loops[2], grain)
        yield Threaded(
            model.in_parallel(cycles, 2 * entries, steps, threads), forest, (step, f"parallelize {loops[0].index}")
        )


def _wavefront(
    node: Node, context: Context, model: CostModel, threads: int, cycles: float, grain: int
) -> Iterator[Threaded]:
    assert isinstance(node, Loop)
    band = perfect_nest(node)
    entries, steps, _ = model.trips(node, context.loops)
    tiled = [loop.tile[0] for loop in band[:2] if loop.tile]
    if (
        len(tiled) == 2
        and context.is_permutable(_general(node).statements, tiled)
        and not isinstance(front := wavefront(node, grain), Refusal)
    ):
        across = model.trips(band[1], (*context.loops, node))[1]
        fronts = steps + across - 1
        yield Threaded(
            model.in_parallel(cycles, entries * fronts, steps * across / fronts, threads),
            front,
            (f"wavefront {node.index}",),
        )


def _general(loop: Loop) -> Loop:
    """Without the versions for full tiles, whose statements make sense only under their test."""

    def strip(forest: Forest) -> Forest:
        parts = (strip(node.otherwise) if isinstance(node, If) else (node.map_forests(strip),) for node in forest)
        return tuple(node for part in parts for node in part)

    return loop.around(strip(loop.body))


def _is_parallel(loop: Loop, context: Context) -> bool:
    index = loop.tile[0] if loop.tile else loop.index
    # One iteration alone may write a cell of an array, as when the last leaves a scratch array's values behind.
    statements = (s for s in loop.statements if s.body.number is not None)
    writes = (cell for s in statements for cell in s.action.writes if not cell.array.memref)
    return not context.carried(_general(loop)) and all(index in cell.names for cell in writes)


def _strip(forest: Forest, index: str, context: Context, model: CostModel, threads: int) -> Threaded | None:
    """Give each thread a strip of the loops over `index`, through all of the loops outside them."""
    loops = [(c.node, c.loops) for c in cursors(forest) if isinstance(c.node, Loop)]
    # Splitting a loop with a reordered sum would move its seams.
    if index in context.tile_sizes or any(x.marks.reorders or (x.tile and x.tile[0] == index) for x, _ in loops):
        return None
    own = [(loop, around) for loop, around in loops if loop.index == index]
    if not own or not _is_parallel(tile_loop(index, 1).around(forest), context):
        return None
    width, (last, around) = max(loop.marks.width for loop, _ in own), own[-1]
    _, steps, iterations = model.trips(last, (*context.loops, *around))
    extent, unit = steps * last.marks.width, 16 * width
    size = max(1, -(-int(extent) // (threads * unit))) * unit
    strips = tile_loop(index, size).around(forest)
    cycles, entries = model((strips,), context.loops).cycles, model.trips(strips, context.loops)[0]
    shared = model.in_parallel(cycles, entries, -(-extent // size), threads)
    return Threaded(
        shared, (parallelize(strips, model.grain(cycles, iterations)),), (f"parallelize strips of {index}",)
    )
