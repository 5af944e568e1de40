"""Keeps on the stack the small arrays that a loop allocates and frees in one iteration."""

from __future__ import annotations

from collections import Counter
from math import prod

from looptree.dialects import arith, func, lt, memref, scf
from looptree.ir import Block, Builder, Effects, FloatType, IntegerType, MemRefType, Op, Rewriter, Value, i8, index
from looptree.ir.constraints import MEMREF
from looptree.ir.types import byte_width
from looptree.passes.scalar.invariants import loop_around

_SLOT_BYTES = 1024  # Filling a larger array takes longer than allocating it.
_FRAME_BYTES = 48 << 10
_ALIGNMENT = 64  # As on the heap.
_rewriter = Rewriter()


def move_to_stack(allocations: list[memref.Alloc]) -> None:
    used: Counter[Block] = Counter()
    for allocation in allocations:
        type_, frame = memref.type_of(allocation.result), _frame_of(allocation)
        frees = [user for user in allocation.result.users if isinstance(user, memref.Dealloc)]
        is_plain = type_.layout is None and isinstance(type_.element, IntegerType | FloatType)
        is_local = len(frees) == 1 and frees[0].parent is allocation.parent
        is_local = is_local and (_is_from_python(allocation) or _stays_here(allocation.result))
        if not (frame and is_plain and is_local and loop_around(allocation)):
            continue
        given = iter(allocation.sizes)
        shape = [_known(next(given)) if size is None else size for size in type_.shape]
        least_bytes = byte_width(type_.element) * prod(size for size in shape if size is not None)
        size = _SLOT_BYTES if None in shape else least_bytes
        if 0 < least_bytes <= _SLOT_BYTES and used[frame] + size <= _FRAME_BYTES:
            used[frame] += size
            slot = Builder(frame.ops[0], allocation.span).build(
                memref.Alloca, (), (), result=MemRefType((size,), i8), alignment=_ALIGNMENT
            )
            if None in shape:
                _use_if_it_fits(slot.result, allocation, frees[0], _SLOT_BYTES // least_bytes)
            else:
                _rewriter.erase(frees[0])
                _rewriter.replace(allocation, [_view(Builder(allocation), slot.result, allocation)])


def _known(size: Value) -> int | None:
    known = arith.constant_of(size.owner.source if isinstance(size.owner, arith.IndexCast) else size)
    return known if isinstance(known, int) else None


def _frame_of(op: Op) -> Block | None:
    """The block that will start the function which runs `op`."""
    around = op.parent_op
    while isinstance(around, scf.For | scf.While | scf.If):
        around = around.parent_op
    return around.regions[0].entry if isinstance(around, func.Func | lt.Parallel) else None


def _is_from_python(op: Op) -> bool:
    """Then only the owner of an array frees it."""
    return lt.FALLIBLE in op.attributes or (op.parent_op is not None and _is_from_python(op.parent_op))


def _stays_here(array: Value) -> bool:
    """Whether all users only read, write or view it, so that none can count on its being on the heap."""
    for user in array.users:
        is_stored = isinstance(user, memref.Store) and user.value is array
        leaves = user.is_terminator or user.regions or isinstance(user, memref.ExtractAlignedPointerAsIndex)
        frees = user.effects & Effects.FREE and not (isinstance(user, memref.Dealloc) and _is_allocated(array))
        if is_stored or leaves or frees or user.effects & Effects.UNKNOWN:
            return False
        if not all(_stays_here(view) for view in user.results if MEMREF.accepts(view.type)):
            return False
    return True


def _is_allocated(array: Value) -> bool:
    return isinstance(array.owner, memref.Alloc)


def _view(b: Builder, slot: Value, allocation: memref.Alloc) -> Value:
    return b.value(memref.View, (slot, arith.constant(b, 0, index), *allocation.sizes), allocation.result.type)


def _use_if_it_fits(slot: Value, allocation: memref.Alloc, free: Op, capacity: int) -> None:
    b = Builder(allocation)
    too_many = arith.constant(b, capacity + 1, index)
    count = arith.constant(b, 1, index)
    for size in allocation.sizes:
        if _known(size) is None:
            count = b.value(arith.MulI, (count, b.value(arith.MinUI, (size, too_many))))
            count = b.value(arith.MinUI, (count, too_many))
    is_large = arith.compare(b, "eq", count, too_many)
    choice = scf.if_(b, is_large, lambda: b.add(allocation.clone()).results, lambda: [_view(b, slot, allocation)])
    _rewriter.replace(allocation, choice.results)
    b = Builder(free)
    scf.if_(b, is_large, lambda: b.add(free.clone()).results)
    _rewriter.erase(free)
