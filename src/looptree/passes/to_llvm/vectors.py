"""Patterns for vectors. A vector of any rank is flat in LLVM, so moving its elements is one shuffle."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod

from looptree.convert import Operands, Patterns, flat
from looptree.dialects import llvm, vector
from looptree.ir import FlagsAttr, FloatType, Op, Value, VectorType, i1
from looptree.ir.types import element_of
from looptree.passes.to_llvm.lowering import Lowering, integers_in

patterns = Patterns()

_EXTREMA = {"minsi": "smin", "maxsi": "smax", "minui": "umin", "maxui": "umax"}
_FLOAT_EXTREMA = {"minnumf": "fmin", "maxnumf": "fmax", "minimumf": "fminimum", "maximumf": "fmaximum"}
_INSTRUCTIONS = {"add": llvm.Add, "mul": llvm.Mul, "and": llvm.And, "or": llvm.Or, "xor": llvm.XOr}


def shape_of(value: Value) -> tuple[int, ...]:
    return value.type.shape if isinstance(value.type, VectorType) else ()


def points(shape: Sequence[int]) -> list[tuple[int, ...]]:
    """The position of each lane."""
    return list(product(*map(range, shape)))


def lane_at(point: Iterable[int], shape: Sequence[int]) -> int:
    lane = 0
    for position, size in zip(point, shape, strict=True):
        lane = lane * size + position
    return lane


def pick(b: Lowering, source: Value, lanes: Iterable[int]) -> Value:
    return llvm.shuffle(b, source, source, list(lanes))


def _overlay(b: Lowering, whole: Value, part: Value, lanes: Sequence[int]) -> Value:
    """`whole` with `part` in these lanes."""
    count, sources = vector.lanes_of(whole), {lane: position for position, lane in enumerate(lanes)}
    spread = pick(b, part, (sources.get(lane, 0) for lane in range(count)))
    return llvm.shuffle(b, whole, spread, [lane + count * (lane in sources) for lane in range(count)])


@patterns.on("vector.broadcast")
def _broadcast(b: Lowering, op: Op, operands: Operands) -> None:
    (source,), small, shape = operands[0], shape_of(op.operands[0]), shape_of(op.result)
    if not vector.lanes_of(source):
        b.replace(op, [b.splat(source, prod(shape))])
        return
    trailing = (point[len(shape) - len(small) :] for point in points(shape))
    b.replace(op, [pick(b, source, (lane_at(map(int.__mod__, point, small), small) for point in trailing))])


@patterns.on("vector.from_elements")
def _from_elements(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [b.vector_of(flat(operands))])


@patterns.on("vector.to_elements")
def _to_elements(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [b.lane(operands[0][0], lane) for lane in range(len(op.results))])


def _selected_lanes(b: Lowering, op: Op, shape: Sequence[int], dynamic: Sequence[Value]) -> Sequence[int | Value]:
    static = integers_in(op.attributes["static_position"])
    count = prod(shape[len(static) :])
    if not dynamic:
        first = lane_at([max(0, position) for position in static], shape[: len(static)]) * count
        return range(first, first + count)
    start = b.constant(0)
    for axis, position in enumerate(b.mixed(op.attributes["static_position"], iter(dynamic))):
        start = b.value(llvm.Add, (start, b.value(llvm.Mul, (position, b.constant(prod(shape[axis + 1 :]))))))
    return [b.value(llvm.Add, (start, b.constant(lane))) for lane in range(count)]


@patterns.on("vector.extract")
def _extract(b: Lowering, op: Op, operands: Operands) -> None:
    source, *dynamic = flat(operands)
    lanes = _selected_lanes(b, op, shape_of(op.operands[0]), dynamic)
    if not isinstance(op.result.type, VectorType):
        b.replace(op, [b.lane(source, lanes[0])])
    else:
        b.replace(
            op,
            [pick(b, source, lanes) if isinstance(lanes, range) else b.vector_of([b.lane(source, n) for n in lanes])],
        )


@patterns.on("vector.insert")
def _insert(b: Lowering, op: Op, operands: Operands) -> None:
    part, whole, *dynamic = flat(operands)
    lanes = _selected_lanes(b, op, shape_of(op.result), dynamic)
    if vector.lanes_of(part) and isinstance(lanes, range):
        b.replace(op, [_overlay(b, whole, part, lanes)])
        return
    for position, lane in enumerate(lanes):
        element = b.lane(part, position) if vector.lanes_of(part) else part
        whole = b.value(llvm.InsertElement, (whole, element, b.constant(lane) if isinstance(lane, int) else lane))
    b.replace(op, [whole])


@patterns.on("vector.shuffle")
def _shuffle(b: Lowering, op: Op, operands: Operands) -> None:
    first, second = flat(operands)
    row, split = prod(shape_of(op.result)[1:]), vector.lanes_of(first)
    width = max(split, vector.lanes_of(second))
    first, second = (
        x if vector.lanes_of(x) == width else pick(b, x, (n % vector.lanes_of(x) for n in range(width)))
        for x in (first, second)
    )
    lanes = (max(0, chosen) * row + lane for chosen in integers_in(op.attributes["mask"]) for lane in range(row))
    b.replace(op, [llvm.shuffle(b, first, second, [n if n < split else n - split + width for n in lanes])])


@patterns.on("vector.interleave")
def _interleave(b: Lowering, op: Op, operands: Operands) -> None:
    first, second = flat(operands)
    count = vector.lanes_of(first)
    b.replace(op, [llvm.shuffle(b, first, second, [n // 2 + n % 2 * count for n in range(2 * count)])])


@patterns.on("vector.deinterleave")
def _deinterleave(b: Lowering, op: Op, operands: Operands) -> None:
    (source,) = operands[0]
    b.replace(op, [pick(b, source, range(start, vector.lanes_of(source), 2)) for start in (0, 1)])


@patterns.on("vector.shape_cast", "vector.bitcast")
def _cast(b: Lowering, op: Op, operands: Operands) -> None:
    (source,), type_ = operands[0], b.result_type(op)
    b.replace(op, [source if source.type is type_ else b.value(llvm.Bitcast, (source,), type_)])


@patterns.on("vector.transpose")
def _transpose(b: Lowering, op: Op, operands: Operands) -> None:
    order, shape = integers_in(op.attributes["permutation"]), shape_of(op.operands[0])
    lanes = (
        lane_at([point[order.index(axis)] for axis in range(len(shape))], shape)
        for point in points(shape_of(op.result))
    )
    b.replace(op, [pick(b, operands[0][0], lanes)])


def _window(op: Op, small: Sequence[int], shape: Sequence[int]) -> list[int]:
    offsets = (*integers_in(op.attributes["offsets"]), *[0] * len(shape))
    padding = (0,) * (len(shape) - len(small))
    return [lane_at(map(int.__add__, padding + point, offsets), shape) for point in points(small)]


@patterns.on("vector.extract_strided_slice")
def _extract_slice(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [pick(b, operands[0][0], _window(op, shape_of(op.result), shape_of(op.operands[0])))])


@patterns.on("vector.insert_strided_slice")
def _insert_slice(b: Lowering, op: Op, operands: Operands) -> None:
    part, whole = flat(operands)
    b.replace(op, [_overlay(b, whole, part, _window(op, shape_of(op.operands[0]), shape_of(op.result)))])


@patterns.on("vector.step")
def _step(b: Lowering, op: Op, operands: Operands) -> None:
    b.replace(op, [b.integers(range(shape_of(op.result)[0]))])


@patterns.on("vector.create_mask", "vector.constant_mask")
def _mask(b: Lowering, op: Op, operands: Operands) -> None:
    positions = points(shape_of(op.result) or (1,))
    limits = flat(operands) or [b.constant(size) for size in integers_in(op.attributes["mask_dim_sizes"])]
    mask = b.constant(1, VectorType((len(positions),), i1))
    for axis, limit in enumerate(limits):
        along = b.integers([point[axis] for point in positions])
        mask = b.value(llvm.And, (mask, llvm.compare(b, "slt", along, b.splat(limit, len(positions)))))
    b.replace(op, [mask])


def _kind(op: Op) -> str:
    kind = op.attributes.get("kind")
    return kind.flags[0] if isinstance(kind, FlagsAttr) else "add"


def _combine(b: Lowering, kind: str, lhs: Value, rhs: Value) -> Value:
    if kind not in _INSTRUCTIONS:
        return b.intrinsic(_EXTREMA.get(kind) or kind.removesuffix("f"), (lhs, rhs))
    if isinstance(element_of(lhs.type), FloatType):
        return b.value(llvm.FAdd if kind == "add" else llvm.FMul, (lhs, rhs))
    return b.value(_INSTRUCTIONS[kind], (lhs, rhs))


@patterns.on("vector.reduction")
def _reduction(b: Lowering, op: Op, operands: Operands) -> None:
    (source, *start), kind, type_ = flat(operands), _kind(op), b.result_type(op)
    if isinstance(type_, FloatType) and kind in ("add", "mul"):
        first = start[0] if start else b.constant(kind == "mul", type_)
        b.replace(op, [b.intrinsic(f"vector.reduce.f{kind}", (first, source))])
        return
    result = b.intrinsic(f"vector.reduce.{(_EXTREMA | _FLOAT_EXTREMA).get(kind, kind)}", (source,), type_)
    b.replace(op, [_combine(b, kind, start[0], result) if start else result])


@patterns.on("vector.multi_reduction")
def _multi_reduction(b: Lowering, op: Op, operands: Operands) -> None:
    (source, total), shape = flat(operands), shape_of(op.operands[0])
    slices: dict[tuple[int, ...], list[int]] = {}
    for lane, point in enumerate(points(shape)):
        slices.setdefault(
            tuple(point[axis] for axis in sorted(integers_in(op.attributes["reduction_dims"]))), []
        ).append(lane)
    for lanes in slices.values():
        total = _combine(
            b, _kind(op), total, pick(b, source, lanes) if vector.lanes_of(total) else b.lane(source, lanes[0])
        )
    b.replace(op, [total])


@patterns.on("vector.outerproduct")
def _outer_product(b: Lowering, op: Op, operands: Operands) -> None:
    lhs, rhs, *start = flat(operands)
    count, row = prod(shape_of(op.result)), vector.lanes_of(rhs) or 1
    lhs = pick(b, lhs, (lane // row for lane in range(count)))
    rhs = pick(b, rhs, (lane % row for lane in range(count))) if vector.lanes_of(rhs) else b.splat(rhs, count)
    if start and _kind(op) == "add" and isinstance(element_of(lhs.type), FloatType):
        b.replace(op, [b.intrinsic("fma", (lhs, rhs, start[0]))])  # The op is defined to fuse.
        return
    products = _combine(b, "mul", lhs, rhs)
    b.replace(op, [_combine(b, _kind(op), products, start[0]) if start else products])
