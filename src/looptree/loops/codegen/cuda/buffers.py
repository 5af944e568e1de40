"""Where the temporaries of a tree with kernels are, and how a thread finds its own part."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from looptree.dialects import arith, memref
from looptree.ir import MemRefType, Type, Value, i8
from looptree.loops.codegen.buffers import Buffers, Subscript, is_flag
from looptree.loops.codegen.group import Group
from looptree.loops.codegen.values import Values
from looptree.loops.tree.affine import Affine, constant
from looptree.loops.tree.expressions import Array
from looptree.loops.tree.lockstep import Copy, shifted
from looptree.loops.tree.nodes import Box


class Place(NamedTuple):
    """A block's number comes before the box's own subscripts. A thread's comes last, next to its neighbours'."""

    memref: Value
    before: tuple[Value, ...] = ()
    after: tuple[Value, ...] = ()


def stored_type(array: Array) -> Type:
    return i8 if is_flag(array) else array.element


def _kept(box: Box) -> list[int]:
    """The dimensions that have more than one cell, or are the program's own."""
    is_declared = [d >= box.array.private and not origin.terms for d, origin in enumerate(box.origin)]
    return [d for d, extent in enumerate(box.extents) if extent != (constant(1),) or is_declared[d]]


class DeviceBuffers(Buffers):
    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self._places: dict[Array, tuple[Box, Place]] = {}

    def extents(self, box: Box, group: Group) -> list[int | Value]:
        return [self._extent(box.extents[d], group) for d in _kept(box)]

    def make(self, element: Type, extents: Sequence[int | Value], kind: type[memref.Allocation]) -> Value:
        shape = tuple(extent if isinstance(extent, int) else None for extent in extents)
        return memref.allocate(self._b, MemRefType(shape, element), [x for x in extents if isinstance(x, Value)], kind)

    def bind(self, box: Box, place: Place) -> None:
        self._places[box.array] = box, place

    def locate(
        self, array: Array, subscripts: Sequence[Subscript], group: Group, copy: Copy
    ) -> tuple[Value, list[Subscript]]:
        if array.memref is not None:
            return array.memref, list(subscripts)
        (box, place), placed = self._places[array], list[Subscript]()
        for dimension in _kept(box):
            subscript = subscripts[dimension]
            if isinstance(subscript, Affine):
                subscript -= shifted(box.origin[dimension], copy)
                if box.fold and dimension == array.private:
                    operands = self._values.affine(subscript, group), self._values.constant(box.fold - 1)
                    subscript = self._values.op(arith.AndI, operands)
            placed.append(subscript)
        return place.memref, [*place.before, *placed, *place.after]
