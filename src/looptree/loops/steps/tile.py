"""Cuts a nest into blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Self

from looptree.ir.records import replace
from looptree.loops.legality import Refusal
from looptree.loops.steps.reorder import Reorder, band_through
from looptree.loops.steps.step import Step, out_of_range, register_step
from looptree.loops.steps.words import Words, quoted
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
    Loop,
    Statement,
    loops_of,
    nested,
)
from looptree.target import Target

_SIZES = (16, 32, 64, 128, 256, 512, 1024, 2048)


@register_step
class Tile(Step):
    """for i: for j: S  ->  for blocks of i: for blocks of j: for i in block: for j in block: S

    The new loops go around the outermost loop named, or else around `outside` and the nodes after it, `count` in all.
    The loops inside stay as they are. Tiling them again gives another level.
    """

    word, remedy = "tile", Reorder.remedy
    follows_pack = True
    sizes: tuple[tuple[str, int], ...]
    outside: str = ""
    count: int = 1

    @property
    def anchors(self) -> tuple[str, ...]:
        return (self.outside,) if self.outside else tuple([index for index, _ in self.sizes])

    @property
    def loops(self) -> tuple[str, ...]:
        return (*self.anchors, *dict(self.sizes))

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        names, nodes = [index for index, _ in self.sizes], (at.loop, *at.following[: self.count - 1])
        for number in (self.count, *dict(self.sizes).values()):
            if refusal := out_of_range(number, 1):
                return refusal
        if not self.outside and isinstance(band := band_through(at.loop, names), Refusal):
            return band
        if self.outside and not (len(nodes) == self.count and all(is_under(name, nodes) for name in names)):
            return Refusal("not all of that is inside the loops to tile", notes=("tile fewer nodes",))
        inside = loops_of(nodes)
        if any(loop.tile and loop.index in names for loop in inside):
            return Refusal("that is a loop over tiles", notes=("for another level, tile the original loop again",))
        if any(loop.tile in self.sizes for loop in (*at.loops, *inside)):
            return Refusal("it already has tiles of that size", notes=("give the inner level a smaller size",))
        return at.replaced_by(nested([tile_loop(*pair) for pair in self.sizes], nodes), self.count)

    def resized(self, lanes: int) -> Sequence[Sequence[Step]]:
        return [
            [
                replace(self, sizes=(*self.sizes[:axis], (index, other), *self.sizes[axis + 1 :]))
                for other in _SIZES
                if size // 4 <= other <= size * 2
            ]
            for axis, (index, size) in enumerate(self.sizes)
        ]

    @classmethod
    def usage(cls) -> str:
        return "tile LOOP SIZE [LOOP SIZE]... [outside LOOP [COUNT]]"

    @classmethod
    def read(cls, words: Words) -> Self:
        sizes: list[tuple[str, int]] = []
        while not sizes or words.accept(",") or words.is_at("a", "1"):
            sizes.append((words.name(), words.integer()))
        if not words.accept("outside"):
            return cls(tuple(sizes))
        return cls(tuple(sizes), words.name(), words.integer() if words.is_at("1") else 1)

    def operands(self) -> Iterator[str]:
        yield from (f"{quoted(index)} {size}" for index, size in self.sizes)
        if self.outside:
            yield f"outside {quoted(self.outside)}"
        if self.count > 1:
            yield str(self.count)


def tile_loop(index: str, size: int) -> Loop:
    """A loop, as yet empty, over blocks of `size` iterations of an inner loop."""
    return Loop(f"{index}:{size}", (), tile=(index, size))


def is_under(index: str, forest: Forest) -> bool:
    """Whether each statement of the program in the forest is inside a loop of that index."""
    return all(
        node.body.number is None
        if isinstance(node, Statement)
        else (isinstance(node, Loop) and node.index == index) or is_under(index, node.children)
        for node in forest
    )
