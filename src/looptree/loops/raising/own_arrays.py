"""The memory that a loop's whole body touches, where it makes, slices and rebinds arrays as it goes."""

from __future__ import annotations

from looptree.dialects import arith, lt, memref, scf
from looptree.ir import Block, Effects, MemRefType, Op, Value

WHOLE_BODY = "looptree.whole_body"
"""Marks an `scf.execute_region` that holds the body of a Python loop, so that it is one opaque statement."""

_VIEWS = (memref.Cast, memref.ReinterpretCast)
_TOUCHES = Effects.UNKNOWN | Effects.READ | Effects.WRITE | Effects.FREE


def _passed_from(value: Value) -> list[Value] | None:
    """The values that it is a copy or a view of. None if that is not known."""
    owner = value.owner
    holder = owner.parent_op if isinstance(owner, Block) else owner
    if isinstance(owner, _VIEWS):
        return [owner.operands[0]]
    if isinstance(owner, arith.Select):
        return list(owner.operands[1:])
    if not isinstance(holder, scf.If | scf.For | scf.While):
        return None
    # Any array that a branch or a loop takes or passes on may be this one.
    passed = (*holder.operands, *(x for region in holder.regions for x in region.entry.terminator.operands))
    return [x for x in passed if isinstance(x.type, MemRefType) and x.type is value.type]


def outer_arrays(array: Value, inside: set[Value]) -> set[Value] | None:
    """Those from outside whose memory it may be. None if it may be any."""
    found, seen, pending = set(), {array}, [array]
    while pending:
        value = pending.pop()
        if value not in inside:
            found.add(value)
        elif not isinstance(value.owner, memref.Allocation):
            if (sources := _passed_from(value)) is None:
                return None
            pending += [source for source in sources if source not in seen]
            seen.update(sources)
    return found


def _addresses_in(call: Op) -> set[Value]:
    """The addresses of arrays that its operands are computed from."""
    seen, pending = set(call.operands), list(call.operands)
    while pending:
        if isinstance(op := pending.pop().owner, arith.Elementwise):
            pending += [operand for operand in op.operands if operand not in seen]
            seen.update(op.operands)
    return {value for value in seen if isinstance(value.owner, memref.ExtractAlignedPointerAsIndex)}


def unlisted_accesses(body: Op) -> tuple[set[Op], list[tuple[Op, Value]]] | None:
    """The ops that touch no outer array directly, and the outer arrays that are read through views, each with an op.

    None if the body may write an outer array through a view, or touch what it cannot name.
    """
    ops = list(body.walk())
    inside = {value for op in ops for value in op.results}
    inside.update(x for op in ops for region in op.regions for block in region.blocks for x in block.arguments)
    settled: set[Op] = set()
    reads: list[tuple[Op, Value]] = []
    for op in ops:
        arrays = [x for x in op.operands if isinstance(x.type, MemRefType)]
        takes_address = isinstance(op, memref.ExtractAlignedPointerAsIndex)
        is_access = isinstance(op, memref.Load | memref.Store | memref.Dealloc) and arrays[0] in inside
        if lt.LOCAL_EFFECTS in op.attributes:
            if not _addresses_in(op) <= inside:
                return None
            settled.add(op)
        elif is_access or takes_address:
            outer = outer_arrays(arrays[0], inside)
            if outer is None or (outer and (takes_address or isinstance(op, memref.Store))):
                return None
            # What it frees is its own: a flag tells that at run time.
            reads += [(op, array) for array in outer if isinstance(op, memref.Load)]
            settled.add(op)
        elif op.effects & _TOUCHES and not isinstance(op, memref.Load | memref.Store):
            return None
    return settled, reads
