"""Emits a nest's guard as a single condition."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import reduce

from looptree.dialects import arith, lt, memref
from looptree.ir import Builder, Value, f64, i1, i64, index
from looptree.ir.types import byte_width
from looptree.loops.codegen.group import Group
from looptree.loops.codegen.values import Values
from looptree.loops.legality.guard import MEMORY_FACTOR, MEMORY_FLOOR, Guard, growing_boxes
from looptree.loops.raising.integers import PARAMETER_LIMIT
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.expressions import Array, Expr, Outer
from looptree.loops.tree.nodes import Forest, Nest


def emit_guard(b: Builder, guard: Guard, nest: Nest, tree: Forest) -> tuple[Value, dict[str, Value]]:
    """Whether the finished tree may run, and the parameters' values.

    The parameters are tested for size early, so the arithmetic of the later tests cannot overflow.
    """
    values = Values(b)
    parameters: dict[str, Value] = {}
    group = Group(parameters)
    for name, expr in nest.parameters.items():
        parameters[name] = arith.resize(b, values.evaluate([expr], group)[expr], index)
    tests = [values.evaluate([condition], group)[condition] for condition in guard.conditions]
    # The limit is a power of two, so one test of all the bits serves for every parameter.
    unbounded = [value for name, value in parameters.items() if not _is_narrow(nest.parameters[name])]
    if biased := [values.op(arith.AddI, (value, values.constant(PARAMETER_LIMIT))) for value in unbounded]:
        bits = reduce(lambda *pair: values.op(arith.OrI, pair), biased[::-1])
        tests.append(values.compare("ult", bits, values.constant(2 * PARAMETER_LIMIT)))
    true = values.constant(1, i1)
    tests += [values.op(arith.XOrI, (values.holds(case, group), true)) for case in guard.excluded]
    tests += [b.value(lt.Injective, (array,), i1) for array in guard.injective]
    tests += [b.value(lt.Disjoint, pair, i1) for pair in guard.disjoint]
    return values.all_of([*tests, _memory_test(values, parameters, nest, tree)]), parameters


def _is_narrow(parameter: Expr) -> bool:
    op = parameter.value.owner if isinstance(parameter, Outer) else None
    return isinstance(op, arith.ExtSI | arith.ExtUI) and byte_width(op.source.type) <= 4


def _memory_test(values: Values, parameters: Mapping[str, Value], nest: Nest, tree: Forest) -> Value | None:
    """That no temporary which grows with the loops dwarfs the program's own arrays. Floats cannot overflow."""
    if not (growing := growing_boxes(tree)):
        return None

    def extent(alternatives: Iterable[Affine]) -> Value:
        return values.greatest([values.constant(0), *(values.first_lane(x, parameters) for x in alternatives)])

    def size(array: Array, extents: Iterable[Value]) -> Value:
        factors = (values.op(arith.SIToFP, (values.op(arith.IndexCast, (x,), i64),), f64) for x in extents)
        return reduce(
            lambda *pair: values.op(arith.MulF, pair), factors, values.constant(byte_width(array.element), f64)
        )

    def own_size(array: Array) -> Value:
        if (base := array.memref) is None:
            return size(array, (extent([x]) for x in array.sizes))
        axes = range(memref.type_of(base).rank)
        return size(array, (values.op(memref.Dim, (base, values.constant(axis)), index) for axis in axes))

    arrays = dict.fromkeys(cell.array for body in nest.bodies for cell, _ in body.action.accesses)
    own = [values.constant(MEMORY_FLOOR, f64), *(own_size(array) for array in arrays if array.memref or array.sizes)]
    added = [size(box.array, map(extent, box.extents)) for box in growing]
    largest, total = (
        reduce(lambda *pair: values.op(kind, pair), x) for kind, x in ((arith.MaxNumF, own), (arith.AddF, added))
    )
    return values.compare("ole", total, values.op(arith.MulF, (largest, values.constant(MEMORY_FACTOR, f64))))
