"""Patterns for kernels, and for the host's calls of backend/runtime/cuda.c."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.convert import Operands, Patterns, flat
from looptree.diagnostics import error
from looptree.dialects import gpu, llvm
from looptree.ir import IntegerType, MemRefType, Op, StringAttr, Type, UnitAttr, Value, VectorType, i1, i32, i64
from looptree.ir.types import bit_width
from looptree.passes.to_llvm import foreign
from looptree.passes.to_llvm.lowering import Lowering
from looptree.passes.to_llvm.memory import Descriptor
from looptree.passes.to_llvm.types import size_of

patterns = Patterns()

_WORD_BITS = 32
_LAST_LANE = 31


@patterns.on(gpu.Barrier)
def _barrier(b: Lowering, op: Op, operands: Operands) -> None:
    """The aligned form is defined only if all threads of the block reach it."""
    b.call(f"llvm.nvvm.barrier.cta.sync{'' if gpu.RAGGED in op.attributes else '.aligned'}.all", (b.constant(0, i32),))
    b.erase(op)


@patterns.on(gpu.Shuffle)
def _shuffle(b: Lowering, op: gpu.Shuffle, operands: Operands) -> None:
    """The hardware moves 32 bits at a time."""
    (value,), (offset,), (width,) = operands
    if not op.is_butterfly or isinstance(value.type, VectorType):
        raise error("only a shuffle that looptree has made can be compiled", op.span, help="write it as loops")
    own = IntegerType(bit_width(value.type))
    wide = IntegerType(-(-own.width // _WORD_BITS) * _WORD_BITS)

    def cast(kind: type[Op], x: Value, type_: Type) -> Value:
        return x if x.type is type_ else b.value(kind, (x,), type_)

    bits, taken = cast(llvm.ZExt, cast(llvm.Bitcast, value, own), wide), b.constant(0, wide)
    absent = b.value(llvm.Sub, (b.constant(_LAST_LANE + 1, i32), width))
    members, last = b.value(llvm.LShr, (b.constant(-1, i32), absent)), b.constant(_LAST_LANE, i32)
    for place in (b.constant(n, wide) for n in range(0, wide.width, _WORD_BITS)):
        word = cast(llvm.Trunc, b.value(llvm.LShr, (bits, place)), i32)
        word = b.call("llvm.nvvm.shfl.sync.bfly.i32", (members, word, offset, last), i32).result
        taken = b.value(llvm.Or, (taken, b.value(llvm.Shl, (cast(llvm.ZExt, word, wide), place))))
    b.replace(op, [cast(llvm.Bitcast, cast(llvm.Trunc, taken, own), value.type), b.constant(1, i1)])


@patterns.on(gpu.StopIfFailed)
def _stop_if_failed(b: Lowering, op: gpu.StopIfFailed, operands: Operands) -> None:
    _leave_if_failed(b, is_fresh=op.is_fresh is not None)
    b.erase(op)


def _leave_if_failed(b: Lowering, *, is_fresh: bool = False) -> None:
    assert b.record is not None
    message = llvm.load(b, b.record, i64, 8)
    if is_fresh:  # Past the first cache, which another thread's failure does not reach.
        assert isinstance(message.owner, Op)
        b.set_attribute(message.owner, "volatile_", UnitAttr())
    # Only the first failure is recorded, so this check's own message is never seen.
    b.check(llvm.compare(b, "eq", message, b.constant(0)), StringAttr(""))


def _runtime(b: Lowering, action: str, arguments: Sequence[Value]) -> None:
    assert b.record is not None
    b.call(f"looptree_cuda_{action}", (b.record, *arguments))


def _bytes_in_use(b: Lowering, array: Descriptor) -> tuple[Value, Value]:
    low, high = array.byte_range()
    for size in array.sizes:
        high = llvm.select(b, llvm.compare(b, "sle", size, b.constant(0)), low, high)
    return low, high


@patterns.on(gpu.HostAccess)
def _host_access(b: Lowering, op: gpu.HostAccess, operands: Operands) -> None:
    action, span = op.action.value, tuple[Value, ...]()
    if operands:
        array = Descriptor(b, op.operands[0], operands[0])
        if action.endswith("_cell"):
            low = b.value(llvm.PtrToInt, (array.address(flat(operands[1:])),), i64)
            span = low, b.value(llvm.Add, (low, b.constant(size_of(array.element))))
        elif action in ("free", "expose"):
            low = b.value(llvm.PtrToInt, (array.pointer,), i64)
            span = low, *_bytes_in_use(b, array)
        else:
            span = _bytes_in_use(b, array)
    _runtime(b, action, span)
    _leave_if_failed(b)
    b.erase(op)


@patterns.on(gpu.StartKernel)
def _start_kernel(b: Lowering, op: gpu.StartKernel, operands: Operands) -> None:
    """All arrays are brought over before any address is taken, as bringing one may move another."""
    given = list(zip(op.arguments, operands[1:], strict=True))
    spans = {x: _bytes_in_use(b, Descriptor(b, x, own)) for x, own in given if isinstance(x.type, MemRefType)}
    (blocks,), parameters = operands[0], list[Value]()
    for span in spans.values():
        _runtime(b, "need", (blocks, *span))
    for position, (value, own) in enumerate(given):
        if value in spans:
            is_written = b.constant(position in op.written.values)
            own = (
                b.call("looptree_cuda_address", (blocks, *spans[value], own[0], is_written), llvm.ptr).result,
                *own[1:],
            )
        parameters += own
    # As cuLaunchKernel takes them: the address of each. The runtime adds the last, for the record of faults.
    table = b.stack_slot(llvm.ptr, len(parameters) + 1, 8)
    for position, parameter in enumerate(parameters):
        llvm.store(b, foreign.in_memory(b, parameter), llvm.offset(b, table, b.constant(position), llvm.ptr), 8)
    sizes = (op.number.value, op.threads.value, len(parameters))
    _runtime(b, "start", (blocks, *map(b.constant, sizes), table))
    _leave_if_failed(b)
    b.erase(op)
