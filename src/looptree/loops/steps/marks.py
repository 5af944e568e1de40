"""Marks a loop. The body is shared, not copied."""

from __future__ import annotations

from looptree.ir.records import replace
from looptree.loops.tree.nodes import Loop, Marks


def unroll_and_jam(loop: Loop, factor: int) -> Loop:
    """Interleave `factor` iterations through the whole body. On an innermost loop this is unrolling."""
    return replace(loop, marks=Marks(jam=factor, grain=loop.marks.grain))


def vectorize(loop: Loop, lanes: int, *, aligned: bool = False, reorders: bool = False) -> Loop:
    """Run `lanes` iterations as the lanes of vectors. The loop may have loops inside it."""
    return replace(loop, marks=replace(loop.marks, jam=1, lanes=lanes, aligned=aligned, reorders=reorders))


def screened(loop: Loop, width: int) -> Loop:
    """Test `width` iterations at once, and skip them if none would change anything."""
    return replace(loop, marks=Marks(screens=width))


def has_reductions(loop: Loop) -> bool:
    """Whether a vector form of it needs `reorders`."""
    return any(s.action.reduction and loop.index not in s.action.writes[0].names for s in loop.statements)


def parallelize(loop: Loop, grain: int = 1) -> Loop:
    """Share the iterations among threads, whenever the loop holds `grain` innermost ones."""
    return replace(loop, marks=replace(loop.marks, grain=grain))
