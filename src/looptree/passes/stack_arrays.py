"""Puts the small arrays that one iteration of a loop allocates and frees on the stack."""

from __future__ import annotations

from math import prod

from looptree.dialects import arith, func, lt, memref, scf
from looptree.ir import Builder, FloatType, IntegerType, MemRefType, Op, Rewriter, Value, i1, index
from looptree.ir.fields import SEGMENTS
from looptree.ir.types import byte_width

_MOST_BYTES = 1024  # Filling a larger array takes longer than allocating it.
_MOST_ARRAYS = 64  # In one function, whose frame must stay small.


def use_stack(root: Op) -> None:
    counts: dict[Op, int] = {}
    for op in [op for op in root.walk() if isinstance(op, memref.Alloc)]:
        frees = [user for user in op.result.users if isinstance(user, memref.Dealloc)]
        type_, frame = memref.type_of(op.result), _frame_outside_loop(op)
        is_plain = type_.layout is None and isinstance(type_.element, IntegerType | FloatType)
        if frame is None or not is_plain or len(frees) != 1 or frees[0].parent is not op.parent:
            continue
        counts[frame] = counts.get(frame, 0) + 1
        if counts[frame] <= _MOST_ARRAYS and not op.attributes.keys() - {SEGMENTS}:
            _move(op, frees[0], frame)


def _frame_outside_loop(op: Op) -> Op | None:
    """The Python function, or the work of one thread in it, if a loop lies between."""
    is_in_loop, frame, around = False, None, op.parent_op
    while around is not None and not isinstance(around, func.Func):
        is_in_loop |= frame is None and isinstance(around, scf.For | scf.While)
        frame = frame or (around if isinstance(around, lt.Parallel) else None)
        around = around.parent_op
    return frame or around if is_in_loop and around is not None and lt.FALLIBLE in around.attributes else None


def _move(allocation: memref.Alloc, free: Op, frame: Op) -> None:
    type_, rewriter = memref.type_of(allocation.result), Rewriter()
    room = _MOST_BYTES // byte_width(type_.element)
    fixed = prod(size for size in type_.shape if size is not None)
    if not 0 < fixed <= room:
        return
    top = Builder(frame.regions[0].entry.ops[0], allocation.span)
    slot = memref.allocate(top, MemRefType((room,), type_.element), (), memref.Alloca)
    b, sizes = Builder(allocation), list(allocation.operands)
    given = iter(sizes)
    shape = [next(given) if size is None else arith.constant(b, size, index) for size in type_.shape]
    count, is_small, strides = arith.constant(b, 1, index), arith.constant(b, 1, i1), list[Value]()
    for size in reversed(shape):
        strides.insert(0, count)
        count = b.value(arith.MulI, (count, size))
        for number in (size, count):
            is_small = b.value(arith.AndI, (is_small, arith.compare(b, "ule", number, room)))
    chosen = scf.if_(
        b,
        is_small,
        lambda: [memref.reinterpret(b, slot, type_, arith.constant(b, 0, index), sizes, strides)],
        lambda: [memref.allocate(b, type_, sizes)],
    ).result
    # The sizes are given again, so that they need not be carried out of the branch.
    array = memref.reinterpret(b, chosen, type_, arith.constant(b, 0, index), sizes, strides)
    rewriter.replace(allocation, [array])
    b.place = free
    scf.if_(b, is_small, tuple, lambda: b.create(memref.Dealloc, (chosen,)).results)
    rewriter.erase(free)
