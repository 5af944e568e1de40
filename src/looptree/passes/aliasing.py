"""Which memory an op may touch, as coarsely as store forwarding and `cse` need to know."""

from __future__ import annotations

from typing import Literal

from looptree.ir import Block, Effects, MemRefType, Op, Value

Origin = Op | Literal["argument", "unknown"]
"""An allocation is apart from every other one, and from its function's arguments. Those may overlap."""

CHANGES = Effects.WRITE | Effects.FREE | Effects.UNKNOWN
ALLOCATIONS = ("memref.alloc", "memref.alloca")
_VIEWS = (
    "looptree.retype",
    "memref.cast",
    "memref.subview",
    "memref.view",
    "memref.reinterpret_cast",
    "memref.expand_shape",
    "memref.collapse_shape",
)
_LONGEST_CHAIN = 16


def origin_of(memref: Value) -> Origin:
    for _ in range(_LONGEST_CHAIN):
        owner = memref.owner
        if isinstance(owner, Block):
            holder = owner.parent_op
            is_argument = holder is not None and holder.name == "func.func" and owner is holder.regions[0].entry
            return "argument" if is_argument else "unknown"
        if owner.name not in _VIEWS:
            return owner if owner.name in ALLOCATIONS else "unknown"
        memref = owner.operands[0]
    return "unknown"


def touched_by(op: Op) -> list[Origin]:
    """What an op itself, apart from its regions, may read or write."""
    memrefs = [value for value in op.operands if isinstance(value.type, MemRefType)]
    # A copy may have an unranked buffer on one side.
    if not memrefs or op.effects & Effects.UNKNOWN or (op.name == "memref.copy" and len(memrefs) < 2):
        return ["unknown"]
    return [origin_of(value) for value in memrefs]


def may_alias(a: Value, b: Value) -> bool:
    """False only for two allocations, or for an allocation and an argument of its function."""
    first, second = origin_of(a), origin_of(b)
    return first == second or "unknown" in (first, second)
