"""Proposes fusing neighbouring loops that use the same data."""

from __future__ import annotations

import math
from collections.abc import Iterator

from looptree.loops.legality import Refusal
from looptree.loops.machines.cpu import CostModel
from looptree.loops.search.context import Context
from looptree.loops.steps.grouping import fuse
from looptree.loops.steps.reorder import interchange
from looptree.loops.tree.expressions import Array
from looptree.loops.tree.nodes import Loop, perfect_nest, walk

_LARGEST_SHIFT = 4


def _arrays(loop: Loop) -> set[Array]:
    """Those that it walks through in full, which are what fusion saves."""
    cells = [cell for statement in loop.statements for cell, _ in statement.action.accesses]
    return {cell.array for cell in cells if loop.index in cell.names and len(cell.subscripts) >= min(loop.height, 2)}


def fusions(first: Loop, second: Loop, context: Context, model: CostModel) -> Iterator[tuple[Loop, str]]:
    if _arrays(first).isdisjoint(_arrays(second)):
        return
    swapped = interchange(second) if second.height == 2 else None
    partners = [second]
    if swapped and not isinstance(swapped, Refusal) and isinstance(swapped[0], Loop):
        is_legal = context.is_permutable(second.statements, [loop.index for loop in perfect_nest(second)])
        partners += [swapped[0]] * is_legal
    trips = model.trips(first, context.loops)[1]
    for partner in partners:
        if 0.8 < model.trips(partner, context.loops)[1] / trips < 1.25 and (fused := _deepest(first, partner, context)):
            yield fused, f"fuse {second.index} into {first.index}"


def _deepest(first: Loop, second: Loop, context: Context) -> Loop | None:
    """Fuse level by level. Only the outermost may shift, and then the inner loops stay apart."""
    theirs = {statement.body for statement in second.statements}
    best, shifts = None, [0]
    while not isinstance(fused := fuse(first, second, shifts), Refusal):
        loop, inside = fused, context
        for _ in shifts[1:]:
            inside = inside.inside(loop)
            loop = next(
                n for n in loop.body if isinstance(n, Loop) and len({s.body in theirs for s in n.statements}) == 2
            )
        inner = {member.index for member in walk((loop,)) if isinstance(member, Loop)}
        if best and len({frozenset(c for c in s.domain if not c.mentions(inner)) for s in loop.statements}) > 1:
            break  # They would test their outer ranges inside the loop.
        ranges = [
            e.along(loop.index)
            for e in inside.edges(loop.statements)
            if (e.source.body in theirs) != (e.sink.body in theirs)
        ]
        lag = -min((low for low, _ in ranges), default=0)
        if lag > 0 or any(high > 0 for _, high in ranges):
            if best is None and loop.height > 1 and math.isfinite(lag) and lag <= _LARGEST_SHIFT:
                shifted = fuse(first, second, [max(0, int(lag))])
                return None if isinstance(shifted, Refusal) else shifted
            break
        best = fused
        shifts.append(0)
    return best
