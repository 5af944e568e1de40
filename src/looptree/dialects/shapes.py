"""What the ops on memrefs, tensors and vectors have in common: subscripts, slices and reshapes."""

from __future__ import annotations

import math
from collections.abc import Sequence

from looptree.dialects import arith
from looptree.ir import (
    ArrayAttr,
    Builder,
    DenseArrayAttr,
    Effects,
    IntegerAttr,
    Op,
    Property,
    Value,
    i64,
    index,
)
from looptree.ir.attributes import DYNAMIC
from looptree.ir.types import element_of, shape_of


def mixed(static: DenseArrayAttr, dynamic: Sequence[Value]) -> list[Value | int]:
    """A list of sizes, offsets or strides, with the operands in the places that are marked `DYNAMIC`."""
    values = iter(dynamic)
    return [next(values) if entry == DYNAMIC else entry for entry in static.values]


def mixed_values(b: Builder, static: DenseArrayAttr, dynamic: Sequence[Value]) -> list[Value]:
    """The same list, with a constant built for each number."""
    return [entry if isinstance(entry, Value) else arith.constant(b, entry, index) for entry in mixed(static, dynamic)]


def mixed_problem(length: int, *lists: tuple[DenseArrayAttr, Sequence[Value]]) -> str | None:
    for static, dynamic in lists:
        if len(static.values) != length or static.element is not i64:
            return f"needs {length} entries of i64 in each list, but has `{static}`"
        if static.values.count(DYNAMIC) != len(dynamic):
            return f"needs {static.values.count(DYNAMIC)} operands for the dynamic entries of a list"
    return None


def rank_of(value: Value) -> int:
    return len(shape_of(value.type) or ())


def subscript_problem(container: Value, count: int) -> str | None:
    rank = rank_of(container)
    return None if count == rank else f"needs {rank} indices for {container.type}, but has {count}"


def sizes_problem(result: Value, sizes: Sequence[Value]) -> str | None:
    count = (shape_of(result.type) or ()).count(None)
    return None if count == len(sizes) else f"needs {count} dynamic sizes for {result.type}, but has {len(sizes)}"


def element_problem(a: Value, b: Value) -> str | None:
    return None if element_of(a.type) is element_of(b.type) else f"needs one element type in {a.type} and {b.type}"


def may_equal(a: Sequence[int | None] | None, b: Sequence[int | None] | None) -> bool:
    """Whether two shapes can be the same at run time."""
    if a is None or b is None:
        return True
    return len(a) == len(b) and all(x is None or y is None or x == y for x, y in zip(a, b, strict=True))


def compatibility_problem(a: Value, b: Value) -> str | None:
    fits = may_equal(shape_of(a.type), shape_of(b.type))
    return element_problem(a, b) or (None if fits else f"needs compatible shapes in {a.type} and {b.type}")


def is_valid_axis(container: Value, axis: Value) -> bool:
    return isinstance(position := arith.constant_of(axis), int) and 0 <= position < rank_of(container)


class Slicing(Op):
    """Takes `sizes` elements along each dimension, from `offsets` on, `strides` apart.

    Subclasses declare the operands, since they come after the subclass's own.
    """

    LISTS = """`` custom<Mixed>($offsets, $static_offsets) custom<Mixed>($sizes, $static_sizes)
        custom<Mixed>($strides, $static_strides) attr-dict"""
    static_offsets = Property(DenseArrayAttr)
    static_sizes = Property(DenseArrayAttr)
    static_strides = Property(DenseArrayAttr)

    def _list(self, name: str) -> tuple[DenseArrayAttr, Sequence[Value]]:
        return getattr(self, f"static_{name}"), getattr(self, name)

    def slice_problem(self, whole: Value, part: Value) -> str | None:
        if problem := mixed_problem(rank_of(whole), *map(self._list, ("offsets", "sizes", "strides"))):
            return problem
        sizes = [None if size == DYNAMIC else size for size in self.static_sizes.values]
        kept = shape_of(part.type) or ()
        if len(kept) > len(sizes) or [size for size in sizes if size != 1] != [size for size in kept if size != 1]:
            return f"has sizes that do not match {part.type}"
        return element_problem(whole, part)


class Regrouping(Op):
    """Merges or splits dimensions. Each of the `groups` of the longer shape is one dimension of the shorter."""

    effects = Effects.NONE
    COLLAPSE = "$source $reassociation attr-dict `:` type($source) `into` type($result)"
    EXPAND = "$source $reassociation custom<ExpandedShape>($output_shape, $static_output_shape)"
    reassociation = Property(ArrayAttr)

    @property
    def groups(self) -> list[list[int]]:
        listed = [getattr(group, "elements", ()) for group in self.reassociation.elements]
        return [[axis.value if isinstance(axis, IntegerAttr) else -1 for axis in group] for group in listed]

    def grouping_problem(self, short: Value, long: Value) -> str | None:
        groups, sizes = self.groups, shape_of(long.type) or ()
        axes = [axis for group in groups for axis in group]
        if len(groups) != rank_of(short) or not all(groups) or (groups and axes != list(range(len(sizes)))):
            return f"needs {rank_of(short)} groups that list the dimensions of {long.type} in order"
        parts = [[sizes[axis] for axis in group] for group in groups]
        merged = [None if None in part else math.prod(size or 0 for size in part) for part in parts]
        if not may_equal(merged, shape_of(short.type)):
            return f"cannot regroup {long.type} as {short.type}"
        return element_problem(short, long)
