"""The ops without regions, on symbols. Each runs only where `guard` holds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from math import prod
from typing import Any

import z3

from looptree.dialects import arith, memref, shapes, vector
from looptree.ir import (
    DenseElementsAttr,
    FloatType,
    Op,
    Value,
    VectorType,
    i1,
)
from looptree.ir.attributes import DYNAMIC
from looptree.ir.types import bit_width, byte_width, element_of, shape_of
from looptree.passes.refinement.machine import ADDRESS_BITS, Machine, dense_view, in_lane, lanes, shaped, term_of
from looptree.passes.refinement.state import (
    FALSE,
    TRUE,
    Scalar,
    Symbol,
    Unsupported,
    View,
    any_sort,
    both,
    choose,
    either,
    negate,
    word,
)
from looptree.rewrite.meanings import BY_NAME
from looptree.rewrite.numbers import is_number_type
from looptree.rewrite.solver import SYMBOLIC

Handler = Callable[..., Sequence[Symbol]]
HANDLERS: dict[str, Handler] = {}


def _handles(*names: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(names, handler))
        return handler

    return register


# Numbers


@_handles("arith.constant")
def _constant(run: Machine, op: arith.Constant, guard: Any) -> Sequence[Symbol]:
    type_ = op.result.type
    listed = list(op.value.elements) if isinstance(op.value, DenseElementsAttr) else [op.value]
    return [shaped(type_, lambda lane: Scalar(term_of(listed[lane % len(listed)], element_of(type_))))]


@_handles("ub.poison")
def _poison(run: Machine, op: Op, guard: Any) -> Sequence[Symbol]:
    return [shaped(op.result.type, lambda _: Scalar(z3.Const("poison", any_sort(element_of(op.result.type))), TRUE))]


@_handles("arith.select")
def _select(run: Machine, op: Op, guard: Any, *operands: Any) -> Sequence[Symbol]:
    def element(lane: int) -> Scalar:
        flag, x, y = in_lane(operands, lane)
        value, poison = choose(z3.simplify(flag.value == 1), x, y)
        return Scalar(value, either(flag.poison, poison))

    if isinstance(operands[1], View):
        return [choose(run.truth(guard, operands[0]), *operands[1:])]
    return [shaped(op.result.type, element)]


@_handles("arith.bitcast")
def _bitcast(run: Machine, op: Op, guard: Any, source: Symbol) -> Sequence[Symbol]:
    types = [element_of(value.type) for value in (op.operands[0], op.result)]
    if not all(map(is_number_type, types)):
        raise Unsupported(f"it casts the bits of {types[0]} to {types[1]}")

    def element(lane: int) -> Scalar:
        value, poison = lanes(source)[lane]
        if types[0] is not types[1]:
            value = z3.fpToIEEEBV(value) if z3.is_fp(value) else z3.fpBVToFP(value, any_sort(types[1]))
        return Scalar(z3.simplify(value), poison)

    return [shaped(op.result.type, element)]


@_handles("arith.mulsi_extended", "arith.mului_extended")
def _wide_product(run: Machine, op: Op, guard: Any, *operands: Symbol) -> Sequence[Symbol]:
    def half(start: int, lane: int) -> Scalar:
        x, y = in_lane(operands, lane)
        wide = [SYMBOLIC.resize(each.value, 2 * width, op.name == "arith.mulsi_extended") for each in (x, y)]
        return Scalar(z3.Extract(start + width - 1, start, wide[0] * wide[1]), either(x.poison, y.poison))

    width = bit_width(element_of(op.operands[0].type))
    return [shaped(op.operands[0].type, partial(half, start)) for start in (0, width)]


@_handles("cf.assert")
def _assert(run: Machine, op: Op, guard: Any, flag: Scalar) -> Sequence[Symbol]:
    fails = both(guard, negate(run.stopped), negate(run.truth(guard, flag)))
    run.failed, run.stopped = either(run.failed, fails), either(run.stopped, fails)
    return ()


# Memrefs


@_handles("memref.alloc", "memref.alloca")
def _allocate(run: Machine, op: Op, guard: Any, *dynamic: Scalar) -> Sequence[Symbol]:
    type_, given = memref.type_of(op.result), iter(dynamic)
    run.undefined_if(guard, either(*(either(size.poison, z3.UGE(size.value, 1 << ADDRESS_BITS)) for size in dynamic)))
    return [run.allocate(type_, [next(given).value if size is None else word(size) for size in type_.shape])]


@_handles("memref.dealloc")
def _free(run: Machine, op: Op, guard: Any, view: View) -> Sequence[Symbol]:
    for buffer, when in view.buffers.items():
        if buffer.is_visible:
            run.trace.record(both(guard, when), op.name, {"its operand": Scalar(view.base)})
        else:
            run.undefined_if(both(guard, when), run.freed.get(buffer, FALSE))
            run.freed[buffer] = either(run.freed.get(buffer, FALSE), both(guard, when))
    return ()


@_handles("memref.prefetch")
def _prefetch(*_: object) -> Sequence[Symbol]:
    return ()


@_handles("memref.get_global")
def _get_global(run: Machine, op: memref.GetGlobal, guard: Any) -> Sequence[Symbol]:
    return [run.global_named(op)]


@_handles("memref.load")
def _load(run: Machine, op: Op, guard: Any, view: View, *indices: Scalar) -> Sequence[Symbol]:
    return [_scalar_only(op.result, run.memory.load(view, run.cell(guard, view, indices)))]


@_handles("memref.store")
def _store(run: Machine, op: Op, guard: Any, value: Scalar, view: View, *indices: Scalar) -> Sequence[Symbol]:
    run.memory.store(guard, view, run.cell(guard, view, indices), _scalar_only(op.operands[0], value))
    return ()


def _scalar_only(value: Value, scalar: Scalar) -> Scalar:
    if element_of(value.type) is not value.type:
        raise Unsupported(f"it keeps `{value.type}` in memory")
    return scalar


@_handles("memref.dim")
def _dim(run: Machine, op: Op, guard: Any, view: View, axis: Scalar) -> Sequence[Symbol]:
    run.undefined_if(guard, z3.UGE(axis.value, len(view.sizes)))
    size = word(0)
    for position, each in enumerate(view.sizes):
        size = choose(z3.simplify(axis.value == position), each, size)
    return [Scalar(size, axis.poison)]


@_handles("memref.cast", "memref.assume_alignment")
def _cast(run: Machine, op: Op, guard: Any, view: View) -> Sequence[Symbol]:
    promised = zip(shape_of(op.result.type) or (), view.sizes, strict=False)
    run.undefined_if(guard, either(*(size != known for known, size in promised if known is not None)))
    return [view]


def _lists(op: Op, dynamic: Sequence[Scalar], *names: str) -> list[list[Any]]:
    given = iter(dynamic)
    statics = (getattr(op, f"static_{name}").values for name in names)
    return [[next(given).value if n == DYNAMIC else word(n) for n in static] for static in statics]


@_handles("memref.subview")
def _subview(run: Machine, op: memref.SubView, guard: Any, view: View, *dynamic: Scalar) -> Sequence[Symbol]:
    offsets, sizes, steps = _lists(op, dynamic, "offsets", "sizes", "strides")
    shape, kept = memref.type_of(op.result).shape, list[int]()
    for axis, size in enumerate(op.static_sizes.values):
        if len(kept) < len(shape) and (size != 1 or shape[len(kept)] == 1):
            kept.append(axis)
    offset, strides = view._replace(base=word(0)).address(offsets), [view.strides[axis] * steps[axis] for axis in kept]
    return [view._replace(offset=offset, sizes=[sizes[axis] for axis in kept], strides=strides)]


@_handles("memref.reinterpret_cast")
def _reinterpret(run: Machine, op: Op, guard: Any, view: View, *dynamic: Scalar) -> Sequence[Symbol]:
    (offset,), sizes, strides = _lists(op, dynamic, "offsets", "sizes", "strides")
    return [view._replace(offset=offset, sizes=sizes, strides=strides)]


@_handles("memref.expand_shape", "memref.collapse_shape")
def _regroup(run: Machine, op: shapes.Regrouping, guard: Any, view: View, *dynamic: Scalar) -> Sequence[Symbol]:
    if memref.type_of(op.operands[0]).layout:
        raise Unsupported("it reshapes a memref that has a layout")
    if isinstance(op, memref.ExpandShape):
        (sizes,) = _lists(op, dynamic, "output_shape")
    else:
        sizes = [prod(view.sizes[axis] for axis in group) for group in op.groups]
    return [dense_view(next(iter(view.buffers)), sizes, view.base)._replace(buffers=view.buffers)]


@_handles("memref.extract_strided_metadata")
def _metadata(run: Machine, op: Op, guard: Any, view: View) -> Sequence[Symbol]:
    return [
        view._replace(offset=word(0), sizes=[], strides=[]),
        *map(Scalar, (view.offset, *view.sizes, *view.strides)),
    ]


@_handles("memref.extract_aligned_pointer_as_index")
def _pointer(run: Machine, op: Op, guard: Any, view: View) -> Sequence[Symbol]:
    start = word(0)
    for buffer, when in view.buffers.items():
        start = choose(when, word((run.number_of(buffer) + 1) << (ADDRESS_BITS + 8)), start)
    return [Scalar(start + view.base * byte_width(element_of(op.operands[0].type)))]


# Vectors of one dimension


def _flat(op: Op) -> None:
    if any(isinstance(value.type, VectorType) and len(value.type.shape) != 1 for value in op.operands + op.results):
        raise Unsupported(f"it has `{op.name}` on vectors of several dimensions")


@_handles("vector.broadcast", "vector.from_elements", "vector.step", "vector.shuffle")
def _arrange(run: Machine, op: Op, guard: Any, *operands: Symbol) -> Sequence[Symbol]:
    _flat(op)
    given = [scalar for operand in operands for scalar in lanes(operand)]
    if isinstance(op, vector.Shuffle):
        return [[given[n] if n >= 0 else given[0]._replace(poison=TRUE) for n in op.mask.values]]
    return [shaped(op.result.type, lambda lane: given[lane % len(given)] if given else Scalar(word(lane)))]


@_handles("vector.create_mask")
def _mask(run: Machine, op: Op, guard: Any, size: Scalar, *_: Scalar) -> Sequence[Symbol]:
    _flat(op)
    return [shaped(op.result.type, lambda n: run.apply(BY_NAME["slt"], guard, [Scalar(word(n)), size], i1))]


@_handles("vector.extract", "vector.insert")
def _lane(run: Machine, op: vector.Extract | vector.Insert, guard: Any, *operands: Any) -> Sequence[Symbol]:
    _flat(op)
    if len(op.static_position.values) != 1:
        return operands[:1]
    at = operands[-1].value if op.dynamic_position else word(op.static_position.values[0])
    if isinstance(op, vector.Insert):
        return [[choose(z3.simplify(at == n), operands[0], old) for n, old in enumerate(operands[1])]]
    picked = operands[0][0]._replace(poison=TRUE)
    for n, scalar in enumerate(operands[0]):
        picked = choose(z3.simplify(at == n), scalar, picked)
    return [picked]


@_handles("vector.reduction")
def _reduction(
    run: Machine, op: vector.Reduction, guard: Any, source: list[Scalar], *start: Scalar
) -> Sequence[Symbol]:
    kind, type_ = op.kind.flags[0], op.result.type
    if not is_number_type(type_):
        raise Unsupported(f"it reduces a vector of {type_}")
    meaning = BY_NAME.get(kind) or BY_NAME[kind + ("f" if isinstance(type_, FloatType) else "i")]
    return [reduce(lambda x, y: run.apply(meaning, guard, [x, y], type_), [*start, *source])]


@_handles("vector.load", "vector.maskedload", "vector.gather", "vector.store", "vector.maskedstore", "vector.scatter")
def _transfer(run: Machine, op: Any, guard: Any, *operands: Any) -> Sequence[Symbol]:
    _flat(op)
    given = dict(zip(op.operands, operands, strict=True))
    view, starts = given[op.base], [given[index] for index in op.indices]
    if not starts or isinstance(element_of(op.base.type), VectorType):
        raise Unsupported(f"it has `{op.name}` on `{op.base.type}`")
    loaded = []
    for lane in range(vector.lanes_of(op.result if op.results else op.value)):
        is_active = run.truth(guard, given[op.mask][lane]) if hasattr(op, "mask") else TRUE
        step = SYMBOLIC.resize(given[op.offsets][lane].value, 64, True) if hasattr(op, "offsets") else word(lane)
        address = run.cell(
            both(guard, is_active), view, [*starts[:-1], starts[-1]._replace(value=starts[-1].value + step)]
        )
        if not op.results:
            run.memory.store(both(guard, is_active), view, address, given[op.value][lane])
        elif hasattr(op, "mask"):
            loaded.append(choose(is_active, run.memory.load(view, address), given[op.pass_thru][lane]))
        else:
            loaded.append(run.memory.load(view, address))
    return [loaded] if op.results else []
