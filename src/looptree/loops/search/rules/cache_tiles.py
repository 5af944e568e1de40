"""Proposes the leading kernels again inside cache tiles, with what their vectors read packed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from looptree.ir.records import replace
from looptree.loops.search.arrangements import Arrangement, inside_tiles, reusable
from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import (
    short_loops,
)
from looptree.loops.search.rule import Stage, search_rule
from looptree.loops.steps import (
    Tile,
)
from looptree.loops.steps.chains import Chain
from looptree.loops.steps.pack import copying
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Loop,
    perfect_nest,
)

_COLUMNS, _DEPTH = 128, 256  # Of a tile around a register tile.
_ROW, _SQUARE = 512, 64


@search_rule(stage=Stage.ARRANGE)
def tile_for_caches(at: Cursor, facts: Facts) -> Iterator[Chain]:
    band = perfect_nest(at.loop)
    if len(band) == 1 or band[-1].height > 1 or facts.model.is_light(at.loop):
        return
    ranked = facts.cheapest(facts.arranged)
    waiting = [chain for chain in ranked[:2] if facts.arranged[chain].cost.is_memory_bound]
    # Packing turns a gather into a plain load, so a register tile gets its chance even if it trails.
    kernels = [chain for chain in ranked if all(Arrangement.of(chain, band)[1:])][:2]
    for chain in dict.fromkeys(waiting + kernels):
        yield from _blocked(Arrangement.of(chain, band), band, facts)


def _blocked(kernel: Arrangement, band: Sequence[Loop], facts: Facts) -> Iterator[Chain]:
    context, order = facts.context, kernel.order

    def tiled(*sizes: tuple[str, int]) -> Chain:
        return (Tile(sizes, "" if order[0] in dict(sizes) else order[0]),) if sizes else ()

    if kernel.vector:
        at, skipped = order.index(kernel.vector.loop), {*context.tile_sizes, *short_loops(band, facts)}
        tiles = tiled(*(pair for pair in ((order[at], _COLUMNS), (order[at + 1], _DEPTH)) if pair[0] not in skipped))
        if at and not context.is_jammed:
            exprs = reusable(band, order[at], order[at - 1 : at], order[at + 1 :], inside_tiles(tiles, band, context))
            outermost = Loop(order[0], band[-1].body)
            if packs := [copying(outermost, expr) for expr in exprs if expr.names.isdisjoint(order[:at])]:
                yield (*kernel._replace(vector=replace(kernel.vector, aligned=True)).chain(band), *tiles, *packs)
        yield kernel.chain(band) + tiles
    elif not context.tile_sizes:
        yield kernel.chain(band) + tiled((order[-1], _ROW))
        yield kernel.chain(band) + tiled((order[-2], _SQUARE), (order[-1], _SQUARE))
