"""Sizes seen at a function's first call. They steer choices and are never relied on."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import field
from functools import cached_property

from looptree.dialects import arith, lt, memref
from looptree.ir import Attribute, IntegerAttr, MemRefType, Op, Value
from looptree.ir.records import record
from looptree.loops.tree.expressions import Apply, Const, Expr, Index, Outer
from looptree.target.costs import Costs

USUAL_SIZE = 1000  # For an extent that nothing is known about.
_WORTH_TUNING = 1 << 20  # Elements. A smaller first call may be a warm-up for a larger one.
_STRUCTURAL = 16  # A short axis beside a long one is a stencil's width or a point's coordinates.


@record
class Hints:
    """The integer, or the array's shape, that each argument had."""

    seen: Mapping[Value, int | tuple[int, ...]] = field(default_factory=dict)
    is_typical: bool = False  # Whether calls of these very sizes matter. Otherwise they may be a warm-up.
    keeps_statements: bool = False  # A schedule of format 1 refers to the statements as the program has them.
    costs: Costs = field(default_factory=Costs)

    def summary(self) -> str:
        """Equal for calls that would get about the same plan."""
        sizes = [size for value in self.seen.values() for size in (value if isinstance(value, tuple) else (value,))]
        return str([size if abs(size := self.planned(raw)) <= _STRUCTURAL else (size.bit_length(),) for raw in sizes])

    @cached_property
    def _growth(self) -> tuple[float, int]:
        """By how much to stretch the extents above a threshold."""
        shapes = [shape for shape in self.seen.values() if isinstance(shape, tuple)]
        largest = max(shapes, key=math.prod, default=())
        longest = max(
            [*(size for shape in shapes for size in shape), *(s for s in self.seen.values() if isinstance(s, int))],
            default=0,
        )
        threshold = min(_STRUCTURAL, longest // 5)
        stretched = sum(size > threshold for size in largest)
        if not stretched:
            return max(1, USUAL_SIZE / max(1, longest)), threshold
        # One long axis often meets itself in a nest, so it need not grow as far.
        goal = (
            _WORTH_TUNING
            if stretched > 1
            else min(_WORTH_TUNING, 4 * USUAL_SIZE * math.prod(largest) // max(1, *largest))
        )
        return max(1, goal / max(1, math.prod(largest))) ** (1 / stretched), threshold

    @cached_property
    def _estimated(self) -> dict[tuple[Value, bool], int]:
        """Sizes that broadcast share their operands, which would be followed again and again."""
        return {}

    def planned(self, size: int) -> int:
        """The extent to plan for, when `size` was seen."""
        if self.is_typical:
            return size
        factor, threshold = self._growth
        if size > threshold:
            return round(size * factor)
        return size if threshold or size else USUAL_SIZE

    def shape(self, array: Value, *, planned: bool) -> tuple[int | None, ...]:
        seen = self.seen.get(array)
        if isinstance(seen, tuple):
            return tuple(map(self.planned, seen)) if planned else seen
        source = _origin(array)
        if source is not None:
            return self.shape(source, planned=planned)
        made = array.owner
        sizes = made.sizes if isinstance(made, memref.ReinterpretCast) else ()
        given = iter(made.operands if isinstance(made, memref.Allocation) else sizes)
        return tuple(
            size if size is not None or (value := next(given, None)) is None else self.value(value, planned=planned)
            for size in memref.type_of(array).shape
        )

    def value(self, value: Value, *, planned: bool, depth: int = 12) -> int | None:
        seen, op = self.seen.get(value), value.owner
        if isinstance(seen, int):
            return self.planned(seen) if planned else seen
        if isinstance(op, arith.Constant):
            return known if isinstance(known := arith.constant_of(value), int) else None
        if not isinstance(op, Op) or not depth:
            return None
        if isinstance(op, memref.Dim) and op.speculatable():
            axis = arith.constant_of(op.axis)
            return self.shape(op.memref, planned=planned)[axis] if isinstance(axis, int) else None
        if type(op) not in _ESTIMATES:
            return None
        if (value, planned) not in self._estimated:
            operands = [self.value(x, planned=planned, depth=depth - 1) for x in op.operands]
            estimate = _estimate(type(op), operands, op.attributes)
            if estimate is None:
                return None
            self._estimated[value, planned] = estimate
        return self._estimated[value, planned]

    def expression(self, expr: Expr, parameters: Mapping[str, Expr], *, planned: bool, depth: int = 12) -> int | None:
        match expr:
            case Const(attribute):
                return attribute.value if isinstance(attribute.value, int) else None
            case Outer(value):
                return self.value(value, planned=planned)
            case Apply(memref.Dim, (Outer(array), Const(axis))):
                return self.shape(array, planned=planned)[int(axis.value)]
            case Apply(kind, arguments, _, attributes) if depth and kind in _ESTIMATES:
                return _estimate(
                    kind,
                    [self.expression(x, parameters, planned=planned, depth=depth - 1) for x in arguments],
                    dict(attributes),
                )
            case Index(affine) if depth:
                values = {
                    n: self.expression(parameters[n], parameters, planned=planned, depth=depth - 1)
                    for n in affine.names
                }
                known = {name: value for name, value in values.items() if value is not None}
                return int(affine.evaluate(known)) if len(known) == len(values) else None
        return None


def _origin(array: Value) -> Value | None:
    """An array that this one is likely to be shaped like: the first value of a loop's variable."""
    owner = array.owner
    if isinstance(owner, memref.Cast):
        return owner.source if isinstance(owner.source.type, MemRefType) else None
    loop, values = (owner, owner.results) if isinstance(owner, Op) else (owner.parent_op, owner.arguments)
    from_end = values.index(array) - len(values)
    if (
        loop is not None
        and loop.regions
        and len(loop.operands) >= -from_end
        and loop.operands[from_end].type is array.type
    ):
        return loop.operands[from_end]
    return None


_ESTIMATES: dict[type[Op], Callable[..., int] | None] = {
    arith.CmpI: None,  # Its predicate decides.
    arith.AddI: lambda a, b: a + b,
    arith.SubI: lambda a, b: a - b,
    arith.MulI: lambda a, b: a * b,
    arith.FloorDivSI: lambda a, b: a // (b or 1),
    arith.DivSI: lambda a, b: a // (b or 1),
    arith.RemUI: lambda a, b: a % (b or 1),
    arith.MinSI: lambda a, b: min(a, b),
    arith.MaxSI: lambda a, b: max(a, b),
    arith.IndexCast: lambda a: a,
    arith.ExtSI: lambda a: a,
    arith.ExtUI: lambda a: a,
    arith.Select: lambda test, a, b: max(a, b) if test is None else a if test else b,
    lt.Require: lambda a: a,
}


_COMPARISONS = {"slt": operator.lt, "sle": operator.le, "sgt": operator.gt, "sge": operator.ge}


def _estimate(kind: type[Op], operands: list[int | None], attributes: Mapping[str, Attribute]) -> int | None:
    operands = operands[1:2] if kind is lt.Require else operands
    estimate = _ESTIMATES.get(kind)
    if isinstance(code := attributes.get("predicate"), IntegerAttr):
        estimate = _COMPARISONS.get(arith.INT_PREDICATES[code.value])
    return None if estimate is None or None in operands[kind is arith.Select :] else int(estimate(*operands))
